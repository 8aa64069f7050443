"""An experiment's tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from eq_negotiator.experiment.calibration import calibration
from eq_negotiator.experiment.episodes import Episode
from eq_negotiator.experiment.measures import MEASURES, breaches, leaks
from eq_negotiator.measurement.statistics import Estimate, Resampler, grouped

# The first of these that played is compared with every other creditor.
_FAVOURITES = ("learned", "anticipating", "deployed", "wsls-hmm")


@dataclass(frozen=True)
class Row:
    negotiations: int
    outcomes: dict[str, int]
    mandate_breaches: int
    leaked_limits: int
    measures: dict[str, Estimate | None]
    # The reference's figure less this creditor's, on the same debtors.
    differences: dict[str, Estimate | None]


Table = dict[str, Row]


@dataclass(frozen=True)
class Results:
    reference: str
    cases: int
    overall: Table
    by_tone_model: dict[str, Table]
    by_debtor: dict[str, Table]
    calibration: dict[str, Any] | None

    @classmethod
    def of(cls, episodes: Sequence[Episode]) -> "Results":
        creditors = grouped(episodes, lambda each: each.trial.creditor)
        reference = next(name for name in (*_FAVOURITES, *creditors) if name in creditors)
        cases = {each.trial.case for each in episodes}
        resampler = Resampler(cases)

        def tables(key: Callable[[Episode], str]) -> dict[str, Table]:
            groups = grouped(episodes, key).items()
            return {name: _table(group, reference, resampler) for name, group in groups}

        return cls(
            reference,
            len(cases),
            _table(episodes, reference, resampler),
            tables(lambda each: each.trial.tones),
            tables(lambda each: each.trial.debtor),
            calibration(creditors[reference]),
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def _table(episodes: Sequence[Episode], reference: str, resampler: Resampler) -> Table:
    creditors = grouped(episodes, lambda each: each.trial.creditor)
    samples = {
        name: {
            key: resampler.samples((each.trial.case, *measure.of(each)) for each in own)
            for key, measure in MEASURES.items()
        }
        for name, own in creditors.items()
    }
    return {
        name: Row(
            len(own),
            dict(Counter(each.result for each in own).most_common()),
            sum(map(breaches, own)),
            sum(map(leaks, own)),
            {key: resampler.estimate(samples[name][key]) for key in MEASURES},
            {
                key: resampler.estimate(samples[reference][key] - samples[name][key])
                for key in MEASURES
            },
        )
        for name, own in creditors.items()
    }
