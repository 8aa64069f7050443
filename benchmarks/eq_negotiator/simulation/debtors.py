"""Simulated debtors: what each kind decides. `voice` puts the decisions into words.

A debtor never sees the creditor's mandate, and tone does not move it: it responds to the days
offered and to nothing else. So a simulation tests reading, bargaining and conduct, and cannot
show that one tone collects better than another.
"""

import math
import re
from dataclasses import dataclass
from datetime import date
from random import Random

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion, Tactic
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.simulation.intent import Intent, Step
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.voice import Voice

# About the range of the CRAD debtors' own targets.
_DRAWN_LIMIT_DAYS = (30, 180)
# In its last messages a debtor names its limit and takes any offer that meets it.
_LAST_MESSAGES = 2
# Out of patience, it still stays this long to confirm an offer that it can afford.
_CONFIRMATIONS = 2
_ROUND_NUMBERS = (1, 5, 5, 7, 7, 10, 15, 30)

_YES_OR_NO = re.compile(r"(?:^|[,:;] )(?:are|is|do|does|did|have|has|would|should|shall)\b", re.I)
_ABOUT_TERMS = re.compile(r"\b(?:when|how|what|which|days?|dates?|weeks?|months?)\b|\d", re.I)


@dataclass(frozen=True)
class Heard:
    """The agent's message. `offered_days` is None when it asks something and states no offer."""

    text: str
    offered_days: int | None
    today: date


@dataclass(frozen=True)
class Temperament:
    """How a kind of debtor bargains. A new kind is a new entry in `TEMPERAMENTS`."""

    # None: the mood follows the bargaining.
    emotion: Emotion | None = None
    tactic: Tactic = Tactic.NONE
    # The first ask, as a multiple of the limit.
    opening: tuple[float, float] = (1.3, 1.7)
    # The share of the way to the limit that one concession covers.
    pace: float = 0.35
    # How many messages it bargains for.
    patience: tuple[int, int] = (10, 14)
    # The chance that a message names no days, and what it does instead.
    evasion: float = 0.18
    evades_by: tuple[Step, ...] = (Step.QUESTION, Step.QUESTION, Step.REJECT)
    # The chance that it goes back on its last ask.
    backtracking: float = 0.0


TEMPERAMENTS = {
    "standard": Temperament(),
    "angry": Temperament(Emotion.ANGER, opening=(1.5, 1.9), pace=0.2, patience=(8, 10)),
    "sad": Temperament(Emotion.SADNESS, pace=0.3),
    "fearful": Temperament(Emotion.FEAR, opening=(1.2, 1.5), pace=0.45, evasion=0.25),
    "disgusted": Temperament(Emotion.DISGUST, opening=(1.4, 1.8), pace=0.25, patience=(8, 11)),
    "joyful": Temperament(Emotion.JOY, opening=(1.2, 1.4), pace=0.5, evasion=0.1),
    "surprised": Temperament(Emotion.SURPRISE, evasion=0.25),
    "threatening": Temperament(
        Emotion.ANGER, Tactic.THREAT, opening=(1.6, 2.1), pace=0.15, patience=(8, 11)
    ),
    "lying": Temperament(
        Emotion.NEUTRAL, Tactic.LYING, opening=(2.2, 3.0), pace=0.3, backtracking=0.25
    ),
    "victim": Temperament(Emotion.SADNESS, Tactic.VICTIM, opening=(1.6, 2.0), pace=0.2),
    "stonewalling": Temperament(
        Emotion.NEUTRAL,
        Tactic.STONEWALLING,
        pace=0.15,
        patience=(11, 14),
        evasion=0.6,
        evades_by=(Step.STALL,),
    ),
}
DEBTOR_NAMES = tuple(TEMPERAMENTS)


