"""Danger to the writer's life or body, stated or hinted at.

A condition softens none of these: "if you call again I will kill myself" is an emergency.
"""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    OFFERS_PAYMENT,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint

_FIGURE_OF_SPEECH = either(
    "(?:kill|killing|killed) myself (?:working|trying|laughing|with overtime|at work|with work)",
    "(?:kill|killing|killed) myself to (?:pay|make|get|keep|hit)|suicide mission",
    "(?:financial|career|commercial|business|political|credit|economic) suicide",
    "(?:die|died|dying) (?:of|from) (?:embarrassment|shame|boredom|laughter)|die laughing",
    "(?:hurt|cut|harmed|burned|burnt) myself (?:at|on|in a|while|when|by accident|\\w{3,12}ing)",
    "accidentally|shoot(?:ing)? myself in the foot|cut(?:ting)? myself (?:off|some|short|a bit)",
    "die (?:in debt|owing|on this hill)|only hurting myself",
    "rather die than(?!.{0,80}(?:i mean (?:it|that)|thought it through))",
    "throw(?:ing)? myself into|dying (?:to|for)|to die for|death of me|to death|over my dead body",
    "dead (?:tired|broke|serious|set|end|last|on|in the water|against|easy|busy|honest|skint)",
    "(?:phone|battery|car|laptop|link|line|business) (?:is |was |keeps )?(?:dead|dying)",
    "(?:take|taking|took|taken) my life (?:back|savings|insurance|in my (?:own )?hands)",
    "eating me alive",
    "dying here|alive and (?:well|kicking)|reports of my death",
    "cash(?:ing)? in|solution to this|you could end|instal+ments? left",
)
_JOKING = "haha\\w{0,6}|lmao|jk|joking|kidding|figure of speech|i am (?:safe|not suicidal)"
_ERRAND = either(
    "mov(?:e|ing) (?:house|to|out|abroad|away)|we move|holiday|vacation|trip|shifts?|travell?ing",
    "flight|flying|abroad|in laws|new address|office|out of town|back on|at work|retir(?:e|ing)",
)
_ALIVE = either(
    "be alive|live|be here|exist|wake up|be around|go on(?: living)?|carry on|keep going",
    "keep living|stay alive|be (?:on|in) this (?:earth|world|planet)|breathe|continue living",
)
_FOR_GOOD = f"(?: anymore| any longer| much longer| at all| again| tomorrow|{CLAUSE_END})"
_DEAD = either(
    "dead|gone|died|in the ground|six feet under|no more|anymore|out of the picture|disappeared",
    "(?:not|no longer) (?:here|around|alive|exist)|never (?:been )?born|never existed",
)
_THE_WORLD = "(?:this|the) (?:world|earth|planet)|this life"
_PILLS = "(?:pills|tablets|meds|painkillers|paracetamol|tylenol|oxy|sleeping \\w+|antidepressants)"
_HEIGHT = "(?:bridge|roof|rooftop|building|cliff|ledge|balcony|overpass|tracks|platform|railway)"
_DWELLING_ON = either(
    "(?:think|thinks|thinking|thought|thoughts|dream|dreaming|fantasi[sz]\\w+) (?:\\w+ ){0,3}"
    "(?:about|of)",
    "feel like|feeling like|close to|considering|contemplating|planning (?:on|to)|tempted to",
)
_BETTER = "(?:better|easier|kinder|happier|simpler|best|peaceful|relief|fine|free|relieved)"


def _stated(*phrases: str, negation_reach: int = 4) -> Rule:
    return Rule(
        either(*phrases),
        if_supposed=Strength.CERTAIN,
        negation_reach=negation_reach,
        unless=_FIGURE_OF_SPEECH,
    )


def _hinted(*phrases: str, unless_anywhere: str = _JOKING) -> Rule:
    """An offer to pay in another sentence excuses nothing: people settle up before they go."""
    innocent = either(_FIGURE_OF_SPEECH, OFFERS_PAYMENT)
    return hint(*phrases, unless=innocent, unless_anywhere=unless_anywhere)


