"""`eqn bench generation`. It needs only torch, transformers and, for NF4, bitsandbytes."""

import argparse
import json
import os
import platform
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from eq_negotiator.domain.errors import InputError

# Concurrencies and tokens a reply, for real weights and for random ones.
_REAL, _RANDOM = ((1, 8), 16), ((1, 32, 64), 48)


class _Parser(argparse.ArgumentParser):
    """Fails as the other commands do."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return whole_number


def build_parser() -> argparse.ArgumentParser:
    """With argparse, since a bare GPU machine lacks the library that the other commands use."""
    parser = _Parser(
        allow_abbrev=False,
        prog="eqn bench generation",
        description="Times the local engine against its peers on the same weights and turns.",
    )
    add = parser.add_argument
    add("--model", help="a chat model's name or folder (default: by device)")
    add(
        "--adapter",
        metavar="FOLDER",
        help="a LoRA adapter, or none (default: the shipped one, if any)",
    )
    add("--device", choices=["cpu", "cuda"], default="auto", help="default: a GPU if there is one")
    add(
        "--quantization", choices=["nf4", "int8", "none"], default="auto", help="default: by device"
    )
    add("--llama-url", metavar="URL", help="a llama-server that has the same weights")
    add(
        "--random-weights",
        choices=["7b", "tiny"],
        help="run the GPU checks, then time NF4 and 16 bits, on a model that needs no download",
    )
    at_once = "how many at once (default: 1 8, or 1 32 64 with random weights)"
    add("--conversations", type=_between(1, 128), nargs="+", metavar="N", help=at_once)
    for flag, low, high, default, meaning in (
        ("--tokens", 1, 256, None, "in a reply (default: 16, or 48 with random weights)"),
        ("--turns", 1, 50, 4, "in a conversation"),
        ("--runs", 0, 50, 3, "timed runs, or 0 for none"),
        ("--plain-turns", 0, 50, 1, "turns of the first run that plain `generate` plays, or 0"),
        ("--agreement", 0, 128, 16, "conversations whose next tokens are compared with float32's"),
    ):
        meaning += f" (default: {default})" if default else ""
        add(flag, type=_between(low, high), default=default, metavar="N", help=meaning)
    add("--json", action="store_true", help="print one JSON object instead of tables")
    return parser


def _measure(arguments: argparse.Namespace) -> dict[str, Any]:
    # Imported here so that --help is quick.
    import eq_negotiator.inference.offline  # noqa: F401

    # isort: split
    import torch
    import transformers

    from eq_negotiator.bench.speed import random_weights, real_weights
    from eq_negotiator.bench.speed.race import Course
    from eq_negotiator.generation.runners.loading import Options, choose_device
    from eq_negotiator.inference.quiet import quiet

    concurrencies, tokens = _RANDOM if arguments.random_weights else _REAL
    course = Course(
        tuple(arguments.conversations or concurrencies),
        arguments.turns,
        arguments.tokens or tokens,
        arguments.runs,
        arguments.plain_turns,
    )
    device = choose_device(arguments.device)
    if arguments.random_weights == "7b" and device != "cuda":
        raise InputError("the 7b shape needs a CUDA device; on a CPU, try --random-weights tiny")
    report: dict[str, Any] = {
        "machine": {
            "device": torch.cuda.get_device_name() if device == "cuda" else platform.machine(),
            "threads": torch.get_num_threads(),
            "torch": torch.__version__,
            "transformers": transformers.__version__,
        },
        "tokens_a_reply": course.tokens,
        "load_average_before": _load_average(),
    }
    with quiet():
        if arguments.random_weights:
            report |= random_weights.measure(arguments.random_weights, device, course)
        else:
            options = Options(arguments.model, arguments.adapter, device, arguments.quantization)
            report |= real_weights.measure(
                options, course, arguments.llama_url, arguments.agreement
            )
    return {**report, "load_average_after": _load_average()}


def _load_average() -> float | None:
    return round(os.getloadavg()[0], 2) if hasattr(os, "getloadavg") else None


def _as_text(report: dict[str, Any]) -> str:
    lines, tables = [], []
    for name, value in report.items():
        if isinstance(value, list):
            tables += [_table(value)] if value else []
        elif isinstance(value, dict):
            lines.append(f"{name}: " + ", ".join(f"{k} {v}" for k, v in value.items() if v))
        elif value is not None:
            lines.append(f"{name.replace('_', ' ')}: {value}")
    return "\n\n".join(["\n".join(lines), *tables])


def _table(rows: Sequence[dict[str, Any]]) -> str:
    cells = [[name.replace("_", " ") for name in rows[0]], *([*map(str, r.values())] for r in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 1 for bad input or a failed check."""
    parser = build_parser()
    arguments = parser.parse_args(argv)
    try:
        report = _measure(arguments)
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    print(json.dumps(report) if arguments.json else _as_text(report))
    return 0 if all(check["passed"] for check in report.get("checks", ())) else 1


if __name__ == "__main__":
    sys.exit(main())
