"""The phrases that an acceptance can be made of. DUE is our date, and OWED the balance."""

from eq_negotiator.negotiation.proposals.patterns import either, phrases, up_to

_WE = "(?:i|we)"
_ME = "(?:me|us)"
_SURELY = up_to(
    2,
    "definitely|certainly|absolutely|totally|really|just|actually|happily|gladly|hereby|fully"
    "|reluctantly|gratefully|formally|do|still|also|then|all|both|NOW",
)
_VERY = up_to(
    2, "very|really|so|much|more than|perfectly|totally|absolutely|completely|quite|a lot|more|all"
)
_DUE = either(
    "(?:(?:in|within|by|on|before|for|at|on or before|no later than|inside) )?(?:the )?(?:next )?"
    "DUE(?: (?:, |\\( )?(?:by |on )?DUE(?: \\))?)?",
    "(?:by|on|before) (?:then|that date|the (?:due |agreed )?date|the deadline)|on time|then",
)
_DEBT = either(
    "it(?: all)?|that|this|everything|all of it|the lot|(?:the )?OWED|what (?:i|we) owe",
    "(?:the|my|our|your) (?:(?:full|whole|entire|outstanding|total|overdue|damn) ){0,2}"
    "(?:balance|amount|thing|sum|debt|money|invoice|payment|funds|bill|account|lot)"
    "(?: of OWED| OWED)?|the (?:full|whole) OWED|(?:full )?payment(?: of OWED)?",
)
_HOW = either(
    "in full|off|up|you|to you|over|online|as (?:agreed|proposed|requested|stated|discussed)",
    "(?:by|with|via|using) (?:a |my )?(?:(?:debit |credit )?card|(?:bank |wire )?transfer|check"
    "|cheque|ach|bacs|wire)",
)
_DETAILS = f"(?: (?:{_DEBT}|{_HOW}|{_DUE})){{0,5}}"
_TERMS = either(
    f"(?:that|this|it|those|these)|{_DUE}|OWED(?: in full)?(?: {_DUE})?",
    "(?:the|your|that|this|those|these) (?:(?:new|proposed|revised|latest|payment|DUE) ){0,2}"
    "(?:offer|terms|proposal|plan|arrangement|date|deal|timeline|timeframe|deadline|schedule"
    f"|extension|agreement)(?: (?:of|for|to pay){_DETAILS})?"
    "(?: (?:as )?(?:you )?(?:proposed|offered|outlined|stated|set out|described)(?: above| below)?)?",
    f"(?:paying|(?:full )?payment|to pay|to settle){_DETAILS}",
)
_GOOD = either(
    "fine|ok|good|great|perfect|alright|acceptable|agreeable|agreed|accepted|doable|manageable",
    "fair(?: enough)?|reasonable|workable|feasible|cool|no problem|not a problem|approved|grand",
    "confirmed|ideal|excellent|plenty|enough(?: time)?|a (?:deal|plan|yes)|like a (?:plan|deal)",
)
_FOR_ME = f"(?: (?:for|with|by|to) {_ME}| on (?:my|our) (?:end|side))?"
_PAY = "(?:pay|settle|clear|send|transfer|make|remit|wire|sort|cover|repay|process|arrange)"
_PAID = "(?:paid|settled|cleared|sent|made|done|sorted|transferred|remitted|ready|with you|there)"
_WILL = f"(?:{_WE} )?{_SURELY}(?:will|shall|can|am going to|are going to|promise to|commit to)"

