"""What may stand beside a yes without taking anything from it."""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases, up_to
from eq_negotiator.negotiation.reading.patterns.proposals.yeses import (
    DEBT,
    DETAILS,
    DUE,
    ME,
    METHOD,
    PAY,
    SURELY,
    TERMS,
    VERY,
    WE,
    WILL,
)

_THANKS_FOR = either(
    "(?:(?:your|the|all the|all your) )?(?:help|understanding|patience|flexibility|time|offer"
    "|extra time|extension|kindness|consideration|cooperation|assistance|support"
    "|proposal|revised (?:offer|terms)|breathing (?:room|space))"
    "(?: (?:on|with|in) this(?: matter)?)?",
    f"(?:you )?(?:being {VERY}(?:understanding|patient|flexible|reasonable|kind|fair|helpful"
    f"|decent|nice)|listening|hearing {ME} out|helping(?: {ME})?(?: out)?|(?:working"
    f"|bearing) with {ME}|getting back to {ME}|sorting (?:it|this)(?: out)?|meeting {ME} halfway"
    f"|giving {ME} (?:more|the|some|extra|the extra) time)(?: (?:on|with|about) (?:this|it))?",
    "it|that|this|everything",
)
_MEANS = (
    "(?:(?:the|a|an|your|my) )?(?:(?:payment|bank|account|wire|written|email|remittance) ){0,2}"
    "(?:link|details|instructions|confirmation|receipt|reminder|sort code|portal|account number)"
)
_HOW_TO_PAY = either(
    f"(?:how|where|who) (?:do|can|should|shall|would) {WE} (?:{PAY}|sign|go about paying|do it"
    f"|set (?:it|that|this) up|proceed|mail)(?: (?:{DEBT}|a payment|the check|to)){{0,2}}",
    f"(?:how|where) (?:to|{WE}(?: can| should)?) {PAY}(?: {DEBT})?",
    "what (?:is next|next|NOW|happens (?:next|NOW)|(?:is|are) the next steps?)",
    f"what (?:do|should) {WE} (?:need to )?do(?: next| NOW)?",
    f"(?:what|where) (?:is|are) {_MEANS}(?: to (?:{PAY}|use)(?: it)?(?: to| into)?)?",
    f"(?:what|which) (?:account|reference) (?:do|should) {WE} (?:use|pay|send it)(?: into| to)?",
    f"(?:can|may|do) {WE} (?:just )?pay(?: it)? (?:{METHOD}|over the phone)(?: or {METHOD})?",
    "do you (?:take|accept) (?:(?:debit |credit )?cards?|debit|checks?|cheques?|paypal|visa|amex)",
    "(?:(?:can|could|will) you )?(?:please )?(?:confirm|put)(?: it| that| this)? "
    "(?:in writing|by email)",
    f"(?:can|could|will) {WE} (?:get|have) (?:{_MEANS}|(?:it|that|this) in writing)",
    "is there a (?:link|website|portal)|what is the best way to pay",
)

