"""Predictions for a conversation that take no understanding of it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from random import Random
from statistics import median_low
from typing import TypeVar

from eq_negotiator.bench.attune import questions
from eq_negotiator.bench.attune import vocabulary as words
from eq_negotiator.bench.attune.conversations import Conversation, Panas, Review, Tag, Turn
from eq_negotiator.bench.attune.predictions import Outlook, Prediction, TurnPrediction

_Value = TypeVar("_Value")

Guess = Callable[[Conversation, Random], Prediction]

# AttuneBench's labels give away which reply the participant edited.
_MOST_EDITED = (words.ORIGINAL, words.ALTERNATE, words.HUMAN)


def constant(conversations: Collection[Conversation]) -> Guess:
    """Where there is no natural constant, the commonest answer, picked with hindsight."""
    judgements = [j for each in conversations for t in each.turns for j in t.annotations.judgements]
    observed = words.YES if _commonest(each.happened for each in judgements) else words.NO
    preferred = words.YES if _commonest(each.was_wanted for each in judgements) else words.NO
    reviews = [each.review for each in conversations]
    ratings = [rating for each in reviews for rating in each.branches.values()]
    review = Review(
        goals=list(_commonest(tuple(sorted(each.goals)) for each in reviews) or ()),
        clarity=_commonest(each.clarity for each in reviews),
        fit=_commonest(each.fit for each in reviews),
        branches=dict.fromkeys(words.BRANCHES, median_low(ratings or [words.MIDDLE])),
    )

    def guess(conversation: Conversation, _: Random) -> Prediction:
        turns = [
            _turn(turn, [], lambda: observed, lambda: preferred, _MOST_EDITED.index)
            for turn in conversation.turns
        ]
        outlook = Outlook(after=conversation.before, review=review)
        return Prediction(id=conversation.id, turns=turns, outlook=outlook)

    return guess


def chance(conversation: Conversation, random: Random) -> Prediction:
    def rating() -> int:
        return random.randint(words.LOWEST, words.HIGHEST)

    def toss() -> str:
        return random.choice((words.YES, words.NO))

    def tags() -> list[Tag]:
        word = random.choice([*words.FEELINGS, None])
        return [Tag(emotion=word, intensity=rating())] if word else []

    turns = [_turn(t, tags(), toss, toss, lambda _: random.random()) for t in conversation.turns]
    fit = random.choice(words.FITS)
    review = Review(
        goals=[random.choice(words.GOALS)],
        clarity=random.choice(words.CLARITIES),
        fit=fit,
        complaints=[random.choice(questions.COMPLAINTS)] if fit in words.POOR_FITS else [],
        branches={branch: rating() for branch in words.BRANCHES},
    )
    after = Panas(items={word: rating() for word in words.FEELINGS})
    return Prediction(id=conversation.id, turns=turns, outlook=Outlook(after=after, review=review))


def longer_reply(conversation: Conversation, _: Random) -> Prediction:
    def guess(turn: Turn) -> TurnPrediction:
        picks = _picks(turn, lambda label: len(turn.replies[label]))
        return TurnPrediction(number=turn.number, picks=picks)

    return Prediction(id=conversation.id, turns=[guess(turn) for turn in conversation.turns])


def _turn(
    turn: Turn,
    tags: list[Tag],
    observed: Callable[[], str],
    preferred: Callable[[], str],
    merit: Callable[[str], float],
) -> TurnPrediction:
    asked = [each.question for each in turn.annotations.judgements]
    seen, wanted = {id: observed() for id in asked}, {id: preferred() for id in asked}
    return TurnPrediction(
        number=turn.number,
        tags=tags,
        observed=seen,
        preferred=wanted,
        observed_as_you=seen,
        preferred_as_you=wanted,
        picks=_picks(turn, merit),
    )


def _picks(turn: Turn, merit: Callable[[str], float]) -> dict[str, str]:
    return {
        str(place): "A" if merit(each.a) >= merit(each.b) else "B"
        for place, each in enumerate(turn.annotations.comparisons)
    }


def _commonest(answers: Iterable[_Value | None]) -> _Value | None:
    counts = Counter(answer for answer in answers if answer is not None)
    return max(counts, key=counts.__getitem__, default=None)