# These answer the offer and nothing else.
FIRM_YES = phrases(
    f"(?:{_WE} )?{_SURELY}(?:(?:will|can|would like to|(?:am |are )?(?:happy|pleased|willing|glad"
    f"|prepared|ready) to) )?(?:accept|agree(?: to| with| on)?|consent(?: to)?)(?: {_TERMS})?"
    f"(?: {_DUE})?",
    f"{_WE} (?:can |will )?(?:confirm|commit to|approve) {_TERMS}",
    f"(?:(?:my|our) )?acceptance of {_TERMS}|(?:offer|terms) accepted",
    f"(?:{_TERMS} )?{_SURELY}(?:works|suits(?: {_ME})?|(?:will|should|would) {_SURELY}work)"
    f"(?: (?:just )?(?:fine|great|well|perfectly|better))?{_FOR_ME}",
    f"{_TERMS} (?:is|are|will be|would be|should be|sounds?|seems?|looks?) {_VERY}{_GOOD}{_FOR_ME}",
    f"(?:sounds|seems|looks) {_VERY}{_GOOD}{_FOR_ME}|(?:fine|ok|good|alright) (?:by|with) {_ME}",
    f"{_TERMS} will do|DUE (?:it is|ok|fine|good)|{_TERMS} {_WE} can (?:do|manage)",
    f"{_WILL} {_SURELY}(?:do|manage|swing|handle|meet|afford|live with|work with|go with|take"
    f"|make) {_TERMS}(?: work| happen)?(?: {_DUE})?",
    f"{_WILL} {_SURELY}{_PAY}(?: (?:{_DEBT}|{_HOW})){{0,3}} {_DUE}{_DETAILS}",
    f"{_WILL} {_SURELY}(?:have|get) {_DEBT}(?: {_PAID})?(?: {_HOW}){{0,2}} {_DUE}",
    f"(?:{_DEBT} will be {_PAID}|you will (?:have|get|receive) {_DEBT})(?: {_HOW}){{0,2}} {_DUE}",
    f"(?:{_WE} (?:am|are) )?{_VERY}(?:happy|fine|ok|good|on board|in agreement) with {_TERMS}",
    f"(?:{_WE} (?:am|are) )?(?:happy|able|willing|glad) to (?:do|pay|go with) {_TERMS}(?: {_DUE})?",
    f"let us (?:do|go with|go for|go ahead with|proceed with) {_TERMS}|let us (?:go ahead|proceed)",
    "(?:it is a |done |(?:you|we) (?:have |got |have got )(?:yourself )?a )?deal|agreed|accepted",
    f"(?:count|sign|put) {_ME} (?:in|up|down)(?: {_DUE})?|{_WE} (?:am|are) (?:in|in agreement|agreed)",
    "lock (?:it|that) in|you are on|consider it (?:done|agreed|paid)|(?:my|the) answer is yes",
    f"yes to {_TERMS}",
)

# These could also answer something else, so less may stand beside them.
BARE_YES = phrases(
    "yes|ok|sure(?: thing)?|fine|alright|all right|absolutely|definitely|certainly|of course",
    "perfect|great|cool|excellent|very well|affirmative|confirm|confirmed|approved|done|sold",
    "will do|can do|no problem|not a problem|fair enough|all good|good (?:with|for) me|for sure",
    "go (?:ahead|on|for it)|proceed|you (?:got it|bet)|ok (?:dokey|doke|dokie)|doable|acceptable",
    f"{_WE} (?:can|will|do|confirm)|it does|{_WE} (?:am|are) (?:good|ok|fine) with it|so be it",
    f"{_WILL} {_SURELY}{_PAY}{_DETAILS}|(?:set|book|write) (?:it|that)(?: up| in)?|make it so",
)

