"""Three guesses at what the agent's tone does to a debtor. None is fitted to real debtors.

Two of them disagree on purpose, so that a gain which rests on one assumption shows as such.
"""

from collections.abc import Callable
from dataclasses import dataclass

from eq_negotiator.domain.labels import Emotion, Tone


@dataclass(frozen=True)
class Effect:
    # Multiplies the next concession.
    pace: float = 1
    # Messages added to its patience.
    patience: float = 0


# From the agent's tone, and the emotion of the message that it answers.
ToneModel = Callable[[Tone, Emotion], Effect]

_HARSH = {Tone.FIRM, Tone.DISAPPOINTED}
_SOFT = {Tone.WARM, Tone.SYMPATHETIC}
_HEARD_BY = {
    Emotion.JOY: {Tone.WARM},
    Emotion.SADNESS: {Tone.SYMPATHETIC},
    Emotion.FEAR: {Tone.SYMPATHETIC, Tone.CAUTIOUS},
    Emotion.ANGER: {Tone.CALM, Tone.CAUTIOUS},
    Emotion.DISGUST: {Tone.CALM, Tone.CURIOUS},
    Emotion.SURPRISE: {Tone.CURIOUS, Tone.WARM},
    Emotion.NEUTRAL: {Tone.WARM, Tone.CURIOUS},
}


def deaf(tone: Tone, emotion: Emotion) -> Effect:
    return Effect()


def rapport(tone: Tone, emotion: Emotion) -> Effect:
    """A debtor who feels heard gives more and stays longer."""
    if tone in _HEARD_BY[emotion]:
        return Effect(1.3, 0.2)
    return Effect(0.6, -0.5) if tone in _HARSH else Effect(0.9, -0.1)


def leverage(tone: Tone, emotion: Emotion) -> Effect:
    """A debtor reads softness as room to hold out, and gives way to firmness but tires of it."""
    if tone in _HARSH:
        return Effect(1.4, -0.4)
    return Effect(0.75, 0.1) if tone in _SOFT else Effect()


TONE_MODELS: dict[str, ToneModel] = {each.__name__: each for each in (deaf, rapport, leverage)}
