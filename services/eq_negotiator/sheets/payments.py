"""Reads a whole payments file."""

import re
from collections import Counter
from dataclasses import dataclass, field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets import cells, payment_columns
from eq_negotiator.sheets.files import Source
from eq_negotiator.sheets.notation import Amount, currency_mark
from eq_negotiator.sheets.options import Options
from eq_negotiator.sheets.payment_columns import DATES, VOCABULARY, Field
from eq_negotiator.sheets.payment_kinds import Kind, is_returned, kind_of
from eq_negotiator.sheets.reading import BadCellError, Reading
from eq_negotiator.sheets.records import Record, Records
from eq_negotiator.sheets.table import Row, quoted
from eq_negotiator.v1.portfolio_service_pb2 import ReceivedPayment
from eq_negotiator.v1.types_pb2 import Money

_LIKE_A_DATE = re.compile(
    r"\d{1,4}([-/. ])\w{1,9}\1\d{2,4}\b|\w{3,9} \d{1,2}, \d{4}|20\d\d[01]\d[0-3]\d$"
)
_SOURCES = {
    "account_id": (Field.ACCOUNT,),
    "payment_id": (Field.PAYMENT_ID, Field.AMOUNT),
    "amount": (Field.AMOUNT,),
    "date": (Field.DATE,),
    "reverses": (Field.ORIGINAL_ID, Field.AMOUNT),
    "reversal": (Field.RETURNED, Field.STATUS, Field.TYPE, Field.AMOUNT),
}


@dataclass(frozen=True)
class Undone:
    """A row that shows a payment which did not hold. Only the ledger can say if it was recorded."""

    reversal: ReceivedPayment
    # It was declined or voided, and not returned.
    has_failed: bool
    # It could be the return of an earlier payment instead.
    is_in_doubt: bool


@dataclass
class PaymentsReading(Reading[ReceivedPayment]):
    # The lines of rows that are not money received.
    skipped: list[int] = field(default_factory=list)
    undone: dict[int, Undone] = field(default_factory=dict)


def read_payments(source: Source, options: Options | None = None) -> PaymentsReading:
    """Raises InputError for a fault of the whole file, such as an ambiguous column or date."""
    options = options or Options()
    records = Records(source, options, VOCABULARY, payment_columns.lay_out, dates=DATES)
    reader = _Reader(records, options)
    for row in records.rows():
        reader.add(row)
    return reader.finish()


