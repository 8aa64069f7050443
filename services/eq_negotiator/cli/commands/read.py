"""`eqn read`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from eq_negotiator.cli import flags, lines
from eq_negotiator.cli.connection import Given, client_for, settings_of
from eq_negotiator.cli.display import label
from eq_negotiator.cli.lines import Row
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.paydays import LAST, WEEKDAYS
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def command(file: flags.Lines, /, **given: Unpack[flags.WordingOrRemote]) -> None:
    parsed = lines.parse_lines(file, parse)
    for result, (row, _) in zip(results(given, parsed), parsed, strict=True):
        print(json.dumps(lines.with_id(row, result)))


def parse(row: Row) -> dict[str, Any]:
    balance = lines.money_of(row.get("balance"), row.get("currency"), "balance")
    last_offer = lines.object_of(row.get("last_offer"), "last_offer")
    if not isinstance(earlier := row.get("earlier") or [], list):
        raise InvalidFieldError("earlier", "must be a list of the debtor's earlier messages")
    return {
        "text": lines.text_of(row),
        "earlier_texts": [lines.text_of({"text": each}, "earlier") for each in earlier],
        "today": lines.date_of(row.get("today"), "today"),
        "balance": balance and wire.write_money(balance),
        "last_offer_days": lines.days_of(last_offer.get("days"), "last_offer.days"),
    }


def results(given: Given, parsed: Sequence[tuple[Row, dict[str, Any]]]) -> Iterator[Row]:
    needs = [ServiceName.EMOTION]
    if settings_of(given).emotion_method == "in-context":
        needs.append(ServiceName.GENERATION)
    with client_for(given, needs) as client:
        readings = each_at_once(lambda line: client.read_message(**line[1]), parsed, "line")
        yield from map(_line, readings)


def _line(reading: pb.Reading) -> Row:
    perception, proposal = reading.perception, reading.proposal
    raised = sorted([*perception.signals, *perception.uncertain_signals])
    instalments = None
    if proposal.HasField("instalments"):
        every = label(types.Period, proposal.instalments.every)
        instalments = {"amount": proposal.instalments.amount.amount, "every": every}
    return {
        "emotion": label(types.Emotion, perception.emotion),
        "emotions": [label(types.Emotion, emotion) for emotion in perception.emotions],
        "scores": {label(types.Emotion, s.emotion): round(s.score, 4) for s in perception.scores},
        "tactic": label(types.Tactic, perception.tactic),
        # A live turn acts on every one of these: it stops, or for the uncertain ones, asks.
        "signals": [label(types.Signal, signal) for signal in raised],
        "uncertain_signals": [label(types.Signal, s) for s in perception.uncertain_signals],
        "unreadable": reading.unreadable,
        "acts": [label(types.DialogueAct, act) for act in reading.acts],
        "topics": [label(types.Topic, topic) for topic in reading.topics],
        "quantities": [
            {"words": each.words, "role": label(types.QuantityRole, each.role)}
            for each in reading.quantities
        ],
        "confidence": reading.confidence,
        "act": label(types.Act, proposal.act),
        "days": proposal.days if proposal.HasField("days") else None,
        "instalments": instalments,
        "lump_sum": proposal.lump_sum.amount or None,
        "settles": proposal.settles,
        "count": proposal.count or None,
        "paydays": [_payday(each) for each in proposal.paydays],
        "first_date": proposal.first_date or None,
        "lump_sum_date": proposal.lump_sum_date or None,
        "at_limit": proposal.at_limit,
        "gap": label(types.Gap, proposal.gap) if proposal.gap else None,
        "ambiguous": proposal.ambiguous,
    }


def _payday(payday: types.Payday) -> int | str:
    """15, "fri", "3 wed" or "last fri"."""
    if payday.day:
        return payday.day
    week = {0: "", LAST: "last "}.get(payday.week, f"{payday.week} ")
    return week + WEEKDAYS[payday.weekday - 1][:3]
