"""What a row says about whether, and how, its debtor may be contacted. A refusal always wins."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from eq_negotiator.sheets import answers, cells
from eq_negotiator.sheets.account_columns import Field
from eq_negotiator.sheets.headings import Column
from eq_negotiator.sheets.reading import BadCellError
from eq_negotiator.sheets.records import Record
from eq_negotiator.sheets.statuses import Mark, marks_in
from eq_negotiator.v1 import types_pb2 as types

STOPS = {
    Mark.DECEASED: types.SIGNAL_DECEASED,
    Mark.WRONG_PERSON: types.SIGNAL_WRONG_PERSON,
    Mark.BANKRUPT: types.SIGNAL_BANKRUPTCY,
    Mark.ATTORNEY: types.SIGNAL_ATTORNEY,
    Mark.CEASE_CONTACT: types.SIGNAL_CEASE_CONTACT,
    Mark.DISPUTED: types.SIGNAL_DISPUTE,
}
_FLAGS = {
    Field.BANKRUPT: Mark.BANKRUPT,
    Field.DECEASED: Mark.DECEASED,
    Field.DISPUTED: Mark.DISPUTED,
    Field.ATTORNEY: Mark.ATTORNEY,
    Field.WRONG_PERSON: Mark.WRONG_PERSON,
    Field.DO_NOT_CONTACT: Mark.CEASE_CONTACT,
    Field.TIME_BARRED: Mark.TIME_BARRED,
    Field.RECALLED: Mark.RECALLED,
}
# Under such a heading, anything but a no tells of the matter itself.
_DETAIL = re.compile(r"name|firm|phone|tel|case|chapter|reason|^attorney$", re.I)
_STILL_PLACED = re.compile(r"active|placed|open", re.I)
_IS_OVER = re.compile(r"resolved|dismissed", re.I)


@dataclass
class Standing:
    marks: set[Mark] = field(default_factory=set)
    # What a column of its own says is not so.
    denied: set[Mark] = field(default_factory=set)
    text_consent: bool | None = None
    notice_consent: bool | None = None
    # The statuses that change nothing.
    ordinary: list[str] = field(default_factory=list)
    # The column whose status is that nothing is owed.
    says_paid: Column[Field] | None = None

    @property
    def ends_contact(self) -> bool:
        return Mark.RECALLED in self.marks or not self.marks.isdisjoint(STOPS)

    def answer(self, mark: Mark) -> bool | None:
        return True if mark in self.marks else False if mark in self.denied else None


def read_standing(record: Record[Field]) -> Standing:
    standing = Standing()
    for name, mark in _FLAGS.items():
        for column in record.columns.get(name, ()):
            if (answer := record.read(column, _flag_reader(column, mark))) is not None:
                (standing.marks if answer else standing.denied).add(mark)
    for column in record.columns.get(Field.STATUS, ()):
        _add_status(standing, record, column)
    if Mark.PLACED_AGAIN in standing.marks:
        standing.denied.add(Mark.RECALLED)
    if False in record.each(Field.MAY_CONTACT, answers.consent):
        standing.marks.add(Mark.CEASE_CONTACT)
    if _consent(record, Field.EMAIL_CONSENT, Field.EMAIL_OPT_OUT) is False:
        standing.marks.add(Mark.NO_EMAIL)
    texts = _consent(record, Field.TEXT_CONSENT, Field.TEXT_OPT_OUT)
    standing.text_consent = False if Mark.NO_TEXTS in standing.marks else texts
    standing.notice_consent = _agreed(record.each(Field.NOTICE_CONSENT, answers.consent))
    return standing


def _flag_reader(column: Column[Field], mark: Mark) -> Callable[[str], bool | None]:
    def read(cell: str) -> bool | None:
        try:
            return (answers.opt_out if mark is Mark.CEASE_CONTACT else answers.yes_or_no)(cell)
        except ValueError:
            marks = marks_in(cells.text(cell))
            if mark in marks or _DETAIL.search(column.heading):
                return True
            is_placed = Mark.PLACED_AGAIN in marks or _STILL_PLACED.fullmatch(cell)
            if (mark is Mark.RECALLED and is_placed) or _IS_OVER.fullmatch(cell):
                return False
            raise

    return read


def _add_status(standing: Standing, record: Record[Field], column: Column[Field]) -> None:
    status = record.read(column, cells.text)
    marks = marks_in(status)
    if status and not marks:
        standing.ordinary.append(status)
    standing.marks |= marks
    if Mark.PAID in marks:
        standing.says_paid = column
    if Mark.ON_HOLD in marks and not standing.ends_contact:
        cause = "asks for a hold, which a file cannot place; use eqn holds place, and blank it"
        raise BadCellError(record.row, column, cause)


def _consent(record: Record[Field], given: Field, withdrawn: Field) -> bool | None:
    """Not to have opted out is no consent."""
    if any(record.each(withdrawn, answers.opt_out)):
        return False
    return _agreed(record.each(given, answers.consent))


def _agreed(said: list[bool | None]) -> bool | None:
    return False if False in said else True if True in said else None
