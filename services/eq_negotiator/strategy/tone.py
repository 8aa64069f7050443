"""How to say it: win-stay lose-shift, until a run of negative emotions calls in the HMM."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from eq_negotiator.domain.labels import Emotion, Mode, Tactic, Tone
from eq_negotiator.strategy import hmm

WINDOW = 5
NEGATIVES_FOR_HMM = 4

_LOSSES = {Emotion.ANGER, Emotion.DISGUST, Emotion.FEAR}
_NEGATIVE = _LOSSES | {Emotion.SADNESS}
_IN_KIND = dict(zip(Emotion, Tone, strict=True))
_HARSH = {Tone.FIRM, Tone.DISAPPOINTED}
_COOPERATIVE = {Tone.WARM, Tone.CALM, Tone.CURIOUS}


class TonePolicy(StrEnum):
    WSLS = auto()
    HMM = auto()
    FIXED = auto()


@dataclass(frozen=True)
class History:
    emotions: tuple[Emotion, ...] = ()
    tones: tuple[Tone, ...] = ()
    state: hmm.State = field(default_factory=hmm.State)


@dataclass(frozen=True)
class Choice:
    tone: Tone
    policy: TonePolicy
    belief: dict[Mode, float]
    reason: str
    history: History


def win_stay_lose_shift(previous: Tone, emotion: Emotion, tactic: Tactic) -> tuple[Tone, str]:
    if emotion is Emotion.SADNESS:
        return Tone.SYMPATHETIC, "Sadness gets sympathy."
    if emotion in _LOSSES:
        return Tone.CALM, f"Lose-shift: {emotion} is answered calmly, never in kind."
    if tactic is not Tactic.NONE:
        return Tone.CALM, f"Lose-shift: a suspected tactic ({tactic}) is answered calmly."
    stays = previous in _COOPERATIVE and emotion is not Emotion.JOY
    return previous if stays else Tone.WARM, f"Win-stay: {emotion} keeps the tone cooperative."


def choose_tone(
    parameters: hmm.Parameters,
    history: History,
    emotion: Emotion | None,
    tactic: Tactic = Tactic.NONE,
    hardship: bool = False,
) -> Choice:
    """`emotion` is None when the agent speaks first."""
    previous = history.tones[-1] if history.tones else Tone.WARM
    emotions, state, policy = history.emotions, history.state, TonePolicy.WSLS
    if emotion is None:
        tone, reason = Tone.WARM, "Opening warmly."
    else:
        emotions = (*emotions, emotion)
        state = hmm.observe(parameters, state, previous, emotion)
        negatives = sum(each in _NEGATIVE for each in emotions[-WINDOW:])
        if negatives < NEGATIVES_FOR_HMM:
            tone, reason = win_stay_lose_shift(previous, emotion, tactic)
        else:
            values = hmm.tone_values(parameters, state, emotion)
            tone = max(_allowed_tones(emotion, hardship), key=values.__getitem__)
            policy = TonePolicy.HMM
            reason = (
                f"{negatives} of the last {WINDOW} emotions were negative, so the HMM chooses:"
                f" {tone} has the best expected payoff ({values[tone]:.2f})."
            )
    belief = dict(zip(Mode, hmm.belief_of(parameters, state).tolist(), strict=True))
    return Choice(tone, policy, belief, reason, History(emotions, (*history.tones, tone), state))


def _allowed_tones(emotion: Emotion, hardship: bool) -> list[Tone]:
    barred = {_IN_KIND[emotion]} if emotion in _LOSSES else set()
    if hardship:
        barred |= _HARSH
    return [tone for tone in Tone if tone not in barred]
