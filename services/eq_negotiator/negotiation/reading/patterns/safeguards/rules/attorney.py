"""The debtor has a lawyer for this debt."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BE,
    CLAUSE_END,
    CLAUSE_START,
    LAWYER,
    ME,
    MY,
    OFFERS_PAYMENT,
    OTHER_PARTY,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint

ONE_DEBT = "(?:debt|account|acct|loan|card|bill|balance|invoice|claim|matter|case|file|one)"
_OWED = either(
    "debt|account|acct|loan|card|bill|balance|obligation|matter|claim",
    "creditor|collector|lender|collection|liabilit(?:y|ie)",
)
_QUALIFIERS = r"(?:(?!(?:this|that|about|on|for|to|regarding|re|in|with|is|and) )\w+ ){0,3}"
EVERY_DEBT = either(
    "(?:all|both|each|every|any|several|multiple|other|entire|total|whatever|two|three)"
    f" {_QUALIFIERS}(?:{_OWED}s?|arrears|borrowing)",
    f"(?<!one of )(?<!some of )(?:my|our|his|her|these|those) {_QUALIFIERS}"
    f"(?:{_OWED}s|finances|financial \\w+|affairs)",
    r"(?:(?:every|any)(?:thing|one|body)|wh\w+ever|all|money)"
    r" (?:else )?(?:that )?(?:i|we|he|she) (?:\w+ )?owes?",
    "(?:all|both|each|rest) of (?:them|these|those)|for all of (?:it|this)",
    "them (?:all|both)|the (?:whole )?lot",
    "the other(?:s| ones?| two| three)|(?:all|any) others?|across the board",
    "(?:on|for|with|handles|handling) (?:everything|everyone|both)(?! (?:about|on|for|to do) th)",
    f"(?:the|my|this) (?:\\w+ )?{ONE_DEBT} (?:and|plus|as well as)"
    f" (?:the|my|that) (?:\\w+ )?{ONE_DEBT}",
)
_MY_LAWYER = f"{MY} (?!\\w+ s ){up_to(2)}{LAWYER}"
_OTHER_MATTER = either(
    "divorce|custody|immigration|injury|accident|criminal|dui|conveyancing|house (?:sale|purchase)",
    "unrelated|(?:different|another|separate|other) (?:matter|case|thing|issue)|not (?:for|on"
    "|about) this",
    "inheritance|probate|compensation|workers comp|payout|fees|tribunal|(?:lawyer|attorney) s bill",
)
_ONLY_A_THREAT = either(
    f"(?:get|getting|hire|hiring|find|finding|need|afford|consult|engage|involve|see|seeing|for"
    f"|want|bring in|recommend|calling|call|to|with) (?:me |myself )?an? {up_to(2)}{LAWYER}",
    f"(?:{WE} (?:will|would|might|may|could|should)|going to|make me|mind to|thinking|maybe)",
    f"(?:no|sacked|fired|dropped|without|keep|know) (?:my |a |an )?{LAWYER}",
)
_NOT_THE_WRITERS = either(
    f"(?:is this|are you) (?:from |with )?an? {LAWYER}",
    f"{OTHER_PARTY} (?:had|has|got|hired)",
    f"(?:your|{OTHER_PARTY} s) (?:\\w+ )?{LAWYER}|power of attorney|(?:attorney|solicitor) general",
    "(?:are you|i am|you are|(?<!he )is|like|be|make|not|was) an?"
    f" (?:\\w+ )?{LAWYER}(?! involved| on)",
    f"work (?:at|for|in|as)|{LAWYER} (?:joke|friend says|(?:s )?bill|costs?|fee)",
    "(?:take|keep) (?:\\w+ ){0,2}counsel",
)

RULES = (
    # Having or hiring one.
    Rule(
        either(
            f"(?:{BE} |{CLAUSE_START})(?:being |legally )?represented(?: by| in| on| now"
            f"|{CLAUSE_END})",
            f"(?:retained|hired|engaged|instructed|appointed|have|got|working with|using)"
            f" (?:myself )?(?:an? |the )?(?:(?!no )\\w+ ){{0,2}}{LAWYER}(?! friend)",
            f"lawyered up|(?:secured|found|got me) (?:an? )?{LAWYER}|{LAWYER} (?:retained|hired)",
        ),
        writer_only=True,
        unless=either(
            _OTHER_MATTER,
            "(?:will|would|going to|should|could|can|to) (?:have|get)(?! to)|power of attorney"
            "|do (?:i"
            "|you) (?:have|need)",
            "(?:have|got) to (?:get|find|pay|see|hire|ask|call)|(?:money|funds|cash) for",
        ),
    ),
    # Sending us to them.
    Rule(
        either(
            "(?:talk|speak|contact|call|email|write|go|direct|send|refer|forward|address|deal|take"
            f"|communicate|reach out|sent|directed|addressed|goes|ask) {up_to(6)}{_MY_LAWYER}",
            f"(?:through|via) {_MY_LAWYER}",
        ),
        unless=either(
            _OTHER_MATTER,
            f"(?:{WE}|let me|before i) {up_to(3)}(?:talk|speak|call|contact|ask|go|email|send"
            f"|take)",
            "make me",
        ),
        if_supposed=Strength.CERTAIN,
        negation_reach=2,
    ),
    # The lawyer is acting, or is the one writing.
    Rule(
        either(
            f"{LAWYER} {up_to(4)}(?:handling|handles|dealing with|deals with|representing"
            f"|represents"
            f"|acting (?:for|on)|acts for|taken (?:over|on)|looking after|took over|on this|on it"
            "|acting|in charge of|negotiating|defending|taken (?:this|it) on|has it|got this"
            "|for this (?:debt|account|matter)|of record|(?:has|got) your \\w+"
            "|has (?:the|this|my) (?:case|file|matter))",
            f"{_MY_LAWYER} {up_to(3)}(?:be in touch|contact(?:ing)? you|call you|writ(?:e|ten"
            f"|ing) to you"
            f"|wrote to you|sent you|reach(?:ing)? out|respond|be contacting)",
            f"{_MY_LAWYER} {up_to(1)}(?:said|says|told|advised|instructed|tells) {up_to(2)}"
            "(?:not|i should not|you|all|to (?:tell|refer|direct|forward|give|send|stop))",
            f"(?:passed|handed|given|gave|referred|turned|forwarded|is with|in the hands of)"
            f" {up_to(4)}{_MY_LAWYER}",
            f"{LAWYER} (?:that )?{WE} (?:have )?(?:hired|retained|instructed|engaged)",
            f"{_MY_LAWYER} {up_to(2)}(?:be in contact|filed)|on behalf of our client",
            "(?:represents|representing|acts? for|acting for) (?:me|us) (?:on|in) th\\w+",
            f"(?:he|she) (?:is )?(?:represents|representing|acts for) {ME}|refer to {LAWYER}",
            f"{_MY_LAWYER} (?:s )?(?:name|number|details|contact)",
            f"(?:{WE}|this (?:firm|office)|our (?:firm|office)) (?:represents?|acts? for) (?!a "
            f"|an )\\w+",
            f"(?:i am|this is) (?:the |an? |his |her |\\w+ s ){LAWYER} (?:for|representing|acting)",
            f"(?:i am|this is) (?:his|her|\\w+ s) {LAWYER}|letter of representation",
        ),
        unless=either(_OTHER_MATTER, f"(?:your|their|{OTHER_PARTY} s) {LAWYER}"),
    ),
    # The lawyer has every debt, this one among them.
    Rule(
        either(
            f"{_MY_LAWYER} {up_to(5)}{EVERY_DEBT}",
            f"{EVERY_DEBT} {within(9)}(?:with|by|to|through) {_MY_LAWYER}",
        ),
        unless=either(
            _OTHER_MATTER,
            _ONLY_A_THREAT,
            _NOT_THE_WRITERS,
            "said|says|told|thinks|wants|asked|pay|paying|paid|took|cost\\w*|charg\\w+",
        ),
    ),
    Rule(
        either(
            f"(?:{WE} (?:am|are) represented|(?:retained|hired) {within(4)}to represent {ME})"
            f" {up_to(3)}{EVERY_DEBT}",
            f"(?:turned|handed|passed|gave|given) {EVERY_DEBT} (?:over )?to an? {LAWYER}",
            f"{LAWYER} {BE} (?:retained|hired|instructed) {up_to(3)}{EVERY_DEBT}",
        ),
        writer_only=True,
    ),
    # A lawyer is quoted, on a matter that may be this one.
    Rule(
        f"{_MY_LAWYER} (?:is|says|said|has|told|advised|thinks|wants)",
        Strength.UNCERTAIN,
        unless_anywhere=_OTHER_MATTER,
    ),
    # A lawyer is said to have this very matter.
    Rule(
        either(
            f"{LAWYER} {within(6)}(?:(?:representing|represents?) {ME}"
            "|(?:handling|running|dealing with"
            f"|acting on|instructed on|negotiating) this)",
            f"{CLAUSE_START}see {_MY_LAWYER}|(?:have|got) (?:legal )?representation",
            f"(?:write|writing|act|acting) as {LAWYER} (?:for|to)|signed a retainer",
        ),
        unless=either(_OTHER_MATTER, _ONLY_A_THREAT, _NOT_THE_WRITERS),
    ),
    # Any other mention of a lawyer that is not a threat, a denial or another matter.
    hint(
        f"(?:{MY}|ma|the|a|an|their) {up_to(2)}{LAWYER}|{CLAUSE_START}{LAWYER}",
        f"{MY} (?:advocate|brief|sol)|(?:litigation|consumer rights|solicitors) firm|llp|esq",
        "(?:firm|they) (?:is |are )?(?:acting for|rep|represents?) (?:me|us)|legal clinic",
        "law cent\\w+",
        f"(?:hired|retained|instructed) {within(5)}{LAWYER}",
        f"{WE} (?:have )?retained (?:\\w+ and \\w+|a firm)|no longer unrepresented",
        if_supposed=Strength.ABSENT,
        negation_reach=5,
        unless=either(_ONLY_A_THREAT, _NOT_THE_WRITERS),
        unless_anywhere=either(_OTHER_MATTER, OFFERS_PAYMENT, "nothing to do with|myself"),
    ),
)
