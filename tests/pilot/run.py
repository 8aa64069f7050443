"""Ninety days of a pilot, through the public API."""

import asyncio
from collections import defaultdict
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from itertools import count, cycle
from random import Random

from eq_negotiator.client import Arm, ReportPeriod
from tests.pilot.debtors import HEARD, MANNERS, WITH_SEVERAL_ACCOUNTS, Debtor
from tests.pilot.gateways import Gateway, race
from tests.pilot.history import Agreed, Drained, History, Listed, Sent, Tick
from tests.pilot.office import Office
from tests.pilot.portfolio import Sums, first_file
from tests.pilot.replicas import restart_in_mid_turn, run_outreach

DAYS = 90
# Every day has a tick when the whole country is awake. These have one more, at any other hour.
_ODD_HOUR_DAYS = {*range(10), *range(0, DAYS, 3), 85}
_SAME_FILE_DAYS = (1, 30)
_LATER_FILE_DAYS = (10, 52)
_HOLD_DAY, _LIFT_DAY, _PLAIN_RESTART_DAY = 47, 58, 45
MID_TURN_RESTARTS = 2
# A real clock never gives a cause and its effect the same time.
_A_MOMENT = timedelta(minutes=2)
_MOST_ROUNDS = 10


class Pilot:
    def __init__(self, policy, replicas, seed=1):
        self._world, self._replicas, self._random = replicas[0], replicas, Random(seed)
        self.history = History(policy)
        self.gateways = [Gateway(n, r, self.history) for n, r in zip("ab", replicas, strict=True)]
        self.debtors, self.mid_turn_restarts = {}, 0
        self._office = Office(replicas, self.history, first_file(self._random))
        self._events_read, self._unwritten = 0, []
        self._singled_out, self._held_on_a_plan = set(), []
        self._new_numbers = count(99, -1)
        self._world.emotion.heard |= HEARD

    async def run(self):
        start = self._world.now.date()
        # Its own stream, so that the ticks do not depend on the trial's draw.
        random = Random(self._random.random())
        await self._place()
        for day in range(DAYS):
            midnight = datetime.combine(start + timedelta(day), time(), UTC)
            if day in _ODD_HOUR_DAYS:
                hour = random.randrange(18) if day else 13
                minute = random.choice([1, 30, 59])
                await self._tick(day, midnight.replace(hour=hour, minute=minute), daytime=False)
            minutes = random.randrange(19 * 60, 23 * 60 + 30)
            await self._tick(day, midnight + timedelta(minutes=minutes), daytime=True)
            if day % 6 == 5:
                await self._list_accounts()
        await self._close_the_books()

    async def _place(self):
        office = self._office
        rows = self._rows_by_debtor()
        stopped, held, paused, untextable = (rows[f"customer-{n}"][0] for n in (75, 100, 101, 102))
        await office.stop_debtor(stopped.debtor)
        await office.hold("account", held.account)
        await office.hold("debtor", paused.debtor, days=20)
        await office.hold("address", untextable.mobile)
        self._singled_out = {row.debtor for row in (stopped, held, paused, untextable)}
        await office.send_file()
        async for account in self._world.client.list_accounts():
            arm = Arm.Name(account.arm).removeprefix("ARM_").lower()
            self.history.arms.setdefault(account.placement.debtor_id, arm)
        self._cast()

    def _rows_by_debtor(self):
        rows = defaultdict(list)
        for row in self._office.rows.values():
            rows[row.debtor].append(row)
        return rows

    def _cast(self):
        """Deals out the manners once the holdout is known, so that chance leaves none unplayed."""
        with_one = cycle([*MANNERS, "ignores", "stops at once"])
        with_several = cycle(WITH_SEVERAL_ACCOUNTS)
        for debtor, rows in self._rows_by_debtor().items():
            if self.history.arms[debtor] == "holdout":
                kind = "pays weekly"
            else:
                kind = next(with_several if len(rows) > 1 else with_one)
            self.debtors[debtor] = Debtor(kind, rows)

    async def _tick(self, day, now, *, daytime):
        self._world.now = now
        self.history.add(Tick, now, daytime)
        if daytime and day > 2 and self.mid_turn_restarts < MID_TURN_RESTARTS:
            pair = self._replicas[:: 1 if self.mid_turn_restarts else -1]
            self.mid_turn_restarts += await restart_in_mid_turn(self._world, *pair)
        await run_outreach(self._replicas)
        if daytime:
            # Between a message's making and its claim, so that some of them go stale.
            await self._do_the_days_work(day)
            self._world.now += _A_MOMENT
            await race(self.gateways)
            await run_outreach(self._replicas)
        await race(self.gateways)
        self.history.add(Drained, self._world.now)
        await self._converse()

    async def _do_the_days_work(self, day):
        office = self._office
        if day in _LATER_FILE_DAYS:
            self._amend_the_file()
            await self._restate_under_a_held_message()
        if day in _SAME_FILE_DAYS + _LATER_FILE_DAYS:
            await office.send_file()
        if day == _PLAIN_RESTART_DAY:
            await self._replicas[1].restart()
        if day == _HOLD_DAY:
            self._held_on_a_plan = self._pick("pays early", "misses and vanishes", on_a_plan=True)
            for row in self._held_on_a_plan:
                await office.hold("account", row.account)
        if day == _LIFT_DAY:
            for row in self._held_on_a_plan:
                await office.lift(row.account)
        await office.record_contact_times()
        await office.report_payments(self.debtors.values())

    def _pick(self, *kinds, on_a_plan=False):
        """For each kind, the only account of a debtor who gets texts and has been left alone."""
        texted = {sent.account for sent in self.history.all(Sent) if sent.channel == "sms"}
        planned = self._office.accounts_on_a_plan()
        busy = {self._office.rows[sent.account].debtor for sent, _ in self._unwritten}
        picked = []
        for kind in kinds:
            for debtor, (row, *others) in self._rows_by_debtor().items():
                fits = row.account in texted and (row.account in planned) == on_a_plan
                is_free = not others and debtor not in self._singled_out | busy
                if fits and is_free and self.debtors[debtor].kind == kind:
                    self._singled_out.add(debtor)
                    picked.append(row)
                    break
        return picked

    def _amend_the_file(self):
        office = self._office
        for row in self._pick("ignores") + self._pick("pays weekly", on_a_plan=True):
            office.amend(row.account, mobile=f"{row.mobile[:-2]}{next(self._new_numbers)}")
        for row in self._pick("ignores") + self._pick("pays late", on_a_plan=True):
            office.amend(row.account, recalled=True)
            self.debtors[row.debtor].stop_paying(row.account)
        for row in self._pick("goes quiet"):
            office.restate(row.account, Decimal("18.43"))
        for row in self._pick("pays in part", on_a_plan=True):
            office.restate(row.account, Decimal("-21.09"))
        for row in self._pick("ignores"):
            office.restate_ahead_of_its_payment(row.account, Decimal("64.01"))
        rows = office.rows.values()
        unconsenting = next(row for row in rows if row.text_consent is None and not row.email)
        office.amend(unconsenting.account, text_consent=True)
        unitemised = next(row for row in rows if not row.itemisation)
        office.amend(unitemised.account, itemisation=Sums.coming_to(unitemised.balance))

    async def _restate_under_a_held_message(self):
        agreed = {each.account for each in self.history.all(Agreed)}
        held = [due.account_id async for due in self._world.client.list_due_replies()]
        for account in sorted(set(held) - agreed)[:1]:
            self._office.restate(account, Decimal("7.31"))

    async def _converse(self):
        """Most debtors answer within minutes. The rest do at the next tick, be it day or night."""
        ready, self._unwritten = self._unwritten, []
        for _ in range(_MOST_ROUNDS):
            for answer in self._read_the_post():
                (self._unwritten if self._random.random() < 0.15 else ready).append(answer)
            if not ready:
                return
            self._world.now += _A_MOMENT
            for each in ready:
                await self._random.choice(self.gateways).pass_on(*each)
            ready = []
        raise AssertionError("a conversation goes round in circles")

    def _read_the_post(self):
        news = self.history.events[self._events_read :]
        self._events_read = len(self.history.events)
        for event in sorted((e for e in news if isinstance(e, Sent | Agreed)), key=_account_of):
            debtor = self.debtors[self._office.rows[event.account].debtor]
            if isinstance(event, Agreed):
                debtor.keep_to(event)
            elif words := debtor.answer(event):
                yield event, words

    async def _list_accounts(self):
        await run_outreach(self._replicas)
        listed = {a.placement.account_id: a async for a in self._world.client.list_accounts()}
        self.history.add(Listed, self._world.now, listed)

    async def _close_the_books(self):
        history, client = self.history, self._replicas[1].client
        ledgers = await asyncio.gather(*map(client.get_account, self._office.rows))
        history.ledgers = {each.account.placement.account_id: each for each in ledgers}
        for name in ("day", "week", "month"):
            period = ReportPeriod.Value(f"REPORT_PERIOD_{name.upper()}")
            history.reports[name] = await client.get_report(period=period)
        history.record = await self._world.staff.list_entries()


def _account_of(event):
    return event.account
