"""Shows a live negotiation, with its reasoning. Nobody's text is ever read as markup."""

from collections.abc import Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from eq_negotiator.cli.display import CONTROLS, label
from eq_negotiator.domain import wire
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def show_row(console: Console, heading: str, text: str, style: str = "") -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(width=8, style=style or "bold")
    grid.add_column(overflow="fold", style=style)
    grid.add_row(heading, Text(CONTROLS.sub("", text)))
    console.print(grid)


def show_turn(console: Console, turn: pb.Turn, *, explain: bool) -> None:
    if explain:
        for heading, text in _explanation(turn.insight):
            show_row(console, f"  {heading}", text, "dim")
    if turn.reply.subject:
        show_row(console, "Subject", turn.reply.subject)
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
    parts += [f"asks about {label(types.Topic, topic)}" for topic in reading.topics]
    act = "unclear" if proposal.ambiguous else label(types.Act, proposal.act)
    terms = list(_terms(reading)) if proposal.act == types.ACT_OFFER else []
    parts.append(", ".join([act, *terms]) if terms else f"act: {act}")
    return "; ".join(parts)


def _terms(reading: pb.Reading) -> Iterator[str]:
    """Their standing proposal, and the words of this message that dated it."""
    proposal = reading.proposal
    if proposal.HasField("instalments"):
        each = proposal.instalments
        amount = wire.read_money(each.amount, "amount")
        yield f"{amount} a {label(types.Period, each.every).replace('_', ' ')}"
    elif proposal.HasField("days"):
        yield f"{proposal.days} days"
    for named in reading.quantities:
        if named.role == types.QUANTITY_ROLE_PAYDAY:
            yield f'payday "{named.words}"'
