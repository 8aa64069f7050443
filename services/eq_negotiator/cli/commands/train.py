"""`eqn train`."""

import json
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Required, TypedDict, Unpack

from cyclopts import Parameter

from eq_negotiator.cli import flags
from eq_negotiator.cli.commands import train_stages
from eq_negotiator.cli.connection import client_for_record, settings_of
from eq_negotiator.cli.files import output_file
from eq_negotiator.cli.parameters import Amount, Count, flag, subcommands
from eq_negotiator.negotiation.storage.use import Use

command = subcommands("train")
command.command(train_stages.stages, name="*")


class _Training(TypedDict, total=False):
    output: Required[flags.OutputFolder]
    data: Annotated[Sequence[Path], flag("your labelled examples; may be repeated", "FILE.jsonl")]
    seed: Annotated[flags.Seed, Parameter(show_default="0")]
    epochs: Annotated[Count, flag("passes (default: as for the shipped model)")]
    limit: Annotated[Count, flag("use only N of the bundled examples, for a trial run")]


class _EncoderTraining(_Training, total=False):
    start: Annotated[Path, flag("a trained model to go on from, which is much quicker")]


class _EmotionTraining(_EncoderTraining, total=False):
    casino: Annotated[Path, flag("CaSiNo's dialogues, as harmless haggling", "FILE.jsonl")]


class _WordingTraining(_Training, total=False):
    model: Annotated[str, flag("a chat model's name or folder (default: the CPU's)", "MODEL")]
    preferences: Annotated[Path, flag("from `eqn preferences export`", "FILE.jsonl")]


@command.command
def emotion(
    *,
    goemotions: Annotated[Path, flag("has train.jsonl", "FOLDER")],
    **given: Unpack[_EmotionTraining],
) -> None:
    """The encoder that reads emotions, signals, acts and terms."""
    from eq_negotiator.training.models.emotion import train_emotion

    train_emotion(goemotions=goemotions, **given)
    print(given["output"])


@command.command
def audit(**given: Unpack[_EncoderTraining]) -> None:
    """The encoder that judges outgoing text."""
    from eq_negotiator.training.models.audit import train_audit

    train_audit(**given)
    print(given["output"])


@command.command
def fit(**given: Unpack[_Training]) -> None:
    """The encoder that judges whether a lead fits the turn."""
    from eq_negotiator.training.models.lead_fit import train_fit

    train_fit(**given)
    print(given["output"])


@command.command
def wording(**given: Unpack[_WordingTraining]) -> None:
    """The adapter with which a chat model words replies."""
    from eq_negotiator.training.models.wording import train_wording

    train_wording(**given)
    print(given["output"])


@command.command
def cues(
    *,
    output: Annotated[Path, flag("a table of cues", "FILE.tsv")],
    data: Annotated[
        Sequence[Path], flag("your labelled examples; may be repeated", "FILE.jsonl")
    ] = (),
    seed: flags.Seed = 0,
) -> None:
    """The phrases that hint at a stop while the encoder is down."""
    from eq_negotiator.training.models.cues import train_cues

    with output_file(output) as file:
        table, summary = train_cues(data, seed)
        file.write(table)
    print(json.dumps(summary))


@command.command
def strategy(
    *,
    output: Annotated[Path, flag("a parameters file", "FILE.json")],
    name: Annotated[str, flag("goes on the record with each decision", "NAME")] = "fitted",
    quiet_days: Annotated[Amount, flag("to count as gone")] = 14,
    limit: Annotated[Count, flag("use only the newest N negotiations")] = 20_000,
    simulated: Annotated[bool, flag("learn from simulated debtors too")] = False,
    **given: Unpack[flags.Stored],
) -> None:
    """The HMM and the priors, from stored negotiations."""
    from eq_negotiator.strategy.parameters import parameters_as_json
    from eq_negotiator.strategy.servicer import parameters_in
    from eq_negotiator.training.models.logs import read_logs
    from eq_negotiator.training.models.strategy import fit_strategy

    start = parameters_in(settings_of(given))
    parameters_as_json(start, name, {})  # A bad name is refused before the work.
    with output_file(output) as file, client_for_record(given, Use.READ) as client:
        quiet = timedelta(min(quiet_days, 36_500))
        logs = read_logs(client, limit, quiet, simulated=simulated)
        fitted, summary = fit_strategy(logs, start)
        file.write(parameters_as_json(fitted, name, summary))
    print(json.dumps(summary))