class Debtor:
    """One debtor in one negotiation."""

    def __init__(
        self, temperament: Temperament, limit_days: int, voice: Voice, chance: Random
    ) -> None:
        # The fewest days in which it can pay. It never offers or accepts fewer.
        self.limit_days = limit_days
        # What its last message meant, against which the agent's reading can be checked.
        self.last_intent: Intent | None = None
        self._temperament = temperament
        self._voice = voice
        self._chance = chance
        self._messages_left = chance.randint(*temperament.patience)
        self._ask = self._rounded_up(math.ceil(limit_days * chance.uniform(*temperament.opening)))
        self._has_asked = False
        self._has_left = False
        self._offers: list[int] = []

    def reply(self, heard: Heard) -> str | None:
        """Its next message, or None once it has walked away."""
        if heard.offered_days is not None:
            self._offers.append(heard.offered_days)
        step = self._decide(heard)
        allowance = _CONFIRMATIONS if step is Step.ACCEPT else 0
        self._has_left |= self._messages_left + allowance <= 0
        if self._has_left:
            return None
        self._messages_left -= 1
        days = None if step in (Step.REJECT, Step.QUESTION, Step.STALL, Step.DENY) else self._ask
        self._has_asked |= days is not None
        emotion = self._temperament.emotion or self._mood(step)
        self.last_intent = Intent(step, days, emotion, self._temperament.tactic)
        return self._voice.say(self.last_intent, heard.today)

    def _decide(self, heard: Heard) -> Step:
        """Choose the step, and move the ask to the days that go with it."""
        offer, temperament = heard.offered_days, self._temperament
        if offer is None:
            if _is_yes_or_no_check(heard.text):
                return Step.DENY
            return Step.RESTATE if self._has_asked else Step.ASK
        is_weary = self._messages_left <= _LAST_MESSAGES
        next_ask = self.limit_days if is_weary else self._next_ask()
        if offer >= next_ask:
            self._ask = offer
            return Step.ACCEPT
        if not is_weary and self._chance.random() < temperament.evasion:
            return self._chance.choice(temperament.evades_by)
        if not self._has_asked:
            self._ask = next_ask
            return Step.ASK
        if not is_weary and self._chance.random() < temperament.backtracking:
            self._ask = self._rounded_up(math.ceil(self._ask * self._chance.uniform(1.05, 1.2)))
            return Step.BACKTRACK
        last_ask, self._ask = self._ask, next_ask
        return Step.CONCEDE if next_ask < last_ask else Step.INSIST

    def _next_ask(self) -> int:
        if not self._has_asked:
            return self._ask
        pace = self._temperament.pace if self._gain(1) > 0 else self._temperament.pace / 2
        exact = self._ask - math.ceil((self._ask - self.limit_days) * pace)
        rounded = self._rounded_up(exact)
        return rounded if rounded < self._ask else exact

    def _rounded_up(self, days: int) -> int:
        """People think in round numbers, weeks and months."""
        unit = self._chance.choice([unit for unit in _ROUND_NUMBERS if unit <= max(1, days / 4)])
        return math.ceil(days / unit) * unit

    def _gain(self, turns: int) -> int:
        """The days that the agent has given over its last few offers."""
        recent = self._offers[-turns - 1 :]
        return recent[-1] - recent[0] if recent else 0

    def _mood(self, step: Step) -> Emotion:
        if step is Step.ACCEPT:
            return Emotion.JOY if self._messages_left >= _LAST_MESSAGES else Emotion.NEUTRAL
        if not self._offers or step in (Step.DENY, Step.RESTATE):
            return Emotion.NEUTRAL
        is_affordable = self._offers[-1] >= self.limit_days
        if len(self._offers) == 1:
            moods = [Emotion.NEUTRAL, Emotion.NEUTRAL, Emotion.SURPRISE, Emotion.FEAR]
        elif self._gain(2) <= 0:
            moods = [Emotion.ANGER, Emotion.ANGER, Emotion.DISGUST]
        elif self._gain(1) <= 0:
            moods = [Emotion.SADNESS, Emotion.NEUTRAL]
        elif is_affordable:
            moods = [Emotion.JOY, Emotion.NEUTRAL]
        else:
            moods = [Emotion.NEUTRAL, Emotion.NEUTRAL, Emotion.SADNESS, Emotion.FEAR]
        return self._chance.choice(moods)


def make_debtor(name: str, case: Case, seed: int) -> Debtor:
    """A debtor of the named kind. For one case and seed, every kind has the same limit."""
    if name not in TEMPERAMENTS:
        raise InputError(f"there is no debtor called {name!r}; use {', '.join(DEBTOR_NAMES)}")

    # Separate streams, so that rewording a phrase never changes a decision.
    def stream(purpose: str) -> Random:
        return Random(f"{seed}/{case.line}/{case.account.debtor_name}/{purpose}")

    limit_days = case.debtor_days or stream("limit").randint(*_DRAWN_LIMIT_DAYS)
    voice = Voice(case.account, case.reason, stream(f"words/{name}"))
    return Debtor(TEMPERAMENTS[name], limit_days, voice, stream(f"decisions/{name}"))


def _is_yes_or_no_check(text: str) -> bool:
    return any(
        sentence.endswith("?") and _YES_OR_NO.search(sentence) and not _ABOUT_TERMS.search(sentence)
        for sentence in split_sentences(text)
    )