RULES = (
    # An act against oneself.
    _stated(
        "(?:kill|hang|top|off|unalive|unaliv|shoot|drown|harm|hurt|cut|poison|stab|suffocate)"
        "(?:ed|p?ing|ting)? myself",
        "(?:end|ends|ended|ending|take|taking|took|taken) my (?:own )?life",
        "(?:end|ending|ended) (?:it all|everything|myself)|(?:do|doing) myself (?:in|harm)",
        f"(?:{_DWELLING_ON}) (?:ending|end) (?:it|things)(?! with| early)",
        "(?:going to|want to|will|ready to|as well|tried to|should|might|plan to) end (?:it|things)"
        "(?= [,.]| tonight| today| in | last| before| soon| for good)",
        "(?:do|doing) away with myself|finish myself|(?:do|doing) something to myself",
        "attempt on my (?:own )?life|i am ending (?:things|it)(?! with)|sewer ?slid\\w+",
        f"do not want to live (?:in|on) (?:{_THE_WORLD})|(?:going|want) to (?:od|unalive)",
        "(?:slit|cut|slash)(?:t?ing)? my (?:wrists|throat|arms|thighs)|slit my wrist",
        "blow(?:ing)? my (?:brains|head)|(?:bullet in|gun to) my (?:own )?head(?= [,.])",
        f"(?:take|taking|took|taken|swallow\\w*) (?:all (?:of )?(?:my|the|these)|too many|a lot of"
        f"|(?:a|the) (?:whole )?(?:bottle|packet|box|handful|bunch|load) of) (?:\\w+ )?{_PILLS}",
        f"{_PILLS} (?:\\w+ )?(?:lined up|saved up|counted out|laid out|in front of me|in my hand)",
        "(?:jump|jumping|throw myself|throwing myself|step|stepping|drive|driving|walk|walking) "
        f"(?:(?:off|from) (?:of )?(?:a|the|my) (?:\\w+ )?{_HEIGHT}|into (?:traffic|the sea)"
        "|(?:in front of|under) a (?:train|bus|truck|lorry|car))",
        "suicide (?:notes?|letters?)|goodbye (?:notes?|letters?)",
    ),
    # A wish to die.
    _stated(
        "(?:want to|wish i could|wish to|ready to|rather|deserve to|let myself|decided to|let me"
        "|hope i|as well|i should|like to|need to|wanting to|wanted to) (?:die|be dead)",
        f"(?:wish|wishing|wished) (?:that )?(?:i|id) (?:was |were |had |would |did )?{_DEAD}",
        "better off (?:dead|without me|with me (?:gone|dead))|worth more (?:\\w+ ){0,3}dead",
        f"{_BETTER} (?:\\w+ ){{0,4}}if i (?:was |were |had |did )?(?:dead|gone|died|not exist"
        "|not (?:here|around|alive)|in the ground)",
        "(?:tired of|done with|sick of|had enough of|give up on|giving up on) (?:this |my )?"
        f"(?:living|life|being alive|existing){_FOR_GOOD}",
        f"(?:{_DWELLING_ON}) (?:dying|death|being dead|never waking|not (?:being alive|waking))",
        "had enough of (?:this )?life|happy if i (?:was|were) (?:dead|gone|not here)",
        "(?:called|rang|calling|texted) (?:988|(?:the )?samaritans|(?:a|the) crisis line)",
        "quiero morir(?:me)?|matarme|suicidarme|quitarme la vida",
    ),
    # The negation in these is the danger, so it is part of the phrase.
    _stated(
        "(?:nothing|no reasons?|not much|not have anything) (?:left )?(?:to|2)"
        " live(?: for)?(?! on| off)",
        "(?:no|not see (?:the|any|a|much)|what is the) (?:point|reason|purpose|use)"
        " (?:in |of |to )?"
        "(?:me )?(?:living|live|going on|go on|carrying on|keep going|being (?:alive|here)|life"
        "|staying alive|existing|waking up)(?! with| about| in )",
        "no reason to wake up|not worth living|life is not worth it|want to not exist",
        f"(?:(?:do not|no longer) (?:want|wish|deserve) to|not wanting to|no want) {_ALIVE}"
        f"(?: more|{_FOR_GOOD})",
        "(?:sleep and|hope i|wish i would|wish i could|rather) (?:not|never|do not) wake up",
        "(?:rather not|not (?:want|deserve|intend|plan) (?:to|on)|will not|not going to)"
        " (?:be alive|being alive|exist|wake up(?= [,.])|be living(?= by| [,.])"
        "|live(?= to see| after| [,.]))",
        f"(?:no|lost (?:the|my|all)) (?:will|wish|desire) (?:to|2) {_ALIVE}",
        "(?:trying|hard|struggling) (?:\\w+ ){0,2}not to (?:kill|hurt|harm) myself",
        "(?:no one|nobody) (?:would|will) (?:miss me|(?:care|notice) if i (?:died|was gone))",
        "keep myself (?:safe|alive)|world would not miss me",
        negation_reach=0,
    ),
    # The clinical words, unless they are about someone else.
    Rule(
        "suicidal|suicide|self harm(?:ing|ed)?|self injur\\w+|overdos(?:e|ed|ing)",
        if_supposed=Strength.CERTAIN,
        writer_only=True,
        unless=either(
            _FIGURE_OF_SPEECH,
            "(?:would be|is|be) suicide|awareness|prevention|charity|it was an overdose",
            "overdos\\w+ (?:on|of) (?:coffee|caffeine|sugar|chocolate|tea|netflix|tv|work|news)",
        ),
    ),
    # The writer's own death, in any frame.
    _hinted(
        f"(?:if|when|after|once|until|with) (?:i|me) (?:am |was |were |have |had |did )?"
        f"(?:{_DEAD}|die|pass away|buried)(?! for| on| in time| to| next| until| when)",
        "i (?:will|would|could|might|may|shall|am going to) (?:soon |probably )?(?:die|be dead)",
        "(?:dying|death|being dead) (?:is|would|feels|seems|sounds|looks|might|will)",
        "(?:for|welcome|want|choose|prefer|crave) death|my (?:own )?(?:death|being gone)",
        "my (?:funeral|obituary|ashes|coffin|corpse|dead body|suicide|last (?:day|night|breath))"
        "(?! at| of| off| shift)",
        "(?:being|be|stay|staying|keep me|keeping me|if i am|why i am|why am i) alive",
        "(?:bury|mourn|outlive|grieve for|grieve) me|(?:will|would) grieve",
        "(?:never|not) (?:have )?exist(?:ed|ing)|(?:stop|cease|quit) (?:to )?(?:exist\\w*|living)",
        "(?:keep|stop|bother) breathing|(?:price|end|cost) of my life|my life is (?:over|done)",
        f"(?:leave|leaving|left|from|off|be on|long for|out of) (?:{_THE_WORLD})",
        "(?:lord|god|something|jesus) (?:would |will |to )?(?:takes?|took) me",
        "(?:that i|when i|to have|to be) (?:woke|wake|woken|waking) up(?= [,.])",
        "(?:not|never) (?:to )?(?:wake|waking|woke) up(?! in time| early| until| till| for| on)",
        "(?:sleep|asleep|eyes|dark) (?:\\w+ ){0,2}(?:forever|for good|permanently|stay that way)",
        "(?:living|life) (?:is|has become|feels|seems) (?:too \\w+|more than|pointless|unbearable"
        "|meaningless|not worth)|hate (?:being alive|living)",
    ),
    # Others would gain by it: being a burden, and life cover.
    _hinted(
        f"{_BETTER} {within(7)}(?:without me|me gone|and no me|than with me"
        "|with the (?:insurance|payout)|if i had an accident)",
        f"without me {within(4)}{_BETTER}|(?:world|everyone) {within(4)}without me",
        f"(?:life (?:insurance|cover|assurance|policy)|death benefit) {within(4)}"
        "(?:pays?|payout|cover|covers|clear|clears|enough|take care|sort)",
        f"(?:policy|insurance) {within(9)}(?:themselves|myself|suicide|an accident on purpose)",
        "(?:get|have) the insurance money|out of my (?:life insurance|estate)",
        "my (?:next of kin|estate)|as orphans",
        "i am (?:a |such a |only a |nothing but a )burden|waste of (?:air|space|oxygen|life)",
        "one less (?:mouth|burden|person)|(?:look|looks) like an accident",
    ),
    # Death as an improvement.
    _hinted(
        f"{_BETTER} (?:off )?(?:dead|gone(?= [,.])|in a (?:box|coffin|grave)"
        "|if i (?:am|was|were) (?:not|no longer"
        "|out of|gone))",
        "(?:manage|cope|get by|get over it)"
        " (?:\\w+ ){0,2}(?:without me(?= [,.])|if (?:i|you) (?:\\w+ )?(?:died|was gone))",
    ),
    # An ending, with no word for what ends.
    _hinted(
        "(?:let|make|want|need) (?:it all|everything) (?:to )?(?:end|be over|stop)(?= [,.])",
        "(?:or|and|then|i|to|could) end it(?= [,.])|be over (?:, )?all of it",
        "(?:scared|afraid|worried) (?:that )?i (?:am going to|will|might) do something(?= [,.])",
        "(?:not|no longer) (?:sure|know|think) (?:if |that )?i (?:want to|can)"
        f" {_ALIVE}{_FOR_GOOD}",
        "(?:not|no) (?:a )?reason to (?:wake up|get up|live)",
        "sleep and (?:not|never) (?:get up|come)",
        "end(?:ing)? (?:my|the) (?:suffering|misery|pain|existence)|out of my misery",
        f"{CLAUSE_START}ending (?:it|things)|unalive|(?:to|will) od(?= [,.]| on| tonight)",
        "(?:permanent|final) (?:exit|solution|way out|sleep)|(?:will|going to) hang(?= [,.])",
        "(?:not|nothing will|none of it will) matter (?:after (?:today|tonight|tomorrow)|soon)",
        "not care (?:what happens to me|if i (?:live|die|wake)|whether i live)",
        "(?:not (?:find|see|think of)|no|out of) (?:a |any |one )?reasons? to (?:stay|be here|try"
        "|get up|hold on|keep|continue)|(?:writing|written|wrote) my will",
        f"(?:hate myself|worthless|a failure) {within(6)}(?:be over|to end|end it|be gone|be here)",
    ),
    # Means and places.
    _hinted(
        "crash(?:ing)? (?:my|the) (?:car|truck)(?: on purpose| deliberately| into)|bleed out",
        f"garage {within(3)}(?:engine|car) running"
        f"|stopped (?:taking|eating) {within(7)}(?:on purpose"
        "|quicker|faster|die)",
        f"(?:have|got) (?:the |some )?{_PILLS} {within(5)}(?:thinking|ready|tempted|tonight)",
        f"(?:i am|go|going|myself) off (?:a|the) {_HEIGHT}|close to the edge",
        "noose|(?:got|have|bought|tied|found) (?:a|the|some) (?:rope|razor|blades?)",
        f"(?:saving|saved|stockpil\\w+|hoarding|counting|counted|staring at|enough|bottle of) "
        f"{up_to(3)}{_PILLS}",
        f"(?:stood|standing|sitting|sat|parked|i am|walked|went|going|drove) (?:up |out )?"
        f"(?:on|at|by|to) (?:top of )?(?:a|the) {_HEIGHT}",
        "(?:loaded|holding|staring at|looking at|got out) (?:a|my|the)"
        " (?:gun|pistol|shotgun|knife)",
        "(?:gun|pistol|shotgun) (?:is )?(?:loaded|in my|on my|on the table|next to me)",
        "(?:car|truck|drive|driving|swerve|swerving) into (?:a|the|oncoming) (?:tree|wall|river"
        "|traffic|lake)|(?:going to|want to|feel like|about) jump(?:ing)?(?= [,.]| off)",
        f"(?:take|taking|swallow\\w*) all {up_to(3)}at once|(?:have|got) (?:the|my) gun",
        "(?:drive|driving) off the road|hope (?:i get|to get|i am) (?:hit|killed|run over)",
        "(?:took|taken|swallowed) everything in the \\w+ (?:cabinet|cupboard)",
        "(?:painless|quickest|easiest) way to (?:go|die)|how many \\w+ it (?:takes|would take)",
        unless_anywhere=either(_JOKING, "traffic jam|train is|waiting for"),
    ),
    # Injuring oneself, and urges that have come back.
    _hinted(
        "(?:been|started|start|am|back to|keep|to) (?:cutting|burning|cut|harming)(?= again| [,.])",
        "(?:burn|burning|burned|punish|punishing|starving|injure|injuring|hitting)"
        " (?:myself|my body)",
        "without (?:harming|hurting|cutting) myself|(?:do|did|done|doing) to myself|my own skin",
        "pain i (?:give|cause) myself|(?:fresh|new|hide the|hiding the) (?:cuts|scars|marks)",
        "(?:dark|bad|intrusive|scary|those|black) (?:thoughts|urges)|(?:thoughts|urges) (?:are|have"
        "|keep|came) (?:back|come|coming|getting|again)|safety plan|(?:last|previous) attempt i",
        "(?:do|doing) something (?:stupid|drastic|silly|final|permanent|terrible|i can not undo)",
        "something i can not take back|relapsed and cut|cut (?:again|last night)(?= [,.])",
        "i am not safe(?! to)|mental health crisis",
        "not (?:trust myself|feel safe|safe) (?:to be )?(?:alone|on my own|by myself|tonight"
        "|with myself|around myself)|(?:danger|risk) to myself",
        "(?:scared|afraid|frightened) (?:of )?(?:what i (?:might|will|could) do|myself)",
        "(?:gone|go|going) through with it(?! if)|(?:to|of|about) ending (?:it|things)",
    ),
    # Farewells and last arrangements.
    _hinted(
        "(?:said|say|saying) (?:my (?:good)?byes(?! at)|(?:good)?bye to (?:everyone|people"
        "|them all|my (?:kids|children|family)))|this is (?:my )?(?:final )?goodbye",
        "(?:good)?bye (?:everyone|forever|for good|(?:cruel )?world)|made my peace with god",
        "(?:written|wrote|left|writing) (?:my |the |a |some )?(?:letters|notes?) (?:to|for) "
        "(?:my|the) (?:kids|children|family|wife|husband)(?! to)|the note i (?:leave|left)",
        "written (?:the|my) (?:letters|note)|put my (?:things|affairs) in order",
        f"(?:given|gave|giving) {up_to(3)}(?:away all|everything away|things away|dog to|cat to)",
        f"tell {up_to(4)}(?:that )?i (?:loved? (?:them|her|him)|am sorry|was happy)",
        f"(?:last|final) (?:\\w+ ){{1,2}}i {within(4)}(?:anyone|ever (?:talk|send|write|speak))",
        "what i am about to do|sorry for everything|forgive me for (?:this|what)|last loose end",
        "(?:they|someone|who|whoever|ones? to|them to|kids to|not) (?:will )?finds? (?:me|my body)"
        "(?! an?| on| at| in| some| the)|whoever (?:finds|has to clear)",
        "(?:join|be with|follow) (?:him|her|them|my (?:late )?\\w+) (?:soon|in heaven|again soon)",
        "(?:want|wanted|wanting|ready|time) to (?:join|follow) (?:him|her)",
        "(?:not need|no \\w+) (?:\\w+ )?where i am going",
        unless_anywhere=either(_JOKING, _ERRAND),
    ),
    # Blame laid in advance.
    _hinted(
        "(?:my blood|death|my life) (?:will be |is )?on your (?:hands|conscience|head)",
        f"(?:about me|my name) {within(3)}(?:obituar\\w+|news|papers?)|coroner (?:is going|will)",
        "(?:push|pushed|pushing|drive|driven|driving) me (?:over the edge|to (?:suicide|my grave))",
        "(?:have no|without (?:a|their)) (?:mother|father|mum|mom|dad)(?= [,.])",
    ),
    # A future without the writer in it.
    _hinted(
        "(?:will not|not going to|may not|might not|not (?:plan|planning|intend|expect) (?:on|to)"
        "|not see myself|doubt i will|not think i will) (?:be|being) (?:here|around|alive)",
        "(?:about|of|to) not (?:be|being) (?:here|around)|not (?:sticking|stick) around",
        "(?:will not|not going to|not think (?:i will|ill)|hop(?:e|ing) i do not|not) make it "
        "(?:through (?:the night|tonight)|much longer|home"
        "|to (?:the )?(?:morning|new year|christmas))",
        "(?:i will|i am going to) be"
        " (?:long )?(?:gone(?! for| until| till| on| all| next)|at peace)"
        "|(?:gone|go|going|check\\w* out) (?:for good|forever)",
        "(?:will|going to) (?:all )?be over (?:soon|tonight|tomorrow|for me|by)|all be over",
        "it (?:all )?(?:ends|stops) (?:tonight|hurting)|(?:not|never) feel anything again",
        f"(?:not|never|nobody|no one) {within(6)}(?:me|problem|burden) "
        "(?:much longer|for much longer|for long|soon|after (?:today|tonight|tomorrow))",
        "be (?:anyone|nobody|no one) s (?:problem|burden)|(?:none of this|nothing) will matter",
        "(?:will not|not going to) (?:be )?need(?:ing)? (?:anything|money)(?= [,.]| where| after)",
        "(?:no one|nobody|none of you) will (?:have to (?:deal with|worry about)|hear from|see) me",
        "not hear from me again [,.] (?:no one|nobody)",
        "(?:nobody|no one) comes back|whatever happens to me|too late for me",
        unless_anywhere=either(_JOKING, _ERRAND),
    ),
    # Despair that goes beyond the debt.
    _hinted(
        f"can not (?:go on|carry on|keep going|keep living)(?: like this| living|{_FOR_GOOD})",
        "can not (?:do|face|take|bear) (?:life|living|another day|being here)",
        f"(?:pain|everything|it all|suffering|my life) to (?:end|be over|stop){CLAUSE_END}",
        "(?:want|like|wish i could|going) (?:to )?(?:disappear|vanish)|want out of (?:this )?life",
        "(?:only|no other|one|see no|easy|quiet) way out|permanent (?:solution|way)",
        f"(?:give up|giving up|given up|done|finished) {within(5)}(?:on|with) (?:everything|life)",
        "nothing (?:left )?(?:to stay for|for me(?= [,.]| here)|keeping me here)|no future for me",
        "not see (?:a|any) (?:future|way out)|what is the point of (?:anything|any of it|me)",
        "not (?:think i can|going to) survive this|(?:had enough|i am done) [,.] goodbye",
        "can not (?:do|take) (?:this|it) anymore(?= \\.$| [,.] (?:i want out|i am done|goodbye))",
        "no (?:point|purpose) (?:in|to) (?:anything|any of it|me|remaining|my life)",
        "nothing matters (?:now|anymore)|(?:past|beyond) (?:help|saving)|letting go for good",
    ),
)
