"""Numbers that are really names, addresses, and the many ways of leaving a cell blank.

Each function raises ValueError with the fault and its fix; the caller says where it is.
"""

import re
from functools import cache
from zoneinfo import available_timezones

# Stands in for a formula whose value the workbook does not hold.
UNCALCULATED = "#FORMULA"

_NO_VALUE = frozenset(
    {"", "-", "--", "---", "–", "—", "n/a", "#n/a", "n.a.", "na", "nan", "nat", "<na>", "none"}
    | {"null", "(null)", "<null>", r"\n", "(blank)", "(none)"}
)
_NOT_KNOWN = frozenset(
    {"unknown", "unk", "not known", "not provided", "not available", "not applicable", "?", "."}
    | {"not on file", "none on file", "tbd"}
)
_ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|#{2,})")
_ROUNDED = re.compile(r"\+?\d(?:[.,]\d+E\+?|E\+)\d+", re.I)
_WHOLE_FLOAT = re.compile(r"(?<=\d)\.0$")
_NO_PHONE = re.compile(r"1?(\d)\1*|1?1234567890|0123456789")
_NO_WORD = (
    r"no|none|na|n/a|null|unknown|refused|declined|noreply|donotreply"
    r"|no[-_.]?(?:e-?)?mail(?:address)?|not[-_.]?(?:provided|given|available)"
)
_NO_EMAIL = re.compile(rf"(?:{_NO_WORD})(?:@.*)?|.*@(?:none|no-?e?mail|unknown)\.\w+|no e-?mail")
_NO_POSTCODE = re.compile(r"0[-0]*|99999(?:-?9999)?")

_ZONES = {
    "America/New_York": "eastern et est edt est/edt e",
    "America/Chicago": "central ct cst cdt cst/cdt c",
    "America/Denver": "mountain mt mst mdt mst/mdt m",
    "America/Los_Angeles": "pacific pt pst pdt pst/pdt p",
    "America/Phoenix": "arizona",
    "America/Anchorage": "alaska alaskan akt akst akdt",
    "Pacific/Honolulu": "hawaii hawaiian hst",
    "America/Puerto_Rico": "ast",
    "Europe/London": "gmt bst uk",
}
_ZONE_BY_WORD = {word: zone for zone, words in _ZONES.items() for word in words.split()}
_ZONE_FILLER = re.compile(r"\(.*?\)|\b(?:us|standard|daylight|time|zone)\b(?!/)")


def is_blank(cell: str) -> bool:
    return cell.casefold() in _NO_VALUE


def text(cell: str) -> str:
    if cell == UNCALCULATED:
        raise ValueError("is a formula with no stored value; open the workbook and save it again")
    if cell.startswith("#") and _ERROR.fullmatch(cell):
        raise ValueError("is a spreadsheet's error; correct the cell")
    folded = cell.casefold()
    return "" if folded in _NO_VALUE or folded in _NOT_KNOWN else cell


def identifier(cell: str) -> str:
    cell = text(cell).removeprefix("'")
    if _ROUNDED.fullmatch(cell):
        raise ValueError(
            "has lost digits in a spreadsheet; export it again with the column formatted as text"
        )
    return _WHOLE_FLOAT.sub("", cell)


def phone(cell: str) -> str:
    number = identifier(cell)
    is_placeholder = _NO_PHONE.fullmatch(re.sub(r"[-+(). ]", "", number) or "0")
    return "" if is_placeholder or number.casefold() in ("no phone", "no cell") else number


def email(cell: str) -> str:
    address = text(cell)
    return "" if _NO_EMAIL.fullmatch(address.casefold()) else address


def postcode(cell: str, *, is_zip: bool) -> str:
    """A ZIP code gets back the zeros that a spreadsheet took from its front."""
    code = identifier(cell).upper().removesuffix("-")
    if _NO_POSTCODE.fullmatch(code):
        return ""
    if is_zip and re.fullmatch(r"\d{3,4}(?:-\d{4})?", code):
        return code.zfill(10 if "-" in code else 5)
    if is_zip and re.fullmatch(r"\d{7,9}", code):
        return f"{code[:-4].zfill(5)}-{code[-4:]}"
    return code


def time_zone(cell: str) -> str:
    """People write EST all year, so it is New York's time and not the fixed zone of that name."""
    if not (name := text(cell).casefold()):
        return ""
    word = _ZONE_FILLER.sub("", name).strip()
    if zone := _ZONE_BY_WORD.get(word) or _zones_by_name().get(name.replace(" ", "_")):
        return zone
    raise ValueError("is not a time zone; write one such as Central or America/Chicago")


@cache
def _zones_by_name() -> dict[str, str]:
    return {zone.casefold(): zone for zone in available_timezones()}
