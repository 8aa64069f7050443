"""The report card: each measure for the model and its baselines, overall and by group."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from eq_negotiator.bench.attune.groups import POSITION
from eq_negotiator.bench.attune.measures import Mark, Measure
from eq_negotiator.bench.attune.runner import Results
from eq_negotiator.bench.attune.suite import Answer, Case, Suite
from eq_negotiator.measurement.statistics import Estimate, Reliability, Resampler

MODEL = "model"

# By measure and then by who answered: each mark, with its case and that case's cluster.
_Entry = tuple[str, str, Mark]
_Marks = dict[str, dict[str, list[_Entry]]]

_resampler = lru_cache(32)(Resampler)


@dataclass(frozen=True)
class Row:
    # For the model and each baseline. None where it was not measured.
    scores: dict[str, Estimate | None]
    # The model less each baseline, on the same draws.
    differences: dict[str, Estimate | None]


@dataclass(frozen=True)
class Card:
    title: str
    note: str
    conditions: Mapping[str, object]
    unit: str
    cases: int
    asked: int
    unparsed: int
    skipped: Sequence[str]
    baselines: Mapping[str, str]
    measures: Mapping[str, Measure]
    rows: Mapping[str, Row]
    # By way of grouping, then by group, then by measure.
    breakdowns: Mapping[str, Mapping[str, Mapping[str, Row]]]
    reliability: Reliability | None

    def sections(self) -> dict[str, dict[str, Row]]:
        """The rows worth showing: those measured, and every ability whether measured or not."""
        shown: dict[str, dict[str, Row]] = defaultdict(dict)
        for key, measure in self.measures.items():
            if measure.is_ability or self.rows[key].scores[MODEL]:
                shown[measure.section][key] = self.rows[key]
        return dict(shown)

    def as_json(self) -> dict[str, Any]:
        return {
            "data": self.title,
            "note": self.note,
            "conditions": self.conditions,
            "cases": self.cases,
            "questions": self.asked,
            "unparsed": self.unparsed,
            "skipped": self.skipped,
            "baselines": self.baselines,
            "measures": {key: _as_json(row) for key, row in self.rows.items()},
            "by": {
                way: {
                    group: {key: _as_json(row) for key, row in rows.items()}
                    for group, rows in groups.items()
                }
                for way, groups in self.breakdowns.items()
            },
            "reliability": self.reliability and asdict(self.reliability),
        }


def _as_json(row: Row) -> dict[str, Any] | None:
    return asdict(row) if row.scores[MODEL] else None


def card_for(suite: Suite[Case, Answer], results: Results[Answer], seed: int) -> Card:
    baselines = suite.baselines()
    marks: _Marks = {key: {name: [] for name in (MODEL, *baselines)} for key in suite.measures}

    def enter(name: str, id: str, answer: Answer, only: Collection[str] | None) -> None:
        for mark in suite.marks(suite.cases[id], answer):
            if only is None or mark.measure in only:
                marks[mark.measure][name].append((id, suite.cluster(id), mark))

    for id, case in suite.cases.items():
        enter(MODEL, id, results.answers[id], results.only)
        for name, baseline in baselines.items():
            random = Random(f"{seed} {id}")
            for _ in range(baseline.tries):
                enter(name, id, baseline.answer(case, random), baseline.only)

    return Card(
        suite.title,
        suite.note,
        results.conditions,
        suite.unit,
        len(suite.cases),
        results.asked,
        results.unparsed,
        suite.skipped,
        {name: baseline.does for name, baseline in baselines.items()},
        suite.measures,
        {key: _row(measure, marks[key]) for key, measure in suite.measures.items()},
        _breakdowns(suite.measures, marks),
        suite.reliability(results.answers),
    )


def _row(measure: Measure, marks: Mapping[str, Sequence[_Entry]]) -> Row:
    clusters = frozenset(cluster for entries in marks.values() for _, cluster, _ in entries)
    resampler, samples = _resampler(clusters), {}
    for name, entries in marks.items():
        samples[name] = np.full(len(resampler.weights), np.nan)
        if entries:
            width = len(entries[0][2].numbers)
            samples[name] = measure.of_sums(resampler.totals(_parts(measure, entries), width))
    return Row(
        {name: resampler.estimate(each) for name, each in samples.items()},
        {name: resampler.estimate(samples[MODEL] - samples[name]) for name in list(marks)[1:]},
    )


def _parts(measure: Measure, entries: Iterable[_Entry]) -> Iterator[tuple[str, Sequence[float]]]:
    cases = defaultdict(list)
    for id, cluster, mark in entries:
        cases[id, cluster].append(mark.numbers)
    gather = np.mean if measure.by_case else np.sum
    return ((cluster, gather(numbers, axis=0)) for (_, cluster), numbers in cases.items())


def _breakdowns(
    measures: Mapping[str, Measure], marks: _Marks
) -> dict[str, dict[str, dict[str, Row]]]:
    """Only the ways of grouping that divide the cases."""
    ways: dict[str, dict[str, dict[str, Row]]] = defaultdict(lambda: defaultdict(dict))
    for key, measure in measures.items():
        if measure.is_ability:
            for (way, group), inside in _grouped(marks[key]).items():
                if inside[MODEL] and (row := _row(measure, inside)).scores[MODEL]:
                    ways[way][group][key] = row
    return {
        way: {group: ways[way][group] for group in sorted(ways[way], key=_naturally)}
        for way in sorted(ways, key=lambda way: way != POSITION)
        if len(ways[way]) > 1
    }


def _grouped(marks: Mapping[str, list[_Entry]]) -> dict[tuple[str, str], dict[str, list[_Entry]]]:
    groups: dict[tuple[str, str], dict[str, list[_Entry]]]
    groups = defaultdict(lambda: {name: [] for name in marks})
    for name, entries in marks.items():
        for entry in entries:
            for place in entry[2].groups.items():
                groups[place][name].append(entry)
    return groups


def _naturally(group: str) -> str:
    """Puts "5 to 8" before "13 on", and "under 30" before "30 to 44"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), group.replace("under ", "0 to "))
