"""The words around a quantity that show what it is doing there."""

from eq_negotiator.negotiation.reading.patterns.proposals.patterns import (
    either,
    phrases,
    up_to,
    vocabulary,
)
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import Kind

QUANTITY = either(*Kind.__members__)
_WE = "(?:i|we)"
_EXPENSE = either(
    "rent|mortgage|bills?|food|groceries|childcare|daycare|child support|insurance|utilities|gas",
    "electric|electricity|meds|medication|medicine|car|loans?|tuition|landlord|tax|taxes|staff",
    "suppliers|wages|payroll|benefits|pension|disability|fees?|interest|others?|kids|family|irs",
    "insulin|prescriptions|heating|social security|unemployment|overdraft|income|salary",
)

# Words that change nothing about a quantity.
GLUE = frozenset(Kind.__members__) | vocabulary(
    """a an the it that this all in on by at to for of with within until before over from up
    down off out me us you i we my about around roughly like maybe perhaps say just only least
    most more than less under another next full whole total amount balance thing lot then
    instead please ok yes no not fine well so and or but if is would will be can could probably
    really realistically honestly actually sorry rather max tops minimum maximum latest earliest
    possible possibly thanks each per payments payment instalments equal x 1th starting start
    beginning commencing after later time exactly closer nearer as final last cash deal sure lol
    oh um hmm how what every there together aside back plan lump sum settlement deposit though
    right ish even morning afternoon evening night oclock wait meant mean scratch correction
    oops typo done good longer sooner shorter extra bit little hopefully ideally alright hi
    hello mate man either sir madam something somewhere additional further close sometime min
    due debt everything guaranteed promise definitely period any other nothing early positively
    roughly towards toward thereafter afterwards going forward onwards way very absolute kindly
    same thoughts er erm initial initially entire followed 2th 3th
    1 off , . ! ? ; : - ... ( ) * " ' = / @ smile sigh"""
)

