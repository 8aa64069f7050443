"""A person's name as the agent should greet them."""

import re

from eq_negotiator.sheets import cells

_FIRM = re.compile(
    r"&|\d|\b(?:inc|llc|l\.l\.c|llp|lp|ltd|plc|pllc|corp|co|company|corporation|incorporated"
    r"|limited|gmbh|p\.?c|n\.a|and|trust|estate|group|partners|associates|services|holdings)\b",
    re.I,
)
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|esq|md|phd|dds)\.?", re.I)
_CAPITALS = re.compile(r"\b(?:Ii|Iii|Iv|Llc|Llp|Lp|Pllc|Plc|Md|Dds)\b")
_AFTER_MC = re.compile(r"(?<=\bMc)[a-z]")
_POSSESSIVE = re.compile(r"(?<=\w')S\b")
# Each is somebody's name, unless a database wrote it.
_REAL_NAMES = ("Na", "NA", "na", "Nan", "NAN", "Nat", "NAT", "nat", "Null")


def name_part(cell: str) -> str:
    return cell if cell in _REAL_NAMES else cells.text(cell)


def middle_name(cell: str) -> str:
    return "" if cell.upper() in ("NMN", "NMI") else cells.text(cell)


def full_name(cell: str) -> str:
    """Turns "REYES, DANA" into "Dana Reyes"."""
    name = cells.text(cell)
    if name and not any(map(str.isalpha, name)):
        raise ValueError("is not a name")
    return in_usual_case(_given_name_first(name))


def in_usual_case(name: str) -> str:
    """Mixed case is somebody's choice, and stays."""
    name = name.replace("’", "'")  # A curly one would double the cost of each text.
    if not (name.isupper() or name.islower()):
        return name
    name = _POSSESSIVE.sub("s", name.title())
    return _CAPITALS.sub(_upper, _AFTER_MC.sub(_upper, name))


def _upper(found: re.Match[str]) -> str:
    return found[0].upper()


def _given_name_first(name: str) -> str:
    if "," not in name or _FIRM.search(name):
        return name
    parts = [part.split() for part in name.split(",")]
    suffixes = [word for part in parts for word in part if _SUFFIX.fullmatch(word)]
    rest = [kept for part in parts if (kept := [word for word in part if word not in suffixes])]
    return " ".join([*rest[1], *rest[0], *suffixes]) if len(rest) == 2 else name
