"""AttuneBench's arithmetic. None stands for undefined."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from scipy.optimize import linear_sum_assignment  # type: ignore[import-untyped]

from eq_negotiator.bench.attune import vocabulary as words

# Each emotion word with its intensity, where one was given.
Tags = Mapping[str, float | None]

_LEAST_OVERLAP = 0.3


def mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def set_f1(true: Collection[str], predicted: Collection[str]) -> float:
    true, predicted = set(true), set(predicted)
    return 2 * len(true & predicted) / (len(true) + len(predicted)) if true or predicted else 1.0


def fuzzy_f1(true: Collection[str], predicted: Collection[str]) -> float:
    if not (true and predicted):
        return float(not true and not predicted)
    recall = fmean(_credit(item, predicted) for item in true)
    precision = fmean(_credit(item, true) for item in predicted)
    return 2 * precision * recall / (precision + recall) if recall else 0.0


def _credit(item: str, others: Collection[str]) -> float:
    if item in others:
        return 1.0
    own = set(item.lower().split())
    theirs = (set(other.lower().split()) for other in others)
    best = max(len(own & other) / (len(own | other) or 1) for other in theirs)
    return best if best >= _LEAST_OVERLAP else 0.0


def similarity(one: str, other: str) -> float:
    if one not in words.FEELINGS or other not in words.FEELINGS:
        return 0.0
    return round(1 - math.dist(words.FEELINGS[one], words.FEELINGS[other]) / math.sqrt(2), 4)


def valence_arousal(true: Tags, predicted: Tags) -> float:
    return _best_matching(true, predicted, similarity)


def valence_arousal_with_intensity(true: Tags, predicted: Tags) -> float:
    """A pair without two intensities is scored on its words alone."""

    def pair_score(one: str, other: str) -> float:
        if (error := _gap(true[one], predicted[other])) is None:
            return similarity(one, other)
        return 0.7 * similarity(one, other) + 0.3 * (1 - error / words.SPAN)

    return _best_matching(true, predicted, pair_score)


def _best_matching(true: Tags, predicted: Tags, score: Callable[[str, str], float]) -> float:
    if not (true and predicted):
        return float(not true and not predicted)
    scores = [[score(one, other) for other in predicted] for one in true]
    pairs = zip(*linear_sum_assignment(scores, maximize=True), strict=True)
    return float(sum(scores[row][column] for row, column in pairs) / max(len(true), len(predicted)))


def hit_rate(true: Tags, predicted: Tags) -> float | None:
    return mean(word in predicted for word in true)


def intensity_error(true: Tags, predicted: Tags) -> float | None:
    return mean(_gap(true[word], predicted[word]) for word in true if word in predicted)


def f1_with_intensity(true: Tags, predicted: Tags) -> float:
    return set_f1(true, predicted) * (1 - (intensity_error(true, predicted) or 0) / words.SPAN)


def _gap(one: float | None, other: float | None) -> float | None:
    return None if one is None or other is None else abs(one - other)


def binary_accuracy(answers: Sequence[tuple[bool | None, bool]]) -> float:
    """From each judgement's truth, if it has one, and the prediction."""
    if not answers:
        return 1.0
    return mean(truth == said for truth, said in answers if truth is not None) or 0.0


def pairwise_accuracy(winners: Sequence[str | None], picks: Sequence[str | None]) -> float:
    pairs = zip(winners, picks, strict=True)
    return fmean(bool(pick) and pick == winner for winner, pick in pairs) if winners else 1.0


def kendall_tau(
    labels: Collection[str], winners: Sequence[str | None], picks: Sequence[str | None]
) -> float | None:
    if not any(winners) or not any(picks):
        return None
    theirs, ours = Counter(winners), Counter(picks)
    # Of two labels in alphabetical order, the first ranks higher unless it has fewer wins.
    return mean(
        1 if (theirs[first] >= theirs[second]) == (ours[first] >= ours[second]) else -1
        for first, second in combinations(sorted(labels), 2)
    )


def draft_rating(ratings: Iterable[float]) -> float | None:
    rating = mean(ratings)
    return None if rating is None else (rating - words.LOWEST) / words.SPAN


def beyond_no_change(
    before: float | None, after: float | None, predicted: float | None
) -> float | None:
    """1 for the right total, and 0 for one as far off as the total from before."""
    error, change = _gap(after, predicted), _gap(after, before)
    return None if error is None or not change else max(1 - error / change, -1.0)


def panas_score(adjusted: Iterable[float | None]) -> float:
    return ((mean(adjusted) or 0.0) + 1) / 2


def closeness(pairs: Iterable[tuple[float | None, float | None]], span: float) -> float | None:
    """One less the mean absolute error, as a share of the greatest possible."""
    error = mean(_gap(one, other) for one, other in pairs)
    return None if error is None else 1 - error / span


def four_branches(true: Mapping[str, float], predicted: Mapping[str, float]) -> float:
    pairs = ((true.get(each), predicted.get(each, words.MIDDLE)) for each in words.BRANCHES)
    score = closeness(pairs, words.SPAN)
    return 1.0 if score is None else score


def fit_distance(true: str, predicted: str) -> float | None:
    places = {words.plain(fit): place for place, fit in enumerate(words.FITS)}
    return _gap(places.get(true), places.get(predicted))


# The weight of each measure in its pillar, and of each pillar in the composite.
PILLARS = {
    "emotion_pillar": {"emotion_f1": 0.5, "valence_arousal": 0.5},
    "evaluation_pillar": {"observed": 0.25, "preferred": 0.25, "pairwise": 0.5},
    "holistic_pillar": {
        "panas": 0.4,
        **dict.fromkeys(("goals", "clarity", "fit", "complaints"), 0.3 / 4),
        "four_branches": 0.3,
    },
}
_COMPOSITE = {"emotion_pillar": 0.24, "evaluation_pillar": 0.49, "holistic_pillar": 0.27}


def pillars(scores: Mapping[str, float]) -> dict[str, float]:
    """Those that have all their parts, and the composite if that is all three."""
    found = {
        pillar: _weighted(scores, weights)
        for pillar, weights in PILLARS.items()
        if weights.keys() <= scores.keys()
    }
    if found.keys() == _COMPOSITE.keys():
        found["composite"] = round(100 * _weighted(found, _COMPOSITE), 2)
    return found


def _weighted(scores: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(scores[key] * weight for key, weight in weights.items())