_PAYING = either(
    "pay|paying|repay|repaying|settle|settling|clear|clearing(?! out)|remit|wire|transfer",
    "afford|spare|offer|offering|propose|proposing|suggest|counter|counteroffer|commit",
    "(?:be|it|this|that|everything|all|balance|fully) (?:all |fully )?(?:paid|cleared|settled"
    "|sorted|done|repaid|sent|made|processed|released|transferred|yours|taken care of|covered)",
    "(?:have|get|see|receive) (?:it|the money|your money|the funds|the cash|the full|the whole)",
    "(?:send|give|get|mail|post) (?:you|it|the money|a check|a cheque)|be with you|come up with",
    "(?:how|what) about|what if|write off|you say to|make (?:it|that)|call it|meet (?:me|you"
    "|in the middle|halfway|at)",
    f"(?:best|most|earliest|soonest|all|max|maximum|minimum|least) (?:that )?{_WE} (?:can|could)",
    "(?:change|push|move|stretch|spread|split|delay|postpone|defer|sort|take care of) "
    "(?:it|this|that|the)",
    "square up|pays|payable|arrange|remittance|release|authori[sz]e|payment (?:run|to follow|goes)",
    "(?:drop|lower|reduce|cut|bring|knock|round) (?:it|that|the [a-z]+) (?:down )?to",
    f"if {_WE} (?:paid|sent|offered|gave you|came up with)",
    "extend|extending|split|spread|(?:be|is) in your account|reach you",
)
# Nouns of payment fill stories too, so they need a clause that looks ahead or says little else.
_PAYMENT = either(
    "payments?|instalments?|plan|schedule|timeline|timeframe|extension|deadline|settlement",
    "proposal|lump sum|standing order|direct debit|deposit|funds|cheque|due date|terms",
    "(?<!will )(?<!to )(?<!me )(?<!can )check",
)
# These govern only what follows them closely: "I need 60 days", not "I need surgery in 60 days".
_ASKING = either(
    "need|needs|needing|require|want|like|prefer|request|requesting|ask|asking|do|manage|swing",
    "handle|give|gave|giving|allow|grant|get|have|take|takes|accept|consider|agree|try|say|go|make",
    "put|send|sending|start|starting|begin|wait|hold|add|tack|thinking|hoping|looking|aim|aiming",
    "stretch|push|meant?|chance|find|raise|cover|use|scrape|stick|sticking|stand|work|finish|knock",
    "chip|be|earliest|soonest|best|max|minimum|limit|bear|manageable|realistic|about|appreciate",
    "i said|i told you|promise|expect|contribute|set|live with|reckon|throw|borrow|lend|doing",
    "set aside|shave|why not|(?:assuming|if) you mean",
    "(?:if|provided|providing|long as) (?:it|that) (?:is|was|were)",
)
_NOT_AN_OFFER = "(?!offer|max|limit|best|propos|counter|final|pref|plan|budget)[a-z]+"
_TELLING = either(
    f"(?:pay|paying|afford|cover|for|on|to) (?:my |the |our |for )?{_EXPENSE}",
    "(?:my|our|sick|half|less|no) pay|pay (?:cut|rise|raise|is|was|comes)|pays? (?:me|us)",
    "(?:get|gets|getting|am|is|not be) paid|(?:have|has|supposed|expected|meant) to pay",
    "(?:already|currently) (?:pay|paying)|(?:last|previous|missed|late|car) payments?",
    "you (?:say(?! to)|want|expect|mean(?! NUMBER)|keep|are asking|claim)",
    "your (?:offer|proposal|deadline)|was going to (?:say|ask for|offer|suggest)",
    "seeking|damages|overpayment|overdue by|not due|gone (?:up|down)|usc|earn|earns|earning",
    "income|salary|(?<!what i )(?<!what we )owe|owes|owing|spend|costs?|charges",
    "(?:call|ring|text|email|contact|message|phone|remind|ask|try) (?:me|you|back|again)|calls",
    "get back to|let you know|think (?:about|it over)|talk|speak|check with|reply|respond|decide",
    "you have(?= (?:SPAN|NUMBER))|since|take home",
    "(?<!can )(?<!could )(?<!may )(?<!if )(?<!do )(?<!condition )(?<!provided )(?<!long as )"
    f"{_WE} (?:only )?(?:make|get|bring|live|receive)",
    f"(?:my|our|his|her) {up_to(4, _NOT_AN_OFFER)}(?:is|are|comes to)(?= (?:[a-z]+ )?(?:MONEY"
    "|NUMBER))",
    f"(?:{_EXPENSE}|they) (?:takes?|eats?|needs?)(?= MONEY| NUMBER)|^on(?= MONEY| NUMBER)",
    "(?:the|these) (?:past|last)(?= SPAN)|expires?",
    "see you|^back|an answer|will check|(?:meant|supposed) to|(?:mind|ignore|forget) what i said",
    "SOMETIME is(?: not)?|(?:balance|total|debt|bill) (?:is|says|shows)",
)
CUE = phrases(
    f"(?P<telling>{_TELLING})|(?P<paying>{_PAYING})|(?P<payment>{_PAYMENT})|(?P<asking>{_ASKING})",
)

