"""Cuts a message into numbers, months and other words, without the numbers that are no answer."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from eq_negotiator.domain.number_words import NUMBER_WORDS, TENS, UNDER_TWENTY
from eq_negotiator.domain.quantities.spelling import MONTHS, ORDINALS, plain_words

_CODES = "usd|gbp|eur|cad|aud|nzd"
_LOOK_ALIKES = re.compile(
    rf"""(?<!\d)(?:
      (?:\$|\b(?:{_CODES}))\ ?\d+(?:,\d{{3}})*(?:\.\d\d?)? | \d{{3,9}}\.\d\d(?!\.?\d)  # money
    | \b(?:pay|paid|owe|offer|balance)(?:\ is|\ of)?\ \d{{1,7}}(?![/.-]\d)
    | (?:\+?1[ .-]?)?\(?\d{{3}}[ ).-]{{1,3}}\d{{3}}[ .-]?\d{{4}}  # phones
    | \d{{3}}-(?:\d\d-)?\d{{4}} | \+\d(?:[ ().-]{{0,2}}\d){{8,11}}
    | 0\d\d(?:\ \d|\d\ )\d{{3}}\ \d{{4}} | 0\d(?:\ \d\d){{4}}
    | 0\d{{4}}[ -](?!(?:[0-3]\d){{2}})\d{{3}}\ ?\d{{3}}  # unless it is a ZIP code and a date
    | \d{{4}}(?:[ -]\d{{4}}){{3}} | 3\d{{3}}[ -]\d{{6}}[ -]\d{{5}}  # cards
    | \b(?:account|acct|ref|reference|invoice|ending)(?:\ (?:number|no|is|in)){{0,2}}
      [ .:\#]{{1,3}}\d{{4,}}(?![/.-]\d)
    | (?<!\d:)[012]?\d(?::[0-5]\d){{1,2}}(?!:\d)  # times
    | (?<![/.-])(?:1[0-2]|\d)(?:\.\d\d)?\ ?[ap]m\b
    | \d{{5}}(?=\ (?:[nsew]\ )?[a-z]+\ (?:st|street|ave|avenue|rd|road|dr|drive|lane|blvd)\b)
    | (?<![\w.])[\w.]+@[a-z] | https?://\S+
    )(?!\d)""",
    re.VERBOSE,
)
_UNIT = re.compile(
    rf" ?(?:[$%]|(?:{_CODES}|(?:dollar|buck|pound|euro|cent|peso)s?|quid|percent|days|weeks|months"
    r"|years|(?:a |per |/)(?:week|wk|month|mo))\b)"
)
_TOKEN = re.compile(
    rf"""(?P<digits>(?:(?<![a-z])o{{1,2}})?\d(?:o*\d)*(?:o+(?=th|[^a-z]|$))?)
    (?P<nth>\ ?(?:st|nd|rd|th)(?![a-z])|(?:st|nd|rd|th)(?=of|{"|".join(m[:3] for m in MONTHS)}))?
    | (?P<word>(?<=[tdh])of|dob|[a-z]+) | [^\s-]""",
    re.VERBOSE,
)
_MONTH_SPELLINGS = {name[:length]: name for name in MONTHS for length in range(3, 10)}
_MONTH_SPELLINGS |= {"marh": "march", "aprl": "april", "apil": "april", "arpil": "april"}
_MONTH_SPELLINGS |= {"aprill": "april", "juen": "june", "jully": "july", "jly": "july"}
_VALUES = {**NUMBER_WORDS, **ORDINALS, "oh": 0, "o": 0}
# One letter for each token, so that a pattern can say which ones make a single number.
_SHAPES = {
    **dict.fromkeys("0123456789", "d"),
    **{word: "u" if value < 10 else "t" for value, word in enumerate(UNDER_TWENTY)},
    **{word: "n" for word, value in ORDINALS.items() if value < 10},
    **dict.fromkeys(TENS, "T"),
    **{"zero": "0", "oh": "0", "o": "0", "nineteen": "N", "twenty": "W"},
    **{"hundred": "H", "thousand": "K", "and": "&", ",": ",", "/": "/"},
}
_NUMBER = re.compile(
    r"""(?P<one_by_one>(?<!/)[d0u](?:,?[d0u]){3,}(?!/)|0u)
    | (?P<thousands>uK(?:&?(?:[TW]u?|[tNu]))?)
    | (?P<hundreds>N(?:H&?)?(?:[TW]u?(?![Kt0])|0u)|W(?:0u|(?:[tN]|Wu?)(?![TWNHtu0])))
    | [TW](?:n|u(?!K)) | .""",
    re.VERBOSE,
)


class Token(NamedTuple):
    text: str
    start: int
    end: int
    is_ordinal: bool = False


class Claim(NamedTuple):
    """Readings of None keep a span from being read as anything else."""

    start: int
    end: int
    readings: set[str] | None


class Message:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        # Every character keeps its place, so a span means the same in both texts.
        plain = "".join(map(_plain_character, typed))
        self.plain = _LOOK_ALIKES.sub(lambda found: "\0" * len(found[0]), plain)
        self.tokens = [
            token._replace(text="\0") if _UNIT.match(self.plain, token.end) else token
            for token in _with_numerals(list(_words(self.plain)))
            if token.text.isalnum() or token.text == "\0"
        ]

    def follows(self, cue: re.Pattern[str], start: int) -> bool:
        return cue.search(self.plain, max(start - 40, 0), start) is not None


def _plain_character(typed: str) -> str:
    if typed.isdecimal():
        return str(int(typed))
    plain = unicodedata.normalize("NFKC", typed).lower()
    by_category = {"Sc": "$", "Pd": "-", "Cf": " "}
    return by_category.get(unicodedata.category(typed), plain if len(plain) == 1 else typed)


def _words(plain: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(plain):
        if found["digits"]:
            yield Token(found["digits"].replace("o", "0"), *found.span(), bool(found["nth"]))
        elif found["word"] and found[0] not in _MONTH_SPELLINGS:
            yield from (Token(word.text, *found.span()) for word in plain_words(found[0]))
        else:
            yield Token(_MONTH_SPELLINGS.get(found[0], found[0]), *found.span())


def _with_numerals(words: list[Token]) -> Iterator[Token]:
    """The amounts' reader will not do here: to it, "four twelve" is 412."""
    shapes = "".join("x" if word.is_ordinal else _SHAPES.get(word.text, "x") for word in words)
    for found in _NUMBER.finditer(shapes):
        group = words[found.start() : found.end()]
        values = [_VALUES[word.text] for word in group if word.text in _VALUES]
        if found["one_by_one"]:
            text = "".join(str(_VALUES.get(word.text, word.text)) for word in group)
        elif values:
            scale = 1000 if found["thousands"] else 100 if found["hundreds"] else 1
            text = str(values[0] * scale + sum(values[1:]))
        else:
            yield group[0]
            continue
        yield Token(
            text.replace(",", ""), group[0].start, group[-1].end, group[-1].text in ORDINALS
        )
