"""Numbers that their layout or checksum gives away, whatever is said around them."""

import re
from collections.abc import Callable, Iterator, Sequence

from stdnum import iban, luhn, numdb

from eq_negotiator.domain.masking import figures
from eq_negotiator.domain.masking.masks import Mask, Secret

_Groups = Sequence[re.Match[str]]

_STARTS_A_TERM = re.compile(figures.TERM, re.IGNORECASE)
_DATES = re.compile(rf"(?:(?>{figures.DATE})[ ,\n]*+)++")

_IBAN = re.compile(
    r"(?:\b|(?<=iban))[a-z]{2}(?P<gap> ?)\d\d(?:[ -]?[a-z]{4})?"
    rf"(?:[ -]{{0,2}}(?!{figures.TERM})[a-z]{{0,4}}\d[a-z\d]{{0,29}}+){{1,9}}",
    re.IGNORECASE,
)
_FEWEST_IBAN_DIGITS = 12

_LONG_RUN = re.compile(r"(?<!\d)\d(?:[\s.,/*_|-]{0,3}\d){12,}+")
CARD_LENGTHS = range(13, 20)
# A mistyped card number fails its check digit, and still gives the real one away.
_CARD_LAYOUTS = {(16,), (15,), (4, 4, 4, 4), (4, 6, 5), (4, 6, 4)}
_MISCOUNTED_LAYOUTS = {
    (*[4] * before, odd, *[4] * (3 - before)) for before in range(4) for odd in (3, 5)
}

_FIXED_LAYOUTS = re.compile(
    # A UK sort code, which could pass for a date, and its account.
    r"(?P<account>(?<![\d/.-])\d\d-\d\d-\d\d[ ,/]{1,3}\d{8}(?![.,]?\d))"
    # US Social Security.
    rf"|(?<![\d$£€])(?<!\d[.,-])\d{{3}}[ .-]\d\d(?! (?:{figures.DATE}))[ .-]\d{{4}}(?!\d)"
    # UK National Insurance, unless its last letter is the word "a".
    r"|\b[a-z]{2}(?: ?\d\d){3} ?[a-d]\b(?<! a)|\b(?-i:[A-Z]{2}(?: ?\d\d){3} A)\b",
    re.IGNORECASE,
)


def ibans(text: str) -> Iterator[Secret]:
    """The checksum says where one ends. A mistyped one runs to its last digit."""
    for match in _IBAN.finditer(text):
        _, country = numdb.get("iban").info(match[0][:2].upper())[0]
        if not country or sum(map(str.isdigit, match[0])) < _FEWEST_IBAN_DIGITS:
            continue
        ends = (match.start() + word.end() for word in re.finditer(r"\w+", match[0]))
        valid = (e for e in ends if iban.is_valid(text[match.start() : e], check_country=False))
        # With a gap, "at 10" and "is 50" start like an IBAN.
        if end := next(valid, None if match["gap"] else match.end()):
            yield Secret(match.start(), end, Mask.ACCOUNT)


def cards(text: str) -> list[Secret]:
    return _cards_by(_is_card, text)


def miscounted_cards(text: str) -> list[Secret]:
    """For after `cards`, or the amount before a whole card would pass for its first group."""
    return _cards_by(_is_miscounted_card, text)


def fixed_layouts(text: str) -> Iterator[Secret]:
    for match in _FIXED_LAYOUTS.finditer(text):
        yield Secret(*match.span(), Mask.ACCOUNT if match["account"] else Mask.ID)


def _cards_by(is_card: Callable[[_Groups, tuple[int, ...]], bool], text: str) -> list[Secret]:
    """A run of digits may hold more than the card: an amount before it, an expiry date after."""
    found: list[Secret] = []
    for groups, layout in _long_stretches(text):
        if is_card(groups, layout):
            start, end = groups[0].start(), groups[-1].end()
            if found and start < found[-1].end:
                earlier = found.pop()
                start, end = earlier.start, max(earlier.end, end)
            found.append(Secret(start, end, Mask.CARD))
    return found


def _long_stretches(text: str) -> Iterator[tuple[_Groups, tuple[int, ...]]]:
    """Neighbouring groups with enough digits for a card, and the length of each group."""
    for run in _LONG_RUN.finditer(text):
        groups = list(re.compile(r"\d+").finditer(text, *run.span()))
        for first in range(len(groups)):
            layout = tuple[int, ...]()
            for group in groups[first : first + CARD_LENGTHS[-1]]:
                layout += (len(group[0]),)
                if sum(layout) > CARD_LENGTHS[-1] and len(layout) > 1:
                    break
                if sum(layout) >= CARD_LENGTHS[0]:
                    yield groups[first : first + len(layout)], layout


def _is_card(groups: _Groups, layout: tuple[int, ...]) -> bool:
    if layout in _CARD_LAYOUTS or layout[0] > CARD_LENGTHS[-1] or set(layout) == {1}:
        return not _is_international_phone(groups)
    # Dates and amounts side by side pass the check digit one time in ten.
    is_evenly_grouped = len(set(layout[:-1])) <= 1
    return (
        is_evenly_grouped
        and not _are_terms(groups)
        and luhn.is_valid("".join(group[0] for group in groups))
        and not _is_international_phone(groups)
    )


def _is_miscounted_card(groups: _Groups, layout: tuple[int, ...]) -> bool:
    return (
        layout in _MISCOUNTED_LAYOUTS
        and not (layout[0] == 3 and figures.is_round(groups[0][0]))
        and not _are_terms(groups)
        and not _is_international_phone(groups)
    )


def _are_terms(groups: _Groups) -> bool:
    first, last = groups[0], groups[-1]
    return bool(
        all(figures.is_round(group[0]) for group in groups)
        or (len(groups) > 1 and _STARTS_A_TERM.match(last.string, last.start()))
        or _DATES.fullmatch(first.string, first.start(), last.end())
    )


def _is_international_phone(groups: _Groups) -> bool:
    has_plus = groups[0].string.endswith("+", 0, groups[0].start())
    return has_plus and figures.can_be_dialled("+" + "".join(group[0] for group in groups))
