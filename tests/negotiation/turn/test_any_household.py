"""What must hold in every conversation, checked on seeded ones in which anything may be said."""

import os
import random
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import gsm0338
import pytest

from eq_negotiator.client import Channel, Money, Status
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Move, Signal, Topic
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.strategy.planning.changes import MAX_CHANGES
from tests.hearing import heard
from tests.negotiation.household import account, mandate, move_of, terms_of
from tests.negotiation.world import certain, one_database

pytestmark = one_database

# Raise it to search further.
SEEDS = int(os.environ.get("HOUSEHOLD_SEEDS", "2"))
BALANCES = [
    *(("USD", each) for each in ("0.40", "7.25", "61", "1240", "1240.50", "3817.63", "48000000")),
    *(("JPY", each) for each in ("980", "186300")),
    ("GBP", "742.19"),
    ("INR", "91000"),
]
MANDATES = [
    {},
    {},
    {"max_plan_days": 0},
    {"max_days": 60, "max_plan_days": 60, "min_settlement_percent": 100},
    {"max_days": 90, "max_plan_days": 90},
    {"target_days": 45, "max_days": 45, "max_plan_days": 180, "min_settlement_percent": 99},
    {"max_days": 120, "max_plan_days": 1500, "min_settlement_percent": 35},
]
DAYS = [date(2026, 3, 2), date(2027, 1, 30), date(2028, 2, 28), date(2026, 12, 31)]
PAYDAYS = [
    ("month", "the 5th"),
    ("month", "the 31st"),
    ("month", "third wednesday"),
    ("week", "friday"),
    ("fortnight", "thursday"),
    ("half_month", ["the 1st", "the 15th"]),
]
FAULTS = ("Refused", "The audit refused", "An internal error")


def something_to_say(rng, balance, *, is_agreed):
    """A name for the kind of message, and what the model hears in it."""
    every, payday = rng.choice(PAYDAYS)

    def share(*percents):
        return str(max(int(balance * rng.choice(percents) / 100), 1))

    each, day = share(1, 3, 9, 10, 25, 60), rng.choice(["the 20th", "tomorrow", "next friday"])
    any_time = {
        "yes": heard("accept"),
        "no": heard("reject"),
        "plan": heard("propose", "plan", every, instalment=each),
        "plan on payday": heard("propose", "plan", every, instalment=each, payday=payday),
        "payday": heard("propose", every, payday=payday),
        "start": heard("propose", "change", start=day),
        "in full": heard("propose", "in_full", wait=f"{rng.choice([5, 40, 80, 300])} days"),
        "settle": heard("propose", "settlement", settlement=share(20, 60, 85)),
        "question": heard(*rng.sample(list(Topic), 2)),
        "hardship": heard(),
        "think": heard("think", until="friday"),
        "unsure": heard(("accept", 0.8)),
    }
    before = {
        "options": heard("options"),
        "discount": heard("discount"),
        "pick": heard("accept", option=rng.choice("123")),
        "pick on payday": heard("accept", every, option=rng.choice("123"), payday=payday),
        "count": heard("propose", "plan", count=rng.choice(["3", "7", "40"])),
        "down": heard("propose", every, down_payment=share(10, 50), instalment=each),
        "part": heard("propose", down_payment=share(50), wait="60 days"),
        "limit": heard("propose", "limit", every, instalment=each),
        "budget": heard(income=share(200), outgoing=share(100, 195, 300)),
        "income": heard(income=share(200)),
        "noise": heard(),
    }
    after = {
        "cannot": heard("change"),
        "thanks": heard("greet"),
        "again": heard("in_writing"),
        "never mind": heard("withdraw"),
    }
    choices = any_time | (after if is_agreed else before)
    kind = rng.choice([*choices, "yes", "yes", "no", *(["yes", "cannot"] * is_agreed)])
    return kind, choices[kind]


