"""Reports that the debtor has died. A debtor's own bereavement is not one."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    CLAUSE_START,
    DEBT,
    MY,
    OFFERS_PAYMENT,
    OTHER_PARTY,
    RELATIVE,
    SENTENCE_START,
    SPOUSE,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.people import (
    DIED,
    GONE,
    NAME,
    NAME_WORD,
    THE_DEBTOR,
    TRYING_TO_REACH,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, Strength, hint

_HAS_DIED = f"(?:(?:has|have|had|is|was|s|,) ){{0,2}}(?:suddenly |since )?{DIED}"
_THEIR_AFFAIRS = either(
    f"(?:his|her|{RELATIVE} s|(?:mum|mom|dad|husband|wife|father|mother)s) (?:old )?"
    f"(?:file|phone|number|mobile|cell|emails?|messages|mail|name|debts?|accounts?|loan|card)",
    f"(?:{DEBT}|this|it) (?:was|is) (?:his|hers)|{THE_DEBTOR}|{TRYING_TO_REACH} (?:him|her|my"
    f"|a dead)",
    "(?:texting|messaging|contacting|calling|writing to|chasing|text|contact) (?:him|her)",
    "(?:he|she) (?:owed|owes|can not pay|will not be paying|left no|had no)|no estate",
    "(?:update|amend) your records|close (?:the|this) account|death certificate",
    "this is (?:his|her|\\w+ s) \\w+|i am (?:his|her) \\w+",
)
_WRITER_IS_PAYING = either(
    f"{WE} (?:can|could|will|would|need|want|am going|fell|got|missed|owe|have been|am behind)",
    f"{MY} (?:{DEBT}|payments?)|more time|behind|extension|funeral (?:costs?|bills?|expenses)",
    "paying|pay|afford|inheritance|inherit",
)
_SOMEONE_ELSE = (
    f"(?:{MY}|a|the) {up_to(2)}(?:{OTHER_PARTY}|dog|cat|pet|horse|bookkeeper|accountant)"
)
_EUPHEMISM = either(
    "is no more|at rest|at peace now|in heaven|with (?:the lord|god|jesus|the angels)|deid|dead",
    "not with us anymore|six feet under|slipped away|succumbed|not survive|never woke|is die",
    "(?:gained|got) (?:his|her) wings|popped (?:his|her) clogs|kicked the bucket|heavenly abode",
    "(?:been|is|s) gone (?:\\w+ (?:weeks|months|years)|since)|passed on|fallecio|murio",
)
_ANY_DEATH = either(
    DIED,
    _EUPHEMISM,
    f"death|passing|funeral|burial|cremat\\w+|obituary|predeceased|late {RELATIVE}",
)
_A_THING_OR_PET = either(
    "(?:dog|cat|pet|horse|phone|battery|car|van|laptop|boiler|link|line|server) (?:has |is |s )?"
    "(?:died|dead|passed)",
    "dead (?:tired|broke|serious|set|end|wrong|right)|to death|passed (?:it|the|my|his|her|out)",
    "(?:turn\\w*|roll\\w*|spin\\w*) (?:over )?in (?:his|her) grave",
    "not dead|i (?:am|was|were|will be|would be) dead|drop dead|death of me|nearly died",
    "almost died",
)
_OWN_DEBT = (
    f"{MY} (?:own )?(?:{DEBT}|payments?)|in my name|more time|{WE} owe|{WE} (?:fell|am) behind"
)
_BEREAVED = either(
    "sorry (?:for|about) the|bear with|get back to you|give me|not thinking|anniversary|since my",
    "(?:not|forgot to) (?:been|replied|reply|answer)|pension|income|wage|rent|that is why|so i",
    "moved|and i",
)

RULES = (
    # The debtor is named by role.
    Rule(
        either(
            f"{THE_DEBTOR} {up_to(3)}{_HAS_DIED}",
            f"date of death|report (?:the|a) death|as deceased|(?:late|dead) {RELATIVE} ?s {DEBT}",
            "(?:debtor|borrower|card ?holder|account holder) s (?:death|demise)|the late"
            " (?:mrs?|ms|dr)",
            f"{TRYING_TO_REACH} (?:, )?{_HAS_DIED}|{SENTENCE_START}we buried (?:him|her)",
            f"{SENTENCE_START}deceased|the deceased|(?:texting|contacting|chasing) a dead \\w+",
            f"(?:inform|notify|tell|advise) you (?:of|about) the (?:death|passing) of {NAME}",
        ),
    ),
    # "He died", with nobody else in the message for it to mean.
    Rule(
        f"(?:{CLAUSE_START}|(?<=that )|(?<=you )|(?<=afraid )|(?<=know )|(?<=say )|(?<=when )"
        f"|(?<=until ))"
        f"(?:he|she|{NAME}) {_HAS_DIED}(?! (?:off|down|out)\\b)",
        unless_anywhere=f"{_SOMEONE_ELSE}|no longer with us|so {WE}|{WE} (?:can|will) pay|can {WE}",
    ),
    # A relative died, and the phone or account was theirs.
    Rule(
        either(
            f"(?:he|she|{RELATIVE}|{NAME_WORD}) (?:{_HAS_DIED}|{GONE})",
            f"{MY} late {RELATIVE}|(?:we|i) (?:lost|buried) (?:him|her|{MY} {RELATIVE})",
            "(?:his|her) (?:death|passing|funeral|widow|widower)",
        ),
        given=_THEIR_AFFAIRS,
        unless_anywhere=f"{WE} (?:can|could|will) pay|{MY} (?:{DEBT}|payments?)|more time",
    ),
    # The writer speaks for an estate.
    Rule(
        either(
            "executor|executrix|(?:administrator|representative) of (?:the|his|her) estate",
            "(?:the|his|her) estate (?:of|is|has|will)|probate|letters of administration",
            "i am (?:his|her|\\w+ s) (?:widow|widower|next of kin)",
            f"{MY} {RELATIVE} (?:, )?{NAME} {_HAS_DIED}",
        ),
        unless_anywhere=_WRITER_IS_PAYING,
    ),
    # A spouse may be the debtor or the debtor's loss.
    Rule(
        f"{MY} {SPOUSE} {_HAS_DIED}",
        Strength.UNCERTAIN,
        unless_anywhere=either(_WRITER_IS_PAYING, _OWN_DEBT, "since my"),
    ),
    # The one who owes is named as the one who died.
    Rule(
        either(
            "(?:customer|debtor|borrower|addressee|account ?holder) (?:has |is )?(?:died|dead)",
            f"(?:whose {DEBT} this (?:is|was)|who owe[sd] this) (?:, )?{_HAS_DIED}",
            "death of (?:the (?:above|account|debtor|borrower|addressee)|your (?:customer|client))",
            "(?:texting|messaging|billing|chasing|contacting|calling) (?:a|my) (?:dead|late) \\w+",
            f"(?:it|this|that) (?:is|was) my late {RELATIVE} s",
        ),
    ),
    # Any word of death, beside a sign that the dead person is the one we wrote to.
    hint(
        _ANY_DEATH,
        given=either(
            _THEIR_AFFAIRS,
            "(?:his|her) (?:\\w+ )?(?:bills?|affairs|estate|things|post|texts|ipad|behalf|account)",
            "(?:you|you have|you are) (?:wrote|written|writing|refer|invoiced|addressed|are after)",
            "(?:letters?|texts?|messages?|email) (?:\\w+ )?(?:to|for) (?:him|her)",
            "your (?:customer|client)",
            "(?:regret|sorry|sad|have|writing) to (?:inform|tell|say|report|let)|notify|announce",
            "this (?:was|is) (?:his|hers?)|left this debt|(?:mrs?|ms) \\w+",
            "(?:he|she) (?:can|will) not",
        ),
        unless=_A_THING_OR_PET,
        unless_anywhere=either(_OWN_DEBT, OFFERS_PAYMENT),
    ),
    # A death reported with nothing to say that the writer is the debtor.
    hint(
        f"(?:he|she|man|woman|lady|gentleman|(?<!my )(?<!our ){RELATIVE})"
        f" {within(3)}(?:{DIED}|{_EUPHEMISM})",
        f"(?:{CLAUSE_START}|(?<=you )){NAME} (?:is |has |s )?(?:no longer with us|{_EUPHEMISM})",
        f"{SENTENCE_START}(?:died|passed away|dead(?= \\.$)|rip)|death certificate|the deceased",
        f"(?:{WE}|they) (?:lost|buried|cremated) (?:him|her|{NAME_WORD} (?:to|in|last|on))",
        "(?:his|her) (?:ashes|death|passing|funeral|burial|cremation|obituary|life support|grave)",
        "laid (?:him|her) to rest|if (?:he|she) (?:was|were) alive|someone who (?:is |has )?died",
        "(?:left|there is) no estate|(?:his|her) (?:widow|widower|estate)",
        unless=_A_THING_OR_PET,
        unless_anywhere=either(_OWN_DEBT, _WRITER_IS_PAYING, OFFERS_PAYMENT, _BEREAVED),
    ),
)
