"""Plays one case against a simulated debtor, through the public API alone."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count, cycle

from eq_negotiator.client import Channel, Client, Negotiation, Speaker, Status, Turn, Utterance
from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Tone
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.simulation.debtors import Heard, Speaks, make_debtor
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES
from eq_negotiator.v1.negotiation_service_pb2 import WORDING_SOURCE_MODEL, Insight
from eq_negotiator.v1.types_pb2 import VIOLATION_BESIDE_THE_POINT

DEFAULT_MAX_DAYS = 150
# The profile under which the agent bargains at length, as it does in the paper.
HAGGLING_PROFILE = "commercial"
# Starts the ids of debtors who do not exist.
SIMULATED = "simulated-"


def fresh_negotiation(account: Account, mandate: Mandate) -> Negotiation:
    """A confirmed debtor whom no earlier stop can cover, and whose stops cover nobody real."""
    fresh_id = f"{SIMULATED}{uuid.uuid4().hex}"
    return Negotiation(
        debtor_id=fresh_id,
        account_id=fresh_id,
        channel=Channel.CHANNEL_CHAT,
        identity_confirmed=True,
        no_validation_period=True,
        account=wire.write_account(account),
        mandate=wire.write_mandate(replace(mandate, max_plan_days=mandate.plan_days)),
    )


def zone_at_noon() -> str:
    """Contact hours hold no reply there."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


def offered_days(turn: Turn) -> int | None:
    return turn.offer.terms.days if turn.HasField("offer") else None


def heard_in(turn: Turn) -> Heard:
    decision = turn.insight.decision
    return Heard(
        turn.reply.text,
        offered_days(turn),
        turn.create_time.ToDatetime().date(),
        tone=wire.read_label(Tone, decision.tone) if decision.tone else None,
        is_plan=len(turn.offer.terms.payments) > 1,
        plan_days=decision.alternative.days or None,
        option_days=tuple(each.days for each in decision.options),
    )


def outcome_of(last: Turn) -> str:
    status = Status.Name(last.status).removeprefix("STATUS_").lower()
    return "walked_away" if status == "open" else status


def first_draft_passed(insight: Insight) -> bool:
    """By the audit. A draft that passed may still have been dropped as untrue of its turn."""
    if insight.blocked_drafts:
        return insight.blocked_drafts[0].findings[0].violation == VIOLATION_BESIDE_THE_POINT
    return insight.wording_source == WORDING_SOURCE_MODEL


def dialogue_of(turns: list[Turn]) -> Iterator[Utterance]:
    for turn in turns:
        if turn.HasField("debtor_text"):
            yield Utterance(speaker=Speaker.SPEAKER_DEBTOR, text=turn.debtor_text)
        if turn.HasField("reply"):
            yield Utterance(speaker=Speaker.SPEAKER_AGENT, text=turn.reply.text)


@dataclass(frozen=True)
class Match:
    account: Account
    mandate: Mandate
    debtor: Speaks

    @property
    def has_affordable_deal(self) -> bool:
        return self.debtor.limit_days <= self.mandate.max_days

    def play(self, client: Client) -> Iterator[Turn]:
        """Yields each turn, until the negotiation ends or the debtor walks away."""
        created = client.create_negotiation(fresh_negotiation(self.account, self.mandate))
        turn = created.turn
        while True:
            yield turn
            if turn.status != Status.STATUS_OPEN:
                return
            if (message := self.debtor.reply(heard_in(turn))) is None:
                return
            turn = client.send_message(created.negotiation.name, message)


def mandate_for(case: Case, max_days: int = DEFAULT_MAX_DAYS) -> Mandate:
    with wire.checking(f"the case on line {case.line}"):
        return Mandate(case.target_days, case.max_days or max_days)


def endless_matches(cases: Sequence[Case], seed: int) -> Iterator[Match]:
    """Every case and every kind of debtor in turn, with new words each time."""
    mandates = [(case, mandate_for(case)) for case in cases]
    return (
        Match(case.account, mandate, make_debtor(name, case, seed * 10**9 + number))
        for number, (case, mandate), name in zip(count(), cycle(mandates), cycle(DEBTOR_NAMES))
    )
