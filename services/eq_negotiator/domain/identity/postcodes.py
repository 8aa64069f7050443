"""The postcodes of the US, the UK, Canada, Ireland, the Netherlands and Australia."""

import re
from collections.abc import Iterator

from eq_negotiator.domain.identity.tokens import Claim, Message

_CUE = re.compile(r"\b(?:zip|post(?:al)?)[ -]?(?:code)?(?:\W|is|its|it['’]s)*$")
_START = r"(?:(?<![a-z\d])|(?<=zip)|(?<=code))"
# Only the letters that open a UK postcode can be an O. Anywhere else it is a zero.
_LETTERED = re.compile(
    rf"""{_START}(?!(?:b4\ ?|on|by|of|to)(?:\d\d?(?:st|nd|rd|th)|o[a-z]))(?:
      (?P<letters>[a-z][a-z0]?|0[a-z])  # the UK, where few areas have a district 0
      (?:[1-9][a-z\d]?|(?<=bl|bs|cm|cr|fy|ha|pr|sl|ss)[0o])[\ -]{{0,2}}[\do][abd-hjlnp-uw-z]{{2}}
    | (?=.{{0,5}}\d)[abceghj-nprstvxy][\do][a-npr-z][\ -]?[\do][a-npr-z][\do]  # Canada
    | (?:[ac-fhknprtv-y](?:[\do]\d|\do)|d6w)[\ -]?(?P<unique>[\doac-fhknprtv-y]{{4}})  # Ireland
    )(?![a-z\d])""",
    re.VERBOSE,
)
_PLUS_FOUR = re.compile(r"(?:-|(?: | - )(?!19|\d{4} \d))\d{4}(?![/.-]?\d)")
_NOT_BEFORE_A_ZIP = re.compile(r"(?:[a-z]{3}(?<!zip)(?<!code)|(?<![\d/])\d\d?/\d\d?/)$")
_DUTCH = re.compile(rf"{_START}(?<!\d[/.,-])[1-9]\d{{3}} ?(?P<letters>[a-z]{{2}})(?![a-z\d'’])")
_SHORT_WORDS = re.compile(
    "a[hmnst]|b[ey]|do|ea|go|h[eir]|i[dfkmnst]|m[eoy]|no|o[fhknr]|p[amw]|rn|s[adost]|t[hoxy]"
    "|u[prs]|w[ek]|xx|y[aor]"
)


def canonical_postcode(text: str) -> str:
    plain = re.sub(r"[\s‐-―-]", "", text).upper()
    return plain[:5] if re.fullmatch(r"\d{9}", plain) else plain


def clear_postcodes(message: Message) -> Iterator[Claim]:
    """Those that win over a date in the same place."""
    for found in _LETTERED.finditer(message.plain):
        # "A12 date" has the shape of an Eircode.
        if not re.fullmatch("[a-z]*[aeo][a-z]*", message.typed[slice(*found.span("unique"))]):
            area = found["letters"] or ""
            code = area.replace("0", "o") + found[0][len(area) :].replace("o", "0")
            yield Claim(*found.span(), {canonical_postcode(code)})
    yield from (each for each in dutch_postcodes(message) if message.follows(_CUE, each.start))
    for digits, start, end, _ in message.tokens:
        if not digits.isdecimal():
            continue
        if len(digits) == 4 and not re.match(r"[/.-]\d", message.plain[end : end + 2]):
            if len(message.tokens) == 1 or message.follows(_CUE, start):
                yield Claim(start, end, {digits})
        elif len(digits) in (5, 9) and not message.follows(_NOT_BEFORE_A_ZIP, start):
            plus_four = _PLUS_FOUR.match(message.plain, end)
            yield Claim(start, plus_four.end() if plus_four else end, {digits[:5]})


def dutch_postcodes(message: Message) -> Iterator[Claim]:
    for found in _DUTCH.finditer(message.plain):
        # "1200 by" is none, though "postcode 1012 AM" is.
        start, end = found.span()
        is_meant = message.typed[start:end].isupper() and message.follows(_CUE, start)
        if is_meant or not _SHORT_WORDS.fullmatch(found["letters"]):
            yield Claim(start, end, {canonical_postcode(found[0])})
