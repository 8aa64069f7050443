import random
from datetime import date
from decimal import Decimal

import pytest
from scipy import stats

from eq_negotiator.client import Money, ReportPeriod
from eq_negotiator.negotiation.ledger.trials import Outcome, compare
from tests.negotiation.lender import BORN, stages, stranger
from tests.negotiation.world import one_database, refused


def funnel(results):
    return [getattr(results, name) for name in ("placed", "reached", "replied", "agreed", "paid")]


def by_label(cut):
    return {each.label: (funnel(each), each.collected.amount) for each in cut}


async def six_weeks(lender):
    """0 agrees after a day and pays twice. 1 disputes, 2 asks for a person, and 3 just pays."""
    in_euros = Money(currency_code="EUR", amount="10")
    await lender.place(
        *(stranger(each, segment="cards") for each in range(2)),
        *(stranger(each, segment="loans", mobile=None) for each in range(2, 4)),
        stranger(4, mobile=None, balance=in_euros),
        stranger(5, email=None, text_consent=None),
    )
    names = {each.account_id[-1]: each.negotiation for each in await lender.wait(hours=4)}
    await lender.wait(1)
    said = {"0": (BORN, "$200 a month", "yes"), "1": ("I dispute this debt",), "2": ("HUMAN",)}
    for number, texts in said.items():
        for text in texts:
            await lender.client.send_message(names[number], text)
    await lender.pay("200.01", account_id="account-0")
    await lender.pay(9, account_id="account-1")
    await lender.wait(40, step=240)
    await lender.pay(9, account_id="account-1", reversal=True)
    await lender.pay("199.99", "p2", account_id="account-0")
    await lender.pay(1240, account_id="account-3")
    await lender.deliver()


async def test_the_report_counts_each_thing_once_in_the_period_when_it_happened(lender):
    await six_weeks(lender)
    report = await lender.client.get_report()
    total = report.total
    assert (report.currency_code, list(report.other_currency_codes)) == ("USD", ["EUR"])
    assert (funnel(total), total.cleared, total.plans_made) == ([5, 4, 3, 1, 2], 1, 1)
    assert [each.amount for each in (total.placed_amount, total.promised, report.balance)] == [
        *("6200.00", "1240.00", "4560.00")
    ]
    assert total.agreement_duration.ToSeconds() == 86_400
    assert dict(total.handoffs) == {"dispute": 1, "human_requested": 1}
    assert dict(total.stops) == {"dispute": 1}
    assert by_label(report.periods) == {
        "2026-03": ([5, 4, 3, 1, 1], "209.01"),
        "2026-04": ([0, 0, 0, 0, 1], "1430.99"),
    }
    cards, loans, unreached = (
        ([2, 2, 2, 1, 1], "400.00"),
        ([2, 2, 1, 0, 1], "1240.00"),
        ([1, 0, 0, 0, 0], "0.00"),
    )
    assert by_label(report.segments) == {"": unreached, "cards": cards, "loans": loans}
    assert by_label(report.channels) == {"": unreached, "sms": cards, "email": loans}
    assert stages(report.stages) == dict.fromkeys(
        ("waiting", "with_a_person", "on_plan", "paid", "stopped"), 1
    )


@one_database
async def test_it_can_be_narrowed(lender):
    await six_weeks(lender)
    get = lender.client.get_report
    weekly = await get(to_date=date(2026, 3, 31), period=ReportPeriod.REPORT_PERIOD_WEEK)
    assert by_label(weekly.periods) == {"2026-03-02": ([5, 4, 3, 1, 1], "209.01")}
    assert (
        await get(segment="cards", from_date=date(2026, 4, 1))
    ).total.collected.amount == "190.99"
    assert funnel((await get(currency_code="EUR")).total) == [1, 1, 0, 0, 0]
    with refused("INVALID_ARGUMENT", "before from_date"):
        await get(from_date=date(2026, 4, 1), to_date=date(2026, 3, 1))


def test_the_interval_for_money_is_welchs():
    draw = random.Random(1)
    usual, other = ([draw.randrange(n * 9) for _ in range(n)] for n in (12, 40))
    found, *_ = compare(*([Outcome(Decimal(each)) for each in group] for group in (usual, other)))
    expected = stats.ttest_ind(other, usual, equal_var=False).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_the_interval_for_shares_is_newcombes():
    """56 of 70 against 48 of 80 is the worked example in Newcombe (1998)."""
    groups = ([Outcome(paid=at < k) for at in range(n)] for k, n in ((48, 80), (56, 70)))
    collected, paid, *_ = compare(*groups)
    assert (paid.low, paid.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert collected.low is None
