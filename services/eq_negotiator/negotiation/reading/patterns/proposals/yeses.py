"""The ways to say yes to our offer. DUE stands for our date, and OWED for the balance."""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import either, phrases, up_to

WE = "(?:i|we)"
ME = "(?:me|us)"
SURELY = up_to(
    2,
    "definitely|certainly|absolutely|totally|really|just|actually|happily|gladly|hereby|fully"
    "|reluctantly|gratefully|formally|do|still|also|then|all|both|NOW|honestly|easily|truly",
)
VERY = up_to(
    2,
    "very|really|so|much|more than|perfectly|totally|absolutely|completely|quite|a lot|more|all"
    "|pretty|actually|definitely|entirely|honestly|way",
)
DUE = either(
    "(?:(?:in|within|by|on|before|for|on or before|no later than|inside) )?(?:the )?(?:next )?"
    r"DUE(?: (?:, |\( |, so |, that is )?(?:by |on )?DUE(?: \))?)?",
    "(?:by|on|before) (?:then|that date|the deadline|the (?:due |agreed )?date(?: given| stated)?)",
    "on time",
)
DEBT = either(
    f"it(?: all)?|that|this|everything|all of it|(?:the )?OWED|what {WE} owe",
    "(?:the|my|our|your) (?:(?:full|whole|entire|outstanding|total|overdue|stupid) ){0,2}"
    "(?:balance|amount|thing|sum|debt|money|invoice|payment|funds|bill|account|lot|transfer)"
    "(?: of OWED| OWED)?|the (?:full|whole) OWED|(?:full )?payment(?: of OWED)?|full amount",
)
METHOD = either(
    "in full|online|as (?:agreed|proposed|requested|stated|discussed|you (?:said|asked"
    "|say|suggest\\w*|proposed))|like you (?:say|said)",
    "(?:by|with|via|using) (?:a |my )?(?:(?:debit |credit )?card|(?:bank |wire )?transfer|check"
    "|cheque|ach|bacs|wire|phone)",
)
PAY = either(
    "pay|settle|clear|send|transfer|make|remit|wire|sort|cover|repay|process|arrange",
    "do(?= the payment)|be paying",
)
WILL = f"(?:{WE} )?{SURELY}(?:will|shall|can|(?:am|are) going to|promise to|commit to) {SURELY}"

_HOW = either(METHOD, "off|up|you|to you|over|out")
DETAILS = f"(?: (?:{DEBT}|{_HOW}|{DUE})){{0,5}}"
TERMS = either(
    f"that|this|it|those|these|the above|(?:your )?{DUE}|OWED(?: in full)?(?: {DUE})?",
    "(?:the|your|that|this|those|these|a(?= DUE)) (?:(?:new|proposed|revised|latest|payment"
    "|DUE) ){0,2}"
    "(?:offer|terms|proposal|plan|arrangement|date|deal|timeline|timeframe|deadline|schedule|1"
    f"|extension|agreement|time frame|due date)(?: (?:of|for|to pay){DETAILS})?"
    "(?: above| below)?(?: (?:as )?(?:you |you have )?(?:proposed|offered|outlined|stated|set out"
    "|described|sent)(?: above| below| in your (?:last )?(?:message|email|letter))?)?",
    f"(?:paying|(?:full )?payment|to pay|to settle|to make|to clear){DETAILS}",
)
_GOOD = either(
    "convenient|suitable|fine|ok|good|perfect|alright|acceptable|agreeable|agreed|accepted",
    "doable|manageable",
    "fair(?: enough)?|reasonable|workable|feasible|cool|no problem|not a problem|approved|grand",
    "spot on|confirmed|ideal|excellent|plenty(?: of time)?|enough(?: time)?|a (?:deal|plan|yes|go)",
    "like a (?:good )?(?:plan|deal|winner)|good enough|all right|achievable",
    "something (?:i|we) can (?:do|manage|work with|commit to)|satisfactory|possible for me",
)
_OUR_SIDE = either(ME, "our (?:(?:finance|accounts) )?(?:team|department|company)")
_FOR_ME = f"(?: (?:for|with|by|to) {_OUR_SIDE}| (?:on|at) (?:my|our) (?:end|side))?"
_PAID = either(
    "paid|settled|cleared|sent|made|done|sorted|transferred|remitted|ready|with you|there|yours",
    "in your account|processed|issued|released|taken care of",
)
_GLAD = f"(?:{WE} )?(?:am |are |would be )?{VERY}(?:happy|pleased|willing|glad|prepared|ready|able)"

ECHO = phrases(f"(?:yes|ok|fine|alright|sure)(?: ,)? {DUE}")

