"""The strategy's memory, as callers store it between decisions."""

from typing import Any

import numpy as np

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.bargaining import MAX_MESSAGES, Ledger, Round
from eq_negotiator.strategy.decision import Memory
from eq_negotiator.strategy.planning.past_offers import PastOffers
from eq_negotiator.strategy.planning.values import Progress
from eq_negotiator.strategy.tone import History
from eq_negotiator.v1 import strategy_service_pb2 as pb


def read_memory(memory: pb.StrategyMemory) -> Memory:
    ledger, tones = _read_ledger(memory.bargaining), _read_history(memory.tone)
    return Memory(ledger, tones, _read_progress(memory.planning))


def write_memory(memory: Memory) -> pb.StrategyMemory:
    return pb.StrategyMemory(
        bargaining=_write_ledger(memory.ledger),
        tone=_write_history(memory.tones),
        planning=_write_progress(memory.progress),
    )


def _read_progress(memory: pb.PlanningMemory) -> Progress:
    values = {field.name: value for field, value in memory.ListFields()}
    if memory.first_agreed:
        values["first_agreed"] = wire.read_date(memory.first_agreed, "memory.planning")
    best, refused = (
        tuple(wire.read_terms(each, "memory.planning") for each in values.pop(name, ()))
        for name in ("best_offers", "refused_offers")
    )
    return Progress(**values, past=PastOffers(best, refused))


def _write_progress(progress: Progress) -> pb.PlanningMemory:
    fields: dict[str, Any] = vars(progress) | {"first_agreed": str(progress.first_agreed or "")}
    past = fields.pop("past")
    best, refused = wire.write_options(past.best), wire.write_options(past.refused)
    return pb.PlanningMemory(**fields, best_offers=best, refused_offers=refused)


def _read_ledger(memory: pb.BargainingMemory) -> Ledger:
    values = {field.name: value for field, value in memory.ListFields()}
    rounds = values.pop("history", ())
    numbers = [*values.values(), *(days for r in rounds for days in (r.offer_days, r.ask_days))]
    if len(rounds) > MAX_MESSAGES or min(numbers, default=0) < 0:
        raise InvalidFieldError("memory.bargaining", "must be sent back unchanged")
    history = (Round(r.offer_days, r.ask_days if r.HasField("ask_days") else None) for r in rounds)
    return Ledger(**values, history=tuple(history))


def _write_ledger(ledger: Ledger) -> pb.BargainingMemory:
    history = [pb.Round(**each._asdict()) for each in ledger.history]
    fields: dict[str, Any] = ledger._asdict() | {"history": history}
    return pb.BargainingMemory(**fields)


def _read_history(memory: pb.ToneMemory) -> History:
    state = hmm.State()
    if memory.belief:
        with wire.checking("memory.tone"):
            arrays = (
                np.reshape(memory.belief, len(hmm.MODES)),
                np.reshape(memory.transition_counts, hmm.TRANSITION_SHAPE),
                np.reshape(memory.emission_counts, hmm.EMISSION_SHAPE),
            )
        if not arrays[0].any() or not all(((a >= 0) & np.isfinite(a)).all() for a in arrays):
            raise InvalidFieldError("memory.tone", "must be sent back unchanged")
        state = hmm.State(*arrays)
    return History(
        emotions=tuple(wire.read_label(Emotion, value) for value in memory.emotions),
        tones=tuple(wire.read_label(Tone, value) for value in memory.tones),
        state=state,
    )


def _write_history(history: History) -> pb.ToneMemory:
    memory = pb.ToneMemory(
        emotions=map(wire.number, history.emotions), tones=map(wire.number, history.tones)
    )
    if history.state.belief is not None:
        memory.belief.extend(history.state.belief.tolist())
        memory.transition_counts.extend(history.state.transition_counts.ravel().tolist())
        memory.emission_counts.extend(history.state.emission_counts.ravel().tolist())
    return memory
