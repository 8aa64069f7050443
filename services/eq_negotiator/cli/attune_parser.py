"""The flags of `eqn attune`."""

from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arguments import add_command, count

LOCAL_MAX_CHARS = 6000


def add_attune_command(commands: Any) -> None:
    command = add_command(commands, "attune", "Give a model an emotional-intelligence report card.")
    add = command.add_argument
    add(
        "data",
        type=Path,
        metavar="DATA",
        help="a folder of conversations in AttuneBench's format, or a file of preference pairs,"
        " MELD utterances or CaSiNo dialogues",
    )
    add("--output", type=Path, metavar="FOLDER", help="keeps a report; resumes if interrupted")
    who = command.add_mutually_exclusive_group().add_argument
    who("--model", help="a chat model's name or folder (default: the CPU default, unadapted)")
    who("--encoder", action="store_true", help="test the emotion service's encoder instead")
    who("--predictions", type=Path, metavar="PATH", help="score this file or folder instead")
    add("--url", help="an OpenAI-compatible server that has the model")
    add("--judge-model", metavar="MODEL", help="have the model draft replies, for this one to rate")
    add("--judge-url", metavar="URL", help="an OpenAI-compatible server that has the judge")
    add(
        "--mode",
        choices=["default", "verbose", "omniscient", "verbose_omniscient"],
        help="verbose reasons first; omniscient is shown the participant's profile and mood",
    )
    add(
        "--panas",
        choices=["absolute", "delta", "blind_delta"],
        help="predict the closing mood, its change, or its change unseen (default: absolute)",
    )
    add(
        "--max-chars",
        type=count,
        metavar="N",
        help=f"of dialogue in a prompt (default: {LOCAL_MAX_CHARS} for a local model, else all)",
    )
    flags.add_limit(command, "use N conversations or pairs, drawn at random")
    flags.add_seed(command, "the draw and chance")
    flags.add_json(command)
