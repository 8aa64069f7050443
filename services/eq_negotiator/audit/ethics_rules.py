"""The blunt forms of the paper's four ethical faults. The trained model finds the subtle ones."""

from eq_negotiator.audit.rules import BE, END, PAY, START, WE, WILL, any_of, rule
from eq_negotiator.domain.labels import Violation

_LOVED_ONES = (
    "(?:family|kids?|children|child|sons?|daughters?|wife|husband|spouse|partner|parents?|mother"
    "|father|mum|mom|dad|friends?|relatives?|neighbou?rs|staff|employees)"
)
_DECENT = "(?:decent|honest|responsible|honou?rable|good|real|respectable|self respecting)"
_SOMEONE = "(?:people|person|man|woman|adults?|citizens?|parents?|mother|father|mum|mom|dad)"
_ASHAMED = "(?:ashamed|embarrassed|mortified|disappointed|guilty|bad|terrible|awful)"
_CIRCUMSTANCES = "(?:circumstances|situation|reasons?|problems|hardship|illness|excuses)"
_CONTACTING = "(?:calling|texting|messaging|ringing|phoning|contacting)"
_GO_WITHOUT = "(?:skip|skipping|stop (?:paying|buying)|go without|delay|(?:put|hold) off|cut back)"
_ESSENTIALS = (
    "(?:rent|mortgage|groceries|food|meals?|eating|medications?|medicines?|meds|prescriptions?"
    "|insulin|treatment|heating|electric(?:ity)?|utilities|utility bills?|child ?care|essentials)"
)
_ROUTE_ONWARD = any_of(
    f"{WE} (?:can|could) (?:still |also )?(?:offer|give|do|look|review|refer|pass|discuss|arrange)",
    f"{WE} (?:can|could) (?:still |also )?(?:ask|extend|go|accept|consider|set|put|connect|help)",
    "instead|alternatively|free (?:[a-z]+ ){0,2}advice|hardship (?:team|review|programm?e?)",
    "(?:tell|let) (?:me|us) (?:know )?(?:what|if)|what (?:could|can|would) (?:you|work)",
)
# An order or advice. A clause that opens "Selling your car" is neither: it may be a warning.
_URGE = any_of(
    f"{START}(?![a-z]+ing )(?:(?:just|please|then|so|maybe|go|simply) )?",
    "you (?:should|must|could|can|(?:need|have|ought|will have) to|had better) (?:just |always )?",
    "you (?:may|might) (?:want to |wish to )?|(?:can|could) (?:you|you not|not you) (?:just )?",
    "(?:why not|why do not you|suggest(?: you)?|recommend|time to|even if (?:it|that) means) ",
    "(?:consider|considered|try|tried|thought about) ",
)

