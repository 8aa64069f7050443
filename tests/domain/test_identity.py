"""Dates of birth and postcodes as people type them, and the numbers that only look like them."""

from datetime import date
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from eq_negotiator.domain.identity import (
    IdentityFact,
    canonical_postcode,
    find_answers,
    says_only_answers,
)

TODAY = date(2026, 3, 2)
BIRTH, POSTCODE = IdentityFact.DATE_OF_BIRTH, IdentityFact.POSTCODE
APRIL = {"1985-04-12"}
EITHER = {"1985-04-12", "1985-12-04"}


def cases(text):
    return [case.strip() for case in text.replace("\n", "|").split("|") if case.strip()]


def found(text):
    return [(a.fact, text[a.start : a.end], a.readings) for a in find_answers(text, TODAY)]


def marked(case):
    """The message, and the part of it in brackets. With no brackets, that is all of it."""
    span = case.partition("[")[2].partition("]")[0]
    return case.replace("[", "").replace("]", ""), span or case


DATES = [
    (
        EITHER,
        r"""4/12/1985 | 04-12-85 | 4.12.85 | 4 12 1985 | 04/12 1985 | 4121985 | 4\12\85 | 4,12,1985
        4 / 12 / 1985 | 04121985 | 041285 | 0412/1985 | 0412 1985 | 04/121985 | 04:12:1985
        O4/12/1985 | ０４／１２／１９８５ | 4–12–85 | 0 4 1 2 1 9 8 5 | four twelve eighty five
        oh four twelve nineteen eighty-five | zero four one two one nine eight five
        dob[04121985] | flat 5 [4/12/85] | flat 5 [4 12 1985]
        this is Jan [4/12/1985] | [4/12/85] am I verified | [4/12/1985] $50 | oh [4/12/85]
        İ 🙂 [4/12/1985]. | call 217-555-0134 [4/12/85] | [4/12/1985] ok | it's [4/12/85] at 5pm""",
    ),
    (
        APRIL,
        """1985-04-12 | 19850412 | 1985.4.12 | 85-04-12 | April 12, 1985 | 12 April 1985 | 12apr85
        April12th1985 | 12thApril1985 | 12thofApril1985 | 12-APR-85 | Apr. 12 '85 | Apr 12 ’85
        the [12th of April, 1985] | April the 12th 1985 | 1985 April 12 | 1985 12 April | Apr1285
        apirl 12 1985 | aprl 12 85 | april twelfth nineteen eighty five | April 121985
        twelfth of april nineteen hundred and eighty five | [12 April 1985] TX
        dob[April12th85]""",
    ),
    ({"1985-01-12", "1985-12-01", "1985-11-02", "1985-02-11"}, "1121985"),
    ({"1985-12-25"}, "25/12/85 | 12/25/85 | decmber 25 1985 | twenty-fifth of dec eighty five"),
    ({"2001-05-03"}, "the [third of may two thousand and one] | may 3 2OO1 | may third oh one"),
    ({"2001-05-20"}, "may twenty two thousand one | may twentieth twenty oh one | 2Oth May 01"),
    ({"1990-05-20"}, "may twenty nineteen ninety | may twenty ninety"),
    ({"1985-10-12"}, "12oct85 | 12OCT1985 | Octobre 12 1985"),
    ({"2000-02-29"}, "2/29/00 | Febuary 29 2000"),
    ({"2013-03-02"}, "March 2 13 | March 2 2013"),
    ({"1913-03-03"}, "March 3 13"),
    (
        set(),
        """April 12 | 12th of April | 4/12 | 4-12 | April 1985 | 04/1985 | 1985-04 | April '85
        born in [1985] | born in '[85] | born in [nineteen eighty five] | dob [1/2] | it's [4/12]
        13/45/1985 | 13451985 | 2/29/1985 | February 30 1985 | 31/31/85 | 4/12/985 | 4/12/19855
        4/12/1885 | 4/12/1901 | my birthday's [4-12]""",
    ),
]
POSTCODES = {
    "02134": """02134 | 02134-1234 | 02134 1234 | 021341234 | O2134 | 0 2 1 3 4 | 0-2-1-3-4
        oh two one three four | zero, two, one, three, four | zip[02134] | Boston MA [02134].
        ０２１３４ | 50$ [02134] | [02134] $50 | 12345 Main St, Boston [02134]""",
    "41285": "41285 | zip and dob: [41285]",
    "SW1A1AA": "SW1A 1AA | sw1a1aa | it's [Sw1a 1aa] thanks",
    "SO160AS": "SO16 0AS | S016 OAS",
    "OX10AB": "0x1 oab",
    "CR02AB": "CRO 2AB",
    "M11ST": "m1 1st",
    "K1A0B1": "K1A 0B1 | k1aob1 | K1A-0B1",
    "D02X285": "D02 X285 | do2x285",
    "A65FHKE": "A65 FHKE",
    "1012AB": "1012 AB | 1012ab | it is [1012 ab]",
    "1012AM": "postcode [1012 AM]",
    "2000": "2000 | [2000]. | my postcode is [2000] ok | zip: [2000]",
}


@pytest.mark.parametrize(
    ("case", "readings"), [(case, readings) for readings, text in DATES for case in cases(text)]
)
def test_a_date_of_birth_has_its_readings(case, readings):
    text, span = marked(case)
    assert found(text) == [(BIRTH, span, readings)]


@pytest.mark.parametrize(
    ("case", "code"), [(case, code) for code, text in POSTCODES.items() for case in cases(text)]
)
def test_a_postcode_has_its_canonical_form(case, code):
    text, span = marked(case)
    assert found(text) == [(POSTCODE, span, {code})]


