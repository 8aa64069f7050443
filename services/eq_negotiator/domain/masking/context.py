"""Finds each number, and judges it by its length and the words near it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from eq_negotiator.domain.masking import figures, names
from eq_negotiator.domain.masking.masks import Mask, Secret
from eq_negotiator.domain.masking.names import NAMES, Name
from eq_negotiator.domain.masking.shapes import CARD_LENGTHS

# In characters.
_REACH = 50
# A number this long is secret unless something shows that it is not.
_LONG = 8
_SORT_CODE_DIGITS = 6
_PAIRED = (Mask.ACCOUNT, Mask.ID)

_GROUP = r"\d++(?:(?:[a-z]{1,6}|-[a-z]{1,2})\d++)*+"
# A space does not join a group to one that is long enough to stand alone.
_GAP = (
    r"[.,/_-]|(?<!\d{7})(?: - | {1,2})"
    rf"(?!\d{{7}}|{figures.TERM}|{figures.PUNCTUATED_PHONE})"
)
_NAME = "|".join(f"(?P<name{index}>{name.pattern})" for index, name in enumerate(NAMES))
_TOKEN = re.compile(
    rf"(?P<mask>{'|'.join(map(re.escape, Mask))})"
    rf"|(?P<kept>{figures.ADDRESS}|{figures.MONEY})"
    rf"|(?<![a-z])(?:{_NAME})(?:(?<=#)|(?![a-z]))"
    rf"|(?P<figure>{figures.DATE}|{figures.AMOUNT}|{figures.PHONE})"
    rf"|(?P<run>(?:\b[a-z]{{1,6}}|\b[a-z]-)?{_GROUP}(?:(?:{_GAP}){_GROUP})*+(?:[a-z]{{1,7}}\b)?)",
    re.IGNORECASE,
)
_AFTER_CARD_AND_EXPIRY = re.compile(
    rf"{re.escape(Mask.CARD)}\W*(?:exp[a-z]*\W*(?:date\W*)?)?\d\d?[/| -]?(?:20)?\d\d\W+\Z", re.I
)
_PAUSE = re.compile(r"[,.?!]\s")
_AFTER_AN_OFFER = re.compile(r" (?:is|would|will|works|now|today|tomorrow|on|by|max)\b", re.I)
_NEXT_NUMBER = re.compile(rf"{names.LINK.pattern}\d", re.IGNORECASE)
_PHONE = re.compile(rf"(?!\+)(?:{figures.PHONE})")
_SORT_CODE = re.compile(r"\d\d-\d\d-\d\d")
_ZIP_CODE = re.compile(r"\d{5}-\d{4}")


@dataclass(frozen=True)
class _Number:
    written: str
    # Whether it is laid out as an amount, a date or a phone number.
    is_figure: bool

    @property
    def groups(self) -> list[str]:
        return re.findall(r"\d+", self.written)

    @property
    def digits(self) -> str:
        return "".join(self.groups)

    @property
    def is_round(self) -> bool:
        if figures.is_in_thousands(self.written):
            return figures.is_round(self.digits) or all(map(figures.is_round, self.groups))
        return all(map(figures.is_round, self.groups))


@dataclass(frozen=True)
class _Said:
    name: Name
    start: int
    end: int


def secrets(text: str) -> Iterator[Secret]:
    tokens = list(_TOKEN.finditer(text))
    before: list[_Said] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if said := _said(token):
            before.append(said)
        elif token.lastgroup in ("run", "figure"):
            before = [each for each in before if token.start() - each.end <= _REACH]
            if mask := _judge(token, before, _said(following) if following else None):
                yield Secret(*token.span(), mask)


def _said(token: re.Match[str]) -> _Said | None:
    _, is_name, index = (token.lastgroup or "").partition("name")
    return _Said(NAMES[int(index)], *token.span()) if is_name else None


def _judge(token: re.Match[str], before: list[_Said], after: _Said | None) -> Mask | None:
    """The closest evidence decides: a name given to the number, then one nearby, then length."""
    text, start = token.string, token.start()
    number = _Number(token[0], token.lastgroup == "figure")
    size = len(number.digits)
    before = [each for each in reversed(before) if size in each.name.digits]

    given = [each.name for each in before if _points_ahead(each, token, number)]
    if after and size in after.name.digits and _points_back(after, token, number):
        given.append(after.name)
    for name in given:
        if _can_be(name, number):
            return name.mask
    if number.is_figure:
        return None
    if size in (3, 4) and _AFTER_CARD_AND_EXPIRY.search(text, max(0, start - _REACH), start):
        return Mask.CODE
    if number.is_round:
        return None
    for each in before:
        if _can_be_meant(each.name, number, text[each.end : start]):
            return each.name.mask
    return _by_shape(number) or (_mask_beside(token) if size >= _SORT_CODE_DIGITS else None)


def _mask_beside(token: re.Match[str]) -> Mask | None:
    """Bank numbers come in pairs, and the shorter one often shows nothing by itself."""
    text, (start, end) = token.string, token.span()
    left, right = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    is_paired = left.rstrip(" ,/\n").endswith(_PAIRED) or right.lstrip(" ,/\n").startswith(_PAIRED)
    return Mask.ACCOUNT if is_paired else None


def _points_ahead(said: _Said, token: re.Match[str], number: _Number) -> bool:
    link = names.LINK.fullmatch(token.string, said.end, token.start())
    if not link or not _PAUSE.search(link[0]):
        return bool(link)
    # "I forgot my PIN. 150 is all I have", and "about my account, 202-555-0102".
    is_offered = number.is_round and _AFTER_AN_OFFER.match(token.string, token.end())
    is_weak = said.name.is_everyday or said.name.mask is Mask.CODE
    return not (is_offered or (number.is_figure and is_weak))


def _points_back(said: _Said, token: re.Match[str], number: _Number) -> bool:
    link = names.BACK_LINK.fullmatch(token.string, token.end(), said.start)
    if not link or not said.name.mask:
        return False
    names_the_next = _NEXT_NUMBER.match(token.string, said.end)
    return bool(link["verb"]) or not (number.is_figure or number.is_round or names_the_next)


def _can_be(name: Name, number: _Number) -> bool:
    """Whether a number that stands right by a name is what the name says."""
    if name is names.AMOUNT:
        is_one_sum = number.written.isdigit() or figures.is_in_thousands(number.written)
        return is_one_sum and not number.written.startswith("0")
    if name is names.PHONE:
        # "My number is" comes before a Social Security number too.
        return not (number.written.isdigit() and len(number.digits) == 9)
    if name.mask is Mask.CODE:
        is_amount = number.is_round and (number.is_figure or name.is_everyday)
        return number.written.isdigit() and not is_amount
    if not number.is_figure:
        return not (name.is_everyday and number.is_round)
    # An account can look like a phone number, and a sort code like a date.
    is_sort_code = name.mask is Mask.ACCOUNT and [*map(len, number.groups)] == [2, 2, 2]
    is_long = len(number.digits) == 9 and figures.is_in_thousands(number.written)
    is_disguised = is_sort_code or (is_long and not number.is_round)
    return bool(_PHONE.fullmatch(number.written)) or (is_disguised and not name.is_everyday)


def _can_be_meant(name: Name, number: _Number, between: str) -> bool:
    """Whether a name further back still speaks of this number."""
    if name is names.PHONE:
        return _can_be(name, number)
    if name.mask is Mask.CODE:
        # A code is as short as an amount, so its name must be in the same clause.
        is_stated = between.endswith((" is ", " are "))
        is_next = not name.is_everyday and not re.search(r"[\d\[]", between)
        is_same_clause = not re.search(r"[!?]|\.\s|\b(?:but|so|and)\b", between, re.IGNORECASE)
        return (is_stated or is_next) and is_same_clause and number.written.isdigit()
    return bool(name.mask) and (len(number.digits) >= _LONG - 1 or not name.is_everyday)


def _by_shape(number: _Number) -> Mask | None:
    written, digits = number.written, number.digits
    if _SORT_CODE.fullmatch(written):
        return Mask.ACCOUNT
    if re.search("[a-z]", written, re.IGNORECASE):
        # Capitals and digits together need fewer digits to be an ID.
        fewest = _LONG if not written.isupper() else 4 if len(written) > _LONG else 6
        return Mask.ID if len(digits) >= fewest else None
    if (
        len(digits) < _LONG
        or (len(digits) == _LONG and figures.is_in_thousands(written))
        or figures.COMPACT_DATE.fullmatch(written)
        or _ZIP_CODE.fullmatch(written)
        or (len(digits) in (10, 11) and figures.can_be_dialled(digits))
    ):
        return None
    is_in_fours = {len(group) for group in number.groups} == {4}
    return Mask.CARD if is_in_fours or len(digits) in CARD_LENGTHS else Mask.ID
