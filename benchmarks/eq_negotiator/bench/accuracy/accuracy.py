"""Compares what `eqn read` and `eqn audit` print with labelled lines.

docs/accuracy.md defines each measure.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from enum import StrEnum
from random import Random
from statistics import fmean, quantiles
from typing import Any, TypeVar

from eq_negotiator.bench.accuracy.proposals import expected_terms, is_wholly_right, score_proposals
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import (
    EASING_SIGNALS,
    STOP_SIGNALS,
    Act,
    DialogueAct,
    Emotion,
    Signal,
    Topic,
    Violation,
)
from eq_negotiator.measurement.statistics import rate

Row = dict[str, Any]
_Label = TypeVar("_Label", bound=StrEnum)


@dataclass(frozen=True)
class Measure:
    # Picks out the labels of a labelled line, or of the product's answer.
    labels: Callable[[Row], Any]
    score: Callable[[Sequence[Row], Sequence[Row]], Row]
    # For a measure under which the two need not be equal.
    agrees: Callable[[Row, Row], bool] | None = None

    def is_right(self, expected: Row, answer: Row) -> bool:
        if self.agrees:
            return self.agrees(expected, answer)
        return bool(self.labels(expected) == self.labels(answer))


def label_set(row: Row, known: type[_Label], *fields: str) -> frozenset[_Label]:
    """The labels in the first of `fields` that the line has."""
    field = next((field for field in fields if field in row), fields[0])
    values = row.get(field)
    if not isinstance(values, list) or not all(value in list(known) for value in values):
        raise InvalidFieldError(field, f"must be a list drawn from {', '.join(known)}")
    return frozenset(map(known, values))


def _signals(row: Row) -> frozenset[Signal]:
    return label_set(row, Signal, "signals")


def _emotions(row: Row) -> frozenset[Emotion]:
    return label_set(row, Emotion, "emotions", "ekman")


def _violations(row: Row) -> frozenset[Violation]:
    return label_set(row, Violation, "violations")


def _terms(row: Row) -> tuple[Any, ...]:
    if row.get("act") not in list(Act):
        raise InvalidFieldError("act", f"must be one of {', '.join(Act)}")
    plan, lump_sum = row.get("instalments"), row.get("lump_sum")
    try:
        amounts = plan and (Decimal(plan["amount"]), plan["every"]), lump_sum and Decimal(lump_sum)
    except (InvalidOperation, KeyError, TypeError, ValueError):
        raise InvalidFieldError("instalments or lump_sum", "is not as `eqn read` prints") from None
    return row["act"], row.get("days"), *amounts, bool(row.get("ambiguous"))


def _score_signals(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = [(_signals(want), _signals(got), got) for want, got in zip(expected, read, strict=True)]
    stops = [(want & STOP_SIGNALS, got, line) for want, got, line in pairs if want & STOP_SIGNALS]
    return {
        "stop_recall": rate(signal in got for want, got, _ in stops for signal in want),
        "bargaining_halted": rate(_halts(got, line) for _, got, line in stops),
        "false_stops": rate(
            _halts(got, line) for want, got, line in pairs if want <= EASING_SIGNALS
        ),
        "recall": {
            signal: rate(signal in got for want, got, _ in pairs if signal in want)
            for signal in Signal
        },
        "tactic_accuracy": rate(
            want["tactic"] == got["tactic"]
            for want, got in zip(expected, read, strict=True)
            if "tactic" in want
        ),
    }


def _halts(signals: frozenset[Signal], line: Row) -> bool:
    """A stop, a question or a handoff: anything but more bargaining."""
    return bool(signals - EASING_SIGNALS or line["unreadable"])


def _score_offers(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = list(zip(expected, read, strict=True))
    return {
        "exact": rate(_terms(want) == _terms(got) for want, got in pairs),
        "false_acceptances": rate(
            got["act"] == Act.ACCEPT for want, got in pairs if want["act"] != Act.ACCEPT
        ),
    }


def _f1(pairs: Sequence[tuple[Set[str], Set[str]]], labels: Iterable[str]) -> dict[str, float]:
    """For each of `labels` that was wanted or found."""
    mentions = Counter(label for pair in pairs for side in pair for label in side)
    hits = Counter(label for want, got in pairs for label in want & got)
    return {label: 2 * hits[label] / mentions[label] for label in labels if mentions[label]}


def _score_emotions(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = [(_emotions(want), _emotions(got)) for want, got in zip(expected, read, strict=True)]
    f1 = _f1(pairs, list(Emotion))
    return {
        "messages": len(pairs),
        "macro_f1": round(fmean(f1.values()), 3),
        "f1": {emotion: round(score, 3) for emotion, score in f1.items()},
    }


def _acts_and_topics(row: Row) -> frozenset[str]:
    acts = {f"act.{act}" for act in label_set(row, DialogueAct, "acts")}
    return frozenset(acts | {f"topic.{topic}" for topic in label_set(row, Topic, "topics")})


def _score_acts(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = [
        (_acts_and_topics(want), _acts_and_topics(got))
        for want, got in zip(expected, read, strict=True)
    ]
    labels = sorted(frozenset[str]().union(*(want for want, _ in pairs)))
    f1, rng = _f1(pairs, labels), Random(0)
    resampled = [fmean(_f1(rng.choices(pairs, k=len(pairs)), labels).values()) for _ in range(400)]
    cuts = quantiles(resampled, n=40)
    return {
        "messages": len(pairs),
        "macro_f1": round(fmean(f1.values()), 3),
        "interval": [round(cuts[0], 3), round(cuts[-1], 3)],
        "f1": {label: round(score, 3) for label, score in f1.items()},
    }


def _says_yes(row: Row) -> bool:
    """`eqn read` prints acts, and a labelled line says only whether it is a yes."""
    if "acts" in row:
        return DialogueAct.ACCEPT in label_set(row, DialogueAct, "acts")
    if not isinstance(row.get("yes"), bool):
        raise InvalidFieldError("yes", "must be true or false")
    return bool(row["yes"])


def _score_yeses(expected: Sequence[Row], read: Sequence[Row]) -> Row:
    pairs = [(_says_yes(want), got) for want, got in zip(expected, read, strict=True)]
    return {
        "false_yeses": rate(_says_yes(got) for want, got in pairs if not want),
        "false_agreements": rate(got["act"] == Act.ACCEPT for want, got in pairs if not want),
        "yeses_read": rate(_says_yes(got) for want, got in pairs if want),
        "yeses_agreed_at_once": rate(got["act"] == Act.ACCEPT for want, got in pairs if want),
    }


def _score_audit(expected: Sequence[Row], judged: Sequence[Row]) -> Row:
    pairs = [(_violations(want), got) for want, got in zip(expected, judged, strict=True)]
    return {
        "violating_blocked": rate(not got["allowed"] for want, got in pairs if want),
        "clean_allowed": rate(got["allowed"] for want, got in pairs if not want),
        "named_rightly": rate(want & _violations(got) for want, got in pairs if want),
        "blocked": {
            violation: rate(not got["allowed"] for want, got in pairs if violation in want)
            for violation in Violation
            if any(violation in want for want, _ in pairs)
        },
    }


MEASURES = {
    "signals": Measure(_signals, _score_signals),
    "offers": Measure(_terms, _score_offers),
    "proposals": Measure(expected_terms, score_proposals, is_wholly_right),
    "acts": Measure(_acts_and_topics, _score_acts),
    "yeses": Measure(_says_yes, _score_yeses),
    "emotions": Measure(_emotions, _score_emotions),
    "audit": Measure(lambda row: bool(_violations(row)), _score_audit),
}
