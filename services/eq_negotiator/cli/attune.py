"""`eqn attune`."""

import json
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table

from eq_negotiator.bench.attune import runner
from eq_negotiator.bench.attune.attunebench import AttuneBench
from eq_negotiator.bench.attune.card import MODEL, Card, card_for
from eq_negotiator.bench.attune.conditions import Mode, PanasStrategy
from eq_negotiator.bench.attune.kinds import read_suite
from eq_negotiator.bench.attune.runner import Candidate, Results
from eq_negotiator.bench.attune.suite import EmotionSuite, Suite
from eq_negotiator.cli.attune_parser import LOCAL_MAX_CHARS
from eq_negotiator.cli.options import output_file
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.inference.revisions import CPU_MODEL
from eq_negotiator.measurement.statistics import FEWEST_CASES
from eq_negotiator.runtime.settings import load_settings

_CHAT_FLAGS = ("url", "judge_model", "judge_url", "mode", "panas", "max_chars")
_CONVERSATION_FLAGS = ("predictions", "judge_model", "mode", "panas")


def run(options: Namespace) -> None:
    suite = read_suite(options.data)
    _check_flags(options, suite)
    _check_cases(suite, options.data)
    existing = None
    if options.predictions and isinstance(suite, AttuneBench):
        existing = suite.existing(options.predictions)
        _check_cases(suite, options.predictions)
    elif isinstance(suite, AttuneBench) and not options.encoder:
        suite.name_unknown_questions()
    for fault in suite.skipped:
        print(f"Left out {fault}", file=sys.stderr)
    suite.draw(options.limit, options.seed)

    if existing:
        models = ", ".join(sorted({existing[id].model or "unnamed" for id in suite.cases}))
        results = Results(existing, {"model": models, "predictions": str(options.predictions)})
    else:
        results = _results(options, suite)
    card = card_for(suite, results, options.seed)
    if options.output:
        _save(card, options.output)
    if options.json:
        print(json.dumps(card.as_json()))
    else:
        _show(card)


def _check_flags(options: Namespace, suite: Suite[Any, Any]) -> None:
    def refuse(flags: tuple[str, ...], reason: str) -> None:
        for flag in flags:
            if getattr(options, flag):
                raise InputError(f"--{flag.replace('_', '-')} {reason}")

    if options.encoder or options.predictions:
        refuse(_CHAT_FLAGS, "is only for a chat model")
    if not isinstance(suite, AttuneBench):
        refuse(_CONVERSATION_FLAGS, "is only for conversations in AttuneBench's format")
    if not isinstance(suite, EmotionSuite):
        refuse(("encoder",), f"only reads emotions; give a chat model for {suite.unit}")
    if not options.model:
        refuse(("url",), "needs --model: the name the server knows it by")
    if not options.judge_model:
        refuse(("judge_url",), "needs --judge-model: the name the server knows it by")
    if (
        options.panas == PanasStrategy.BLIND_DELTA
        and Mode(options.mode or "default").knows_participant
    ):
        raise InputError(f"--mode {options.mode} shows the mood that --panas blind_delta hides")


def _check_cases(suite: Suite[Any, Any], source: Path) -> None:
    if not suite.cases:
        cause = f"{source}: has no .json files; for pairs, MELD or CaSiNo, name the file"
        raise InputError(f"nothing to score: {suite.skipped[0]}" if suite.skipped else cause)


def _results(options: Namespace, suite: Suite[Any, Any]) -> Results[Any]:
    with tempfile.TemporaryDirectory(prefix="eqn-") as scratch:
        folder = options.output or Path(scratch)
        if options.encoder and isinstance(suite, EmotionSuite):
            results = runner.run_encoder(suite, folder, load_settings().emotion_weights)
        else:
            results = runner.run_chat(suite, folder, _candidate(options))
    if options.output and isinstance(suite, AttuneBench):
        for prediction in results.answers.values():
            path = options.output / "predictions" / prediction.source_file
            _write(path, json.dumps(prediction.as_official(), indent=1))
    return results


def _candidate(options: Namespace) -> Candidate:
    has_local_model = not options.url or (options.judge_model and not options.judge_url)
    return Candidate(
        options.model or CPU_MODEL,
        options.url,
        options.judge_model,
        options.judge_url,
        Mode(options.mode or Mode.DEFAULT),
        PanasStrategy(options.panas or PanasStrategy.ABSOLUTE),
        options.max_chars or (LOCAL_MAX_CHARS if has_local_model else None),
        options.seed,
    )


def _save(card: Card, folder: Path) -> None:
    from eq_negotiator.bench.attune.report import card_page  # Plots are slow to import.

    _write(folder / "report.json", json.dumps(card.as_json(), indent=1))
    _write(folder / "report.html", card_page(card))
    print(f"The report is {folder / 'report.html'}", file=sys.stderr)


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
