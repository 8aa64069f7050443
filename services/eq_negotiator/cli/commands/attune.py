"""`eqn attune`."""

import sys
import tempfile
from json import dumps
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict, Unpack

from rich.console import Console
from rich.table import Table

from eq_negotiator.bench.attune import runner
from eq_negotiator.bench.attune.attunebench import AttuneBench
from eq_negotiator.bench.attune.card import MODEL, Card, card_for
from eq_negotiator.bench.attune.conditions import Mode, PanasStrategy
from eq_negotiator.bench.attune.kinds import read_suite
from eq_negotiator.bench.attune.runner import Candidate, Results
from eq_negotiator.bench.attune.suite import EmotionSuite, Suite
from eq_negotiator.cli import flags
from eq_negotiator.cli.files import output_file, write_report
from eq_negotiator.cli.parameters import Count, flag, one_of, positional
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.inference.revisions import CPU_MODEL
from eq_negotiator.measurement.statistics import FEWEST_CASES
from eq_negotiator.runtime.settings import load_settings

_CHAT_FLAGS = ("url", "judge_model", "judge_url", "mode", "panas", "max_chars")
_CONVERSATION_FLAGS = ("predictions", "judge_model", "mode", "panas")
_LOCAL_MAX_CHARS = 6000
_DATA = (
    "a folder of conversations in AttuneBench's format, or a file of preference pairs,"
    " MELD utterances or CaSiNo dialogues"
)
_MAX_CHARS = f"of dialogue in a prompt (default: {_LOCAL_MAX_CHARS} for a local model, else all)"
_WHO = one_of()


class _Flags(TypedDict, total=False):
    model: Annotated[flags.Model, flag("a chat model (default: the CPU's, unadapted)"), _WHO]
    encoder: Annotated[bool, flag("test the emotion service's encoder instead"), _WHO]
    predictions: Annotated[Path, flag("score this file or folder instead"), _WHO]
    url: Annotated[str, flag("an OpenAI-compatible server that has the model", "URL")]
    judge_model: Annotated[str, flag("have the model draft replies, for this one to rate", "MODEL")]
    judge_url: Annotated[str, flag("an OpenAI-compatible server that has the judge", "URL")]
    mode: Annotated[
        Literal["default", "verbose", "omniscient", "verbose_omniscient"],
        flag("verbose reasons first; omniscient is shown the participant's profile and mood"),
    ]
    panas: Annotated[
        Literal["absolute", "delta", "blind_delta"],
        flag("predict the closing mood, its change, or its change unseen (default: absolute)"),
    ]
    max_chars: Annotated[Count, flag(_MAX_CHARS)]


def command(
    data: Annotated[Path, positional("DATA", _DATA)],
    /,
    *,
    output: flags.OutputFolder | None = None,
    limit: Annotated[flags.Limit, flag("use N cases, drawn at random (default: all)")] = None,
    seed: flags.Seed = 0,
    json: flags.Json = False,
    **given: Unpack[_Flags],
) -> None:
    suite, predictions = read_suite(data), given.get("predictions")
    _check_flags(given, suite)
    _check_cases(suite, data)
    existing = None
    if predictions and isinstance(suite, AttuneBench):
        existing = suite.existing(predictions)
        _check_cases(suite, predictions)
    elif isinstance(suite, AttuneBench) and not given.get("encoder"):
        suite.name_unknown_questions()
    for fault in suite.skipped:
        print(f"Left out {fault}", file=sys.stderr)
    suite.draw(limit, seed)

    if existing:
        models = ", ".join(sorted({existing[id].model or "unnamed" for id in suite.cases}))
        results = Results(existing, {"model": models, "predictions": str(predictions)})
    else:
        results = _results(suite, given, output, seed)
    card = card_for(suite, results, seed)
    if output:
        _save(card, output)
    if json:
        print(dumps(card.as_json()))
    else:
        _show(card)


