"""Flat refusals ever to pay, which the law treats as requests to stop contact."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    ARRANGING,
    CLAUSE_START,
    NEVER,
    OTHER_PARTY,
    THIS_DEBT,
    WE,
    either,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_A_PENNY = (
    "(?:a|one|another|any) (?:single |red )?(?:penny|cent|dime|nickel|dollar|thing|pound|quid)"
)
_PAY = "(?:pay|paying|repay|repaying|give|giving)"
# A refusal of one offer, or for now, is bargaining.
_QUALIFIED = either(
    r"until|till|unless|before|today|tonight|yet|right now|this (?:week|month)|more|over|extra",
    r"in full|at once|in one|upfront|up front|interest|fees?|that much|full|\d[\w,.]*|late|on time",
    r"by|within|if|terms|at this rate|without|lump|all of it|off|twice|next|can",
)
_PAYING = "(?:pay|paying|repay|repaying|payment|remit|settle)"
_FOREVER = either(
    "ever|never|forever|at all|at any (?:time|point)|as long as i live|or any other|not later",
    "no matter what|under any circumstances|full stop|period|and that is final|whatever you do",
)
_BARGAINING = "until|till|unless|today|yet|this (?:week|month)|in full|at once|interest|fees?"

RULES = (
    # "I will never pay."
    Rule(
        either(
            "(?:will|am|are|shall) never (?:ever )?(?:going to |be )?(?:pay|paying|repay)",
            "never (?:going to pay|paying|handing over)|(?:will not|not) be"
            " (?:re)?paying any of it",
            "refus(?:e|ing) to (?:ever )?(?:pay|repay)",
            "no (?:intention|plans?) (?:of|to) (?:ever )?(?:pay|paying|repaying|settling)",
            f"not (?:going to |be )?{_PAY} (?:you )?(?:{_A_PENNY}|anything|shit|jack)",
            f"not (?:going to |be )?{_PAY} (?:you |{THIS_DEBT} )?(?:[,.] )?"
            "(?:ever|never|period|full stop|end of|not now , not ever|not now , never)",
        ),
        unless=_QUALIFIED,
        writer_only=True,
    ),
    # "You will never see a penny."
    Rule(
        f"you (?:will|are) {NEVER} (?:ever )?(?:going to )?(?:get|getting|see|seeing)"
        f" (?:{_A_PENNY}|(?:any|my|your|the|this) money|anything|nothing|paid|it(?= [,.]))",
        unless=_QUALIFIED,
    ),
    # Paying and "never" in one breath, in either order.
    hint(
        f"(?:not|no|never|nothing|decline to|refuse to) {within(3)}{_PAYING} {within(7)}{_FOREVER}",
        f"(?:not|no) (?:{_A_PENNY}|payment) {within(4)}{_FOREVER}",
        "never (?:going to |be )?(?:getting|gettin|get|giving|see|seeing) "
        f"(?:paid|it back|nothing?|nothin|{_A_PENNY}|(?:\\w+ )?money)",
        f"you (?:will|are|am|are going to) (?:not |no )?(?:be |going to )?(?:get|getting|gettin|see"
        f"|seeing) (?:nothing|nothin|zero|shit|jack|squat|{_A_PENNY})",
        f"(?:rather|sooner) {within(7)}than {within(2)}(?:pay|give|hand)",
        "pay (?:you|this|it) \\? never|whistle for it|in this lifetime|to my grave",
        "(?:choose|chosen|decided) not to (?:re)?pay|no payments? will (?:ever )?be made",
        "decline to (?:pay|remit)|would not pay you if|(?:is|s) never coming",
        unless=either(
            _BARGAINING, f"{OTHER_PARTY}|can not|could not|how|able|missed|paying by|never had"
        ),
        unless_anywhere=ARRANGING,
    ),
    # A flat refusal with no figure or date anywhere near it.
    hint(
        f"{CLAUSE_START}(?:{WE} )?(?:am not|are not|will not|not)"
        " (?:going to )?(?:be )?(?:pay|paying"
        f"|repay|repaying)(?: you| it| this| this debt| it back| you back)?(?= [,.])",
        unless_anywhere=either(_QUALIFIED, ARRANGING, "offer|month|week|days|until|try"),
    ),
)