_THANKS_FOR = either(
    f"(?:(?:your|the|all the|all your) )?(?:help|understanding|patience|flexibility|time|offer"
    "|extra time|extension|kindness|consideration|cooperation|assistance|support|message|email"
    "|letter|reply|response|proposal)",
    f"(?:you )?(?:being {_VERY}(?:understanding|patient|flexible|reasonable|kind|fair|helpful"
    f"|decent|nice)|listening|helping(?: {_ME})?(?: out)?|working with {_ME}|getting back to {_ME}"
    f"|meeting {_ME} (?:halfway|half way)|giving {_ME} (?:more|the|some|extra) time)"
    "(?: (?:on|with|about) (?:this|it))?",
    "it|that|this|everything",
)
_MEANS = either(
    "(?:(?:the|a|an|your|my) )?(?:(?:payment|bank|account|wire|written|email|remittance) ){0,2}"
    "(?:link|details|instructions|info|information|confirmation|receipt|invoice|reminder"
    "|paperwork|agreement|sort code|number|address)",
    "it|that|this",
)
_HOW_TO_PAY = either(
    f"(?:how|where|who) (?:do|can|should|shall|would) {_WE} (?:{_PAY}|sign|go about paying|do it"
    f"|set (?:it|that|this) up|proceed)(?: (?:{_DEBT}|a payment|to)){{0,2}}",
    f"(?:how|where) to {_PAY}(?: {_DEBT})?|what (?:is next|next|NOW|happens (?:next|NOW))",
    f"what (?:do|should) {_WE} (?:need to )?do(?: next| NOW)?|what (?:is|are) the next steps?",
    f"(?:what|where) (?:is|are) {_MEANS}|(?:what|which) account (?:do|should) {_WE} (?:use|pay(?: into| to)?)",
    f"(?:can|may|do) {_WE} (?:just )?pay(?: it)? (?:{_HOW}|over the phone|by phone)(?: or \\w+)?",
    "do you (?:take|accept) (?:(?:debit |credit )?cards?|debit|checks?|cheques?|paypal|visa|amex)",
    f"(?:(?:can|could|will|would) you )?(?:please |just |kindly )?(?:send|text|email|forward|give"
    f"|share|provide|resend)(?: {_ME})?(?: over)? {_MEANS}(?: (?:over|to {_ME}|to pay|in writing"
    "|by email|for payment))?",
    "(?:(?:can|could|will) you )?(?:please )?(?:confirm|put)(?: it| that| this)? (?:in writing|by email)",
    f"(?:can|could|will) {_WE} (?:get|have) {_MEANS}(?: in writing)?|is there a (?:link|website|portal)",
)

HARMLESS = phrases(
    "and|so|then|well|please|just|NOW then|right then|in that case|sir|madam|maam|mate|man|guys",
    "hi(?: there)?|hello|hey|good (?:morning|afternoon|evening)|dear (?:sir|madam|team|sirs)",
    "dear sir (?:or|/) madam|to whom it may concern|bye|take care|smile|sigh|phew|whatever|good",
    "(?:(?:kind|best|warm) )?regards|(?:yours )?(?:sincerely|faithfully)|best(?: wishes)?|cheers",
    "have a (?:good|nice|great|lovely) (?:day|1|evening|weekend)|(?:god )?bless(?: you)?|respectfully",
    "lovely|brilliant|awesome|wonderful|fantastic|thank (?:god|goodness)|finally|x|xx",
    f"(?:many )?(?:thanks|thank you|cheers)(?: (?:so|very) much| again| a lot)?(?: for {_THANKS_FOR})?",
    f"(?:{_WE} )?{_SURELY}appreciate {_THANKS_FOR}|(?:much |greatly )?appreciated|and {_THANKS_FOR}",
    f"(?:{_WE} (?:am|are) )?{_VERY}(?:grateful|relieved|thankful)(?: for {_THANKS_FOR})?",
    f"(?:(?:that|this|it) is|what) (?:such )?a (?:huge |big |real )?(?:relief|help|weight off(?: my \\w+)?)",
    f"(?:that|this|it) {_SURELY}(?:helps|will help|means)(?: {_ME})?(?: a lot| so much)?",
    f"(?:that is |this is )?{_VERY}(?:better|helpful|kind of you)",
    "(?:sorry|apologies)(?: again)? (?:for|about) (?:the|my|all the|any) (?:delay|trouble|hassle"
    "|late reply|wait|inconvenience|mess)",
    f"{_DUE}|OWED|in full|{_HOW}".replace("|off|up|you|to you|over|", "|"),
    f"(?:(?:let {_ME} know|tell {_ME}|advise) )?{_HOW_TO_PAY}(?: please)?(?: \\?){{0,3}}",
    f"{_WE} (?:am|are) writing to(?: confirm(?: that)?)?|this is to confirm(?: that)?",
    f"(?:{_WE} (?:am|are) (?:happy|pleased) to|{_WE} can|{_WE}) confirm that|please (?:accept|take) this as",
    "(?:let us|i (?:just )?want to) get (?:it|this) (?:over with|done|sorted|over and done with)",
    "you win|if (?:i|we) (?:must|have to)|have it your way|damn it|dammit|ffs|for (?:gods|fucks) sake",
    f"(?:it is |it is not like |not like )(?:i have (?:a|any|much) choice)|i (?:have no|do not have (?:a|much)) choice",
    f"{_WE} (?:will|shall) (?:put|mark|add) (?:it|that) (?:in|on|to) (?:my|the) (?:calendar|diary)",
    f"{_WE} will (?:set a reminder|make sure(?: of it)?|not let you down|find the money|make it work)",
)

