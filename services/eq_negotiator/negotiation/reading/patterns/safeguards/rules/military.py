"""Active duty, of the debtor or a spouse."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BE,
    CLAUSE_START,
    MY,
    OTHER_PARTY,
    SPOUSE,
    either,
    up_to,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_FORCES = either(
    "army|navy|air force|marines|marine corps|usmc|usaf|coast guard|space force|military|raf",
    "armed forces|royal navy|royal marines",
)
_NOT_SERVING = either(
    "veteran|retired|ex|former|(?:was|were) (?:in|an?|on|stationed)|years ago|left the|used to"
    "|salvation army|surplus",
    "software|code|app|update|system|server|capital|funds|website|contractor|civilian",
    f"{MY} (?!{SPOUSE}){OTHER_PARTY} (?:is|s|was|has|got|who|gets|joined|deploy\\w+|ships"
    f"|leaves|serves)",
)

RULES = (
    # Serving, deploying or under orders.
    Rule(
        either(
            "active (?:duty|service|military)|scra|service ?members? civil relief",
            f"(?:{BE}|being|getting|got|get|be) (?:deployed|mobili[sz]ed|activated for)",
            "stationed (?:overseas|abroad|(?:at|on) (?:fort|ft|camp|raf|base))",
            f"{CLAUSE_START}deployed|deploying|deploys?(?= (?:to|in|next|on|overseas|soon))",
            f"(?:on|{MY}|his|her|for|upcoming) deployment",
            f"(?:{BE}|serving|serves?|enlisted|enlisting) (?:in|with) the (?:us "
            f"|british )?{_FORCES}",
            f"(?:joined|joining) the {_FORCES}|{BE} a serving \\w+|{BE} an? (?:soldier|marine"
            f"|sailor|airman)",
            "(?:military|pcs|deployment|mobili[sz]ation|activation|title 10) orders",
            "(?:ship|ships|shipping|leave|leaving|report|reporting) (?:out )?(?:to|for) "
            "(?:basic|boot ?camp|duty)",
            f"(?:guard|reserves?|unit) {up_to(3)}(?:activated|called up|mobili[sz]ed)",
            f"{MY} (?:\\w+ s )?(?:regiment|battalion|squadron|brigade|platoon|commanding officer)",
            "basic training|combat zone|duty station|pcsing|bfpo|milspouse|reenlist\\w*|i enlisted",
            "on tour with the army|active (?:orders|marine|army|navy)|(?:husband|wife) shipped out",
            "military (?:spouse|wife|husband)|serving (?:overseas|abroad|my country)",
            "i am an? (?:service ?member|service(?:wo)?man)|^(?:i am )?serving(?= \\.$)",
        ),
        unless=_NOT_SERVING,
    ),
    # The forces' own vocabulary, which suggests service without stating it.
    hint(
        f"{_FORCES}|national guard|reservist|soldier(?! on)|airman|squaddie|infantry|battalion",
        "platoon",
        "regiment|squadron|(?:hm|defen[cs]e) forces|royal artillery|deployment|downrange|barracks",
        "(?:got|received|have) (?:my )?orders (?:to|for) (?!fill|ship|deliver)\\w+(?= [,.])",
        "boot ?camp|officer candidate|sandhurst|meps|dfas|apo|fpo|agr|ait|bmt|tdy|shore leave",
        "on (?:base|a submarine|a destroyer|a carrier|operations)|forward base|stationed (?:at|in)",
        "(?:my|his|her) (?:unit|tour|commander|sergeant)|(?:was|been|got) (?:activated|called up)",
        negation_reach=4,
        unless_anywhere=either(
            _NOT_SERVING,
            f"{MY} (?!{SPOUSE}){OTHER_PARTY}|contract|supply|an army|navy (?:federal|blue)|served",
            "precision|card|coding|fitness|gym|storage|rental|pension|discharged|got out",
        ),
    ),
)
