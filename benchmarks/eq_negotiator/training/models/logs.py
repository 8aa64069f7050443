"""A lender's stored negotiations, cut down to what the strategy can learn from. No text is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice

from tqdm import tqdm

from eq_negotiator.client import Client, Negotiation, Status, Turn
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.simulation.play import SIMULATED
from eq_negotiator.strategy.bargaining import Round
from eq_negotiator.strategy.decision import PLANNING
from eq_negotiator.strategy.shapes import Deal
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


@dataclass(frozen=True)
class Log:
    # Each tone, and the emotion that answered it.
    feelings: tuple[tuple[Tone, Emotion], ...] = ()
    rounds: tuple[Round, ...] = ()
    agreed_days: int | None = None
    # Whether the promise was kept, if the lender has recorded that.
    kept: bool | None = None
    # The debtor never answered the last offer.
    left: bool = False


def read_logs(
    client: Client, limit: int, quiet: timedelta, *, simulated: bool = False
) -> list[Log]:
    """The newest that haggled. One that has waited `quiet` for an answer is taken as abandoned."""
    cutoff = datetime.now(UTC) - quiet
    usable = (
        each
        for each in client.list_negotiations()
        if not each.privacy and (simulated or not each.debtor_id.startswith(SIMULATED))
    )
    stored = (
        (each, list(client.list_turns(each.name)))
        for each in tqdm(usable, unit=" negotiations", delay=1)
    )
    logs = (log_of(each, turns, cutoff) for each, turns in stored if _haggled(turns))
    return list(islice(logs, limit))


def _haggled(turns: Sequence[Turn]) -> bool:
    """Only up to the agreement, since a change to one is never haggled over."""
    for insight in (turn.insight for turn in turns):
        if insight.model_versions.get("strategy", "").startswith(PLANNING):
            return False
        if insight.decision.move == types.MOVE_AGREE:
            break
    return True


def log_of(negotiation: Negotiation, turns: Sequence[Turn], cutoff: datetime) -> Log:
    """It ends where a person or a stop came in, and passes over turns that a rule answered."""
    feelings: list[tuple[Tone, Emotion]] = []
    rounds: list[Round] = []
    tone, offered, agreed, last = None, None, None, None
    for turn in turns:
        insight = turn.insight
        if insight.wording_source == pb.WORDING_SOURCE_PERSON and not insight.decision.tone:
            break
        if not insight.decision.tone:
            continue
        if tone and insight.reading.perception.emotion:
            feelings.append((tone, wire.read_label(Emotion, insight.reading.perception.emotion)))
        if insight.decision.move == types.MOVE_AGREE:
            agreed = offered
            break
        deal = _deal(negotiation, turn)
        if offered is not None and deal and turn.HasField("debtor_text"):
            asked = deal.asked(wire.read_proposal(insight.reading.proposal, "proposal"))
            rounds.append(Round(offered, deal.worth(asked) if asked else None))
        if turn.reply.delivery == pb.DELIVERY_RELEASED:
            tone, last = wire.read_label(Tone, insight.decision.tone), turn
            if deal and turn.HasField("offer"):
                offered = deal.worth(wire.read_terms(turn.offer.terms, "terms"))
    is_waiting = negotiation.status == Status.STATUS_OPEN and bool(turns) and last is turns[-1]
    return Log(
        tuple(feelings),
        tuple(rounds),
        agreed,
        kept=negotiation.promise == pb.PROMISE_KEPT if negotiation.promise else None,
        left=is_waiting and negotiation.update_time.ToDatetime(UTC) <= cutoff,
    )


def _deal(negotiation: Negotiation, turn: Turn) -> Deal | None:
    """With the balance as it was then, which a payment will since have changed."""
    mandate = wire.read_mandate(negotiation.mandate, "mandate")
    balance = wire.read_money(negotiation.account.balance, "balance")
    today = turn.create_time.ToDatetime().date()
    if turn.HasField("offer"):
        terms = wire.read_terms(turn.offer.terms, "terms")
        is_settlement = turn.offer.terms.kind == types.TERMS_KIND_SETTLEMENT
        if is_settlement and balance.amount <= terms.total.amount:
            return None
        balance, today = balance if is_settlement else terms.total, terms.stated_on
    return Deal(mandate, balance, today) if balance.amount else None