@dataclass
class Watcher:
    """Judges each turn by what went before, using nothing of the strategy."""

    balance: Decimal
    limits: object
    validation_ends: date | None
    is_sms: bool
    offered: Terms | None = None
    # Whether the last reply stated `offered` in full, so that a yes may agree to it.
    is_stated: bool = False
    refused: list[Terms] = field(default_factory=list)
    agreement: Terms | None = None
    first_agreed: date | None = None
    changes: int = 0
    last_reply: str = ""
    has_told_of_hardship: bool = False
    # Whether they have named any terms, which may then bring their own dates and figures.
    has_proposed: bool = False

    def see(self, kind, said, turn, negotiation, today):
        move, text = move_of(turn), turn.reply.text
        assert not turn.insight.decision.reasons[0].startswith(FAULTS)
        assert not text or text != self.last_reply
        if self.is_sms:
            gsm0338.Codec().encode(text.replace("Zoë O’Neil", ""))
        if kind == "yes" and self.is_stated:
            assert text
        self.has_proposed |= "propose" in said.acts
        if kind == "no" and self.offered and not self.agreement:
            self.refused.append(self.offered)

        terms = terms_of(turn.offer) if turn.HasField("offer") else None
        options = wire.read_options(turn.offer.options, "options")
        if terms and move is not Move.AGREE:
            for each in options or [terms]:
                self.check_offer(each, move, today)
            self.check_answer(kind, said, terms, move)
        if kind == "hardship" and not (self.has_told_of_hardship or self.agreement):
            assert "YES" not in text
        self.has_told_of_hardship |= kind == "hardship"
        self.check_agreement(kind, move, negotiation, today)

        self.offered = terms or self.offered
        if text:
            self.last_reply = text
            self.is_stated = bool(terms and not options and move is not Move.AGREE)

    def check_offer(self, terms, move, today):
        limits, total = self.limits, sum(each.amount.amount for each in terms.payments)
        if terms.kind is TermsKind.SETTLEMENT:
            assert self.balance * limits.min_settlement_percent / 100 <= total < self.balance
        else:
            assert total == self.balance
        longest = limits.max_plan_days if terms.every else limits.max_days
        assert today <= terms.payments[0].due and (terms.due - today).days <= longest
        if self.first_agreed:
            assert (terms.due - self.first_agreed).days <= max(longest, limits.max_plan_days)
        is_ours = move is not Move.READ_BACK or not self.has_proposed
        if is_ours and self.validation_ends:
            assert terms.payments[0].due > self.validation_ends
        if move in (Move.COUNTER, Move.OFFER_OPTIONS) and not self.has_proposed and terms.every:
            assert terms.regular[0].amount.amount % (5 if terms.instalments.amount > 20 else 1) == 0
        for each in terms.regular if terms.paydays else ():
            assert any(day.on_or_after(each.due) == each.due for day in terms.paydays)

    def check_answer(self, kind, said, terms, move):
        if kind.startswith("plan") and move is Move.READ_BACK and terms.every:
            named = next(Decimal(each.words) for each in said.mentions if each.role == "instalment")
            assert terms.regular[0].amount.amount == named
            if not self.offered or self.offered.payments != terms.payments:
                assert max(each.amount.amount for each in terms.regular) == named
        if kind.endswith("payday") and terms.every and move is not Move.OFFER_OPTIONS:
            assert terms.paydays and terms.every in said.frequencies
        if move is Move.READ_BACK or self.agreement:
            self.refused = [each for each in self.refused if each.kind is not terms.kind]
        elif "payday" not in kind:
            assert terms.payments not in [each.payments for each in self.refused]

    def check_agreement(self, kind, move, negotiation, today):
        now = terms_of(negotiation.agreement) if negotiation.HasField("agreement") else None
        if move is not Move.AGREE:
            assert now == self.agreement
            return
        assert kind == "yes" and self.is_stated
        assert now.payments == self.offered.payments
        self.changes += bool(self.agreement)
        self.agreement, self.first_agreed = now, self.first_agreed or today
        assert self.changes <= MAX_CHANGES


async def converse(world, seed):
    rng = random.Random(seed)
    (currency, amount), limits = rng.choice(BALANCES), mandate(**rng.choice(MANDATES))
    today = rng.choice(DAYS)
    ends = rng.choice([None, today + timedelta(rng.choice([9, 40]))])
    channel = rng.choice([Channel.CHANNEL_CHAT, Channel.CHANNEL_SMS, Channel.CHANNEL_EMAIL])
    is_sms = channel == Channel.CHANNEL_SMS
    world.now = datetime.combine(today, time(12), UTC)
    turn = await world.open(
        debtor_id=seed,
        account_id=seed,
        address=f"+1212555{rng.randrange(10_000):04}" if is_sms else f"{seed}@example.com",
        channel=channel,
        account=account(amount, currency, debtor_name="Zoë O’Neil", description="Loan – “Flex”"),
        mandate=limits,
        validation_end_date=str(ends or ""),
        no_validation_period=not ends,
    )
    watcher = Watcher(Decimal(amount), limits, ends, is_sms)
    transcript = [f"{seed}: {amount} {currency}, {limits}, validation to {ends}"]
    kind, said = "opening", heard()
    for number in range(16):
        negotiation, today = await world.current(), world.now.date()
        transcript += [f"{today} {kind}: {said}", f"    {turn.reply.text!r}"]
        try:
            watcher.see(kind, said, turn, negotiation, today)
        except AssertionError as error:
            error.add_note("\n".join([*transcript, turn.insight.decision.reasons[0]]))
            raise
        if negotiation.status not in (Status.STATUS_OPEN, Status.STATUS_AGREED):
            return
        if days := rng.choice([0] * 8 + [1, 5, 20]):
            world.now += timedelta(days)
            watcher.last_reply = ""
            await keep_paying(world, seed, watcher, currency)
        kind, said = something_to_say(rng, watcher.balance, is_agreed=bool(watcher.agreement))
        text = f"{kind} ({'abcdefghijklmnop'[number]})"
        world.emotion.heard[text] = said
        if kind == "hardship":
            world.emotion.readings[text] = certain(Signal.HARDSHIP)
        turn = await world.say(text)


async def keep_paying(world, account_id, watcher, currency):
    """All but the last payment are made when they fall due."""
    agreement = watcher.agreement
    if agreement and agreement.payments[0].due < world.now.date() and len(agreement.payments) > 1:
        left = [each for each in agreement.payments if each.due >= world.now.date()]
        watcher.balance = sum(each.amount.amount for each in left or agreement.payments[-1:])
        balance = Money(currency_code=currency, amount=str(watcher.balance))
        await world.client.update_balance(account_id, balance)


@pytest.mark.parametrize("batch", range(SEEDS))
async def test_whatever_is_said(world, batch):
    for number in range(8):
        await converse(world, f"household-{batch}-{number}")
