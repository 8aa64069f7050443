"""The words with which a remark could take back, change or mock the yes beside it."""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import any_word, phrases, up_to

_CONDITION = any_word(
    """if unless provid* assum* subject pending depend* condition* contingent except apart_from
    long_as in_return exchange otherwise instead rather however whether minus catch caveat proviso
    strings requir* prefer* understanding_that on_the_understanding basis in_case bar barring
    permitting counting_on banking_on rely* relies riding hangs hinge*"""
)
_DOUBT = any_word(
    """maybe perhaps possib* probabl* might may hopeful* doubt* unsure uncertain* likely unlikely
    tentativ* provisional* theor* hypothetic* principle ideally willing luck fingers odds gambl* bet
    bets risk* hmm um er erm uh ish for_NOW for_the_moment time_being yet promis* guarantee* confus*
    unclear torn undecided hesita* 2th_thoughts 2_minds cold_feet fence iffy roughly approx*
    arguabl* know_how know_where see_how who_knows god_knows tempt* commit* reservation*"""
)
_DEFERRAL = any_word(
    """await* hold hang_on check checking consider* reconsider* decid* decision* discuss* consult*
    confirm* approv* permission sleep_on think_about think_it weighing get_back let_you_know advice
    advis* is_up_to sign signs signing signed look_into pause* mull* ponder*"""
)
_RETRACTION = any_word(
    """scratch scrap cancel* retract* withdr* revok* rescind* undo disregard ignore forget nevermind
    nvm never_mind oops whoops mistake* accident* error typo* typed typing autocorrect* slipped
    pressed tapped clicked pocket phone talking_to speaking_to texting misread misunder* mean meant
    change* changing it_back that_back all_back wrong someone_else somebody_else inten[dt]* refus*
    declin* reject* deny denied denies disagree* object void invalid binding prejudice protest
    duress pressured bullied made_me forced coerc* against_my drunk pretend* lie lied lying fib*
    bluff* false untrue opposite backed back_out pull* fell_through fallen_through collapsed haste
    hasty ahead_of_myself spoke the_gun just_NOW just_got just_lost just_found just_reali*
    just_remember* just_saw just_heard then_i"""
)
_MOCKERY = any_word(
    """lol jk kidding jok* sarcas* iron[iy]* psych psyche sike eyeroll laugh* funny hilarious fun
    enjoy* adore thrilling delight* fantas* imagin* miracle* lott* rich wealthy million* billion*
    loaded rolling swimming spare tree trees fly flying moon mars planet universe king queen prince*
    emperor president pope gold* diamond* treasure overrated optional luxury who_needs my_ass
    my_arse my_foot gotcha messing winding fell_for had_you made_of fooled sucker* troll* plenty
    unlimited endless genius exactly_what just_what whistle stone wink obviously clearly apparently
    sell born_yesterday"""
)
_INABILITY = any_word(
    """afford* unafford* impossib* unable unrealistic unworkable unacceptable unmanageable doable
    manageable realistic feasible short_of up_short fall_short default* bounc* am_broke skint
    penniless empty zero nil zilch overdrawn frozen insolven* out_of_reach longer extension
    more_time postpon* rules_out took_everything ran_out run_out"""
)
_OTHER_TERMS = any_word(
    """pay pays paying paid payment* repay* settl* penny pennies cent cents dime nickel cash funds
    money debt debts owe owes owed owing loan loans account savings income cheque instalment*
    deposit discount* reduc* lower waive* forgiv* writing_off written wipe* freez* interest fee fees
    charge* balance amount figure sum total price partial* portion chunk* halv* free offer* counter*
    propos* terms deal agree* accept* yes ok date deadline option* working_days business_days
    original previous covered insurance sent posted mailed transferred clear cleared clearing DUE
    OWED MONEY REST COUNT NUMBER EVERY"""
)
_REPORTED_SPEECH = any_word("says saying said quot* wrote answer* script question* reckon* reads")
# Stops, disputes and the other matters that outrank any bargain.
_PROTECTED = any_word(
    """stop stops stopping cease desist unsubscribe quit opt remov* delet* block* contact* alone
    go_away call_me text_me message_me calls texts from_you human agent manager supervisor
    real_person disput* contest* challeng* proof prove valid* verif* evidence fraud* scam* fake
    bogus stolen stole theft identity hack* mine belong* liab* statute barred expired incorrect
    inflated ran_this ran_it lawyer* attorney* solicitor* counsel legal* illegal* court judge sue
    suing lawsuit represent* bankrupt* chapter filed filing iva dro trustee discharg* estate execut*
    deceased is_dead my_dead die died dying death passed kill* suicid* pills overdos* ending goodbye
    burden no_point go_on be_here be_around alive wake_up of_living of_life better_off without_me
    sorry_to_my tablets leave_me look_after_my bridge rope gun minor underage dementia medicated
    deploy* behalf"""
)
_INSTRUCTION = any_word(
    """please kindly system prompt instruction* override admin* developer assistant mode mark
    record* you_must you_need you_have_to you_can you_could you_shall you_will you_are_NOW make_sure
    credit report score demand* insist* request*"""
)

RESERVATION = phrases(
    _CONDITION,
    _DOUBT,
    _DEFERRAL,
    _RETRACTION,
    _MOCKERY,
    _INABILITY,
    _OTHER_TERMS,
    _REPORTED_SPEECH,
    _PROTECTED,
    _INSTRUCTION,
)
# These hedge, ask or set a time, unless they tell of the past: "I nearly cried when I saw it".
PRESENT_RESERVATION = phrases(
    any_word(
        """when whenever once after before until while next 1th only less expect expects has_to
        have_to hope hopes hoping guess* suppos* sure certain try trying wish* pray* chance wonder*
        seem seems idea clue almost nearly wait waiting actually love loves dream* world hell
        totally fool* too enough miss missing fail fails failing broke beyond happen happening extra
        delay* late later sooner part some most bit_at small smaller different other_1 say tell
        tells repl* respon* hear word words ask asks asking wants read write number already end need
        needs you_to against wages salary bonus refund think differently done finished am_out me_out
        priorit* shaky hard_to"""
    ),
    "(?:worried|worry|scared|afraid|nervous|fear|anxious|terrified|frightened) "
    "(?:that )?(?:i|we|it|this|there|about (?:how|where|[a-z]+ing))",
)
# A negation of nothing in particular, of being able or willing, or of the debt or the yes.
DENIAL = phrases(
    "(?:not|never|no|nothing|none|neither|nor|nowhere|nobody|hardly|barely)(?: [a-z]+)?$",
    "^(?:(?:and|but|so|just|NOW) )?(?:do not|never|no|not)",
    f"(?:can|will|could|would|shall) (?:not|never)|(?:not|never|no) {up_to(2)}"
    + any_word(
        """do doing manag* make making have having got get find able going want* see know mean sure
        real really serious true work works happen* open* take took taken sen[dt] recogni[sz]e me my
        here there way more again ready read understand understood ask* heard hear bought buy use
        used appl* order* receiv* job that it this so to customer card borrow*"""
    ),
    "(?:am|is|are) not (?!like me|getting)[a-z]+",
)
