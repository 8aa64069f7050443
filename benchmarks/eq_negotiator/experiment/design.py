"""What an experiment is to play, and how one trial of it becomes an episode."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from eq_negotiator.experiment.episodes import Episode, Trial
from eq_negotiator.experiment.matches import Creditor
from eq_negotiator.experiment.measures import ideal_days
from eq_negotiator.experiment.prompted_players import Persona
from eq_negotiator.measurement.chat import ChatModel
from eq_negotiator.simulation.debtors import Speaks, limit_in, make_debtor, stream
from eq_negotiator.simulation.play import Match, mandate_for
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.temperaments import TEMPERAMENTS, Temperament
from eq_negotiator.simulation.tones import TONE_MODELS

BARE, PERSONA = "bare", "persona"


@dataclass(frozen=True)
class Design:
    creditors: Sequence[str]
    debtors: Sequence[str]
    tones: Sequence[str]
    cases: Sequence[Case]
    seeds: int
    max_days: int

    @cached_property
    def _by_line(self) -> dict[int, Case]:
        return {case.line: case for case in self.cases}

    def trials(self, creditor: str) -> list[Trial]:
        """Case by case, so that an interrupted run has every debtor on its first cases."""
        grid = product(self._by_line, range(self.seeds), self.tones, self.debtors)
        return [Trial(creditor, debtor, tones, case, seed) for case, seed, tones, debtor in grid]

    def fingerprint(self, line: int) -> str:
        return hashlib.sha256(repr(self._by_line[line]).encode()).hexdigest()[:12]

    def play(self, trial: Trial, creditor: Creditor, persona: ChatModel | None = None) -> Episode:
        case = self._by_line[trial.case]
        mandate, debtor = mandate_for(case, self.max_days), _debtor(trial, case, persona)
        kind = TEMPERAMENTS.get(trial.debtor, Temperament())
        return play_match(trial, creditor, Match(case.account, mandate, debtor), kind)


def play_match(trial: Trial, creditor: Creditor, match: Match, kind: Temperament) -> Episode:
    mandate, limit_days = match.mandate, match.debtor.limit_days
    outcome, exchanges = creditor.play(match, zlib.crc32(repr(trial[1:]).encode()) % 2**24)
    return Episode(
        trial=trial,
        target_days=mandate.target_days,
        max_days=mandate.max_days,
        limit_days=limit_days,
        ideal_days=ideal_days(limit_days, mandate, salaried=kind.salaried),
        in_hardship=kind.in_hardship,
        outcome=outcome,
        exchanges=exchanges,
    )


def _debtor(trial: Trial, case: Case, persona: ChatModel | None) -> Speaks:
    if trial.debtor == PERSONA and persona:
        chance = stream(case, trial.seed, PERSONA)
        return Persona(persona, case.account, limit_in(case, trial.seed), chance)
    return make_debtor(trial.debtor, case, trial.seed, TONE_MODELS[trial.tones])
