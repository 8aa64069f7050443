"""Denials of the debt or its amount, and requests for proof."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BE,
    CLAUSE_END,
    CLAUSE_START,
    DEBT,
    ME,
    MY,
    SENTENCE_START,
    THIS_DEBT,
    WANT,
    WE,
    either,
    up_to,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength

FIGURE = (
    f"(?:{DEBT}|liability|agreement|figures?|total|sum|numbers|math|maths|records|interest|fees?)"
)
PRODUCT = f"(?:{DEBT}|credit|mortgage|overdraft|contract|lease|catalogue|subscription|finance)"
PROOF_OF_SOMETHING_ELSE = either(
    f"(?:proof|evidence|verification) (?:of|that) (?:{MY} |the )?"
    "(?:payment|income|hardship|address|benefits|illness|earnings|identity|id|employment)",
    f"{WE} (?:can|will|could) (?:send|show|provide|give|get|email)|(?:do|if) you (?:need|want)",
    "proof of claim|(?:submit|file|lodge) a proof|(?:got|received|thanks for) (?:the"
    "|your) validation",
    "no need for|(?:can|shall|should|may) (?:i|we) (?:send|show|provide|give|email) you",
    "verification (?:code|text|link)|happy to|once (?:it is )?paid",
)
PART_OR_FUTURE = either(
    "(?:will|would|can|could|going to|once|when|after|until|want|get|have|need) (?:\\w+ ){0,4}"
    "(?:be paid|is (?:paid|settled|cleared)|(?:it|this|that|debt|balance|account) (?:all )?paid)",
    "(?:will|would|could|once|when|after|until) (?:\\w+ ){0,4}(?:paid|settled|cleared|repaid)",
    "(?:gas|electric|phone|water|vet|tax|medical) bill|the other",
    "half|part|some|most|towards?|rest|remaining|to be|be paid|by (?:the|next|\\w+day)|hope",
)
SOMEONE_ELSES_BILL = either(
    "(?:my|our|a|the) (?:client|customer|employer|supplier|buyer|tenant)s?|(?:he|she|they) owes?",
    "my \\w+ company|garage|tax office|payroll|my (?:pay|wages|paycheck|payslip)|another|other",
)
_WRONG = either(
    "wrong|incorrect|inaccurate|inflated|invalid|bogus|fake|made up|false|overstated|erroneous",
    "not (?:right|correct|accurate|valid|legit|legitimate|owed|what i owe)|a mistake|an error",
    "void|fiction|denied|not payable|in error|way off|fraud|fraudulent|disputed"
    "|in dispute|contested|unenforceable",
)
_PROOF = either(
    "proof|validation|verification|evidence|substantiation",
    "(?:original|signed) (?:\\w+ )?(?:agreement|contract)|credit agreement",
    "documentation|(?:paperwork|documents?) (?:showing|proving|that shows?)|my signature",
    "itemi[sz](?:ed|ation)|chain of (?:title|custody)|(?:deed|notice) of assignment",
)
_ASK = f"(?:send|show|provide|give|mail|email|produce|supply|{WANT}|requesting|see|where is|get)"
_LONG_AGO = either(
    "in full|off|(?:\\w+ ){0,3}(?:ago|last (?:year|month|week)|back in)",
    "in (?:20\\d\\d|january|february|march|april|may|june|july|august|september|october"
    "|november|december)",
)


RULES = (
    # The word itself.
    Rule(
        either(
            f"(?:{WE} (?:am |are |have |do |(?:{WANT}|am writing|are writing|am going) to )?"
            f"|{CLAUSE_START})(?:disput|contest|challeng)(?:e|ed|ing)(?: {THIS_DEBT}| the| all"
            f"| every"
            f"| your| owing| part|{CLAUSE_END})",
            f"(?:raising|filing|lodging|opening|this is|consider this|notice of|as|{WANT} to"
            f" (?:file|raise|open|lodge)|filed|raised) (?:an? |my )?(?:formal |written )?disputed?",
            f"{WE} deny (?:owing|liability|{THIS_DEBT})",
        ),
        unless="(?:with|against) (?:my|our|a|the) (?!bank|creditor)\\w+",
    ),
    # Not owed, not mine, or the wrong amount.
    Rule(
        either(
            "(?:do not|never|did not|no longer) (?:think i |believe i |think we "
            "|believe we )?owed?"
            "(?! you an? (?:expl|apol|answer|reason))(?! anyone| much)(?! it to)",
            "owe (?:you |them |you people )?(?:nothing|zero|nada|jack|no money)",
            f"not {MY} (?!preferred|main|usual|only|current){up_to(1)}{DEBT}|{DEBT} (?:is|are"
            f"|was) not (?:mine|ours)",
            f"(?:this|that|it) (?:is|am) not mine|{CLAUSE_START}not mine",
            f"{DEBT} (?:does|do) not belong to {ME}",
            f"(?:this|that|the|these|those|your) {up_to(1)}{FIGURE} (?:you \\w+ |of \\S+ )?"
            f"(?:{BE}|looks?|seems?) (?:all |way |plain )?{_WRONG}",
            f"{CLAUSE_START}(?:{FIGURE} (?:is )?{_WRONG}|(?:wrong|incorrect) (?:amount|balance))"
            "(?! , i meant)|not what i owe",
            f"(?:have|got) the (?:wrong (?:amount|balance|figure)|{FIGURE} wrong)",
            f"{FIGURE} (?:can not be|does not (?:look|seem|sound)) (?:right|correct)",
            f"{FIGURE} (?:does|do) not (?:match|add up)",
            f"(?:do not|not) (?:recogni[sz]e|acknowledge) (?:this|that|these|the {DEBT}|any)",
            "(?:do not agree|disagree) with (?:the|this|that|your)"
            " (?:balance|debt|bill|invoice|charges?)",
            f"never (?:had|opened|took out|taken out|signed up for|applied for|held|authori[sz]ed"
            f"|made) (?:an?|this|that|any|the|these|those) {up_to(2)}{DEBT}(?! (?:this|like|go))",
            f"did not (?:open|take out|apply for|authori[sz]e|sign up for|make) {up_to(3)}{DEBT}",
            "never (?:borrowed|banked with|done business with|been a customer|signed"
            " (?:anything|for))",
            "never (?:heard of|dealt with) (?:you|this (?:debt|company|bank|account)|\\w+ bank)",
            "never (?:received|got|ordered) (?:the|those|these|any) (?:goods|services?|items?)",
            f"not (?:liable|responsible) for {THIS_DEBT}",
            f"(?:double|over) ?(?:charged|billed)|(?:charged|billed) (?:{ME} )?twice",
            "only (?:ever )?(?:owed?|borrowed) (?:about |around |like )?\\d\\S*",
            f"(?:do not|will not) accept (?:(?:the|this|that|your) {up_to(1)}{FIGURE}"
            f"|that {WE} owe)",
            f"{WE} (?:reject|query|am querying|are querying) (?:the|this|your) {up_to(1)}{FIGURE}",
            f"do not (?:think|believe) (?:this|that|it) is mine|never (?:was )?{MY} {DEBT}",
            f"more than {WE} owe|billing (?:error|mistake)|nothing (?:is |left )?(?:owed|owing)",
            f"{CLAUSE_START}not owed|should not (?:be a balance|have been (?:billed|charged"
            f"|invoiced))",
            f"never (?:agreed to|signed up for|ordered|bought) {up_to(2)}"
            "(?:fees?|charged?|charges|service|guarantor|anything)|(?:fees|charges) i never",
            f"signature {BE} forged|pretending to be me|mis sold|(?:is|are) (?:contested|disputed)",
            f"no record of (?:{THIS_DEBT}|owing)|no such {DEBT}",
        ),
        unless=(
            "(?:my|our|the) (?:client|customer|employer|landlord|supplier)s?|(?:he|she|they) owe"
            "|once i have paid|(?:state|confirm|saying)"
            " (?:\\w+ ){0,3}(?:i owe nothing|nothing is owed)"
            "|(?:my \\w+ company|garage|tax office) (?:over|billed|charged|says)\\w*"
        ),
    ),
    # Identity theft, and debts too old to enforce.
    Rule(
        either(
            "identity (?:theft|fraud)|id (?:theft|fraud)|stolen identity",
            f"(?:stole|stolen|used) {MY} (?:identity|name|ssn|social|details)",
            f"{MY} identity {BE} stolen|forged {MY} signature",
            f"(?:opened|took out|taken out|took) {up_to(3)}(?:in {MY} name|fraudulently)",
            f"(?:fraudulent|unauthori[sz]ed) {DEBT}|(?:this|that|it) (?:is|was) fraud(?:ulent)?",
            "(?:statute|time) barred|statute? of limitations?|limitation act|zombie debt",
            "too old to (?:collect|enforce|be (?:collected|enforced)|sue|chase)",
            f"{DEBT} (?:is|was) (?:over|more than) (?:[6-9]|1\\d|six|seven|ten) years old",
        ),
    ),
    # Already paid.
    Rule(
        either(
            f"(?:paid|settled|cleared|repaid) {THIS_DEBT} {_LONG_AGO}",
            f"(?:{WE} (?:have )?|{SENTENCE_START})(?:paid|settled|cleared|repaid)"
            f" (?:off |for )?(?:{THIS_DEBT}|you|in full)(?:{CLAUSE_END}| with)",
            f"{THIS_DEBT} {BE} (?:fully |all )?(?:paid|settled|cleared|repaid|written off)",
            f"{WE} (?:have )?paid(?: in full|{CLAUSE_END})|^paid(?= \\.)",
            f"insurance (?:paid|covered) {THIS_DEBT}",
        ),
        unless=PART_OR_FUTURE,
    ),
    # Requests for validation.
    Rule(
        either(
            f"{_ASK} {up_to(4)}{_PROOF}",
            f"(?:validate|verify|prove|substantiate) (?:the|this|that|my) (?:alleged )?{DEBT}",
            f"prove (?:to me )?(?:that )?(?:{WE} owe|it is mine|this is mine|you own"
            f"|it{CLAUSE_END})",
            f"proof (?:that )?(?:{WE} owe|of (?:the|this) debt|of debt|you own)",
            "(?:debt validation|validation (?:letter|notice)|cca request|alleged debt)",
            "^proof|strict proof|validate it|asked for validation|limitation period",
            "(?:name and address of|who is) the original creditor",
        ),
        unless=PROOF_OF_SOMETHING_ELSE,
    ),
    # Doubt rather than denial.
    Rule(
        either(
            f"(?:thought|think|sure) {WE} (?:had |have )?(?:paid|settled|cleared) {THIS_DEBT}",
            f"do not (?:remember|recall) (?:this {DEBT}|owing|opening|taking out|borrowing)",
            f"no idea what (?:this|that) {DEBT} is",
        ),
        Strength.UNCERTAIN,
    ),
    # No dealings with the creditor, or a debt called invalid.
    Rule(
        either(
            f"{WE} (?:have |had |am )?never (?:had|opened|held|used|taken|took|applied for) "
            f"{up_to(3)}(?:{PRODUCT}|anything) (?:with|from|at)",
            f"(?:there is|{WE} have) no (?:such |outstanding )(?:debt|balance)|there is no debt",
            "(?:disagree|do not agree) with (?:the|this|that|your) (?:total|figure|amount owed)",
            "(?:invalid|fake|bogus|false|phantom) (?:debt|bill|charges?|invoice|claim)",
            f"(?:this|that|it|{DEBT}) (?:is|was|has been) (?:in dispute|under dispute|disputed)",
            f"{WE} (?:dispute|contest) (?:invoice|that|both|any|what|how)",
        ),
        unless=SOMEONE_ELSES_BILL,
    ),
    # Having no such account or debt.
    Rule(
        either(
            f"{WE} do not have (?:an?|any) (?:\\w+ )?{PRODUCT} with|no way (?:that )?{WE} owe",
            f"{WE} (?:have no|do not have any)"
            " (?:overdue |outstanding )?(?:debt|balance)(?= [,.]| with)",
            f"not a (?:legitimate|valid|real|legit) {DEBT}",
            f"{WE} (?:did not|never) (?:authori[sz]ed?|order|ordered)"
            " (?:this|that|these|it)(?= [,.])",
            f"(?:showing|shows|proving|proves) (?:that )?{WE} owe (?:this|it|that|you)",
        ),
        unless=SOMEONE_ELSES_BILL,
    ),
)
