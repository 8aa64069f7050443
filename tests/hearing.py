"""Stands in for the trained reader, so that a test chooses what is heard and needs no model."""

import re

from eq_negotiator.domain.labels import DialogueAct, QuantityRole, Topic
from eq_negotiator.domain.quantities import find_quantities
from eq_negotiator.domain.terms import Period
from eq_negotiator.domain.understanding import Mention, Shape, Understanding

_OPENINGS = {"yes": "accept", "no": "reject", "thanks": "greet", "thank": "greet"}
_RATE = re.compile(r" (?:a|every) (week|month)\b")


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


def plainly_heard(text):
    """Knows "45 days", "$50 a week", "$900 today", "to settle", "it all", a question mark, and a
    first word of yes, no or thanks. A test with any other wording says what is `heard`."""
    labels = [act for word, act in _OPENINGS.items() if re.match(rf"{word}\b", text.lower())]
    roles, shape = {}, "in_full" if "it all" in text else None
    for start, end in find_quantities(text):
        words = text[start:end]
        if rate := _RATE.match(text, end):
            roles["instalment"], shape = words, "plan"
            labels.append(rate[1])
        elif text.startswith(" today to settle", end):
            roles |= {"settlement": words, "wait": "today"}
            shape = "settlement"
        elif text.startswith(" today", end):
            roles |= {"down_payment": words, "down_payment_date": "today"}
        elif words.endswith(" days"):
            roles["wait"] = words
    if roles:
        labels += ["propose", shape] if shape else ["propose"]
    elif text.endswith("?"):
        labels.append("other")
    return heard(*labels, **roles)
