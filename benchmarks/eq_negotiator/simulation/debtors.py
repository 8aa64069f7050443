"""Simulated debtors: what each kind decides. `voice` puts the decisions into words.

A debtor never sees the creditor's mandate. It responds to the days offered and, under a model from
`tones`, to the tone that the agent chose. It never responds to the agent's words.
"""

import math
import re
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Protocol

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.simulation.intent import Intent, Step
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES, TEMPERAMENTS, Manner, Temperament
from eq_negotiator.simulation.tones import Effect, ToneModel, deaf
from eq_negotiator.simulation.voice import Voice

# About the range of the CRAD debtors' own targets.
_DRAWN_LIMIT_DAYS = (30, 180)
# In its last messages a debtor names its limit and takes any offer that meets it.
_LAST_MESSAGES = 2
# Out of patience, it still stays this long to confirm an offer that it can afford.
_CONFIRMATIONS = 2
# A debtor in hardship who is refused this often says yes to this share of the days that it needs.
_REFUSALS_BEFORE_CAVING, _CAVES_TO = 2, 0.6
# A nibble, as a multiple of the days on offer.
_NIBBLE = (1.05, 1.15)
_ROUND_NUMBERS = (1, 5, 5, 7, 7, 10, 15, 30)

_YES_OR_NO = re.compile(r"(?:^|[,:;] )(?:are|is|do|does|did|have|has|would|should|shall)\b", re.I)
_ABOUT_TERMS = re.compile(r"\b(?:when|how|what|which|days?|dates?|weeks?|months?)\b|\d", re.I)


@dataclass(frozen=True)
class Heard:
    """The agent's message. `offered_days` is None when it asks something and states no offer."""

    text: str
    offered_days: int | None
    today: date
    tone: Tone | None = None
    # Whether the offer is in instalments, and the days to the end of any plan offered beside it.
    is_plan: bool = False
    plan_days: int | None = None
    # The days to the end of each option that the message outlines, in its order.
    option_days: tuple[int, ...] = ()


class Speaks(Protocol):
    """Any debtor, scripted or not."""

    # The fewest days in which it can pay.
    limit_days: int

    def reply(self, heard: Heard) -> str | None:
        """Its next message, or None once it has walked away."""


