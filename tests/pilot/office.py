"""What the lender's staff do: send files, report payments, and place holds and stops."""

import asyncio
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from itertools import count

from eq_negotiator.client import Itemisation, Money, Placement, ReceivedPayment, Scope, Signal
from tests.pilot.history import Agreed, Barred, Filed, Lifted, Paid, Received, TimesRecorded
from tests.pilot.policy import BANK
from tests.pilot.portfolio import ITEMISED_ON, Sums

_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri")


def _usd(amount):
    return Money(currency_code="USD", amount=str(amount))


def _day(day):
    return day and day.isoformat()


def _placement(row):
    sums = row.itemisation and {name: str(each) for name, each in vars(row.itemisation).items()}
    return Placement(
        account_id=row.account,
        debtor_id=row.debtor,
        debtor_name=row.name,
        balance=_usd(row.balance),
        balance_date=_day(row.balance_date),
        creditor_name=BANK,
        mobile=row.mobile,
        email=row.email,
        postcode=row.postcode,
        mailing_address=row.street,
        date_of_birth=_day(row.born),
        time_zone=row.time_zone,
        segment=row.segment,
        text_consent=row.text_consent,
        notice_consent=row.notice_consent,
        itemisation=sums and Itemisation(date=_day(ITEMISED_ON), **sums),
        notice_date=_day(row.notice_date),
        time_barred=row.time_barred,
        limitation_date=_day(row.limitation_date),
        last_payment_date=_day(row.last_payment_date),
        recalled=row.recalled,
        stops=[Signal.SIGNAL_BANKRUPTCY] * row.bankrupt,
    )


class Office:
    def __init__(self, replicas, history, rows):
        self._replicas, self._history = replicas, history
        self.rows = {row.account: row for row in rows}
        self._owed = {row.account: row.balance for row in rows}
        self._filed, self._holds, self._times_recorded = {}, {}, set()
        self._ids = (f"TX-{number}" for number in count(1))
        # Payments and reversals that the bank will report on a later day.
        self._to_come = defaultdict(list)

    @property
    def _staff(self):
        return self._replicas[0].staff

    def _note(self, kind, *fields):
        return self._history.add(kind, self._replicas[0].now, *fields)

    async def send_file(self):
        changed = [row for row in self.rows.values() if row != self._filed.get(row.account)]
        result = await self._replicas[1].client.import_accounts(map(_placement, self.rows.values()))
        assert not result.rejections
        assert result.created + result.updated == len(changed)
        assert result.unchanged == len(self.rows) - len(changed)
        self._filed = dict(self.rows)
        for row in changed:
            self._note(Filed, row)

    def amend(self, account, **changes):
        self.rows[account] = replace(self.rows[account], **changes)

    def restate(self, account, change):
        """The next file gives last night's balance, so call it before today's payments."""
        self._owed[account] = balance = self._owed[account] + change
        yesterday = self._replicas[0].now.date() - timedelta(1)
        self.amend(
            account, balance=balance, balance_date=yesterday, itemisation=Sums.coming_to(balance)
        )

    def restate_ahead_of_its_payment(self, account, amount):
        self.restate(account, -amount)
        paid_on = self.rows[account].balance_date
        self._owed[account] += amount
        self._to_come[paid_on + timedelta(2)].append((account, next(self._ids), amount, paid_on))

    async def stop_debtor(self, debtor):
        await self._staff.record_stop(Signal.SIGNAL_CEASE_CONTACT, debtor_id=debtor)
        self._note(Barred, "cease_contact", debtor)

    async def hold(self, scope, subject, days=None):
        until = days and self._replicas[0].now + timedelta(days)
        scope = Scope.Value(f"SCOPE_{scope.upper()}")
        self._holds[subject] = await self._staff.place_hold(
            scope, subject, "Under review", expire_time=until
        )
        self._note(Barred, "hold", subject, until)

    async def lift(self, subject):
        await self._staff.lift_hold(self._holds.pop(subject).name, "Reviewed")
        self._note(Lifted, subject)

    async def record_contact_times(self):
        """Staff get to it a few days later, so that there is a time when nothing may go."""
        for asked in self._history.all(Received):
            waited = self._replicas[0].now - asked.time > timedelta(4)
            debtor = self.rows[asked.account].debtor
            if asked.meaning == "times" and waited and debtor not in self._times_recorded:
                self._times_recorded.add(debtor)
                await self._staff.set_contact_times(debtor, days=_WEEKDAYS, opens="12:00")
                self._note(TimesRecorded, debtor, tuple(range(len(_WEEKDAYS))), 12)

    async def report_payments(self, debtors):
        today = self._replicas[0].now.date()
        batch = [self._book(*each) for each in self._to_come.pop(today, [])]
        for debtor in debtors:
            for transfer in debtor.transfers.pop(today, []):
                entry = transfer.account, next(self._ids), transfer.amount
                if transfer.bounces:
                    later = today + timedelta(6)
                    self._to_come[later].append((*entry, later, True))
                batch.append(payment := self._book(*entry, today))
                if debtor.manner.paid_twice_over:
                    await asyncio.gather(
                        *(r.client.record_payment(payment) for r in self._replicas)
                    )
        if batch:
            result = await self._replicas[today.day % 2].client.import_payments(batch)
            assert not result.rejections

    def accounts_on_a_plan(self):
        agreed = {each.account for each in self._history.all(Agreed)}
        return {account for account in agreed if self._owed[account] > Decimal(60)}

    def _book(self, account, payment_id, amount, day, reversal=False):
        self._owed[account] += amount if reversal else -amount
        self._note(Paid, account, payment_id, amount, day, reversal)
        return ReceivedPayment(
            account_id=account,
            payment_id=payment_id,
            amount=_usd(amount),
            date=_day(day),
            reversal=reversal,
        )
