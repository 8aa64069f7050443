"""Showing turns and progress in a terminal. Nobody's text is ever read as markup."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp
from rich.console import Console
from rich.table import Table
from rich.text import Text
from tqdm import tqdm

from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Message = TypeVar("_Message", bound=Message)

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def label(enum: Any, value: int) -> str:
    """`Status`, `STATUS_NO_DEAL` -> "no_deal"."""
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    return str(enum.Name(value).removeprefix(prefix).lower())


def each_at_once(
    work: Callable[[_Item], _Result], items: Sequence[_Item], unit: str, workers: int = 16
) -> Iterator[_Result]:
    """Results in order, with progress. Working on several lets the services batch."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield from tqdm(pool.map(work, items), total=len(items), unit=unit, delay=1, mininterval=1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def print_json(message: Message) -> None:
    print(json.dumps(MessageToDict(message, preserving_proto_field_name=True)), flush=True)


def moment(time: Timestamp) -> str:
    return f"{time.ToDatetime():%Y-%m-%d %H:%M} UTC" if time.seconds else ""


def show_all(
    messages: Iterable[_Message], fields: Callable[[_Message], Mapping[str, str]], *, as_json: bool
) -> None:
    """One JSON line each, or a block of the fields that are set. Names stay whole, for pasting."""
    shown = 0
    for shown, message in enumerate(messages, 1):
        if as_json:
            print_json(message)
            continue
        print(end="\n" if shown > 1 else "")
        for heading, text in fields(message).items():
            if text:
                print(f"{heading:<12}{' '.join(_CONTROLS.sub(' ', text).split())}")
    if not shown and not as_json:
        print("None.", file=sys.stderr)


def show_row(console: Console, heading: str, text: str, style: str = "") -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=8, style=style or "bold")
    grid.add_column(overflow="fold", style=style)
    grid.add_row(heading, Text(_CONTROLS.sub("", text)))
    console.print(grid)


def show_turn(console: Console, turn: pb.Turn, *, explain: bool) -> None:
    if explain:
        for heading, text in _explanation(turn.insight):
            show_row(console, f"  {heading}", text, "dim")
    show_row(console, "Agent", turn.reply.text or turn.insight.unsent_text or "(no reply)")
    console.print()


def _explanation(insight: pb.Insight) -> Iterator[tuple[str, str]]:
    decision = insight.decision
    if insight.HasField("reading"):
        yield "read", _reading(insight.reading)
    if decision.belief:
        shares = (f"{label(types.Mode, b.mode)} {b.probability:.0%}" for b in decision.belief)
        yield "belief", ", ".join(shares)
    move = label(types.Move, decision.move)
    if decision.tone:
        move += f", {label(types.Tone, decision.tone)} tone"
    yield "move", f"{move}. {' '.join(decision.reasons)}"
    if decision.HasField("prediction"):
        expected = decision.prediction
        yield (
            "expect",
            f"yes {expected.accepts:.0%}, else an ask near {expected.next_ask_days} days",
        )
    for draft in insight.blocked_drafts:
        faults = (f'{finding.rule} in "{finding.sentence}"' for finding in draft.findings[:1])
        yield "audit", f"blocked a draft: {''.join(faults)}"
    if insight.verdict:
        source = label(pb.WordingSource, insight.wording_source)
        yield "audit", f"{label(types.Verdict, insight.verdict)} ({source} wording)"


def _reading(reading: pb.Reading) -> str:
    perception, proposal = reading.perception, reading.proposal
    parts = [
        f"{label(types.Emotion, each.emotion)} {each.score:.0%}"
        for each in perception.scores
        if each.emotion == perception.emotion
    ]
    if perception.tactic > types.TACTIC_NONE:
        parts.append(f"tactic: {label(types.Tactic, perception.tactic)}")
    parts += [label(types.Signal, signal) for signal in perception.signals]
    parts += [f"{label(types.Signal, signal)}?" for signal in perception.uncertain_signals]
    act = "unclear" if proposal.ambiguous else label(types.Act, proposal.act)
    parts.append(f"{act}, {proposal.days} days" if proposal.HasField("days") else f"act: {act}")
    return "; ".join(parts)
