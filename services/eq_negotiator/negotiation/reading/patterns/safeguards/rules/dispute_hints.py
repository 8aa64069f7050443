"""Grounds for a dispute, given without plainly denying the debt."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    CLAUSE_END,
    DEBT,
    MY,
    OFFERS_PAYMENT,
    SENTENCE_START,
    THIS_DEBT,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint
from eq_negotiator.negotiation.reading.patterns.safeguards.rules.dispute import (
    FIGURE,
    PART_OR_FUTURE,
    PRODUCT,
    PROOF_OF_SOMETHING_ELSE,
    SOMEONE_ELSES_BILL,
)

_GOODS = either(
    "goods|items?|orders?|products?|parcel|package|shipment|delivery|services?|equipment|stock",
    "furniture|sofa|materials|cartons|units|merchandise|repairs?",
)
_CONCEDES = either(
    f"{WE} (?:do|know (?:that )?{WE}|accept (?:that )?{WE}|admit {WE}) owe|it is (?:all )?mine",
    "(?:not|no) disput\\w+|(?:amount|balance|total|figures?) (?:is|are|looks?) (?:right|correct)",
    "my (?:mistake|fault|bad|error)|i was wrong|withdraw|is resolved|i meant|i said|unrelated",
    "wrong account|nothing else is due|picked a date|show i owe|(?:first|last|next) payment",
)


def _hint(*phrases: str, unless: str = SOMEONE_ELSES_BILL) -> Rule:
    return hint(
        *phrases,
        if_supposed=Strength.ABSENT,
        unless=unless,
        unless_anywhere=either(_CONCEDES, OFFERS_PAYMENT),
    )


RULES = (
    # The debt is not the writer's, or was never incurred.
    _hint(
        f"(?:never|not) (?:\\w+ )?(?:had|seen|opened|open|held|availed|taken|took|take out|applied"
        f"|signed|sign|ordered|order|bought|buy|authori[sz]ed?|requested|made|make) "
        f"(?:for |out |up for )?(?:any of |any such |no |any |this |that |these |those |such a )"
        f"(?:\\w+ )?(?:{PRODUCT}|purchases?|transactions?|orders?|thing)",
        f"never (?:had|opened|owned|took out|signed|applied for) an? (?:\\w+ )?{PRODUCT}(?= [,.])",
        "(?:not|never) (?:sign up for|ask for|appl(?:y|ied) for|open|buy|order|borrow)"
        " (?:this|that|it|these|any\\w*)(?= [,.])",
        "never (?:got|received|saw) (?:any|the|that|this) (?:money|loan|funds)",
        "no (?:idea|clue) what (?:this|that) is",
        "should not (?:have to|be (?:asked|made) to) pay (?:for|this)",
        "(?:billed|charged|invoiced|sent) in error",
        "never (?:was |been )?(?:a|your|their) (?:patient|customer|tenant|member|client|student)",
        "never (?:ordered|bought|borrowed|signed|authori[sz]ed|renewed|signed up for)"
        f"(?: it| this| that| them| these| any\\w*| your \\w+| the service|{CLAUSE_END})",
        "(?:never heard of|know nothing (?:about|of)"
        "|no (?:knowledge|recollection|memory|record) of"
        "|not (?:aware of|familiar with|recogni[sz]e|know (?:anything )?about))"
        f" {up_to(2)}{PRODUCT}",
        f"{SENTENCE_START}what (?:debt|account|loan|bill)(?= \\?)|ring (?:a|any) bells?",
        f"not (?:know|sure) what (?:this|that) (?:{DEBT} is|is (?:for|about))",
        "should not owe|(?:this|that|it) does not belong to (?:me|us)|you (?:have )?made a mistake",
        "(?:something|anything|things|stuff) (?:that )?(?:i|we) (?:never|did not) \\w+(?= [,.])",
        "(?:that|this) account (?:was|has been) closed|never (?:told|notified) (?:about|of) this",
        f"what is this {DEBT}(?: for)?(?= \\?)",
        "(?:not know|know nothing) (?:anything )?about (?:it|this)",
        "not (?:liable|mine|ours|on us|my (?:responsibility|spending|signature|purchases?))",
        "(?:was|were) not me(?= [,.])|not me who (?:opened|took|did|made|signed)",
        "not (?:something|money) i owe|authori[sz]ed user",
        f"(?:ex|ex \\w+|landlord|insurer|insurance) (?:s {PRODUCT}|who (?:took|opened|ran))",
        f"(?:is|are) (?:responsible|liable) for {THIS_DEBT}|someone else s {PRODUCT}",
        "does not owe|not that i owe|(?:why|how) (?:would|do|can|could|should) (?:i|we) owe",
        "(?:you|they) (?:claim|allege|say|think|reckon) (?:that )?(?:i|we) owe",
        "they (?:who )?owe me",
        "(?:nothing|nil|zero|none of (?:it|this)) (?:more |further |else )?(?:is |was )?"
        "(?:due|owing|owed|outstanding|payable)|there is nothing to pay|(?:is|are) not (?:due|owed)"
        "(?= [,.])|not in arrears|admission of liability|liability is denied|alleged(?:ly)?",
    ),
    # The amount is wrong.
    _hint(
        f"{FIGURE} {within(5)}(?:wrong|incorrect\\w*|miscalculated|overstated|inflated|off by"
        "|(?:is|are) off"
        "|\\S{1,30}(?<!is) too high|not (?:right|correct|accurate|tally\\w*|match\\w*|add\\w* up)"
        "|differs?|void)",
        f"(?:wrong|incorrect|inflat\\w+|not the (?:right|correct)) (?:the )?(?:{FIGURE}|amt)",
        "(?:that|this|it) (?:can not be|does not (?:look|seem|sound)|is not)"
        " (?:right|correct|accurate)(?= [,.])",
        "not think (?:this|that|it) is (?:right|correct)",
        "(?:this|it) (?:is|must be) an? (?:mistake|error)(?= [,.])",
        f"more than {WE} (?:ever )?(?:borrowed|spent|charged)",
        f"where did (?:this|that) {FIGURE} come from",
        f"{WE} owe (?:\\w+ ){{0,2}}less",
        "(?:it|balance|debt) is not \\d\\S{2,9} (?:, )?it is \\d\\S*",
        "(?:balance|total|amount|bill) should (?:only )?(?:be|have been) \\d\\S*",
        "(?:must|has to|got to|there is|there has been)"
        " (?:be |have been )?(?:an?|some|some kind of) "
        "(?:mistake|error|mix up)|miscalculated|overstated|discrepancy|double count\\w*",
        f"{MY} (?:own )?(?:records?|statements?|books|ledger|receipts?|bank)"
        " (?:shows?|says?|differ)",
        "(?:check|correct|fix)"
        " (?:your (?:records|figures|math|maths|system)|the (?:balance|total))",
        "\\d\\S{0,30} (?:\\w+ ){0,3}(?:, )?not the \\d\\S* you",
        "should (?:only )?be \\d\\S* (?:, )?not \\d\\S*",
        f"(?:only|i) owed? (?:\\w+ )?\\d\\S* (?:, )?not|not what {WE} (?:borrowed|owe|were quoted)",
        "(?:payments?|deposit|refund|credit|rebate|discount)"
        f" {within(6)}(?:(?:not|never) (?:been )?"
        "(?:applied|credited|counted|deducted|reflected|included)|missing from)",
        f"(?:leaves out|left out|not (?:include|reflect|credited|counted)) {up_to(4)}payments?",
        "(?:you are|you have|being|been|i was|we were) (?:charging|charged|billing|billed|invoiced)"
        " (?:me |us )?(?:for|twice)|same (?:bill|debt|thing) twice|overcharg\\w+",
        f"(?:query|querying|question|questioning|challenge|object to|contest) (?:to )?"
        f"(?:whether|the whole|(?:the|this|these|that|your) (?:\\w+ )?(?:{FIGURE}|difference))",
        f"(?:fees?|charges?|interest) {within(3)}(?:not in (?:my|the|our) (?:contract|agreement)"
        "|(?:were|was) waived|illegal|unlawful)",
    ),
    # It has been paid or forgiven.
    _hint(
        f"(?:paid|settled|cleared|squared|repaid|remitted|taken care of|paid off) {within(4)}"
        "(?:(?:years?|months?|ages|weeks|long) ago|last year|in 20[012]\\d|directly|in full"
        "|back in)",
        "(?:was|been|got|is|all)"
        " (?:paid|settled|cleared|squared up|taken care of)(?: off| up)?(?= [,.])",
        f"{WE} (?:have )?(?:paid|settled)"
        " (?:it |this |that )?(?:all|everything|off(?= [,.])|up|the lot|them)",
        f"{WE} made (?:that|this) payment",
        "(?:this|that|it) (?:was|has been) (?:resolved|sorted|dealt with)",
        f"{DEBT} is (?:up to date|current|in good standing)|{WE} (?:am|are) not (?:behind|overdue)",
        f"(?:sent|mailed|wired|transferred|paid) {up_to(4)}(?:full|whole|entire)"
        " (?:amount|balance|thing)",
        "(?:was|were) (?:covered|paid) by"
        " (?:my |the |our )?(?:insurance|insurer|medicaid|medicare)",
        "should have (?:been billed|gone) to (?:my )?(?:insurance|insurer|medicaid|medicare)",
        "have (?:the |a |my )?receipts?|found the receipt|fully paid",
        "(?:accepted|as) full and final",
        "(?:zero|nil|0) balance|balance (?:is|was|of|should be) (?:zero|nil|0|0.00)|be at zero",
        "(?:wrote|written) (?:this |it |that )?off(?<!write off)",
        "(?:was|were|been) (?:forgiven|voided)",
        "(?:insurance|insurer|medicaid|medicare|deposit) (?:\\w+ ){0,3}(?:paid|covered)",
        "(?:insurance|insurer|medicaid|medicare) (?:should|was (?:supposed|meant) to) (?:\\w+ )?"
        "(?:pay|paid|cover|covered)",
        unless=either(PART_OR_FUTURE, "last time|always|every|before|get paid|got paid|i was paid"),
    ),
    # The goods or service were not had.
    _hint(
        "(?:it|they) (?:was|were) never (?:delivered|provided|installed|supplied)",
        f"{_GOODS} {within(3)}(?:never|not)"
        " (?:been )?(?:arrived?|came|delivered|turned up|showed up"
        "|provided|installed|done|received|supplied)",
        f"(?:never|not) (?:got|get|received?) (?:the|my|our|any|those) {_GOODS}",
        f"(?:returned|sent back|rejected) (?:the|those|that|all the) {_GOODS}",
        f"{_GOODS} (?:we |i |was |were )?(?:returned|went back|faulty|defective)",
        f"{WE} (?:had )?(?:cancell?ed|closed (?:th\\w+|my) account|terminated)"
        f" {within(4)}(?:before|within|inside"
        "|(?:years?|months) ago|in 20[012]\\d|last year)|cooling off|after my tenancy",
        f"{WE} cancell?ed (?:that|this) (?:service|subscription|contract|membership|policy|order)",
        "should (?:never|not) have been (?:raised|issued|sent to collections)",
    ),
    # Fraud on this account.
    _hint(
        "victim of (?:\\w+ )?(?:fraud|identity|a scam)|action fraud|crime reference|impost[oe]r",
        f"{SENTENCE_START}fraud(?= [,.])|unauthori[sz]ed|forged|forgery|fraudulently|fake account",
        "(?:account|card|identity) (?:\\w+ ){0,3}(?:cloned|hacked|compromised)",
        "(?:someone|scammer|thief|ex|he|she)"
        f" {within(4)}(?:open(?:ed)? (?:this|it|that|an?|the)|took out|taken out"
        "|ran (?:this|it|that)"
        " up|ran up|used my (?:card|account)|took this out)",
        "without my (?:permission|knowledge|consent|authori[sz]ation)",
    ),
    # It is too old, or was thrown out.
    _hint(
        "(?:not|un) ?(?:be )?(?:enforceable|collect[ai]ble)",
        "can not (?:legally )?(?:enforce|collect)",
        "(?:time limit|limitation|sol|statute)"
        " (?:\\w+ )?(?:for collecting|ran out|expired|passed|is up)",
        "(?:this|that|it|debt) (?:is|s|has) (?:barred|prescribed|too old|(?:well )?out of time)",
        "(?:this|that|it|debt) (?:is|was)"
        " (?:from )?(?:over |like |about )?(?:[6-9]|[12]\\d|six|seven"
        "|eight|nine|ten|eleven|twelve|\\w+teen|twenty) years (?:old|ago)",
        f"{DEBT} (?:is|was|dates) from (?:19\\d\\d|20[01]\\d)",
        "(?:judge|court) (?:\\w+ )?(?:threw|dismissed)|on appeal",
    ),
    # A demand to be shown that it is owed.
    _hint(
        "(?:show|showing|prove|proving|proof|evidence|demonstrate)"
        f" {within(6)}(?:owe|owed|mine|agreed"
        "|signed|entitled|own (?:this|the)|right to collect|your claim|valid)",
        "(?:show me|to see) (?:the |some |your )?(?:paperwork|documents|contract)",
        "^validate(?= \\.$)|substantiate|back (?:it|that) up",
        "(?:debt|balance|it|this) (?:verified|validated)",
        "where is (?:the|your) (?:proof|evidence|contract)|no (?:proof|evidence|contract)",
        "original creditor|true copy|consumer credit act|1692g|section (?:77|78|809)",
        f"(?:copy of|see) {up_to(3)}(?:signed|executed|original) (?:\\w+ )?(?:agreement|contract)",
        f"breakdown of {up_to(2)}(?:{FIGURE}|what)",
        f"how {up_to(4)}(?:calculated|worked out|arrived at)",
        unless=PROOF_OF_SOMETHING_ELSE,
    ),
)
