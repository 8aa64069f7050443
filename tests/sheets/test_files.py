import csv
import io
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from eq_negotiator.domain.errors import InputError
from eq_negotiator.sheets import limits
from eq_negotiator.sheets.files import Source
from tests.sheets.reading import EXAMPLES, as_csv, good, read

TEXT = (EXAMPLES / "placements.csv").read_text("utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
EXPECTED = good(read(TEXT))


def workbook(formats=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, number_format in dict(formats).items():
        sheet[cell].number_format = number_format
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_xml_changed(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as before:
        parts = {name: before.read(name) for name in before.namelist()}
    assert any(old in each for each in parts.values())
    with zipfile.ZipFile(changed := io.BytesIO(), "w") as after:
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return changed.getvalue()


def test_the_example():
    dana = EXPECTED[0]
    assert len(EXPECTED) == 12
    assert (dana.account_id, dana.debtor_id, dana.debtor_name) == (
        "0004417",
        "C-2001",
        "Dana Reyes",
    )
    assert (dana.balance.amount, dana.balance.currency_code) == ("1200.00", "USD")
    assert (dana.date_of_birth, dana.postcode, dana.text_consent) == ("1985-04-12", "60614", True)
    assert dana.mailing_address == "1420 W Alder St, Chicago, IL"
    parts = dana.itemisation
    assert (parts.date, parts.amount, parts.fees) == ("2026-08-31", "1140.00", "25.00")


FORMS = {
    **{f"separated by {mark!r}": as_csv(ROWS, mark) for mark in ";\t|"},
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "declared separator": "sep=;\n" + as_csv(ROWS, ";"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "no title": as_csv(ROWS[2:]),
    "stray quote in the title": '"Harbor, Inc\n' + TEXT,
    "empty rows": TEXT.replace("\n", "\n\n,,,\n"),
    "capital headings": as_csv([map(str.upper, ROWS[2]), *ROWS[3:]]),
    "snake headings": as_csv([[c.lower().replace(" ", "_") for c in ROWS[2]], *ROWS[3:]]),
    "wrapped headings": as_csv([[c.replace(" ", "\n") for c in ROWS[2]], *ROWS[3:]]),
    "padded cells": as_csv([f" {cell}\u00a0" for cell in row] for row in ROWS),
    "text formulas": as_csv([*ROWS[:3], *([f'="{row[0]}"', *row[1:]] for row in ROWS[3:])]),
    "reversed columns": as_csv(row[::-1] for row in ROWS),
    "trailing separators": as_csv([*ROWS[:3], *([*row, ""] for row in ROWS[3:]), ["End of file"]]),
    "repeated header": as_csv([*ROWS[:6], ROWS[2], *ROWS[6:]]),
    "total": TEXT + 'Total,,12,,,,,,,,"$30,002.03"\n',
    "bare sum": TEXT + ',,,,,,,,,,"$30,002.03"\n',
    "footer notes": TEXT + "\nPlease call us with questions\nGenerated on Dec 1, 2026\n",
    "workbook": workbook(Notes=[["Read me first"]], Accounts=ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_makes_no_difference(form):
    assert good(read(FORMS[form])) == EXPECTED


def test_lines_are_those_of_the_editor_or_the_spreadsheet():
    rows = [["Title"], [], ["Account", "Product"], ["1", "a\nb"], [], ["2", "c"], ["Total"]]
    assert [line for line, _ in read(as_csv(rows)).rows()] == [4, 7]
    reading = read(workbook(Accounts=rows))
    assert ([line for line, _ in reading.rows()], reading.passed_over) == ([4, 6], {7})


def test_a_shifted_row_is_bad_and_is_not_quoted():
    reading = read("Account,Balance,DOB\n1,1,200.00,4/13/1985\n2,5,\n")
    (bad,) = reading.bad_rows
    assert (bad.line, bad.value, len(reading.packed)) == (2, "", 1)
    assert "more cells" in bad.cause


def test_a_workbooks_typed_cells():
    header = ["Account", "Mobile", "Zip", "DOB", "Balance", "Consent"]
    row = [4417, 3125550142.0, 2134, date(1985, 4, 12), 0.1 + 1200.2, True]
    formats = {"A2": "0000000", "B2": "[<=9999999]###-####;(###) ###-####", "C2": "00000"}
    (got,) = good(read(workbook(formats | {"E2": "[$€-407] #,##0.00"}, S=[header, row])))
    assert (got.account_id, got.mobile, got.postcode) == ("0004417", "3125550142", "02134")
    assert (got.date_of_birth, got.text_consent) == ("1985-04-12", True)
    assert (got.balance.amount, got.balance.currency_code) == ("1200.30", "EUR")


def test_a_workbooks_number_is_never_read_as_thousands():
    rows = good(
        read(workbook(S=[["Account", "Balance"], ["1", 1.25], ["2", "1.234,50"], ["3", 1.234]]))
    )
    assert [row.balance.amount for row in rows] == ["1.25", "1234.50", "1.2340"]


def test_a_formula_gives_its_stored_value():
    content = workbook(S=[["Account", "Balance"], ["1", 4], ["2", "=2+3"], ["3", 6]])
    stored = with_xml_changed(content, b"<v></v>", b"<v>5</v>")
    assert [row.balance.amount for row in good(read(stored))] == ["4.00", "5.00", "6.00"]
    (bad,) = read(content).bad_rows
    assert (bad.line, bad.column) == (3, "Balance")
    assert "no stored value" in bad.cause


@pytest.mark.parametrize(
    ("row", "cause"), [(["1", "#REF!"], "error"), ([41111111111111110, "N"], "lost digits")]
)
def test_a_damaged_cell_is_a_bad_row(row, cause):
    (bad,) = read(workbook(S=[["Account", "Do not contact"], row])).bad_rows
    assert cause in bad.cause


def test_a_wrong_stated_size_hides_no_row():
    content = with_xml_changed(workbook(S=ROWS), b'ref="A1:V15"', b'ref="A1:B2"')
    assert good(read(content)) == EXPECTED


def test_two_tables_need_a_choice():
    content = workbook(May=ROWS[:4], June=ROWS)
    with pytest.raises(InputError, match=r"'May' and 'June'.*--sheet"):
        read(content)
    assert good(read(content, sheet="june")) == EXPECTED
    with pytest.raises(InputError, match="its sheets are 'May', 'June'"):
        read(content, sheet="July")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls"),
        (workbook(S=ROWS)[:900], "damaged workbook"),
        (workbook(S=[]), "has no rows"),
        (b"", "has no rows"),
        ("Account,Balance\nTotal,0\n", "no rows below the header"),
        ('Account,Name\n1,"Jo\n2,Al\n', "line 2: a quotation mark"),
        ("Account\n" + "1\n" * limits.MOST_ROWS, "limit of 300,000 rows"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_with_no_header_does_not_show_a_date_of_birth():
    with pytest.raises(InputError, match="no account column") as caught:
        read("4417,Dana,04/12/1985\n4418,Al,04/13/1985\n")
    assert "1985" not in str(caught.value)


def test_a_large_file_is_refused_by_its_size(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="limit of 100 MB"):
        Source.at(path)


@pytest.mark.parametrize(
    ("limit", "message"), [("MOST_ROWS", "5 rows"), ("MOST_UNZIPPED_BYTES", "unzipped")]
)
def test_a_workbook_has_limits_too(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match=message):
        read(workbook(S=ROWS))


@seed(0)
@settings(max_examples=60, deadline=None, database=None)
@given(
    account=st.from_regex(r"0[0-9]{1,18}", fullmatch=True),
    amount=st.decimals("0.01", "99999999", places=2),
    born=st.dates(date(1930, 1, 1), date(2008, 1, 1)),
    layout=st.sampled_from(["%Y-%m-%d", "%d-%b-%y", "%B %d, %Y", "%Y%m%d", "%m/%d/%y 0:00"]),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    delimiter=st.sampled_from(",;\t|"),
)
def test_any_row_is_read_exactly(account, amount, born, layout, marks, delimiter):
    written = f"${amount:,}".translate(str.maketrans(",.", marks))
    rows = [("Acct", "Balance", "DOB"), (account, written, f"{born:{layout}}")]
    (row,) = good(read(as_csv(rows, delimiter), dates="month-first"))
    assert (row.account_id, row.balance.amount) == (account, str(amount))
    assert row.date_of_birth == born.isoformat()


@seed(0)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.lists(st.text("Jan0139²٣.,/-+$€eE():# "), max_size=6), max_size=4))
def test_any_cells_are_read_or_named(rows):
    header = ["Account", "Balance", "DOB", "Consent", "Name", "Zip"]
    with suppress(InputError):
        reading = read(as_csv([header, *rows]))
        counted = len(reading.packed) + len(reading.bad_rows) + len(reading.passed_over)
        assert counted == len(reading.table)
