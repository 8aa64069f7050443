"""Supervisors' preferences, as `eqn preferences export` writes them."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from eq_negotiator.bench.attune import abilities, measures
from eq_negotiator.bench.attune.closed_questions import Scene, order_shown
from eq_negotiator.bench.attune.conditions import Sitting
from eq_negotiator.bench.attune.groups import POSITION, position
from eq_negotiator.bench.attune.measures import Mark
from eq_negotiator.bench.attune.suite import Baseline, Suite
from eq_negotiator.domain.dialogue import Speaker
from eq_negotiator.domain.preferences import Preference, read_preferences

_INSTRUCTION = "You supervise a debt collection agent, and choose the reply to send to the debtor."


class Pick(BaseModel, frozen=True):
    # That the supervisor's reply is the better. None if the answer could not be read.
    chance: float | None


class Pairs(Suite[Preference, Pick]):
    title = "Supervisors' preferences"
    unit = "pairs"
    note = (
        "These files say only which of two replies a supervisor preferred, so the other abilities"
        " are not measured and there is no composite. A tie earns half a mark."
    )
    measures = abilities.MEASURES
    answer_type = Pick

    def __init__(self, path: Path) -> None:
        super().__init__({pair.id: pair for pair in read_preferences(path)})

    def cluster(self, id: str) -> str:
        return self.cases[id].case

    def ask(self, case: Preference, sitting: Sitting) -> Pick:
        said = [(line.speaker.capitalize(), line.text) for line in case.dialogue]
        transcript = sitting.transcript(said, keep_free=2) or "Nothing has been said yet."
        replies = sitting.clipped(case.chosen), sitting.clipped(case.rejected)
        if replies[0] == replies[1]:
            return Pick(chance=0.5)
        scene, question = Scene(_INSTRUCTION, transcript), "Which reply is better to send?"
        return Pick(chance=sitting.asker.first_is_better(scene, question, *replies))

    def baselines(self) -> dict[str, Baseline[Preference, Pick]]:
        def first(pair: Preference) -> Pick:
            return Pick(chance=order_shown(pair.chosen, pair.rejected, 0)[0] == pair.chosen)

        def longer(pair: Preference) -> Pick:
            return Pick(chance=len(pair.chosen) / (len(pair.chosen) + len(pair.rejected)))

        return {
            "constant": Baseline("the first of the two, once shuffled", lambda p, _: first(p)),
            "chance": Baseline("a coin's expected score", lambda *_: Pick(chance=0.5)),
            "longer reply": Baseline("prefers the longer reply", lambda pair, _: longer(pair)),
        }

    def marks(self, case: Preference, answer: Pick) -> Iterator[Mark]:
        turn = sum(line.speaker is Speaker.DEBTOR for line in case.dialogue)
        groups = {POSITION: position(turn, width=2, bands=4), "source": str(case.source)}
        if case.move:
            groups["move"] = case.move.replace("_", " ")
        if answer.chance is None:
            yield Mark("pairwise", measures.value(0), groups)
            return
        tau = (answer.chance > 0.5) - (answer.chance < 0.5)
        yield Mark("pairwise", measures.value((tau + 1) / 2), groups)
        yield Mark("kendall_tau", measures.value(tau), groups)
