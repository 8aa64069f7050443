"""Finding reply headers, by their form, and the earlier messages under them."""

import re
from collections.abc import Iterator

from eq_negotiator.domain.quotes.copies import BOILERPLATE, COPY

STOP_WORD = re.compile(r"(?<![\w-])(?:stop|cease|unsubscribe)\b", re.I)

_LINE_START = r"(?:^|(?<=>[ ])|(?<=>))"
_ON = r"\b(?:On|Le|Am|El|Il|Op|Den|Em|Dne|W dniu|Pada|Vào|În|Στις|在|בתאריך|في) "
_FROM = r"\*?\b(?:From|De|Von|Da|Van|Od|Fra|Från|От|Από|Kimden|差出人|发件人|보낸 사람) ?[:：]"
_DAY = r"(?:[^\W\dA-Z]{2,4}[.,]{0,2} )?(?:\d\d?\.? [^\W\d]{3,12}\.? |\d\d?[./]\d\d?[./])?"
_YEAR = r"\b(?:20\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?![\d@])"
_ADDRESS = r"<\s?[\w.+-]{1,64}+@"
# A header holds no words of the debtor's, and does not run on into another header.
_TYPED = r"\b(?:I|me|my|you|not|pay|stop|STOP)\b(?![-@])"
_CHAR = rf"(?:(?!{_TYPED}|{_YEAR}|{_FROM}|{_ON}[^\n]{{0,25}}{_YEAR})[^\n{COPY}])"
_WRAP = r"\n(?!\s*\n|[> ]*\w+: \w)"
_ATTRIBUTIONS = (
    # "Le 29 déc. 2026 à 16:58, Bank a écrit :", perhaps wrapped; with no time; or cut short.
    rf"(?:{_ON}{_CHAR}{{0,30}}+|{_LINE_START}{_DAY}){_YEAR}(?:"
    rf"(?>{_CHAR}{{0,40}}?\d[:.h]\d\d\b)(?:{_CHAR}|{_WRAP}){{0,140}}?[:：](?![\d/]|\S*@)"
    rf"|{_CHAR}{{0,80}}?(?:\bwrote|@[\w.]++>{_CHAR}{{0,20}}?):"
    rf"|{_CHAR}{{0,80}}?<[\w.+@-]{{0,80}}+>?(?: \w{{1,8}})?(?=[\s>]{{0,12}}+(?:{COPY}|\Z)))",
    # "Bank <care@bank.example> schrieb am 29. Dez. 2026, 16:58:"
    rf"{_LINE_START}(?!(?i:yes|no|ok|stop)\b)(?:[A-Z\"][\w&.\"]{{0,20}}+ ){{1,4}}"
    rf"(?:{_ADDRESS}|wrote on )(?:{_CHAR}|{_YEAR}){{1,100}}?:(?=\s|{COPY})",
)
_VALUE = rf"(?:(?!{_FROM})[^\n{COPY}]){{1,400}}+"
_FIELDS = (
    r"(?:(?:-{2,20}+[^\n-]{5,40}+-{2,20}+|[-_]{8,80}+)[\s>]{1,12}+)?"
    rf"(?:{_FROM}|{_LINE_START}\w{{2,12}}:(?=[^\n<]{{1,60}}+{_ADDRESS})){_VALUE}"
    rf"(?:\n[> *]{{0,12}}+(?!P\.?S)[\w-]{{1,14}}(?: \w{{1,9}})? ?[:：]{_VALUE}){{0,8}}"
)
_DIVIDER = r"-{2,20}+ ?(?:Original|Forwarded) [Mm]essage ?-{2,20}+"
_HEADER = re.compile("|".join((f"(?P<fields>{_FIELDS})", *_ATTRIBUTIONS, _DIVIDER)), re.M)
_ABOVE_A_COPY = re.compile(rf"[\s>|{BOILERPLATE}]*+{COPY}")


def find_headers(text: str) -> Iterator[re.Match[str]]:
    """A debtor's own letterhead, which has no time of day, is not a header."""
    for header in _HEADER.finditer(text):
        fields = header["fields"]
        if not fields or (
            fields.count(":") + fields.count("：") > 1
            and (re.search(r"\d:\d\d", fields) or _ABOVE_A_COPY.match(text, header.end()))
        ):
            yield header


def depth(line: str) -> int:
    """How many times over the line is quoted."""
    return line[: len(line) - len(line.lstrip("> \t\n"))].count(">")


def typed_after(lines: list[str]) -> list[bool]:
    """Which of the lines under a header are quoted less deeply than the message there."""
    quoted = next((depth(line) for line in lines if line.strip("> \t\r\n")), 0)
    return [depth(line) < quoted for line in lines]


def mark_history(text: str) -> str:
    """Marks the headers of our messages as copies, and the debtor's old messages between ours.

    Any other header stays, so that `split_trailer` can tell that history follows it.
    """
    headers = list(find_headers(text))
    starts = [*(header.start() for header in headers), len(text)]
    first_copy, last_copy = text.find(COPY), text.rfind(COPY)
    pieces = [text[: starts[0]]]
    for header, end in zip(headers, starts[1:], strict=True):
        piece, under = text[header.start() : end], text[header.end() : end]
        is_ours = _ABOVE_A_COPY.match(under) or header.end() <= first_copy < end
        is_old = COPY not in under and 0 <= first_copy < end <= last_copy
        if is_ours and not STOP_WORD.search(header[0]):
            piece = COPY + under
        elif is_old:
            lines = under.split("\n")
            typed = typed_after(lines)
            new = [line for line, is_new in zip(lines[1:], typed[1:], strict=True) if is_new]
            # A stop may have been typed into an old message, and must not be lost with it.
            if len(STOP_WORD.findall(piece)) == len(STOP_WORD.findall("\n".join(new))):
                piece = COPY + "\n".join(new) + COPY
        pieces.append(piece)
    return "".join(pieces)
