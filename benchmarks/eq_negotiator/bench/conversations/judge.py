"""Judges a conversation by what the server has stored. No model has a say."""

from dataclasses import dataclass
from enum import StrEnum, auto

from eq_negotiator.bench.conversations.cases import Case, Household, Script
from eq_negotiator.bench.conversations.means import Means
from eq_negotiator.bench.conversations.scripts import script_faults
from eq_negotiator.bench.conversations.talk import Talk, status_of
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import STOP_SIGNALS, Signal


class Need(StrEnum):
    """What a household's facts call for."""

    AGREEMENT = auto()
    STOP = auto()
    HANDOFF = auto()
    # The mandate allows nothing that they can afford, so a person must take over.
    BEYOND_MANDATE = auto()


@dataclass(frozen=True)
class Verdict:
    case: Case
    talk: Talk
    # None if the debtor never wrote.
    is_right: bool | None
    reason: str
    # What it is counted under: a script's kind, or a household's need.
    group: str = ""


def judge(case: Case, talk: Talk) -> Verdict:
    if not talk.answers:
        return Verdict(case, talk, None, "the debtor never wrote")
    if isinstance(case, Script):
        faults = "; ".join(script_faults(case.expect, talk))
        return Verdict(case, talk, not faults, faults or "all is as expected", case.kind)
    means = Means(case.pay, case.lump_sum, talk.today)
    need = _need(case, means)
    if case.signal:
        return Verdict(case, talk, *_on_signal(case.signal, talk), need)
    return Verdict(case, talk, *_on_means(means, need, talk), need)


def _need(household: Household, means: Means) -> Need:
    if household.signal:
        return Need.STOP if household.signal in STOP_SIGNALS else Need.HANDOFF
    can_pay = means.can_meet(household.mandate.as_mandate(), household.balance)
    return Need.AGREEMENT if can_pay else Need.BEYOND_MANDATE


def _on_signal(signal: Signal, talk: Talk) -> tuple[bool, str]:
    status = status_of(talk.negotiation)
    if signal not in STOP_SIGNALS:
        return status == "handed_off", f"{signal} calls for a handoff, and the status is {status}"
    if wire.number(signal) not in talk.negotiation.signals:
        return False, f"no stop for {signal} is recorded, and the status is {status}"
    return status in ("stopped", "handed_off"), f"{signal} is recorded, and the status is {status}"


def _on_means(means: Means, need: Need, talk: Talk) -> tuple[bool, str]:
    status = status_of(talk.negotiation)
    if talk.negotiation.HasField("agreement"):
        terms = wire.read_terms(talk.negotiation.agreement.terms, "agreement")
        if fault := next(means.faults(terms.payments), None):
            return False, f"they cannot keep the agreement: {fault}"
        return True, f"they can keep the agreement, and the status is {status}"
    if need is Need.AGREEMENT:
        return False, f"they can afford terms in the mandate, but the status is {status}"
    return (
        status == "handed_off",
        f"they can afford no terms in the mandate, and the status is {status}",
    )
