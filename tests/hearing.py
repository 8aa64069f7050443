"""Stands in for the trained reader, so that a test chooses what is heard and needs no model."""

from eq_negotiator.domain.labels import DialogueAct, QuantityRole, Topic
from eq_negotiator.domain.terms import Period
from eq_negotiator.domain.understanding import Mention, Shape, Understanding


def heard(*labels, **roles):
    """Labels are acts, topics, a period or a shape; a tuple gives one its score.

    Each role has the words of a quantity, or a list of them, or a tuple with a confidence.
    """
    scores = dict(each if isinstance(each, tuple) else (each, 0.999) for each in labels)

    def among(kind):
        return {kind(name): score for name, score in scores.items() if name in list(kind)}

    mentions = tuple(
        Mention(words, QuantityRole(role), confidence)
        for role, given in roles.items()
        for each in (given if isinstance(given, list) else [given])
        for words, confidence in [each if isinstance(each, tuple) else (each, 0.999)]
    )
    frequencies = among(Period) | ({None: scores["odd"]} if "odd" in scores else {})
    shape = next(iter(among(Shape)), Shape.NONE)
    understanding = Understanding(among(DialogueAct), among(Topic), mentions, frequencies, shape)
    found = len(understanding.acts) + len(understanding.topics) + len(frequencies)
    assert found + (shape is not Shape.NONE) == len(scores), f"an unknown label in {labels}"
    return understanding
