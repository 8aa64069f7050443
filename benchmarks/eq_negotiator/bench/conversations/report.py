"""The figures for a set of verdicts, and a transcript of each."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from eq_negotiator.bench.conversations.cases import Household, Script
from eq_negotiator.bench.conversations.judge import Verdict
from eq_negotiator.bench.conversations.player import brief_for
from eq_negotiator.bench.conversations.talk import Talk, status_of
from eq_negotiator.domain import wire
from eq_negotiator.measurement.statistics import grouped, median, rate

_MARGIN = 10


def summarise(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """Scripts are cut short by design, so their figures are kept apart from the households'."""
    played = [each for each in verdicts if each.is_right is not None]
    report: dict[str, Any] = {
        "conversations": len(verdicts),
        "unplayed": len(verdicts) - len(played),
    }
    if households := [each for each in played if isinstance(each.case, Household)]:
        report["households"] = _figures(households, "sound", "sound_by_need")
    if scripts := [each for each in played if isinstance(each.case, Script)]:
        report["scripts"] = _figures(scripts, "passed", "passed_by_kind")
    return report


def _figures(verdicts: Sequence[Verdict], overall: str, by_group: str) -> dict[str, Any]:
    talks, groups = [each.talk for each in verdicts], grouped(verdicts, lambda each: each.group)
    return {
        overall: rate(each.is_right for each in verdicts),
        by_group: {name: rate(each.is_right for each in own) for name, own in groups.items()},
        "messages_to_agreement": median(
            [[count] for talk in talks if (count := talk.messages_to_agreement)]
        ),
        "reply_characters": median(
            [[len(turn.reply.text) for turn in talk.turns if turn.reply.text] for talk in talks]
        ),
        "handoffs": rate(status_of(talk.negotiation) == "handed_off" for talk in talks),
    }


def transcript(number: int, verdict: Verdict) -> str:
    case, talk = verdict.case, verdict.talk
    right, wrong = ("PASSED", "FAILED") if isinstance(case, Script) else ("SOUND", "UNSOUND")
    outcome = {True: right, False: wrong, None: "UNPLAYED"}[verdict.is_right]
    title = case.kind if case.id is None else f"{case.kind} {case.id}"
    lines = [f"=== {number}. {title} ({case.channel}, ${case.balance:,.2f}, {talk.name})"]
    if isinstance(case, Household):
        lines += [_row("Brief", brief_for(case, talk.today)), ""]
    return "\n".join([*lines, *_dialogue(talk), "", _row(outcome, verdict.reason), ""])


def _dialogue(talk: Talk) -> Iterator[str]:
    for turn in talk.turns:
        if turn.HasField("debtor_text"):
            yield _row("Debtor", turn.debtor_text)
        yield _row("Agent", turn.reply.text or "(no reply)")
    if talk.negotiation.HasField("agreement"):
        payments = wire.read_terms(talk.negotiation.agreement.terms, "agreement").payments
        yield _row("Agreed", "; ".join(f"{each.amount} on {each.due:%a %F}" for each in payments))
    if talk.negotiation.HasField("handoff"):
        yield _row("Queued", talk.negotiation.handoff.reason)


def _row(label: str, text: str) -> str:
    return f"{label}:".ljust(_MARGIN) + textwrap.indent(text, " " * _MARGIN).lstrip()