HARMLESS = phrases(
    "and|so|then|well|please|just|right then|in that case|sir|madam|maam|mate|man|guys|pal|boss",
    "hi(?: there)?|hello|hey|good (?:morning|afternoon|evening)|dear (?:sir|madam|team|sirs)",
    "dear sir (?:or|/) madam|to whom it may concern|take care|smile|sigh|phew|whatever|good",
    "(?:(?:kind|best|warm) )?regards|(?:yours )?(?:sincerely|faithfully)|best(?: wishes)?",
    "(?:have a (?:good|nice|great|lovely|blessed)|enjoy (?:your|the)(?: rest of your)?) "
    "(?:day|1|afternoon|evening|night|weekend)|(?:god )?bless(?: you)?",
    f"(?:(?:that|this) (?:is|would be|sounds) {VERY})?"
    "(?:lovely|brilliant|awesome|wonderful|fantastic|amazing)",
    "great|cool|(?:oh )?thank (?:god|goodness)",
    "(?:i )?only just saw this|easy",
    "finally|dear|x|xx|(?:hi|hello) (?:team|all)|confirming|no worries",
    "absolutely|definitely|certainly|respectfully|omg|yay|you win|you got me|have it your way",
    "(?:with )?(?:many )?(?:thanks|thank you|cheers)(?: (?:so|very) much| again| kindly| a lot"
    f"| a million)?(?: for {_THANKS_FOR})?",
    f"(?:{WE} )?{SURELY}appreciate {_THANKS_FOR}|(?:much |greatly )?appreciated|and {_THANKS_FOR}",
    f"(?:{WE} (?:am|are) )?{VERY}(?:grateful|relieved|thankful)(?: for {_THANKS_FOR})?",
    "(?:(?:that|this|it) is|what) (?:such )?a (?:huge |big |real |massive )?"
    "(?:relief|help|(?:weight|load) off(?: my (?:mind|shoulders))?)",
    f"(?:that|this|it) {SURELY}(?:helps|will help|would help|means)(?: {ME})?(?: a lot| so much)?",
    f"(?:that is |this is )?{VERY}(?:helpful|kind of you)|(?:that is|much) (?:much )?better",
    "(?:sorry|apologies)(?: again)? (?:for|about) (?:the|my|all the|any) (?:delay|trouble|hassle"
    "|(?:late|slow) reply|wait|inconvenience|mess|silence|typos)",
    f"(?:(?:that is |which is )?your |that is |which is )?{DUE}|OWED|(?:the )?(?:full"
    f"|whole) (?:balance|amount)|{METHOD}|(?:{WILL}|{WE} ){PAY}{DETAILS}(?: then)?",
    rf"(?:(?:let {ME} know|tell {ME}|advise) )?{_HOW_TO_PAY}(?: please)?(?: \?){{0,3}}",
    f"(?:{WE} (?:am|are) (?:writing|happy|pleased)|{WE} write|this is) to confirm(?: that)?",
    f"{WE} (?:am|are) writing to|{WE} (?:can )?confirm that|please (?:accept|take) this as",
    "(?:let us|i (?:just )?want to) get (?:it|this) (?:over with|done|sorted|over and done with)",
    f"if {WE} (?:must|have to)|damn it|dammit|ffs|for (?:gods|fucks) sake",
    "(?:it is )?not like i have (?:a|any|much(?: of a)?) choice",
    "(?:i (?:suppose|guess) )?i (?:have no|do not have (?:a|much(?: of a)?)) choice",
    "you have my word|(?:i )?promise|(?:you have )?twist(?:ed)? my arm",
    "i trust this (?:concludes|settles|closes) the matter",
    "(?:put|push) it through|i will not be late",
    f"{WE} (?:will|do) not need (?:any )?(?:longer|more time)(?: than that)?",
    f"see you {DUE}|(?:i am )?not going to argue|the extra time {SURELY}helps(?: a lot)?",
    "you (?:have no idea|do not know) (?:how much|what) (?:this|that|it) (?:helps"
    "|means(?: to me)?)",
    f"{WE} will (?:make sure of it|not let you down|find the money|make it work)",
)

_NO = r"(?:(?:no way|no|hmm|wait|[,.!?-]|\.\.\.) )"
_TIME = "(?:DUE|SPAN|NUMBER|DATE|(?:more(?: time)?|longer)(?: than (?:DUE|that))?)"
_YET = "(?:[,.] )?(?:but|still)"
# An opening that a firm yes after it overrules. The same words after a yes would undo it.
OVERRULED = phrases(
    f"^{_NO}{{1,6}}(?:actually|on 2th thoughts?|you know what|i (?:mean|meant|changed my mind)"
    "|scratch that|(?:oh|ah)(?= (?:, )?(?:go on|alright|fine|ok)))",
    "^no (?:, )?(?:no(?: ,)?|,)(?= (?:that|DUE) (?:is (?:fine|ok|good)|works))",
    f"^(?:{WE} )?(?:(?:(?:was|were) (?:going to (?:ask for|say)|hoping for)|(?:had )?hoped for"
    f"|wanted|asked for|would (?:have )?(?:liked|preferred|prefer)) {_TIME}"
    f"|(?:said|was (?:about|going) to say) no(?: before)?) {_YET}",
    f"^(?:never mind|forget|ignore) (?:what i said(?: about {_TIME})?|the {_TIME}) [,.]",
    f"^(?:{_TIME} would (?:be|have been) (?:nicer|better|easier)|not what {WE} wanted) {_YET}",
    r"^(?:DUE \?|hmm(?! (?:, )?(?:that|it) [sw]h?ould)|why not ,|i (?:have )?changed my mind)",
    "^i (?:suppose|guess) i (?:will )?have to [,.]",
    f"^(?:DUE|that|it) (?:is|will be) {up_to(2, 'a|bit|little|really|very|pretty')}(?:tight|harsh"
    f"|tough|steep|short|rough|stretch|push|quick|not (?:ideal|long|much|great)) {_YET}",
)