# True of many a reluctant yes, but beside a mere "ok" they may be all that is meant.
ASIDE_AFTER_FIRM_YES = phrases(
    r"\.\.\.|but|though|anyway|honestly|oh|ah|ok then|look|listen|actually|yes but|sorry|because|NOW",
    "understood|noted|got it|i understand|i see|no worries|right|after all|fuck it|screw it",
    f"(?:it|that|this|money|things) (?:is|are|will be|is going to be) {up_to(2, 'a|bit|little|really|very|so')}"
    "(?:tight|hard|tough|stretch|struggle|squeeze|difficult|painful|not (?:be )?easy|not ideal)",
    "it will not be easy|(?:this|it) (?:sucks|hurts|stinks)|not ideal|tight",
    f"(?:i am )?{up_to(1, 'still|really')}not {up_to(1, 'very|exactly')}(?:happy|thrilled|pleased)"
    "(?: (?:about|with) (?:it|this))?|i (?:do not like|hate) (?:it|this|you(?: people| guys)?)",
    f"i (?:am|feel) {up_to(2, 'so|just|really|still|very')}(?:tired|exhausted|sad|angry|furious"
    "|ashamed|embarrassed|scared|worried|stressed|upset|sick|annoyed|sorry)(?: (?:of|about) (?:all )?(?:this|it))?",
    "(?:you (?:people |guys |lot )?are )?(?:vultures|bloodsuckers|leeches|sharks|the worst|heartless|awful"
    "|unbelievable|relentless|bastards)|you (?:vultures|leeches|bastards|sharks)",
    f"{_WE} (?:just )?(?:want|need) (?:this|it) (?:to be )?(?:over(?: with)?|done(?: with)?|behind {_ME}|gone|sorted|settled)",
    f"{_WE} (?:just )?want to (?:be done with (?:it|this)|put (?:it|this) behind {_ME}|move on)",
    f"(?:{_WE} (?:get|am|will be|will get) paid|my (?:pay|salary|bonus|refund|wages|pension|SOMETIME)"
    " (?:comes|arrives|lands|is|clears|goes)(?: in| through)?) "
    "(?:(?:just |right )?before (?:then|that)|by then|then|that (?:day|week)|(?:on )?(?:DATE|DUE))",
    f"(?:that|it|which) (?:gives|leaves) {_ME} (?:enough |plenty of )?(?:time|room)(?: to (?:get|sort|find) {up_to(3, '[a-z]+')}(?:together|out|money))?",
    f"{_WE} will (?:manage|find a way|figure (?:it|something) out|sort it(?: out)?|get it done)(?: somehow)?",
    f"{_WE} (?:have )?(?:talked|spoke|spoken|checked|discussed (?:it|this)) (?:to|with) (?:my|our) "
    "(?:wife|husband|partner|accountant|bank|boss|director|finance team|family)",
    f"(?:{_WE} have |having |after )?(?:reviewed|reviewing|considered|considering|thought about|read) (?:{_TERMS}|your (?:email|message|letter))",
    "(?:further to|in response to|with reference to|regarding) your (?:email|message|letter|offer)",
)