PAST = phrases(
    "(?<!if it )(?<!if that )was(?! (?:hoping|thinking|wondering|going|planning))",
    "(?<!if it )(?<!if that )were(?! (?:hoping|thinking|to|talking|looking))",
    "had|did|been|lost|took|got(?! (?:MONEY|NUMBER|it|to))(?!$)|went|came|spent|told(?! you)",
    "(?<!get )(?<!gets )(?<!getting )(?<!am )(?<!be )paid",
    "(?<!i )(?<!what you )said|(?<!you )gave|sent|(?<!if you )made|left|kept|began|became"
    "|thought|fell|broke|wrote|bought",
    r"(?<!gets )(?!need|follow|provided|agreed|proceed|indeed|propos|prepared|revised|extended"
    r"|reduced|^accepted|^approved)[a-z]{2,}ed",
)
# With no subject and a deadline, "paid" is a promise.
PAID_BY = phrases(
    r"(?:all |fully )?(?:paid|cleared|settled)(?: in full| off)? (?:by|within|in) \S+"
)
ARRANGED = phrases(
    "(?:is|are) (?:scheduled|booked|planned|expected)|scheduled for|(?:has|have) approved",
    "approved (?:a )?payments?",
)
REPORTED = phrases(
    "(?<!i )(?<!you )(?:said|told|telling|claimed|stated|informed|thought|advised)(?! you)",
    "(?:i|we|they|he|she) (?:asked|responded|replied|offered|agreed|promised|explained|tried)",
    "they (?:say|state|tell|claim|want)|i told (?:her|him|them)|knew|forc(?:ed|ing) me",
)
LOOKS_AHEAD = phrases(
    "can|could|will|shall|would|should|need|needs|going to|want|able|let|please|how about|what if",
    "what about|give me|propose|request|requesting|hoping|intend|plan|expect|offer|prepared",
    f"willing|^(?:and |but |so )?if {_WE}(?= (?:paid|sent|offered|gave|came))",
    "may|might|make (?:it|that)|happy to|ask",
)
# What it takes, in a long letter, for a figure to be a proposal and not part of the story.
PROPOSES = phrases(
    f"{_WE} {up_to(2)}(?:can|could|will|shall|need|propose|offer|request|ask|require|suggest)",
    f"{_WE} would (?:like|need|be able|appreciate|prefer|propose|ask|be grateful)",
    f"{_WE} (?:am|are) {up_to(1)}(?:able|willing|prepared|asking|offering|proposing|requesting)",
    "(?:can|could|would|will) (?:you|we|i)|(?:how|what) about|what if|give (?:me|us)",
    "(?:my|our) (?:offer|proposal)|make it|final offer|more like",
    "please (?:allow|give|accept|extend)",
    f"(?:try|at least)(?= {QUANTITY})|{QUANTITY} (?:minimum|would (?:work|help|be|do))",
    f"{_WE} (?:am|are) (?:looking at|hoping|thinking)|the (?:best|most|earliest|soonest)",
    "will be (?:paid|made|settled|cleared)|would it be",
)

OWN_BID = phrases(f"{_WE} (?:can|could|will|need)")
FIGURE = phrases(QUANTITY)
THIRD_PARTY = phrases('they|them|their|the (?:company|representative|rep|lender|agent)|"')

NEGATED = phrases(
    "not|never|neither|no way|no chance|unable|impossible|nobody|no 1|struggle to|hard to"
    "|instead of|rather than|forget|as if|as well be|as bad as|no better than",
    "how (?:am i|can i|do you|could i)|who (?:can|has)|no(?= SOMETIME| DATE)",
)
NOT_DENYING = phrases(
    "why not|not (?:you|we) (?:just )?(?:give|do|make)|if not|not mind|not suppose|not worry",
    "^(?:can|could|would|will) not (?:you|we|i)|any reason (?:why )?(?:you|we|i) can not",
)
# A negation that sets a limit still names terms: "I can't pay until June".
LIMIT = phrases(
    "(?:until|before|(?:more|less|sooner|earlier|later|shorter|faster|higher|lower) than|under"
    f"|over|above|below|beyond|past|without|for at least"
    f"|(?<!ing )for(?= SPAN)) {up_to(2)}{QUANTITY}$"
)
# A negation reaches only as far as the next proposal: "I can't do that I need 60 days".
FRESH_START = phrases(
    "(?<!way )(?<!think )(?<!chance )(?<!sure )(?<!if )(?<!how )(?<!that )"
    f"{_WE} (?:can|could|will)(?! not)",
    "(?<!way )(?<!think )(?<!chance )(?<!sure )(?<!if )(?<!how )(?<!that )(?<!like )"
    f"(?:{_WE} (?:am|are|would)|it (?:will|would|is going to))(?! not)",
    "(?<!not )need|give me|how about|what about|make it|(?:can|could) (?:you|we)|try|more like",
    f"^not (?:SPAN|NUMBER|DATE|MONEY) {QUANTITY}$|i said|i meant?",
    f"^(?:instead of|rather than|not|forget) (?:the )?{QUANTITY} {up_to(4)}(?:NUMBER|SPAN)$",
)

