"""One decision: the terms, the tone, and what the debtor is expected to do next."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from eq_negotiator.domain.labels import Emotion, Move, Tactic
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.strategy.alternatives import MAX_CHOICES, plan_beside
from eq_negotiator.strategy.anticipation import Anticipate
from eq_negotiator.strategy.bargaining import Concede, Ledger
from eq_negotiator.strategy.belief import Belief, Priors, infer
from eq_negotiator.strategy.learned_policy import Learned, Score
from eq_negotiator.strategy.offers import Answer, answer
from eq_negotiator.strategy.parameters import Parameters
from eq_negotiator.strategy.planning.values import Progress, Step
from eq_negotiator.strategy.reciprocity import reciprocate
from eq_negotiator.strategy.shapes import Deal
from eq_negotiator.strategy.tone import Choice, History, choose_tone

ChooseTone = Callable[[History, Emotion | None, Tactic, bool], Choice]


# Stands on the record in place of the strategy's name, where no policy of concessions had a part.
PLANNING = "planning"


@dataclass(frozen=True)
class Memory:
    ledger: Ledger = field(default_factory=Ledger)
    tones: History = field(default_factory=History)
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True)
class Prediction:
    """`Prediction` in types.proto explains each field."""

    accepts: float
    leaves: float
    next_ask_days: int
    affordable_days_low: int
    affordable_days_high: int


@dataclass(frozen=True)
class Decision:
    answer: Answer
    choice: Choice
    alternative: Terms | None = None
    prediction: Prediction | None = None
    options: tuple[Terms, ...] = ()
    progress: Progress = field(default_factory=Progress)

    @property
    def memory(self) -> Memory:
        ledger = self.answer.ledger
        choices = ledger.choices + (self.alternative is not None)
        return Memory(ledger._replace(choices=choices), self.choice.history, self.progress)


@dataclass(frozen=True)
class Strategy:
    version: str
    concede: Concede
    choose_tone: ChooseTone
    # With these, it predicts, and offers choices.
    priors: Priors | None = None

    @classmethod
    def paper(cls, parameters: Parameters) -> Self:
        tones = partial(choose_tone, parameters.hmm)
        return cls(f"paper, {parameters.version}", reciprocate, tones)

    @classmethod
    def anticipating(cls, parameters: Parameters) -> Self:
        concede = Anticipate(parameters.debtors, parameters.aims)
        tones = partial(choose_tone, parameters.hmm)
        return cls(f"anticipating, {parameters.version}", concede, tones, parameters.debtors)

    @classmethod
    def learned(cls, parameters: Parameters, score: Score, adapter: str = "") -> Self:
        """Only the concessions are the trained policy's."""
        base = cls.anticipating(parameters)
        version = ", ".join(filter(None, ["learned", adapter, parameters.version]))
        otherwise = Anticipate(parameters.debtors, parameters.aims)
        return replace(base, version=version, concede=Learned(score, otherwise))

    def decide(
        self,
        deal: Deal,
        current: Terms | None,
        proposal: Proposal,
        perception: Perception | None,
        hardship: bool,
        memory: Memory,
    ) -> Decision:
        """`perception` is None when the agent speaks first."""
        said = answer(self.concede, deal, current, proposal, hardship, memory.ledger)
        decision = Decision(
            said, self._tone(perception, hardship, memory), progress=memory.progress
        )
        if not (self.priors and said.terms) or said.move is Move.AGREE:
            return decision
        ledger, days = said.ledger, deal.worth(said.terms)
        belief, alternative = infer(self.priors, ledger.history), None
        is_news = said.move in (Move.COUNTER, Move.HOLD) and ledger.choices < MAX_CHOICES
        if is_news and said.terms.kind is TermsKind.PAYMENT_IN_FULL:
            alternative = plan_beside(deal, belief, ledger.planned_days, days)
        return replace(decision, alternative=alternative, prediction=_predict(belief, days))

    def take(
        self, step: Step, perception: Perception | None, hardship: bool, memory: Memory
    ) -> Decision:
        """Gives a tone to a step toward a plan, in which no policy of concessions has a part."""
        said = Answer(step.move, step.terms, step.reason, memory.ledger)
        tone = self._tone(perception, hardship, memory)
        return Decision(said, tone, options=step.options, progress=step.progress)

    def _tone(self, perception: Perception | None, hardship: bool, memory: Memory) -> Choice:
        emotion = perception.emotion if perception else None
        tactic = perception.tactic if perception else Tactic.NONE
        return self.choose_tone(memory.tones, emotion, tactic, hardship)


def _predict(belief: Belief, days: int) -> Prediction:
    (next_ask,) = belief.quantiles(belief.threshold, [0.5])
    low, high = belief.affordable
    return Prediction(belief.accepts(days), belief.leaves, max(next_ask, days), low, high)