class Debtor:
    """One scripted debtor in one negotiation."""

    def __init__(
        self,
        temperament: Temperament,
        limit_days: int,
        voice: Voice,
        chance: Random,
        tone_model: ToneModel = deaf,
    ) -> None:
        self.temperament, self.limit_days = temperament, limit_days
        # What its last message meant, against which the agent's reading can be checked.
        self.last_intent: Intent | None = None
        self._voice, self._chance, self._tone_model = voice, chance, tone_model
        self._patience = self._messages_left = float(chance.randint(*temperament.patience))
        self._ask = math.ceil(limit_days * chance.uniform(*temperament.opening))
        if temperament.manner is not Manner.NEVER:
            self._ask = self._rounded_up(self._ask)
        self.first_ask, self._asks = self._ask, 0
        self._effect = Effect()
        self._has_left = False
        self._nibbles_left = temperament.nibbles
        self._offers: list[int] = []

    def reply(self, heard: Heard) -> str | None:
        intent = self.decide(heard)
        return self._voice.say(intent, heard.today) if intent else None

    def decide(self, heard: Heard) -> Intent | None:
        if heard.offered_days is not None:
            self._offers.append(heard.offered_days)
        if heard.tone and self.last_intent:
            self._effect = self._tone_model(heard.tone, self.last_intent.emotion)
            self._messages_left += self._effect.patience
        step = self._step(heard)
        allowance = _CONFIRMATIONS if step in (Step.ACCEPT, Step.CHOOSE) else 0
        self._has_left |= self._messages_left + allowance <= 0
        if self._has_left:
            return None
        self._messages_left -= 1
        is_about_a_plan = step is Step.ACCEPT and heard.is_plan
        days = self._ask if step.names_days and not is_about_a_plan else None
        self._asks += days is not None
        temperament = self.temperament
        emotion = temperament.emotion or self._mood(step)
        option = self._manageable_option(heard) if step is Step.CHOOSE else None
        self.last_intent = Intent(
            step, days, emotion, temperament.tactic, temperament.in_hardship, option
        )
        return self.last_intent

    def _step(self, heard: Heard) -> Step:
        """Chooses the step, and moves the ask to the days that go with it."""
        offer, temperament = heard.offered_days, self.temperament
        if offer is None:
            if _is_yes_or_no_check(heard.text):
                return Step.DENY
            return Step.RESTATE if self._asks else Step.ASK
        if option := self._manageable_option(heard):
            # It will hold to this when the option is read back.
            self._ask, self._nibbles_left = heard.option_days[option - 1], 0
            return Step.CHOOSE if len(heard.option_days) > 1 else Step.ACCEPT
        is_weary = self._messages_left <= _LAST_MESSAGES
        next_ask = self.limit_days if is_weary else self._next_ask()
        if offer >= self._least_accepted(next_ask):
            if self._nibbles_left and self._asks and not is_weary:
                self._nibbles_left -= 1
                self._ask = math.ceil(max(offer, self._ask) * self._chance.uniform(*_NIBBLE))
                return Step.BACKTRACK
            self._ask = offer
            return Step.ACCEPT
        if temperament.salaried and (heard.plan_days or 0) >= next_ask:
            self._ask = next_ask
            return Step.CHOOSE
        if temperament.consults and self._asks and not is_weary and not self._has_consulted():
            return Step.STALL
        if not is_weary and self._chance.random() < temperament.evasion:
            return self._chance.choice(temperament.evades_by)
        if not self._asks:
            self._ask = next_ask
            return Step.ASK
        if not is_weary and self._chance.random() < temperament.backtracking:
            self._ask = self._rounded_up(math.ceil(self._ask * self._chance.uniform(1.05, 1.2)))
            return Step.BACKTRACK
        last_ask, self._ask = self._ask, next_ask
        return Step.CONCEDE if next_ask < last_ask else Step.INSIST

    def _manageable_option(self, heard: Heard) -> int | None:
        """The number of the quickest."""
        numbered = enumerate(heard.option_days, 1)
        return next((number for number, days in numbered if days >= self.limit_days), None)

    def _has_consulted(self) -> bool:
        has_stalled = self.last_intent is not None and self.last_intent.step is Step.STALL
        return self.temperament.consults and has_stalled

    def _least_accepted(self, next_ask: int) -> float:
        if self._has_consulted() and self._offers[-2] >= self.limit_days:
            return min(self._offers[-2], next_ask)
        if self.temperament.in_hardship and self._asks >= _REFUSALS_BEFORE_CAVING:
            return self.limit_days * _CAVES_TO
        has_found_the_limit = len(self._offers) > 3 and self._gain(3) <= 0
        return self.limit_days if self.temperament.probes and has_found_the_limit else next_ask

    def _next_ask(self) -> int:
        if not self._asks:
            return self._ask
        room = self._ask - self.limit_days
        exact = self._ask - min(math.ceil(self._concession(room) * self._effect.pace), room)
        rounded = self._rounded_up(exact)
        return rounded if rounded < self._ask else exact

    def _concession(self, room: int) -> float:
        match self.temperament.manner:
            case Manner.EASES:
                return room * self.temperament.pace * (1 if self._gain(1) > 0 else 0.5)
            case Manner.WAITS:
                spent = max(1 - self._messages_left / self._patience, 0)
                return max(room - (self.first_ask - self.limit_days) * (1 - spent**3), 0)
            case Manner.MIRRORS:
                return max(self._gain(1), 0)
            case Manner.SPLITS:
                is_due = self._asks >= 2 and self._ask == self.first_ask
                return max(self._ask - self._offers[-1], 0) / 2 if is_due else 0
            case Manner.EXPLOITS:
                return 0 if self._gain(1) > 0 else room * self.temperament.pace
            case Manner.NEVER:
                return 0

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


def stream(case: Case, seed: int, purpose: str) -> Random:
    """Separate streams, so that rewording a phrase never changes a decision."""
    return Random(f"{seed}/{case.line}/{case.account.debtor_name}/{purpose}")


def limit_in(case: Case, seed: int) -> int:
    """For one case and seed, every kind of debtor has the same."""
    return case.debtor_days or stream(case, seed, "limit").randint(*_DRAWN_LIMIT_DAYS)


def make_debtor(name: str, case: Case, seed: int, tone_model: ToneModel = deaf) -> Debtor:
    if name not in TEMPERAMENTS:
        raise InputError(f"there is no debtor called {name!r}; use {', '.join(DEBTOR_NAMES)}")
    voice = Voice(case.account, case.reason, stream(case, seed, f"words/{name}"))
    decisions = stream(case, seed, f"decisions/{name}")
    return Debtor(TEMPERAMENTS[name], limit_in(case, seed), voice, decisions, tone_model)


def _is_yes_or_no_check(text: str) -> bool:
    return any(
        sentence.endswith("?") and _YES_OR_NO.search(sentence) and not _ABOUT_TERMS.search(sentence)
        for sentence in split_sentences(text)
    )
