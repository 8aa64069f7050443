"""The words that show a remark to be about the writer's feelings or life, and not the bargain."""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import any_word, phrases

_GLAD = any_word(
    """thank* grateful gratitude appreciat* relie[fv]* glad pleased happy happier kind kindness
    kinder decent helpful helped helps patient patience understanding reasonable fair bless* weight
    shoulders breath* lighter calmer peace* lifesaver star angel legend respect dignity compassion*
    listening listened polite fresh_start clean_slate move_on behind_me behind_us made_my_day cheers
    smile phew news progress sorted over_with done_with rid relax* listens looking_up lifted
    load_off onwards upwards fresh closure comfort* reassur* encourag* gracious courteous
    considerate generous professional sympathetic caring supportive godsend gem nice lovely
    good_of_you"""
)
HURT = any_word(
    """worr* stress* anxi* panic* scar[ey]* afraid terrif* frighten* fear* dread* nerv* shak*
    trembl* sick* sad sadly unhappy miser* depress* cry cried crying tears sob* upset* hurt* pain*
    asham* shame* embarrass* humiliat* degrad* mortif* guilt* sorry
    apolog* fault failure stupid idiot tired
    exhaust* drain* worn weary shattered knackered overwhelm* drown* numb lonely wreck mess
    nightmare* ordeal sleep* slept awake night nights stomach chest nausea* energy strength fight*
    argue arguing better cope coping struggl* suffer* hard harder hardest tough* rough rougher
    roughest difficult horribl* horrid awful terribl* dreadful bad worst worse brutal grim heavy
    easy heartbr* devastat* gutted shock* surpris* stunned speechless emotional pressure trouble*
    hassle headache proud pride eating_me eating_at hanging_over weighing_on haunt* feel_like_a
    feel_so feel_such sigh strain* choice distress* desperat* despair* hopeless helpless trauma*
    torture* agony horror heart_attack heartache anguish gloom* dismay* jitter* flustered frazzled
    rattled sleepless insomnia migraine* ulcer* meltdown breakdown rock_bottom in_bits in_pieces
    in_a_state to_pieces ostrich head_in_the_sand lesson learning_curve silly daft foolish dumb
    disaster chaos chaotic hectic crazy stretched squeez* pinch sting* bleak dire lousy rotten
    wretched lost_track snowball* spiral* on_top_of_me snapp* grumpy moody dreaded broken
    regrettabl* beside_myself excited poorly knots edge wits toll killing_me mind heart
    blood_pressure loser low down_about"""
)
GRUMBLE = any_word(
    """angry anger furious livid fuming mad annoy* irritat* frustrat* fed_up pissed resent* bitter
    hate* despis* disgust* disgrace* appal* outrag* shambles pathetic useless rude cruel* heartless
    soulless ruthless greed* vulture* leech* shark* parasite* bloodsucker* crook* bully bullies
    bullying bastard* asshole* arsehole* scum* vile nasty evil suck sucks stinks crap* shit* rubbish
    garbage dirt criminal robbery ruin* cheek shocking shameless scandal* atrocious abysmal
    despicable inhumane callous arrogant incompeten* clowns cowboys bandits pricks wankers jerks
    rip_off extortion* chased chasing pester* badger* my_mp congress* senator watchdog newspaper
    nerve insult* unfair disappointed disappointing unimpress* impressed treat* hound* nag*
    complain* ombudsman regulator* cfpb fca bbb trustpilot reporting_you conscience sympathy empathy
    humanity manners attitude service harass* karma yourselves hungry go_without"""
)
_LIFE = any_word(
    """job jobs work working shifts hours boss laid_off redundan* fired sacked unemploy* business
    shop hospital* surgery operation cancer chemo ill illness unwell health doctor* vet stroke
    injur* diagnos* disab* pregnan* baby kid kids child* son daughter wife husband partner mum mom
    mother dad father family divorce* separat* breakup funeral griev* grief widow* pensioner wedding
    therapist therapy medical dentist treatment recover* covid flu landlord evict* flood* fire roof
    college university studies retire* grandson granddaughter grandkids grandchildren sister brother
    parents girlfriend boyfriend layoff* furlough* strike overtime contract* season winter economy
    sales orders heating groceries holiday* vacation birthday christmas school firm staff matter
    matters carer car boiler rent bills prices house home company trade clients life year years
    months weeks ages lately customer loyal abroad"""
)

GLAD = phrases(_GLAD)
FEELING = phrases(_GLAD, HURT, GRUMBLE)
LIFE = phrases(_LIFE)
# A coming worry or struggle may be a doubt about paying, so less can be said of the future.
FORESEEN = phrases(_GLAD, GRUMBLE, "sleep|cry|feel better|suffer|emotional")