_TOWARDS = up_to(
    5, f"{QUANTITY}|in|by|on|to|pay|it|full|just|really|simply|still|honestly|also|for|me|plan"
)
_DEGREE = "just|way|far|a|bit|little|really|still|simply|much|completely|totally|very|an?"
BAD_VERDICT = phrases(
    f"^{_TOWARDS}(?:(?:is|are|would be|will be|seems|sounds|feels) )?{up_to(3, _DEGREE)}"
    "(?:too (?!pay)[a-z]+|too SOMETIME|impossible|unrealistic|ridiculous|unreasonable|insane|crazy"
    "|joke|out of the question"
    "|tight|unaffordable|unworkable|unacceptable|nowhere|no good|difficult|hard|tough|laughable"
    "|challenging|insufficient|more than i|beyond|pushing it|non ?starter|nothing|no use|useless"
    "|insult|a no|out of (?:reach|my (?:reach|range|budget))|out(?= [,.!]|$))",
    f"^{_TOWARDS}(?:is|are|will|would|does|do|may|might) {up_to(1, 'just|still|really')}not",
    "^(?:gets|gives|buys|leaves) (?:me|us) (?:nowhere|nothing|no)|^(?:might|may) as well be",
    "^(?:just )?not (?:enough|possible|going|doable|happening|ok)",
    rf"^(?:\? )?(?:no way|no chance|{_WE} can not(?: do)?(?: [,.!]|$))",
)
GOOD_VERDICT = phrases(
    f"^{_TOWARDS}{up_to(3, 'is|are|would|will|could|should|might|may|be|seems|sounds|it|that')}"
    f"{up_to(3, 'much|a|an|lot|more|far|really|probably|the|my|our|very|absolute|honestly')}"
    "(?:works?|better|fine|ok|good|doable|possible|realistic|manageable|easier|acceptable|fair"
    "|reasonable|best|earliest|soonest|most|max|limit|minimum|offer|final|suits?|help|ideal|great"
    "|option|feasible|enough|it is|(?:all|what|when) (?:i|we)|do|perfect|take it|needed|affordable"
    "|sufficient|convenient|settle|clear it|close|give me|let me|allow|as (?:far|low|high|much"
    "|soon)|agreeable|alright|any good|plenty)",
    f"^{_TOWARDS}(?:to (?:settle|close|clear|pay|make)|as (?:a )?(?:full|settlement)|in full|full)",
    f"^{up_to(3)}{_WE} (?:can|could|will) {up_to(1)}(?:{_PAYING}|send|do|give|put|manage)",
    f"^{up_to(3)}you (?:can have|will (?:have|get))|^to make (?:it|this) go",
)
# Searched in a clause with "_" just after the quantity.
TERMS_SHAPE = phrases(
    "(?:MONEY|NUMBER) _ EVERY",
    "^(?:which|that) is EVERY _|^would (?:SPAN|DATE) _ (?:really )?(?:kill|hurt|be)",
    f"^SOMETIME _ {up_to(3)}\\S+$",
    f"(?:{_WE}|you) (?:can|could|will|would) {up_to(5)}(?:MONEY|NUMBER|SPAN|(?:by|for) DATE) _",
    f"^{up_to(1)}(?:SPAN|MONEY) _ {up_to(2)}(?:would|will|should|gets|gives|sounds?|and|if|please)",
    f"^{up_to(3, 'and|but|so|just|only|maybe|like|about')}(?:SPAN|MONEY) _ {up_to(3)}\\S+$",
    f"(?:how|what) (?:is|does|would) {up_to(3)}{QUANTITY} _|(?:to|towards?) you {up_to(2)}\\S+ _",
    f"^{up_to(1)}by {up_to(3)}DATE _|from (?:SPAN|NUMBER|MONEY) to \\S+ _",
    "(?:MONEY|NUMBER) _ (?:from|out of) (?:each|every)",
    "(?:me (?:in|down) for) \\S+ _|(?:MONEY|NUMBER) _ (?:paid |down )?NOW",
    f"{_WE} (?:only )?have (?:got )?MONEY _ {up_to(3)}(?:NOW|cash|ready|available|saved|aside)",
    f"(?:looking at|(?:banking|counting|planning) on|if it (?:is|can be)) {up_to(2)}DATE _",
)
CIRCUMSTANCE = phrases(
    _EXPENSE,
    "(?:am|are|be|being) (?:on|in|away|off|out|back|gone|unemployed|working|at)|hours|lose|job",
    "(?:am|be|turn|turning)$",
    "(?:my|the|his|her|their) (?!answer|guess|estimate|truth|reality)\\S+ (?:is|are)|live|living",
    "survive|stay|hospital|holiday|vacation",
    "^(?:and )?(?:only )?(?:get|make|receive|bring in|take home)",
)
# Talk of the debt or of paying it, which makes a figure beside it a term whatever the grammar.
DEBT = phrases(
    "REST|balance|payoff|outstanding|total|in full|all of it|it all|the (?:lot|money|funds)",
    "everything(?! is| else)|your account|account will|date moves",
    "(?:full|w?hole|entire) (?:amount|thing|sum|lot|debt|bill|invoice|payment|MONEY|NUMBER|whack)",
    "(?:(?:re)?pay(?:ing|ment)?|settl(?:es?|ing)|clear(?:s|ing)?)(?! (?:day|out|my|for|the))",
)
# A clause about someone or something else: "my probation lasts 90 days".
OTHER_SUBJECT = phrases(
    f"^{up_to(2, 'and|but|so|because|well|also|sorry|NOW|if')}(?:he|she|they|there|his|her|their"
    "|(?:my|our|the|your|this|that(?= [a-z]+ (?:is|has))) (?!(?:[a-z]+ )?(?:answer|guess"
    "|estimate)|truth|(?<=our )(?:firm|company|business|side|accounts|finance)"
    "|(?<=the )(?:account will|date|outstanding)|payoff|hole"
    "|reality|is|will|would|REST|balance|full|whole|entire|total|money|lot|best|most|[A-Z])\\S+)"
)
BARGAINS = phrases("can|could|will|would|shall|let|you|going to|please|ok|deal|take it|offer")
CORRECTS = phrases(
    "sorry|actually|i meant?|meant|make (?:that|it)|wait|scratch that|correction|oops|typo",
    "autocorrect|my (?:bad|mistake)|whoops|strike that",
    r"on 2th thoughts?|better (?:yet|make)|rather|(?:^|(?<=[,.-] )|(?<=sigh )|(?<=hmm ))no|\*",
    "let us say|change (?:that|it)|ignore that|hang on|should (?:be|say|have)|in fact",
    "er|erm|um|hmm|i lied|realistically|on reflection|thinking about it|better say|instead$",
)
ASIDE = phrases(
    "^(?:ago|old|late|overdue|past due|behind|pregnant|sober|in a row|straight(?! away)|off work"
    f"|notice)|^(?:EVERY )?(?:in|for|on|of|to|towards?|from) (?:my |the |our )?{_EXPENSE}",
    f"^(?:EVERY )?(?:{_EXPENSE}(?! free)|to live on|to my name|in (?:my|the) (?:bank|account))",
    "^to (?:think|decide|consider|check|talk|speak|look|review|reply|respond|discuss|see)",
    "^is a long time|^without|^of(?! (?:time|grace|breathing|extra|it|that|th|what|today))",
    "^to get back to (?:you|u)|^(?:was|were|has been|left|of (?:this|calls|work))",
)
# A question about the terms proposes none.
INQUIRY = phrases(
    "^(?:and |but |so )?(?:why(?! not| do not| can not)|what happens|what (?:would|will) happen"
    "|how much|do you mean|does that|is (?:that|this|the)(?! ok| something| possible| acceptable)"
    "|is \\S+ (?:a|an|the|from|when)(?! (?:option|possibility|deal|best|most))|did|when (?:is"
    "|does|do)|does (?:the|this|it|my|an?(?! [A-Z]))|do i|what time|has my|is day"
    "|(?:will|would) (?:it|this) (?:affect|show)|how (?:long|come|did)|who"
    "|where|what (?:is|are|was) (?:the|this|that|these)(?! chance| odds| best| verdict))"
)
# What may follow a number that is a term; "2 kids" and "3 times" count something else.
AFTER_BARE_NUMBER = (
    GLUE | vocabulary("works work are sounds seems should does make settle")
) - vocabulary("of last time thing payment lot good little final you")

