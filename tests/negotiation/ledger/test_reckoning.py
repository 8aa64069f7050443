"""A lender keeps true books, and tells us of them late, out of order and more than once."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from itertools import count

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from eq_negotiator.client import Placement
from tests.negotiation.lender import stranger, usd
from tests.negotiation.world import one_database

PLACED, LAG = 1240, 4


@dataclass(frozen=True)
class Day:
    """The books at its end."""

    balance: Decimal
    interest: Decimal
    # Of every payment so far, even one that was reversed.
    paid: int

    @property
    def returned(self):
        return self.balance - (PLACED + self.interest - self.paid)


@dataclass(frozen=True)
class Payment:
    day: int
    # Negative for a reversal.
    amount: int
    payment_id: str


@dataclass(frozen=True)
class File:
    day: int
    is_dated: bool


@st.composite
def stories(draw):
    """The books by day, and each piece of news with the day on which it comes."""
    books, news, standing = [Day(Decimal(PLACED), Decimal(0), 0)], [], []
    dated = draw(st.sampled_from([st.just(True), st.just(False), st.booleans()]))

    def tell(item, earliest, latest):
        first = draw(st.integers(earliest, latest))
        again = draw(st.lists(st.integers(first, first + 12), max_size=1))
        news.extend((day, draw(st.integers(0, 3)), item) for day in (first, *again))
        return first

    for day in range(1, draw(st.integers(3, 7))):
        amount = draw(st.sampled_from([0, 50, 200, 200]))
        if standing and not draw(st.integers(0, 3)):
            payment, told = standing.pop(draw(st.integers(0, len(standing) - 1)))
            amount, earliest = -payment.amount, max(day, told + 1)
            tell(Payment(day, amount, payment.payment_id), earliest, earliest + 8)
        elif amount:
            payment = Payment(day, amount, f"p{day}")
            standing.append((payment, tell(payment, day, day + 8)))
        interest, last = Decimal(draw(st.integers(0, 150))) / 100, books[-1]
        balance = last.balance + interest - amount
        books.append(Day(balance, last.interest + interest, last.paid + max(amount, 0)))
        if draw(st.integers(0, 2)):
            is_dated = draw(dated)
            tell(File(day, is_dated), day, day + (12 if is_dated else LAG))
    return books, [(day, item) for day, _, item in sorted(news, key=lambda each: each[:2])]


async def play(lender, start, number, books, news):
    world, account_id = lender.world, f"account-{number}"
    world.now = start
    await lender.agree(stranger(number))

    def date_of(day):
        return str(start.date() + timedelta(day))

    async def state(balance, **more):
        await lender.place(Placement(account_id=account_id, balance=usd(balance), **more))

    async def ours():
        account = (await lender.client.get_account(account_id)).account
        on_plan = sum(Decimal(each.paid.amount) for each in account.instalments)
        return await lender.balance(account_id), on_plan, Decimal(account.collected.amount)

    # Without dates, docs/payments.md lets a file that comes out of order add to the plan: its
    # interest for good, and other money until that is reported.
    reported, filed, has_dates, doubt, meanwhile = set(), set(), True, 0, 0
    for day, item in news:
        world.now, true = start + timedelta(day, hours=4), books[min(day, len(books) - 1)]
        if isinstance(item, File):
            await state(books[item.day].balance, balance_date=date_of(item.day) * item.is_dated)
            has_dates &= item.is_dated
            old, newest = books[item.day], books[max({*filed, item.day})]
            if not has_dates:
                doubt += newest.interest - old.interest
                meanwhile += newest.returned - old.returned
                meanwhile += (newest.paid - old.paid) * (item.day not in filed)
            filed.add(item.day)
        else:
            more = {"date": date_of(item.day), "reversal": item.amount < 0}
            await lender.pay(abs(item.amount), item.payment_id, account_id, **more)
            reported.add(item)
        balance, on_plan, collected = await ours()
        assert collected == sum(each.amount for each in reported)
        assert collected <= on_plan <= true.paid + doubt + meanwhile
        assert balance >= PLACED - true.paid

    balance, on_plan, collected = await ours()
    assert 0 <= balance - (PLACED - collected) <= books[-1].interest
    assert 0 <= on_plan - collected <= doubt
    world.now += timedelta(2)
    await state(books[-1].balance, balance_date=str(world.now.date()))
    assert (await ours())[:2] == (books[-1].balance, on_plan)


@one_database
async def test_money_counts_once_however_the_news_of_it_comes(lender, world):
    loop, start, numbers = asyncio.get_running_loop(), world.now, count()

    async def play_and_recall(number, story):
        try:
            await play(lender, start, number, *story)
        finally:
            await lender.place(Placement(account_id=f"account-{number}", recalled=True))

    @given(stories())
    # A story is short, and shrinking one through the real service would take minutes.
    @settings(max_examples=40, phases=[Phase.generate], report_multiple_bugs=False)
    def check(story):
        asyncio.run_coroutine_threadsafe(play_and_recall(next(numbers), story), loop).result()

    await asyncio.to_thread(check)
