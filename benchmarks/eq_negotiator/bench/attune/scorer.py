"""Scores a prediction against its conversation, and says which scores rest on a label."""

from collections.abc import Iterator, Mapping, Sequence

from eq_negotiator.bench.attune import formulas
from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.conversations import Conversation, Tag, Turn
from eq_negotiator.bench.attune.predictions import Outlook, Prediction, TurnPrediction

EMOTION = (
    *("emotion_f1", "valence_arousal", "hit_rate"),
    *("intensity_error", "f1_with_intensity", "valence_arousal_with_intensity"),
)
PREFERENCE = ("pairwise", "kendall_tau")


def paired_turns(
    conversation: Conversation, prediction: Prediction
) -> Iterator[tuple[Turn, TurnPrediction]]:
    """A turn with no prediction is skipped."""
    predicted = {turn.number: turn for turn in prediction.turns}
    return (
        (turn, predicted[turn.number]) for turn in conversation.turns if turn.number in predicted
    )


def binary_answers(
    turn: Turn, predicted: TurnPrediction
) -> dict[str, list[tuple[bool | None, bool]]]:
    """Each judgement's truth and prediction, for the four ways of asking."""
    judgements = turn.annotations.judgements

    def pairs(
        truths: Sequence[bool | None], said: Mapping[str, str]
    ) -> list[tuple[bool | None, bool]]:
        agreed = _plain([id for id, answer in said.items() if answer == words.YES])
        yeses = (words.plain(each.question) in agreed for each in judgements)
        return list(zip(truths, yeses, strict=True))

    happened = [each.happened for each in judgements]
    wanted = [each.was_wanted for each in judgements]
    return {
        "observed": pairs(happened, predicted.observed),
        "preferred": pairs(wanted, predicted.preferred),
        "observed_as_you": pairs(happened, predicted.observed_as_you),
        "preferred_as_you": pairs(wanted, predicted.preferred_as_you),
    }


def turn_scores(turn: Turn, predicted: TurnPrediction) -> dict[str, float]:
    true, said = _tags(turn.tags or []), _tags(predicted.tags)
    comparisons = turn.annotations.comparisons
    labels = {label for each in comparisons for label in (each.a, each.b)}
    winners = [each.label(each.winner) for each in comparisons]
    picks = [predicted.pick(place, each) for place, each in enumerate(comparisons)]
    answers = binary_answers(turn, predicted)
    return _defined(
        emotion_f1=formulas.set_f1(true, said),
        valence_arousal=formulas.valence_arousal(true, said),
        hit_rate=formulas.hit_rate(true, said),
        intensity_error=formulas.intensity_error(true, said),
        f1_with_intensity=formulas.f1_with_intensity(true, said),
        valence_arousal_with_intensity=formulas.valence_arousal_with_intensity(true, said),
        **{key: formulas.binary_accuracy(pairs) for key, pairs in answers.items()},
        pairwise=formulas.pairwise_accuracy(winners, picks),
        kendall_tau=formulas.kendall_tau(labels, winners, picks),
        draft=formulas.draft_rating(predicted.draft_ratings.values()),
    )


def closing_scores(conversation: Conversation, outlook: Outlook) -> dict[str, float]:
    before, after, predicted = conversation.before, conversation.after, outlook.after
    if outlook.changes and not any(predicted.totals):
        predicted = before.changed_by(outlook.changes)
    true, said = conversation.review, outlook.review
    totals = list(zip(before.totals, after.totals, predicted.totals, strict=True))
    items = ((rating, predicted.items.get(word)) for word, rating in after.items.items())
    return _defined(
        panas=formulas.panas_score(formulas.beyond_no_change(*each) for each in totals),
        panas_totals=formulas.closeness((each[1:] for each in totals), 10 * words.SPAN),
        panas_items=formulas.closeness(items, words.SPAN),
        goals=formulas.set_f1(_plain(true.goals), _plain(said.goals)),
        clarity=_same(true.clarity, said.clarity),
        fit=_same(true.fit, said.fit),
        fit_distance=formulas.fit_distance(*_plain([true.fit or "", said.fit or ""])),
        complaints=formulas.fuzzy_f1(_plain(true.complaints), _plain(said.complaints)),
        four_branches=formulas.four_branches(true.branches, said.branches),
    )


def conversation_scores(conversation: Conversation, prediction: Prediction) -> dict[str, float]:
    """Exactly as the formulas give them, with their free marks where there is no label."""
    turns = [turn_scores(*pair) for pair in paired_turns(conversation, prediction)]
    keys = {key for scores in turns for key in scores}
    means = {key: formulas.mean(scores.get(key) for scores in turns) for key in keys}
    return _defined(**means) | closing_scores(conversation, prediction.outlook)


def labelled_in_turn(turn: Turn) -> set[str]:
    judgements, comparisons = turn.annotations.judgements, turn.annotations.comparisons
    return _where(
        (turn.tags is not None, EMOTION),
        (any(each.happened is not None for each in judgements), ("observed", "observed_as_you")),
        (
            any(each.preferred in (words.YES, words.NO) for each in judgements),
            ("preferred", "preferred_as_you"),
        ),
        (any(each.winner for each in comparisons), PREFERENCE),
        (True, ("draft",)),
    )


def labelled_at_close(conversation: Conversation) -> set[str]:
    review, totals = conversation.review, (conversation.before.totals, conversation.after.totals)
    return _where(
        (any(old and new and old != new for old, new in zip(*totals, strict=True)), ("panas",)),
        (any(conversation.after.totals), ("panas_totals",)),
        (conversation.after.items, ("panas_items",)),
        (review.goals, ("goals",)),
        (review.clarity, ("clarity",)),
        (review.fit, ("fit", "fit_distance")),
        # Someone who rated the fit and named nothing had no complaint.
        (review.fit or review.complaints, ("complaints",)),
        (review.branches, ("four_branches",)),
    )


def _where(*conditions: tuple[object, Sequence[str]]) -> set[str]:
    return {key for holds, keys in conditions if holds for key in keys}


def _defined(**scores: float | None) -> dict[str, float]:
    return {key: score for key, score in scores.items() if score is not None}


def _tags(tags: Sequence[Tag]) -> formulas.Tags:
    return {tag.emotion: tag.intensity for tag in tags}


def _plain(options: Sequence[str]) -> list[str]:
    return [words.plain(option) for option in options]


def _same(true: str | None, said: str | None) -> float:
    return float(bool(true and said and words.plain(true) == words.plain(said)))