NEXT_DAY = "the (?:day after|next day|following day|next morning)"
PAYS_THEN = phrases(
    f"(?:pay|settle|clear|send|do|have|sort|yours|paid|transfer|include|take) {up_to(5)}"
    "(?:then|that (?:same )?day|the same day|(?:on|by) that date|(?:straight|right) after"
    "|(?:as soon as|when|once) (?:it|that)|(?:from|out of|with) that)",
    f"(?:pay|settle|clear|send|transfer) {up_to(5)}{NEXT_DAY}|^so (?:by )?then(?: [.!]|$)",
    f"then {up_to(1)}{_WE} (?:can|will|could) (?:pay|settle|clear|send)|(?:until|before) then",
    f"(?:that|which) is when {_WE} (?:can|will)",
    f"^(?:so|and) (?:{_WE} )?(?:can|will) (?:pay|clear|settle)(?: it| you)?(?: all| off| in full)?",
)
OFFERS_IT = phrases(
    "you can have (?:it|that)|(?:take|accept) (?:it|that)|(?:it|that) is yours",
    "(?:can|could|will) (?:pay|send|offer|give|put) (?:you )?(?:that|it)",
    "(?:will|would) that (?:do|work|settle|be enough)|if that (?:closes|settles|clears|helps)",
)
STARTS = phrases(
    "(?:starts?|starting|begins?|beginning|commencing|from|1th|as of|not until|not before)"
    f"(?: {up_to(4)}\\S+)?$"
)
PAYS_NOW = phrases(
    "(?:pay|paying|settle|clear|send|sending|transfer|paid|do it|sort it|have it|start|starting"
    f"|from|beginning|MONEY|NUMBER|1th|about|payment) {up_to(5, '[a-z]+|MONEY|NUMBER')}NOW$",
)
ARRANGES_NOW = phrases(f"(?:set|setting) (?:it |that )?up {up_to(4)}NOW$|schedule {up_to(4)}NOW$")
# "I have $40" and "I will be 60" tell; they do not ask.
STATE = phrases(
    rf"(?<!can )(?<!could )(?<!may ){_WE} (?:only |just )?have (?!until){up_to(2)}\S+$(?<!SPAN)",
    rf"(?:i|we|he|she) (?:will|would) be {up_to(3)}\S+$",
    rf"^(?:and |but )?(?:i|we|my \S+) (?:work|go|start|begin) {up_to(2)}\S+$|(?:what|such) SPAN$",
    rf"(?:at|to|off|of|from) work {up_to(2)}\S+$",
)
