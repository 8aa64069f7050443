"""Multi-teacher on-policy distillation: the student plays, and each game's specialist marks it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from torch import Tensor

from eq_negotiator.training.learning import losses
from eq_negotiator.training.learning.policy import Answer, Policy, Question
from eq_negotiator.training.learning.rollouts import Ground, mean_reward, roll_out
from eq_negotiator.training.learning.runs import Run

_STEPS = 8
# Every game counts as at least this far behind, or it would be forgotten unnoticed.
_LEAST_GAP = 0.05


class Teacher:
    """Its weights on the student's model. It never changes, so it is asked nothing twice."""

    def __init__(self, policy: Policy, weights: Sequence[Tensor], ground: Ground) -> None:
        self._policy, self._weights, self.ground = policy, weights, ground
        self._known: dict[Question, Answer] = {}

    def mark(self, questions: Iterable[Question]) -> dict[Question, Answer]:
        wanted = set(questions)
        with self._policy.wearing(self._weights):
            self._known |= self._policy.consult(wanted.difference(self._known))
        return {each: self._known[each] for each in wanted}

    def reward(self, episodes: int, luck: float) -> float:
        with self._policy.wearing(self._weights):
            chance = Random(luck)
            pairings = self.ground.pairings(episodes, chance)
            return mean_reward(roll_out(self._policy, pairings, chance, self._known))


def gap(student: float, teacher: float, untrained: float) -> float:
    """The share of the teacher's gain that is still to be learnt."""
    return min((teacher - student) / (teacher - untrained), 1) if teacher > untrained else 0


def curriculum(gaps: Sequence[float]) -> list[float]:
    """Each game's share of the episodes, by how far the student is still behind its teacher."""
    weights = [max(gap, _LEAST_GAP) for gap in gaps]
    return [weight / sum(weights) for weight in weights]


def distill(run: Run, teachers: Sequence[Teacher], episodes: int) -> None:
    games = [each.ground.game.name for each in teachers]
    novices = [Teacher(run.policy, run.policy.untrained(), each.ground) for each in teachers]
    for chance in run.remaining():
        last = run.history[-1].figures if run.history else {}
        shares = curriculum([last.get(f"{game} gap", 1) for game in games])
        visits, marks, gaps = Counter[Question](), dict[Question, Answer](), {}
        for game, teacher, novice, share in zip(games, teachers, novices, shares, strict=True):
            # With the same luck, all three meet the same scenarios and opponents.
            count, luck = run.share(round(share * episodes)), chance.random()
            taught, own = teacher.reward(count, luck), Random(luck)
            played = roll_out(run.policy, teacher.ground.pairings(count, own), own)
            # Otherwise it matches the teacher only against the opponents of training.
            further = roll_out(run.policy, teacher.ground.unsettled.pairings(count // 2, own), own)
            asked = [each.question for decisions, _ in [*played, *further] for each in decisions]
            visits.update(asked)
            marks |= teacher.mark(asked)
            gaps[f"{game} gap"] = gap(mean_reward(played), taught, novice.reward(count, luck))
        run.record(", ".join(games), divergence=_follow(run, marks, visits, chance), **gaps)


def _follow(
    run: Run, marks: Mapping[Question, Answer], visits: Counter[Question], chance: Random
) -> float:
    total = visits.total()

    def loss(question: Question, answer: Answer) -> Tensor:
        divergence = losses.reverse_kl(answer.log_probabilities, marks[question].log_probabilities)
        return divergence * visits[question] / total

    return run.learn(sorted(visits), loss, _STEPS, chance)
