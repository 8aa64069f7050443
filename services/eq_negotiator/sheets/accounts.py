"""Reads a whole placement file."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets import account_columns, answers, cells, statuses
from eq_negotiator.sheets.account_columns import DATES, VOCABULARY, Field
from eq_negotiator.sheets.files import Source
from eq_negotiator.sheets.headings import Column
from eq_negotiator.sheets.options import Options
from eq_negotiator.sheets.placements import SOURCES, read_balance, read_placement
from eq_negotiator.sheets.reading import BadCellError, Reading, bad_row
from eq_negotiator.sheets.records import Record, Records
from eq_negotiator.sheets.standing import read_standing
from eq_negotiator.sheets.table import Row, quoted
from eq_negotiator.v1.portfolio_service_pb2 import Placement

_STATUSES_NAMED = 10


@dataclass
class AccountsReading(Reading[Placement]):
    # Of the rows, good or bad, that stop contact or recall the account.
    lines_with_stops: set[int] = field(default_factory=set)


def read_accounts(
    source: Source,
    options: Options | None = None,
    *,
    recall: bool = False,
    as_of: date | None = None,
    segment: str = "",
) -> AccountsReading:
    """`as_of` and `segment` serve rows that give none. With `recall`, only accounts are read.

    Raises InputError for a fault of the whole file, such as an ambiguous column or date.
    """
    records = Records(
        source,
        options or Options(),
        VOCABULARY,
        account_columns.lay_out_recall if recall else account_columns.lay_out,
        dates=DATES,
        names=(Field.NAME, Field.FIRST_NAME, Field.LAST_NAME),
    )
    reader = _Reader(records, recall, as_of, segment)
    for row in records.rows():
        reader.add(row)
    return reader.finish()


def _has_stop(placement: Placement) -> bool:
    refuses_texts = placement.HasField("text_consent") and not placement.text_consent
    return bool(placement.stops or placement.recalled or refuses_texts)


class _Reader:
    def __init__(
        self, records: Records[Field], recall: bool, as_of: date | None, segment: str
    ) -> None:
        self._records, self._recall, self._as_of, self._segment = records, recall, as_of, segment
        layout = records.layout
        self._reading = AccountsReading(
            records.table, layout, Placement.FromString, SOURCES, passed_over=records.passed_over
        )
        self._unread = [] if recall else [i for i in layout.unread if i not in layout.dismissed]
        self._check_unread_headings()
        # The first line of each account number, and of each customer id.
        self._accounts, self._customers = dict[str, int](), dict[str, int]()
        self._without_customer = dict[str, int]()
        self._ordinary, self._segments = Counter[str](), Counter[str]()

    def _check_unread_headings(self) -> None:
        table = self._records.table
        for index in self._unread:
            heading = table.header.cell(index)
            forbids = account_columns.may_forbid_contact(heading)
            if not (forbids or account_columns.may_be_a_permission(heading)):
                continue
            for row in self._records.rows():
                if not _is_blank_or(not forbids, row.cell(index)):
                    raise InputError(
                        f"{table.name}, line {row.line}: column {quoted(heading)} is not"
                        " understood, and may say that someone must not be contacted; say what it"
                        f" is with --mapping, as in [columns] do_not_contact = {index + 1}, or"
                        f" ignore = [{index + 1}]"
                    )

    def add(self, row: Row) -> None:
        try:
            record = self._records.record(row)
            if not (account := record.text(Field.ACCOUNT, cells.identifier)):
                raise record.fault(Field.ACCOUNT, "is blank, and every row needs an account number")
            first = self._accounts.setdefault(account, row.line)
            placement = self._placement(record, account)
            if first != row.line and not self._recall:
                self._reject_repeat(record, placement, first)
        except BadCellError as fault:
            self._reading.bad_rows.append(fault.bad_row)
            return
        if first != row.line:
            return
        self._reading.packed[row.line] = placement.SerializeToString()
        self._segments[placement.segment] += 1
        if placement.debtor_id:
            self._customers.setdefault(placement.debtor_id, row.line)
        elif Field.CUSTOMER_ID in record:
            self._without_customer[account] = row.line

    def _placement(self, record: Record[Field], account: str) -> Placement:
        if self._recall:
            return Placement(account_id=account, recalled=True)
        standing = read_standing(record)
        if standing.ends_contact:
            self._reading.lines_with_stops.add(record.row.line)
        balance = read_balance(record)
        if standing.says_paid and not standing.ends_contact and (not balance or balance.value):
            cause = "needs a balance of 0; give it that, or the status Recalled"
            raise BadCellError(record.row, standing.says_paid, cause)
        self._ordinary.update(standing.ordinary)
        placement = read_placement(record, balance, standing)
        if not standing.ends_contact:
            self._check_unread_cells(record.row)
        if balance and self._as_of and not placement.balance_date:
            placement.balance_date = self._as_of.isoformat()
        if self._segment and not placement.segment:
            placement.segment = self._segment
        return placement

    def _check_unread_cells(self, row: Row) -> None:
        header = self._records.table.header
        for index in (*self._unread, *range(len(header.cells), len(row.cells))):
            if statuses.may_forbid_contact(row.cell(index)):
                raise BadCellError(
                    row,
                    Column(Field.STATUS, index, header.cell(index)),
                    "may forbid contact, in a column that is not read; put that in a status column,"
                    " or use --mapping to read this one as status or to ignore it",
                )

    def _reject_repeat(self, record: Record[Field], placement: Placement, first: int) -> None:
        """The first row is still good, unless it lacks a stop that this one has."""
        if _has_stop(placement) and (content := self._reading.packed.get(first)):
            earlier = Placement.FromString(content)
            said = [(p.stops, p.recalled, p.text_consent) for p in (earlier, placement)]
            if said[0] != said[1]:
                self._reject(first, f"is also on line {record.row.line}, with a stop; keep one row")
        raise record.fault(Field.ACCOUNT, f"is also on line {first}; keep one row")

    def _reject(self, line: int, cause: str) -> None:
        reading = self._reading
        if reading.packed.pop(line, None) is not None:
            row = reading.table.at_line(line)
            reading.bad_rows.append(bad_row(row, reading.column_of("account_id"), cause))

    def _spell_segments_alike(self) -> None:
        """Or the report would show "Cards" and "CARDS" apart."""
        usual: dict[str, str] = {}
        for segment, _ in self._segments.most_common():
            usual.setdefault(_segment_key(segment), segment)
        for line, row in self._reading.rows() if len(usual) < len(self._segments) else ():
            if row.segment:
                row.segment = usual[_segment_key(row.segment)]
                self._reading.packed[line] = row.SerializeToString()

    def finish(self) -> AccountsReading:
        self._spell_segments_alike()
        for account, line in self._without_customer.items():
            if other := self._customers.get(account):
                cause = f"has no customer id, and would be taken for the customer on line {other}"
                self._reject(line, f"{cause}; give it one")
        self._reading.bad_rows.sort(key=lambda each: each.line)
        if self._ordinary:
            common = self._ordinary.most_common(_STATUSES_NAMED)
            listed = ", ".join(f"{quoted(status)} ({count:,})" for status, count in common)
            rest = len(self._ordinary) - len(common)
            more = f" and {rest:,} more" if rest else ""
            self._reading.notes.append(f"These statuses change nothing: {listed}{more}.")
        return self._reading


def _segment_key(segment: str) -> str:
    return segment.casefold().removesuffix(".")


def _is_blank_or(answer: bool, cell: str) -> bool:
    with suppress(ValueError):
        return answers.yes_or_no(cell) in (None, answer)
    return False