class _Reader:
    def __init__(self, records: Records[Field], options: Options) -> None:
        self._records, self._mapping = records, options.mapping
        self._reading = PaymentsReading(
            records.table,
            records.layout,
            ReceivedPayment.FromString,
            _SOURCES,
            passed_over=records.passed_over,
        )
        self._occurrences = Counter[str]()
        # Whether the amount is negative, for each row that only its sign could make a reversal.
        self._signs = set[bool]()

    def _check_no_date_is_overlooked(self, row: Row) -> None:
        """A payment's date cannot be corrected once it is in the ledger."""
        layout = self._records.layout
        for index in layout.unread:
            if index not in layout.dismissed and _LIKE_A_DATE.match(row.cell(index)):
                raise InputError(
                    f"{self._records.table.name}: there is no date column, unless it is"
                    f" {quoted(layout.headings[index])}; say so with --mapping, as in"
                    f" [columns] date = {index + 1}, or ignore = [{index + 1}]"
                )

    def add(self, row: Row) -> None:
        if Field.DATE not in self._records.layout.columns:
            self._check_no_date_is_overlooked(row)
        try:
            self._add(self._records.record(row))
        except BadCellError as fault:
            self._reading.bad_rows.append(fault.bad_row)

    def _add(self, record: Record[Field]) -> None:
        reading, line = self._reading, record.row.line
        kind, has_return_date = self._stated_kind(record), bool(record.day(Field.RETURN_DATE))
        has_id = bool(record.text(Field.PAYMENT_ID))
        if kind is Kind.NOT_MONEY_RECEIVED or (kind is Kind.FAILED and not has_id):
            reading.skipped.append(line)
            return
        amount = record.amount(Field.AMOUNT, record.text(Field.CURRENCY, currency_mark))
        if amount is None and kind is not Kind.FAILED:
            raise record.fault(Field.AMOUNT, "is blank, and every payment needs an amount")
        if amount is None or not amount.value:
            reading.skipped.append(line)
            return
        original = record.text(Field.ORIGINAL_ID, cells.identifier)
        if kind is Kind.PAYMENT and not (original or has_return_date):
            self._signs.add(amount.value < 0)
        goes_back = (amount.value < 0) != (self._mapping.negative == "payments")
        if kind is not Kind.FAILED and (goes_back or original):
            kind = Kind.REVERSAL
        elif has_return_date:
            kind = max(kind, Kind.RETURNED)
        payment = self._payment(record, amount, kind)
        if kind in (Kind.RETURNED, Kind.FAILED):
            payment.reverses = payment.payment_id
            is_in_doubt = kind is Kind.RETURNED and not (has_return_date or self._mapping.returned)
            reading.undone[line] = Undone(payment, kind is Kind.FAILED, is_in_doubt)
        else:
            payment.reverses = original
            reading.packed[line] = payment.SerializeToString()

    def _stated_kind(self, record: Record[Field]) -> Kind:
        """A type says what the row is, but a status may say what became of it."""
        typed = max(record.each(Field.TYPE, kind_of), default=Kind.PAYMENT)
        if any(record.each(Field.REVERSAL, is_returned)):
            typed = max(typed, Kind.REVERSAL)
        kind = max([typed, *record.each(Field.STATUS, kind_of)])
        if any(record.each(Field.RETURNED, is_returned)):
            kind = max(kind, Kind.RETURNED)
        if kind is Kind.FAILED and typed in (Kind.RETURNED, Kind.REVERSAL):
            return Kind.NOT_MONEY_RECEIVED
        meaning = self._mapping.returned or ("earlier-payment" if kind is typed else None)
        return Kind.REVERSAL if kind is Kind.RETURNED and meaning == "earlier-payment" else kind

    def _payment(self, record: Record[Field], amount: Amount, kind: Kind) -> ReceivedPayment:
        if not (account := record.text(Field.ACCOUNT, cells.identifier)):
            raise record.fault(Field.ACCOUNT, "is blank, and every row needs an account number")
        day, value = record.day(Field.DATE), abs(amount.value)
        if not (payment_id := record.text(Field.PAYMENT_ID, cells.identifier)):
            if not (day := day or record.day(Field.RETURN_DATE)):
                at_fault = Field.DATE if Field.DATE in record else Field.PAYMENT_ID
                raise record.fault(at_fault, "is blank, and a payment needs a date or an id")
            series = f"{'reversal/' * (kind is Kind.REVERSAL)}{day}/{value.normalize():f}"
            self._occurrences[key := f"{account}\n{series}"] += 1
            payment_id = f"{series}/{self._occurrences[key]}"
        if kind in (Kind.RETURNED, Kind.REVERSAL):
            day = record.day(Field.RETURN_DATE) or day
        return ReceivedPayment(
            account_id=account,
            payment_id=payment_id,
            amount=Money(currency_code=amount.currency, amount=f"{value:f}"),
            date=str(day or ""),
            reversal=kind is not Kind.PAYMENT,
        )

    def finish(self) -> PaymentsReading:
        if self._signs == {True} and not self._mapping.negative:
            heading = self._records.layout.columns[Field.AMOUNT][0].heading
            raise InputError(
                f"{self._records.table.name}, column {quoted(heading)}: every payment is negative,"
                " which is ambiguous; give --negative payments or --negative reversals"
            )
        if Field.DATE not in self._records.layout.columns:
            self._reading.notes.append("There is no date column, so each payment is dated today.")
        return self._reading
