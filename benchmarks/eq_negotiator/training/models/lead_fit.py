"""Trains the audit's judge of whether a lead fits the turn."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from eq_negotiator.audit.fit import MISFIT, Judge, case_text
from eq_negotiator.audit.form import MAX_CHARS
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS
from eq_negotiator.domain.labels import Move
from eq_negotiator.inference.classifier import Label
from eq_negotiator.inference.revisions import JUDGE_BASE
from eq_negotiator.training.models import cards
from eq_negotiator.training.models.calibration import Scored, calibrate, rescored
from eq_negotiator.training.models.examples import BUNDLED, Example, read_rows, sample, split
from eq_negotiator.training.models.export import export, uncalibrated
from eq_negotiator.training.models.fitting import Stage, adaptable_network, fit
from eq_negotiator.training.models.steps import workspace

TRAINING = BUNDLED / "lead_fit"
HELD_OUT = BUNDLED / "lead_fit_held_out"

_LABEL = str(MISFIT)
_ADAPTED_LAYERS = 6
_OWN_HELD_OUT = 0.2
# Half of the 2% that a lender can bear, since a few hundred drafts measure it only roughly.
_MISFITS_AMONG_PASSED = 0.01
# A lead that is blocked costs only a redraft, so a real doubt always blocks.
_THRESHOLD_BOUNDS = (0.05, 0.3)

_Lead = Annotated[str, Field(min_length=1, max_length=MAX_CHARS)]


class JudgedTurn(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    move: Move
    debtor: str = Field("", max_length=MAX_MESSAGE_CHARS)
    fits: tuple[_Lead, ...] = ()
    misfits: tuple[_Lead, ...] = ()

    @model_validator(mode="after")
    def _judges_something(self) -> Self:
        if not (self.fits or self.misfits):
            raise ValueError("expected at least one lead in fits or misfits")
        if both := set(self.fits) & set(self.misfits):
            raise ValueError(f"{min(both)!r:.60} is in both fits and misfits")
        return self

    def examples(self) -> Iterator[Example]:
        judged = frozenset({_LABEL})
        for leads, labels in ((self.fits, frozenset[str]()), (self.misfits, judged)):
            for lead in leads:
                yield Example(case_text(self.move, self.debtor, lead), labels, judged)


def read_turns(paths: Sequence[Path]) -> list[JudgedTurn]:
    return read_rows(paths, JudgedTurn.model_validate)


def train_fit(
    output: Path,
    *,
    data: Sequence[Path] = (),
    seed: int = 0,
    base: str = JUDGE_BASE,
    epochs: int = 2,
    limit: int | None = None,
    checkpoints: Path | None = None,
) -> None:
    """Writes a model and its card to `output`. Run it again to resume after an interruption.

    `data` adds files, or folders of them, to the bundled turns. For a trial run, `limit` caps the
    bundled leads.
    """
    own = read_turns(data)
    own_training, own_held_out = split(own, _OWN_HELD_OUT, seed, lambda turn: turn.debtor)
    bundled = sample(_examples(read_turns([TRAINING])), limit, seed)
    examples = [*bundled, *_examples(own_training)]
    held_out = [*sample(_examples(read_turns([HELD_OUT])), limit, seed), *_examples(own_held_out)]
    rng = random.Random(seed)
    shuffled = [row for _ in range(epochs) for row in rng.sample(examples, len(examples))]

    with workspace(output, checkpoints) as folder:
        network = adaptable_network(base, [_LABEL], seed, _ADAPTED_LAYERS)
        stage = Stage("Fit", shuffled, batch_size=16, learning_rate=1.5e-3, head_learning_rate=2e-3)
        fit(network, [stage], folder, seed)
        scores = Judge(uncalibrated(network, [_LABEL])).scores([row.text for row in held_out])
        rows = list(map(Scored, held_out, scores))
        label = calibrate(rows, [_LABEL])
        rows = rescored(rows, {_LABEL: label})
        label = Label(slope=label.slope, intercept=label.intercept, threshold=threshold_for(rows))
        export(network, "fit", {_LABEL: label}, output)

        passed = [row for row in rows if row.scores[_LABEL] < label.threshold]
        card = _CARD.format(
            base=base,
            seed=seed,
            bundled=len(bundled),
            own=cards.own_data_credit(len(own)),
            misfits=cards.share(_misfits(rows), len(rows)),
            passed=cards.share(len(passed), len(rows)),
            passed_misfits=cards.share(_misfits(passed), len(passed)),
            passed_fits=cards.share(len(passed) - _misfits(passed), len(rows) - _misfits(rows)),
        )
        (output / cards.CARD_FILE).write_text(card, encoding="utf-8")


def threshold_for(rows: Sequence[Scored]) -> float:
    """The most lenient one under which few enough of the leads that pass are misfits."""
    lowest, highest = _THRESHOLD_BOUNDS
    for hundredths in range(round(100 * highest), round(100 * lowest), -1):
        passed = [row for row in rows if row.scores[_LABEL] < hundredths / 100]
        if _misfits(passed) <= _MISFITS_AMONG_PASSED * len(passed):
            return hundredths / 100
    return lowest


def _examples(turns: Sequence[JudgedTurn]) -> list[Example]:
    return [example for turn in turns for example in turn.examples()]


def _misfits(rows: Sequence[Scored]) -> int:
    return sum(_LABEL in row.example.labels for row in rows)


_CARD = """\
# Judge of fit

Reads a chat model's lead beside the move and the debtor's unanswered messages, and gives the chance
that the lead is beside the point. It is a LoRA adapter and a head over
`{base}`, made by `eqn train fit` with seed {seed}.

## Data

- {bundled:,} leads, each beside a turn, model-written and model-labelled. No message is from a real
  debtor, and no person has reviewed them.{own}

## Figures

The bundled held-out leads are the wording adapter's own drafts, on conversations that neither model
learnt from. Some were drawn at a higher temperature than a live turn uses, to yield more misfits.
They set the calibration and the threshold, and have the same author as the training data: expect
less in the field.

| Measure | Value |
|---|---|
| Leads that do not fit | {misfits} |
| Leads that the judge passes | {passed} |
| Passed leads that do not fit | {passed_misfits} |
| Fitting leads that are passed | {passed_fits} |

## Limits

- English only.
- It sees neither earlier turns nor the rest of the reply. So it cannot tell that a trouble has been
  acknowledged already, and it blocks a lead that recalls an earlier message.
- It reads only the two ends of a long message.
- It is least sure of a lead that names a trouble, and blocks many that name the right one.
- It has learnt mostly the wording adapter's short frames, and is less sure of other models' prose.
"""