# The rest need more than a mere "ok", beside which they may be all that is meant.
INTERJECTIONS = frozenset({"but", "oh", "ah", "wow", "got it", "bye"})
FILLER = phrases(
    r"\.\.\.|though|anyway|honestly|frankly|really|seriously|truly|tbh|to be (?:fair|honest)|god",
    r"jesus|look|listen|actually|sorry|because|NOW|right",
    "(?:i )?can not (?:chat|talk)(?: NOW| long| much)?",
    "nothing to (?:change|add)|no complaints(?: from me)?|could not ask for (?:more|better)",
    "understood|see you then|noted|i understand|i see|after all|fuck it|screw it|you know what",
    "i (?:just )?want (?:this|it) (?:to be )?(?:over|gone)",
)
_QUITE = up_to(2, "a|bit|little|really|very|so|just|still|pretty")
REMARK = phrases(
    f"(?:it|that|this|money|things) (?:is|are|will be|is going to be) {_QUITE}"
    "(?:tight|hard|tough|stretch|struggle|squeeze|difficult|painful|not easy|not ideal)",
    "it will not be easy|(?:this|it) (?:sucks|hurts|stinks)|not ideal|tight",
    r"(?:are you )?(?:happy|satisfied)(?: NOW)? \?|really \?|took you long enough|about time",
    f"(?:i am )?{_QUITE}not (?:very |exactly )?(?:happy|thrilled|pleased)"
    "(?: (?:about|with) (?:it|this))?",
    "(?:i )?(?:do not (?:like|love)|hate) (?:it|this|you(?: people| guys| lot)?)",
    "(?:i )?was not (?:sure|keen) at 1th",
    f"i (?:am|feel) {_QUITE}(?:tired|exhausted|sad|angry|furious|ashamed|embarrassed|scared"
    "|worried|stressed|upset|sick|annoyed|sorry|fed up)"
    "(?: (?:of|about|with) (?:all )?(?:this|it))?",
    "(?:you (?:people |guys |lot )?(?:are )?)?(?:vultures|bloodsuckers|leeches|sharks|the worst"
    "|heartless|awful|unbelievable|relentless|bastards|parasites|disgusting)",
    f"(?:{WE} )?(?:just )?(?:want|need) (?:this|it) (?:to be )?"
    f"(?:over with|done(?: with)?|behind {ME}|sorted|settled|off my (?:back|plate))",
    f"(?:{WE} )?(?:just )?want to (?:be done with (?:it|this)|put (?:it|this) behind {ME}|move on)",
    f"(?:{WE} (?:get|am|will be|will get) paid|my (?:pay|salary|bonus|refund|wages|pension)"
    " (?:comes|arrives|lands|is|clears|goes)(?: in| through)?|SOMETIME (?:is|comes|lands)) "
    "(?:(?:just |right )?before (?:then|that)|by then|then|that (?:day|week)|(?:on )?(?:EARLY"
    f"|DUE))|(?:that|it|which) (?:gives|leaves) {ME} (?:enough |plenty of )?(?:time|room)"
    f"(?: to (?:get|sort|find) {up_to(3, 'it|the|money|things|funds')}(?:together|out|money))?",
    f"{WE} will (?:manage|find a way|figure (?:it|something) out|get it done)(?: somehow)?",
    f"(?:{WE} )?(?:have |just )?(?:talked|spoke|spoken|checked|discussed|looked|done|run|ran)"
    "(?: it| this)?(?: over)?(?: to| with| at)? (?:my|our|the) (?:wife|husband|partner|accountant"
    "|bank|boss|director|finance team|family|budget|numbers|sums|figures|finances|maths?)",
    f"(?:{WE} have |{WE} |having |after )?(?:reviewed|reviewing|considered|considering"
    f"|thought about|read) (?:{TERMS}|your (?:email|message|letter))",
    "(?:further to|in response to|with reference to|regarding|(?:thanks|thank you) for) "
    "(?:your|the) (?:email|message|letter|offer|reply|response)",
)
