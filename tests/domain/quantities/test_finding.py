"""Each span is in braces, and a message must have those spans and no others."""

import re

import pytest

from eq_negotiator.domain.quantities import find_quantities

MESSAGES = """
{$1,200.50} or {1.2k} or {£40}, {40 quid}, {a grand}, {one fifty}, {seventy five dollars}
{two and a half weeks}, {half}, {a third}, {1/3}, {60%}, {40 cents on the dollar}
{30 days} {a fortnight} {another week} {a couple of months} {net 60} {10 business days}
{10 more days} or another {5 days} or a {30-day} hold
{today} {now} {right away} {tmrw} {tonight} {next friday}, {a week from friday}
{friday the 15th}, {fridays} {thurs} or {the 15th}, {fifteenth}, {15th of next month}
{March 3}, {3rd of March 2027}, {3/15}, {2027-03-15}, {Mar. 3rd, 2027}, {15.03.2027}
{next month} in {March}, {end of the month}, {month end}, {mid-april}, {last day of the month}
{third wednesday}, {last friday of the month}
the {second} one, the {2nd} one, the {last} one, the {latter}
{3} {$800} payments, {6} {400} payments, {two} {fifty dollar} payments, {50$} {3} times
{1st} and {15th}, {50}-{60}, {50} or {60}, {50}/{60}, {fifty} {sixty}
{75}/wk {$140}/mo {50}pw {50}p/w {4}x{300} {100} {a month} {30} per week
{200} {monday} {300} {march 3} and {20} {march 3}
{50} {a week} from {friday}, or every {2 weeks} from {monday}, or {£5} {a week} on {friday}
start {May 5}, or start {next month}, or {the start of june}
{20} {may} be ok, sorry {May} not {March}
let me see {friday} first, then day {30}
{WENSDAY} or {Febuary 3} {3wks} {2 mnths} {tommorrow} {fourty} {firday}
{march3} {twentyfive} {a pound} {a day} {15 of this month} {tuesday fortnight}
{eom} {tenner} {next payday} {a few weeks} {a few hundred}
nothing here is countable
"""


@pytest.mark.parametrize("marked", [*MESSAGES.strip().splitlines(), "{march}\n{20} each", ""])
def test_a_message_has_exactly_its_marked_spans(marked: str) -> None:
    text = found = re.sub("[{}]", "", marked)
    for start, end in reversed(find_quantities(text)):
        found = f"{found[:start]}{{{found[start:end]}}}{found[end:]}"
    assert found == marked
