"""What people call a number, which says whether it is secret and how long it should be."""

import re
from dataclasses import dataclass

from eq_negotiator.domain.masking.masks import Mask


@dataclass(frozen=True)
class Name:
    pattern: str
    # None for a number that stays readable.
    mask: Mask | None
    digits: range
    # An everyday word, such as "savings", comes before amounts and dates too.
    is_everyday: bool = False


_NUMBER = r"\.? ?(?:#|(?:numbers?|num|nbr|no|nr|details|info)(?![a-z]))"
_ACCOUNT = (
    r"(?:account|acc?o?u?n?t|acc|a/c|checking|chequing|chk|savings|bank(?:ing)?|cuenta|konto)"
)
_CARD = r"(?:card|visa|mastercard|amex|debit|cc|tarjeta)"
_LONG = range(6, 35)

AMOUNT = Name(
    r"pay(?:ing)?|paid|owe[ds]?|owing|afford|offer(?:ing)?|do|manage|send|take|settle for|earn"
    r"|make|balance|total|amount|debt|about|only|borrowed|charged",
    None,
    range(1, 11),
    is_everyday=True,
)
PHONE = Name(
    rf"(?:(?:tele|cell ?)?phone|cell|mobile|tel|fax|landline|whatsapp)(?:{_NUMBER})?"
    r"|call|text|ring|dial|reach|contact|(?:my|new|this|wrong|his|her|their) number",
    None,
    range(7, 14),
)
_REFERENCE = Name(
    r"(?:ref|reference|confirmation|conf|invoice|inv|case|docket|order|ticket|claim|receipt"
    rf"|tracking|transaction|complaint|report|che(?:ck|que))(?:{_NUMBER}| code| id)?"
    r"|(?:zip|post|postal|area|error|promo"
    r"|u\.? ?s\.?|civil|penal|commercial|finance|state) ?code",
    None,
    range(1, 13),
)
_LAST_FOUR = Name(
    rf"last (?:4|four)(?: digits| numbers)?|(?:{_CARD}|{_ACCOUNT}) end(?:s|ing)", None, range(4, 5)
)

# Where two names start together, the earlier row wins.
NAMES = (
    _LAST_FOUR,
    Name(
        rf"(?:cv[vcn](?:2(?!\d))?|cv2|ccv|csc|cid|pin|passcode|otp)(?:{_NUMBER}| code)?"
        r"|(?:security|sec|verification|one.time|card|access) (?:code|digits|pin)"
        rf"|(?<!social )(?<!soc )sec(?:urity)?{_NUMBER}|signature (?:strip|panel)"
        r"|(?:3|three)[ -](?:digits?|numbers)|(?:[46]|four|six)[ -]digit code",
        Mask.CODE,
        range(3, 9),
    ),
    Name(r"(?:on|from) (?:the )?(?:back|reverse)|back of|code", Mask.CODE, range(3, 7), True),
    Name(
        rf"(?:sort(?:ing)?[ -]?code|s/c|bsb|transit|routing|aba|rtn|(?:bank|branch) code)"
        rf"(?:{_NUMBER})?|sort(?=\W{{0,3}}\d)|iban|clabe|{_ACCOUNT}{_NUMBER}",
        Mask.ACCOUNT,
        range(5, 35),
    ),
    Name(_ACCOUNT, Mask.ACCOUNT, _LONG, is_everyday=True),
    Name(f"{_CARD}{_NUMBER}", Mask.CARD, _LONG),
    Name(_CARD, Mask.CARD, _LONG, is_everyday=True),
    Name(
        r"(?:ssn|sin|itin|ein|tin|nino|ni|ppsn?|tfn|utr|aadhaa?r|dni|nie|nif|cpf|curp|rfc|nric|bsn"
        r"|pesel|c[eé]dula|passport|licen[cs]e|dl|id|national (?:id|identity|insurance)"
        rf"|tax (?:id|file)|id(?:entity)? card)(?:{_NUMBER})?"
        rf"|(?:ss|soc(?:ial)?(?: sec| security| insurance)?|nhs|medicare|member|tax){_NUMBER}",
        Mask.ID,
        _LONG,
    ),
    Name(r"social(?: security| insurance)?|soc(?: sec)?|ss|nhs|medicare", Mask.ID, _LONG, True),
    _REFERENCE,
    PHONE,
    AMOUNT,
)

# All that may stand between a name and the number that it names.
LINK = re.compile(
    r"(?:[\W_]|'s|(?:is|are|was|it|its|s|as|follows|be|will|would|reads|says|my|the|of|in|with"
    r"|you|here|number|num|no|code|digits|card|ends|ending|starts|begins)(?![a-z]))*+",
    re.IGNORECASE,
)
# The same for a name that comes second: "123 is the code", "021000021 (routing)".
BACK_LINK = re.compile(
    r"[ ,(-]*+(?P<verb>(?:is|are|that's|thats|for) (?:my |the |our )?)?", re.IGNORECASE
)