@pytest.mark.parametrize(
    "text",
    cases(
        """On Mar 2, 2026 at 10:15 AM Jo wrote: | due 3/15/2026 | 2026-03-15 | 03152026
        March 2026 | I can pay 25 march 2026
        March 3 2013 | march second twenty twenty six | 13/45/2026 | $12500 | 12500€
        12500 dollars
        USD 12500 | £ 12500 | 12500.50 | $1,204.85 | I owe 12500 | 12.50 | 1200 a month | $2000
        10, 20, 30 a month | 217-555-1985 | (217) 555-1985 | 2175551985 | 412-1985 | 07700 900123
        +44 7700 900123 | 020 7946 0958 | 10:30 | 10:12:45 | 4.30pm | 4111 1111 1111 1985
        3782 822463 10005 | 123-45-1985 | account number 62704 | ACC62704 | jo041285@example.com
        I can do 1200 by Friday | I have 2000 | b4 5pm | b4 1st | on12th | no 1st | the A12 date
        stop texting 24/7 | pay 1/2 now | 2-3 weeks | that one may be ok | I may 2 | 1 2 3
        hello"""
    ),
)
def test_a_look_alike_is_no_answer(text):
    assert found(text) == []


@pytest.mark.parametrize("gap", [" ", ", ", "\n", " and ", " - "])
@pytest.mark.parametrize("born", ["04/12/1985", "04121985", "041285", "4/12/85", "0412 1985"])
@pytest.mark.parametrize("code", ["62704", "02134", "62704-1234", "SW1A 1AA", "1012 AB"])
def test_both_facts_are_found_in_either_order(code, born, gap):
    both = [(BIRTH, born), (POSTCODE, code)]
    assert [each[:2] for each in found(born + gap + code)] == both
    assert [each[:2] for each in found(code + gap + born)] == both[::-1]


@pytest.mark.parametrize(
    ("text", "code"),
    [(" sw1a 1aa", "SW1A1AA"), ("02134-1234", "02134"), ("k1a-0b1", "K1A0B1"), ("", "")],
)
def test_a_postcode_on_file_is_made_canonical(text, code):
    assert canonical_postcode(text) == code


def only_answers(text, name="José O'Neil"):
    return says_only_answers(text, find_answers(text, TODAY), name)


@pytest.mark.parametrize(
    "text",
    cases(
        """4/12/85 | 62704? | Hi, it’s 4/12/85 thanks! 👍🏽 | yes my D.O.B. is 4/12/85 and zip 62704
        this is Jose O'Neil, born on the 12th of April 1985 | sorry, typo, I meant 62704 :)
        ok sure 62704 - José | Good morning. 62704. Sent from my iPhone | born in '85 ❤️"""
    ),
)
def test_filler_needs_no_reading(text):
    assert only_answers(text)


@pytest.mark.parametrize(
    "text",
    cases(
        """no 62704 | 62704 STOP | not 4/12/85 | 62704 wrong | who is this 62704 | 62704 ok?
        is this Jose 62704 | his dob is 4/12/85 | Jose's dob is 4/12/85 | this is Maria 62704
        62704 $50 | 62704 50 | 62704 🛑 | 62704 👎 | 62704 стоп | 62704 due 3/15/2026 | 62704 $
        postcode 2000 no | my zip was 62704"""
    ),
)
def test_anything_else_is_left_to_be_read(text):
    assert not only_answers(text)


def test_a_name_that_is_also_a_word_is_filler_only_in_full():
    assert only_answers("Sue No 62704", "Sue No")
    assert not only_answers("no 62704", "Sue No")


LAYOUTS = cases(
    """{m}/{d}/{0:%Y} | {d}.{m}.{0:%y} | {0:%m-%d-%y} | {0:%Y-%m-%d} | {0:%m%d%Y} | {0:%d%m%y}
    {0:%Y%m%d} | {m}{d}{0:%Y} | {m} {d} {0:%Y} | {d} {m} {0:%y} | {0:%m%d/%Y} | {0:%B} {d}, {0:%Y}
    {d}{0:%b%y} | {d}th of {0:%B} '{0:%y} | {0:%b}{d}th{0:%Y} | {0:%Y %b} {d}"""
)


@given(
    st.dates(date(1929, 1, 1), date(2012, 12, 31)),
    st.sampled_from(LAYOUTS),
    st.sampled_from(["{}", "my dob is {}.", "Hi, {} thanks"]),
)
@settings(max_examples=500)
def test_any_date_of_birth_is_found_in_any_layout(born, layout, sentence):
    typed = layout.format(born, d=born.day, m=born.month)
    [(fact, span, readings)] = found(sentence.format(typed))
    assert (fact, span) == (BIRTH, typed)
    assert born.isoformat() in readings
    assert len(readings) <= 4


PIECES = [*"0149/-.,: $o\n²İ", "12", "85", "1985", "may", "oh", "twenty", "th", "dob ", "zip "]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
@example("1" * 20_000)
@example("1 may " * 3_000)
@settings(max_examples=300)
def test_any_text_gives_spans_in_order(text):
    answers = find_answers(text, TODAY)
    assert all(0 <= each.start < each.end <= len(text) for each in answers)
    assert all(left.end <= right.start for left, right in pairwise(answers))
    assert all(len(each.readings) <= 4 for each in answers)
    assert says_only_answers(text, answers, text[:9]) in (True, False)


def test_a_short_year_near_this_one_is_a_birth_only_if_they_say_so():
    texts = "3/15/26", "born 3/15/26", "3/15/1926"
    found = [find_answers(text, TODAY)[0].readings for text in texts]
    assert found == [set(), {"1926-03-15"}, {"1926-03-15"}]
