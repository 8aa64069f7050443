"""What an account's status says about whether it may be worked."""

import re
from enum import Enum, auto
from functools import lru_cache


class Mark(Enum):
    BANKRUPT = auto()
    DECEASED = auto()
    DISPUTED = auto()
    ATTORNEY = auto()
    CEASE_CONTACT = auto()
    WRONG_PERSON = auto()
    NO_TEXTS = auto()
    NO_EMAIL = auto()
    TIME_BARRED = auto()
    RECALLED = auto()
    PLACED_AGAIN = auto()
    PAID = auto()
    ON_HOLD = auto()


_DO_NOT = r"(?:do ?not|don ?t|no(?: further| more)?|stop|never) ?"
_TEXTS, _EMAILS = r"(?:text\w*|sms)", r"e ?mail\w*"
_OPT_OUT = r"(?:opt(?:ed)? ?out|unsubscribed?)"
# Plain enough to mean the same in a free note.
_PROTECTED = r"breathing space|scra|active duty|deployed|military (?:service|duty|leave)"
_PLAIN = {
    Mark.BANKRUPT: r"bankrupt\w*|(?:ch|chap|chapter) ?(?:7|11|13)|insolven\w+|sequestrat\w+",
    Mark.DECEASED: r"deceased|died|passed away",
    Mark.DISPUTED: r"disput\w+|fraud\w*|id(?:entity)? theft",
    Mark.ATTORNEY: r"represented|(?:has|hired|retained)(?: an?)? (?:attorney|lawyer|counsel)",
    Mark.CEASE_CONTACT: rf"cease\w*|dnc|{_DO_NOT}(?:contact|call|communicat|collect)\w*",
    Mark.WRONG_PERSON: r"wrong (?:person|party|number)",
    Mark.NO_TEXTS: rf"{_DO_NOT}{_TEXTS}|{_TEXTS} {_OPT_OUT}|{_OPT_OUT}(?: of| from)? {_TEXTS}",
    Mark.NO_EMAIL: rf"(?:do ?not|don ?t|stop) ?{_EMAILS}|{_EMAILS} {_OPT_OUT}",
    Mark.TIME_BARRED: r"(?:time|statute) ?barred|(?:out of|past) (?:stat\w*|sol)|sol expired",
    Mark.RECALLED: r"recall(?:ed)?",
}
# These mean it only as a status.
_TERSE = {
    Mark.BANKRUPT: r"bk\w{0,3}|bnk\w*|banko|discharged|iva|dro",
    Mark.DECEASED: r"dead|death|dec|dec ?d|dcsd|probate|estate",
    Mark.DISPUTED: r"disp|dsp|validation requested",
    Mark.ATTORNEY: r"attorney\w*|atty?|lawyer|counsel|solicitor|legal rep\w*",
    Mark.CEASE_CONTACT: rf"c ?(?:&|and|n) ?d|^stop(?:ped)?$|suppress\w*|refus\w+ to pay|{_OPT_OUT}",
    Mark.TIME_BARRED: r"oos|statute expired",
    Mark.RECALLED: r"closed?|withdrawn?|cancell?ed|^returned$|returned to \w+|sold|pulled|inactive",
    Mark.PLACED_AGAIN: r"reinstated?|re ?opened|reactivated?|placed again|un ?recalled|re placed",
    Mark.PAID: r"^paid$|paid (?:in full|off)|pif|sif|^settled$|settled in full",
    Mark.ON_HOLD: rf"hold|suspend\w*|paused?|frozen|military|{_PROTECTED}",
}
_IN_A_STATUS = {
    mark: re.compile(rf"\b(?:{'|'.join(e[mark] for e in (_PLAIN, _TERSE) if mark in e)})\b")
    for mark in Mark
}
_IN_A_NOTE = re.compile(
    rf"\b(?:{'|'.join(_PLAIN.values())}|{_OPT_OUT}|{_PROTECTED})\b"
    r"|^(?:bk\d*|atty|attorney|stop|c ?& ?d|military|(?:on |legal )?hold)$"
)
_MATTER = r"(?:in )?(?:bankrupt\w*|bk|disput\w+|fraud|deceased|attorney|represented|(?:on )?hold)"
_DENIED = re.compile(
    rf"\b(?:(?:not|no|non|no longer) (?:{_MATTER}|recalled|closed|time ?barred|paid in full)"
    rf"|(?<!un )(?<!not ){_MATTER} (?:resolved|closed|withdrawn|dismissed|lifted|released)"
    r"|no contact (?:yet|made))\b"
)
_CLAUSE_BREAK = re.compile(r"[,;/|]")
_LONGEST = 2000


@lru_cache(4096)
def marks_in(status: str) -> frozenset[Mark]:
    """An ordinary status, such as "Delinquent" or "90 days", has none."""
    marks = set()
    for clause in _clauses(status):
        found = {mark for mark, pattern in _IN_A_STATUS.items() if pattern.search(clause)}
        if found & {Mark.NO_TEXTS, Mark.NO_EMAIL} and not re.search(
            _PLAIN[Mark.CEASE_CONTACT], clause
        ):
            found.discard(Mark.CEASE_CONTACT)  # The opt-out is from that channel alone.
        marks |= found
    return frozenset(marks)


@lru_cache(4096)
def may_forbid_contact(note: str) -> bool:
    return any(_IN_A_NOTE.search(clause) for clause in _clauses(note))


def _clauses(text: str) -> list[str]:
    words = (
        re.findall(r"[^\W_]+|&", each) for each in _CLAUSE_BREAK.split(text[:_LONGEST].casefold())
    )
    return [_DENIED.sub("", " ".join(each)).strip() for each in words]
