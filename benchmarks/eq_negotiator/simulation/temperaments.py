"""The kinds of simulated debtor. A new kind is a new entry in `TEMPERAMENTS`."""

from dataclasses import dataclass
from enum import Enum, auto

from eq_negotiator.domain.labels import Emotion, Tactic
from eq_negotiator.simulation.intent import Step


class Manner(Enum):
    """How the ask comes down."""

    # By a share of what is left, and by half that when the agent has not moved.
    EASES = auto()
    # Hardly at all, until its patience is nearly gone.
    WAITS = auto()
    # By as much as the agent has just given.
    MIRRORS = auto()
    # It asks for just what it needs.
    NEVER = auto()
    # Once, to halfway between the two sides, after it has stated its ask twice.
    SPLITS = auto()
    # Only when the agent stands still: it takes a concession as a sign of more to come.
    EXPLOITS = auto()


@dataclass(frozen=True)
class Temperament:
    # None: the mood follows the bargaining.
    emotion: Emotion | None = None
    tactic: Tactic = Tactic.NONE
    manner: Manner = Manner.EASES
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
    # It takes any offer that it can afford once the agent seems to have reached its limit.
    probes: bool = False
    # Its money comes in steadily, so instalments suit it as well as one sum on their last date.
    salaried: bool = False
    # It says so, and when its ask has been refused twice it agrees to what it cannot pay.
    in_hardship: bool = False
    # Between asks it takes the offer to someone else, who approves any that is affordable.
    consults: bool = False
    # How many times it asks for a little more when it has been offered what it wanted.
    nibbles: int = 0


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
    "hardship": Temperament(
        Emotion.FEAR, manner=Manner.NEVER, opening=(1, 1), evasion=0.1, in_hardship=True
    ),
    "immovable": Temperament(manner=Manner.NEVER, opening=(1, 1), patience=(8, 11), evasion=0.05),
    "probing": Temperament(
        Emotion.NEUTRAL,
        opening=(2.0, 2.6),
        pace=0.1,
        evasion=0.4,
        evades_by=(Step.PROBE,),
        probes=True,
    ),
    "waiting": Temperament(manner=Manner.WAITS, patience=(6, 10)),
    "mirroring": Temperament(manner=Manner.MIRRORS, opening=(1.4, 1.9), patience=(8, 12)),
    "salaried": Temperament(opening=(1.2, 1.5), pace=0.3, patience=(8, 12), salaried=True),
    "tradesman": Temperament(manner=Manner.SPLITS, patience=(7, 11), evasion=0.1),
    "clerk": Temperament(Emotion.NEUTRAL, opening=(1.2, 1.6), evasion=0, consults=True),
    "dealer": Temperament(manner=Manner.EXPLOITS, opening=(1.7, 2.3), pace=0.3, patience=(9, 13)),
    "landlord": Temperament(opening=(1.3, 1.6), patience=(9, 13), evasion=0.1, nibbles=2),
}
DEBTOR_NAMES = tuple(TEMPERAMENTS)
# Written without sight of the strategy. Train and tune nothing on these.
HELD_OUT = "tradesman", "clerk", "dealer", "landlord"