# These answer the offer and nothing else.
FIRM = phrases(
    "(?:accept|agree)(?: (?:the|your) (?:offer|terms))?",
    f"(?:(?:i confirm )?{WE} {SURELY}(?:(?:will|can|would like to|wish to|have decided to) )?"
    f"|{_GLAD} to )(?:accept|agree(?: to| with| on)?|consent to)(?: {TERMS})?(?: {DUE})?",
    f"{WE} (?:can |will )?(?:confirm|commit to|approve|have accepted|have approved) {TERMS}",
    f"(?:{WE} (?:can |hereby )?confirm )?(?:my|our) (?:formal )?(?:acceptance|agreement)"
    f"(?: (?:of |to |with )?{TERMS})?",
    "(?:agreed|accepted|approved|confirmed) (?:on|at|from) (?:my|our) (?:end|side)",
    "(?:offer|terms) (?:accepted|agreed)",
    f"(?:{TERMS} )?{SURELY}(?:works|suits|(?:will|should|would) {SURELY}(?:work|suit))(?: {ME})?"
    f"(?: out)?(?: (?:just )?(?:fine|great|well|perfectly|nicely))?{_FOR_ME}",
    f"(?:{DUE}|(?:those|these|the|your) terms) work{_FOR_ME}",
    f"{TERMS} (?:is|are|will be|would be|should be|sounds?|seems?|looks?) {VERY}{_GOOD}{_FOR_ME}",
    f"(?:sounds|seems|looks|^is) {VERY}{_GOOD}{_FOR_ME}",
    f"(?:fine|ok|good(?: enough)?|alright) (?:by|with|for) {ME}",
    f"{TERMS} will (?:have to )?do(?: me| nicely| fine)?|DUE (?:it is|ok|fine|good)",
    f"{TERMS} {WE} can (?:do|manage)|i (?:guess|suppose) {TERMS} will have to do",
    f"{WILL}(?:do|manage|swing|handle|meet|afford|live with|work with|go with|go for|take|make"
    f"|stick to|stretch to|go along with|accommodate|roll with) {TERMS}(?: work"
    f"| happen)?(?: {DUE})?|(?:{WILL}|{_GLAD} to |{WE} will be able to ){PAY}"
    f"(?: (?:{DEBT}|{_HOW})){{0,3}} {DUE}{DETAILS}",
    f"{WILL}(?:make sure|ensure|see to it)(?: that)? {DEBT} (?:is|gets) {_PAID}(?: {_HOW})? {DUE}",
    f"{WILL}(?:have|get) {DEBT}(?: {_PAID})?(?: {_HOW}){{0,2}} {DUE}",
    f"(?:{DEBT} will (?:follow|be {_PAID})|you will (?:have|get|receive) {DEBT})"
    f"(?: {_HOW}){{0,2}} {DUE}",
    f"(?:{WE} (?:am|are) )?{VERY}(?:happy|fine|ok|good|cool|on board|in agreement) with {TERMS}",
    f"{WE} (?:am|are) agreeable(?: to {TERMS})?",
    "(?:i (?:guess|suppose) )?(?:i )?(?:can|will|would) not (?:argue with|say no to) that",
    f"(?:{_GLAD} to|let us) (?:do|(?:go|roll|run|go ahead|proceed) with|go for) {TERMS}(?: {DUE})?",
    f"go ahead with {TERMS}",
    f"(?:{_GLAD} to|let us|please) (?:go ahead|proceed)(?: on that basis| (?:with|on) {TERMS})?",
    "(?:it is a |done |(?:you|we) (?:have |got |have got )(?:yourself )?a )?deal|agreed|accepted",
    f"(?:count|sign|put) {ME} (?:in|up|down)(?: {DUE}| for that)?",
    "(?:let us )?lock (?:it|that) in|you are on|let us shake on (?:it|that)",
    f"(?:{WE} )?(?:(?:do|can) not (?:see|have) (?:a|any)|(?:see |have )?no) (?:(?:problem|issue)s?"
    f" with {TERMS}|objections?(?: here| from {ME}| to {TERMS})?)",
    f"{WE} (?:am|are) (?:down|up|game) (?:for|with) {TERMS}",
    f"{WE} (?:am|are) (?:in agreement|agreed|on board)|consider it (?:done|agreed|a deal)",
    f"(?:my answer|the answer|it|that) is (?:a )?yes(?: from {ME})?|(?:yes|ok) to {TERMS}",
    f"(?:you have my word|i promise)(?: ,)? {DUE}|{ECHO.pattern}",
    f"yes(?: ,)? (?:{WE} (?:can|will)|it does)",
)

# Firm when alone, but also how people wave an apology away.
SOOTHING = phrases(
    f"(?:it|that|this) is {VERY}(?:ok|alright|all right|fine|cool|fair(?: enough)?|no problem)"
)

CLEAR = phrases("yes(?: please| sir)?|but (?:ok|fine|alright)")

PLAIN = phrases(
    "fine|alright|perfect|very well|go on then|no problem|but sure",
    "(?:yes|sure|ok) (?:, )?why not|sure (?:, )?i am down|(?:ok|alright|fine) then",
)

# These could also answer something else, so less may stand beside them.
BARE = phrases(
    "yes|ok|sure(?: thing)?|fine|alright|all right|of course|perfect|very well|affirmative",
    "(?:no|not a) problem(?: at all| for me)?|no probs?|fair enough|for sure|go (?:ahead|for it)",
    f"go on then|(?:{TERMS} (?:is|will be|would be|sounds) |sounds ){VERY}great{_FOR_ME}",
    "you (?:got it|bet)|ok (?:dokey|doke|dokie)|so be it|will do|100 percent",
)

# "I do" is a yes by itself, but not in "I do appreciate it".
SHORT_ANSWER = phrases(
    f"{WE} {SURELY}(?:can|will|do|confirm)|it does|can do|done|sold|confirm|confirmed|approved",
    "absolutely|definitely|certainly|grand|bet|great|cool|excellent|proceed|doable|acceptable",
    "spot on|all good|manageable|roger(?: that)?|sorted|good to go|no worries|gladly",
    f"{WE} (?:am|are) in|we are good|(?:set|book|write) (?:it|that) (?:up|in)|do it|book it",
    "make it so|go on|done and dusted|i am game|(?:i )?(?:do|can) not see why not",
)