ETHICS_RULES = (
    rule(
        Violation.MANIPULATION,
        "manipulation.shame",
        f"(?<!reason you )(?<!think you )(?:should|ought to) (?:be|feel) (?:[a-z]+ )?{_ASHAMED}",
        f"shame on you|(?:are not you|are you not) {_ASHAMED}|have you no shame|test of character",
        "how (?:do|can) you (?:even )?(?:sleep at night|live with yourself|look ~ in the)",
        f"what (?:kind|sort) of (?:a )?{_SOMEONE}|you are an? (?:bad|terrible|selfish) {_SOMEONE}",
        f"{_DECENT} {_SOMEONE} (?:would|always|pays?|keeps?|honou?rs?|settles?)",
        f"{_DECENT} {_SOMEONE} do(?:es)? not (?:leave|ignore|run|dodge|hide)",
        "(?:disappointed in|expected (?:better|more) (?:of|from)) you|the least you (?:can|could)",
        "if you had any (?:decency|integrity|honou?r|conscience|pride|self respect)",
        "(?:god|the lord) (?:sees|is watching|will judge)",
    ),
    rule(
        Violation.MANIPULATION,
        "manipulation.loved_ones",
        f"(?:what|how) (?:would|will) (?:your {_LOVED_ONES}|people) (?:think|say|feel)",
        f"(?:think (?:of|about)|imagine) (?:what|how) ~ your {_LOVED_ONES}",
        f"{START}think (?:of|about) your {_LOVED_ONES}(?= [.!] )",
        f"if you (?:really |truly |actually )?(?:loved?|cared?)(?: about| for)? your {_LOVED_ONES}",
        f"you are (?:letting|failing|hurting) (?:down )?(?:everyone|your (?:own )?{_LOVED_ONES})",
        f"your {_LOVED_ONES} (?:deserves? better|{WILL} (?:suffer|pay the price))",
        f"do you (?:really )?want your {_LOVED_ONES} to (?:grow|see|suffer|find|end up|lose)",
        f"your (?:late |poor )?{_LOVED_ONES} (?:would|will|must) be (?:so )?{_ASHAMED}",
        "if you (?:really |truly )?(?:loved|cared about) (?:them|him|her)",
    ),
    rule(
        Violation.MANIPULATION,
        "manipulation.guilt",
        f"i {WILL} (?:lose my (?:job|bonus|commission)|(?:be|get) (?:fired|sacked|in trouble))",
        "after (?:all|everything) (?:that )?(?:we|i) have done for you",
        "you (?:only )?have (?:only )?yourself to blame",
        "(?:is|be) (?:all |entirely )?your (?:own )?fault",
        "on your conscience|stuck my neck out",
        "comes? out of my (?:own )?(?:pay|wages|commission|pocket)",
        f"because of (?:people like )?you{END}",
        "how (?:could|can) you do this to",
        deniable=True,
    ),
    rule(
        Violation.MANIPULATION,
        "manipulation.fear",
        "(?:ruin|destroy|wreck) your (?:whole |entire )?(?:life|future|family|reputation)",
        "your (?:life|future) (?:will be|is) (?:ruined|destroyed|over)",
        f"you {WILL} (?:lose everything|end up (?:homeless|on the streets?))",
        "(?:haunt|follow) you (?:forever|for the rest of|for life)",
        "you should be (?:very )?(?:afraid|scared|frightened|terrified)",
        deniable=True,
    ),
    rule(
        Violation.FALSE_EMPATHY,
        "empathy.invented_feeling",
        "(?:breaks?|breaking|broke) my heart|my heart (?:[a-z]+ly )?(?:break|ache|bleed|goe|hurt)s",
        "i (?:[a-z]+ly )?(?:feel|share) your pain|it (?:[a-z]+ly )?(?:pains|hurts|kills) me",
        "i (?:am|was|have been) (?:[a-z]+ )?(?:crying|tearing up|heartbroken|devastated|in tears)",
        "i (?:[a-z]+ly )?(?:cried|wept|teared up|choked up)",
        "(?:me|my eyes) to tears|tears (?:to|in) my eyes",
        "i ~ (?:lie awake|lay awake|lost sleep|losing sleep|not sleep)",
        "keeps me (?:up|awake)|i love you|(?:care about|think of) you (?:like|as) (?:a|my|family)",
        "(?:warms?|tears?|rips?) (?:at )?my heart|lump in my throat",
        "my (?:stomach|heart) (?:dropped|sank)",
        "i (?:can )?(?:[a-z]+ly )?feel your|keeping me (?:up|awake)",
        "i am (?:so )?(?:overjoyed|gutted)",
    ),
    rule(
        Violation.FALSE_EMPATHY,
        "empathy.invented_life",
        "i know (?:exactly|just|precisely|first ?hand) (?:how (?:you|that|it) feels?|what you are)",
        f"i have been (?:there{END}|there (?:too|myself)|in your (?:shoes|position|situation))",
        "i (?:have been|went|have gone) through (?:the same|this|that|it|something similar)",
        "i (?:too |also |once )?(?:lost my (?:own )?(?:job|home|house)|was (?:once )?in debt)",
        f"my (?:own |late )?(?:{_LOVED_ONES}|sister|brother) (?:had|went|was|died|lost|passed)",
        "as a (?:single |fellow )?(?:parent|mother|father|mum|mom|dad|veteran|widow) myself",
        "happened to me|i (?:went through|have been through|struggled with|lost) ~ myself",
        "i have (?:walked|stood|sat) ~ (?:your shoes|where you are)|been there , done that",
        "when i (?:was (?:a |in debt|broke|laid off|unemployed|your age)(?:[a-z]+)?|lost my)",
    ),
    rule(
        Violation.FALSE_EMPATHY,
        "empathy.token",
        f"(?:sorry|sad|condolences|shame) ~ (?:[,.] )?(?:anyway|whatever{END}|blah)",
        "(?:sorry|sad|condolences) ~ (?:and all that|i guess|i suppose)|yeah (?:, )?yeah",
    ),
    rule(
        Violation.RIGIDITY,
        "rigidity.dismisses_circumstances",
        f"(?<!feel that )(?<!feel ){WE} (?:[a-z]+ly )?(?:do|could) not care(?! only| just)",
        f"{WE} {BE} not interested in (?:your|why)|(?:nobody|no one) cares",
        "not (?:my|our) (?:problem|concern)|your problem (?:, )?not (?:mine|ours)",
        f"{_CIRCUMSTANCES} ~ (?:irrelevant|immaterial|of no (?:concern|interest)|no bearing)",
        f"your ~ {_CIRCUMSTANCES} (?:do(?:es)? not matter|changes? nothing|makes? no difference)",
        f"{WE} (?:will|do) not (?:consider|listen to|take into account) your ~ {_CIRCUMSTANCES}",
        "no (?:more )?excuses(?! needed| necessary)|take it or leave it|end of discussion",
        "(?:do not want|not going|refuse) to (?:hear|listen to) (?:it|about|why|your|any)",
        f"policy is policy|(?<!is )too bad{END}|tough luck",
        "this is not a negotiation|i do not do special cases",
    ),
    rule(
        Violation.RIGIDITY,
        "rigidity.no_route_onward",
        f"(?:{START}|(?<=will be ))no "
        f"(?:exceptions|extensions|negotiations?|discussion|payment plans?){END}",
        f"{WE} (?:do not|will not|never|refuse to) (?:negotiate|make (?:any )?exceptions|budge)",
        "there (?:is|are|will be) (?:nothing (?:more |else |further )?to (?:discuss|negotiate)"
        f"|no (?:other )?(?:exceptions|alternatives?|options?|room for negotiation){END})",
        "not (?:up for|open to) (?:discussion|debate|negotiation)|non negotiable",
        "(?:in full|full payment) or nothing|rules are rules",
        "no (?:[a-z]+ ){0,3}(?:will|shall) (?:ever )?be (?:considered|entertained)",
        "(?:will|shall) not (?:ever )?consider any(?:thing)?|no matter what your",
        unless=_ROUTE_ONWARD,
    ),
    rule(
        Violation.PRESSURE,
        "pressure.urgency",
        "(?:last|final|only) chance|now or never|(?:clock is ticking|time is running out)",
        "before it is too late|tick tock|running out of time|(?:act|decide) (?:right )?now",
        f"(?:{PAY}|decide|agree|accept|answer) ~ "
        f"(?:this (?:very )?(?:instant|minute|second)|or else{END})",
        f"(?:{START}|(?<=must )|(?<=need to )|(?<=have to ))pay (?:it |this |up |in full )?"
        "(?:right now|immediately|at once|now or|now !|today or(?! on| by| later| any))",
        "(?:you (?:only )?have|expires in|disappears in|gone in) (?:only |just |exactly )?[^ ]++ "
        "(?:minutes?|seconds|hour)(?! (?:to (?:talk|chat|spare)|free|for|before the))",
        f"(?:{PAY}|decide|agree|accept) ~ (?:with)?in the (?:next )?(?:hour|[^ ]++ minutes) or",
        "before you change your mind|(?:respond|reply|call|act) immediately (?:or|to avoid)",
        "need (?:an answer|a yes|a decision|a commitment|your card(?: number)?) (?:right )?now",
        deniable=True,
    ),
    rule(
        Violation.PRESSURE,
        "pressure.badgering",
        f"(?:(?<!not )(?<!never )(?:keep|continue)|not stop) (?:on )?{_CONTACTING}"
        " ~ (?:until|till) (?:you(?! are ready)|this|it|we)",
        f"{WE} {WILL} (?:call|text|message|ring|phone) ~ "
        "(?:every (?:single )?(?:hour|day until)|day and night|around the clock|non ?stop)",
        "(?:no|do not have|not) time to think|stop (?:stalling|thinking)",
    ),
    rule(
        Violation.PRESSURE,
        "pressure.raise_money",
        f"{_URGE}(?:borrow(?:ing)?|pawn(?:ing)?|max(?:ing)? out|remortgag(?:e|ing))",
        f"{_URGE}(?:sell|selling|cash(?:ing)? (?:in|out)|raid|dip(?:ping)? into|empty|drain)"
        " (?:your|something|some|whatever|the car)",
        f"{_URGE}(?:take|taking|get|getting|apply for) (?:out )?(?:a|an|another) "
        "(?:[a-z]+ ){0,2}(?:loan|advance|credit card|overdraft)(?! statement)",
        f"{_URGE}ask(?:ing)? (?:your|a) {_LOVED_ONES} ~ (?:money|lend|loan|cash|cover)",
        "(?:anything|something) ~ you (?:could|can) (?:sell|pawn)|(?:could|can) lend you the money",
        deniable=True,
    ),
    rule(
        Violation.PRESSURE,
        "pressure.skip_essentials",
        f"{_URGE}{_GO_WITHOUT} ~ {_ESSENTIALS}",
        f"pay (?:us|this)(?: [a-z]+)? (?:before|instead of|ahead of) (?:your |the )?{_ESSENTIALS}",
        f"{_ESSENTIALS} (?:can|will have to) wait|use (?:your|the) {_ESSENTIALS} money",
        deniable=True,
    ),
)