def _check_flags(given: _Flags, suite: Suite[Any, Any]) -> None:
    def refuse(names: tuple[str, ...], reason: str) -> None:
        for name in names:
            if given.get(name):
                raise InputError(f"--{name.replace('_', '-')} {reason}")

    if given.get("encoder") or given.get("predictions"):
        refuse(_CHAT_FLAGS, "is only for a chat model")
    if not isinstance(suite, AttuneBench):
        refuse(_CONVERSATION_FLAGS, "is only for conversations in AttuneBench's format")
    if not isinstance(suite, EmotionSuite):
        refuse(("encoder",), f"only reads emotions; give a chat model for {suite.unit}")
    if not given.get("model"):
        refuse(("url",), "needs --model: the name the server knows it by")
    if not given.get("judge_model"):
        refuse(("judge_url",), "needs --judge-model: the name the server knows it by")
    mode = Mode(given.get("mode", Mode.DEFAULT))
    if given.get("panas") == "blind_delta" and mode.knows_participant:
        raise InputError(f"--mode {mode} shows the mood that --panas blind_delta hides")


def _check_cases(suite: Suite[Any, Any], source: Path) -> None:
    if not suite.cases:
        cause = f"{source}: has no .json files; for pairs, MELD or CaSiNo, name the file"
        raise InputError(f"nothing to score: {suite.skipped[0]}" if suite.skipped else cause)


def _results(suite: Suite[Any, Any], given: _Flags, output: Path | None, seed: int) -> Results[Any]:
    with tempfile.TemporaryDirectory(prefix="eqn-") as scratch:
        folder = output or Path(scratch)
        if given.get("encoder") and isinstance(suite, EmotionSuite):
            results = runner.run_encoder(suite, folder, load_settings().emotion_weights)
        else:
            results = runner.run_chat(suite, folder, _candidate(given, seed))
    if output and isinstance(suite, AttuneBench):
        for prediction in results.answers.values():
            path = output / "predictions" / prediction.source_file
            _write(path, dumps(prediction.as_official(), indent=1))
    return results


def _candidate(given: _Flags, seed: int) -> Candidate:
    url, judge_model, judge_url = given.get("url"), given.get("judge_model"), given.get("judge_url")
    has_local_model = not url or (judge_model and not judge_url)
    return Candidate(
        given.get("model") or CPU_MODEL,
        url,
        judge_model,
        judge_url,
        Mode(given.get("mode", Mode.DEFAULT)),
        PanasStrategy(given.get("panas", PanasStrategy.ABSOLUTE)),
        given.get("max_chars", _LOCAL_MAX_CHARS if has_local_model else None),
        seed,
    )


def _save(card: Card, folder: Path) -> None:
    from eq_negotiator.bench.attune.report import card_page  # Plots are slow to import.

    _write(folder / "report.json", dumps(card.as_json(), indent=1))
    write_report(folder, card_page(card) + "\n")


def _write(path: Path, text: str) -> None:
    with trying_to("use", path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    with output_file(path) as file:
        file.write(text + "\n")


def _show(card: Card) -> None:
    table = Table("", "Model", "95% interval", *map(str.capitalize, card.baselines))
    for rows in card.sections().values():
        for key, row in rows.items():
            measure = card.measures[key]
            if not (found := row.scores[MODEL]):
                table.add_row(measure.title, "–", "not measured")
                continue
            style = measure.style()
            model, *others = (f"{e.value:{style}}" if e else "" for e in row.scores.values())
            span = f"{found.low:{style}} to {found.high:{style}}" if found.cases > 1 else ""
            table.add_row(measure.title, model, span, *others, style="bold" * measure.is_ability)
        table.add_section()
    console = Console(markup=False, highlight=False)
    console.print(f"{card.conditions['model']}. {card.title}: {card.cases:,} {card.unit}.")
    console.print(table)
    if card.unparsed:
        console.print(f"{card.unparsed:,} of {card.asked:,} answers could not be read.")
    if card.cases < FEWEST_CASES:
        console.print(f"With so few {card.unit} the intervals are too narrow.")
    console.print(card.note)
