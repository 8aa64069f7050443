"""Runs contenders by turns on the same conversations, so that drift in the machine hits all."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from eq_negotiator.bench.speed.contenders import Contender, Plain, Timing
from eq_negotiator.bench.speed.turns import Script

Row = dict[str, Any]


@dataclass(frozen=True)
class Course:
    concurrencies: tuple[int, ...]
    turns: int
    tokens: int
    runs: int
    # Plain `generate` rereads the whole prompt each turn, which takes minutes on a CPU.
    plain_turns: int


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def race(contenders: Mapping[str, Contender], script: Script, course: Course) -> list[Row]:
    for name, contender in contenders.items():
        progress(f"Warming up {name}")
        contender.warm_up(script.warm_up(), max(course.concurrencies))
    rows, played = [], 0
    for count in course.concurrencies:
        timings = {name: Timing(name, count) for name in contenders}
        for run in range(course.runs):
            conversations = script.conversations(count, course.turns, first=played)
            played += count
            for name, contender in contenders.items():
                is_plain = isinstance(contender, Plain)
                if not (is_plain and run):
                    progress(f"Timing {name}: {count} at once, run {run + 1}")
                    turns = course.plain_turns if is_plain else course.turns
                    own = [conversation[:turns] for conversation in conversations]
                    timings[name].add(contender, own, course.tokens)
                    progress(f"  {timings[name].rates[-1]:.3f} replies a second")
        rows += [timing.row() for timing in timings.values()]
    return rows
