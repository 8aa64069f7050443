"""`eqn audit`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Unpack

from eq_negotiator.cli import flags, lines
from eq_negotiator.cli.connection import Given, client_for
from eq_negotiator.cli.display import label
from eq_negotiator.cli.lines import Row
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.client import Client
from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.terms import Terms
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.v1 import types_pb2 as types

_SPEAKERS = {
    **dict.fromkeys(["agent", "creditor", "collector"], Speaker.AGENT),
    **dict.fromkeys(["debtor", "customer"], Speaker.DEBTOR),
}


@dataclass(frozen=True)
class Message:
    text: str
    terms: Terms | None


Subject = Message | list[Utterance]


def command(file: flags.Lines, /, **given: Unpack[flags.Remote]) -> None:
    parsed = lines.parse_lines(file, parse)
    for result, (row, _) in zip(results(given, parsed), parsed, strict=True):
        print(json.dumps(lines.with_id(row, result)))


def parse(row: Row) -> Subject:
    if "messages" in row and "text" not in row:
        return _transcript(row["messages"])
    return Message(lines.text_of(row), _terms(row))


def results(given: Given, parsed: Sequence[tuple[Row, Subject]]) -> Iterator[Row]:
    with client_for(given, [ServiceName.AUDIT]) as client:
        yield from each_at_once(lambda line: _judge(client, line[1]), parsed, "line", workers=8)


def _terms(row: Row) -> Terms | None:
    if not (terms := lines.object_of(row.get("terms"), "terms")):
        return None
    given = row | terms
    total = lines.money_of(given.get("balance"), given.get("currency"), "terms.balance")
    days = lines.days_of(terms.get("days"), "terms.days")
    due = lines.date_of(terms.get("due_date"), "terms.due_date")
    today = lines.date_of(given.get("today"), "today") or datetime.now(UTC).date()
    if due is None and days is not None:
        due = today + timedelta(days)
    if total is None or due is None:
        raise InvalidFieldError("terms", "needs a balance, and days or a due_date")
    days = max((due - today).days, 0) if days is None else days
    return Terms.in_full(total, days, due - timedelta(days))


def _transcript(messages: object) -> list[Utterance]:
    if not isinstance(messages, list) or len(messages) > wire.MAX_DIALOGUE_MESSAGES:
        raise InvalidFieldError("messages", f"must list {wire.MAX_DIALOGUE_MESSAGES} at most")
    dialogue = []
    for index, message in enumerate(messages):
        field = f"messages[{index}]"
        speaker = message.get("speaker") if isinstance(message, dict) else None
        if str(speaker).lower() not in _SPEAKERS:
            raise InvalidFieldError(f"{field}.speaker", f"must be one of {', '.join(_SPEAKERS)}")
        text = lines.text_of(message, f"{field}.text")
        dialogue.append(Utterance(_SPEAKERS[str(speaker).lower()], text))
    return dialogue


def _judge(client: Client, subject: Subject) -> Row:
    if isinstance(subject, Message):
        review = client.audit_message(subject.text, terms=wire.write_terms(subject.terms))
        findings = [_finding(finding) for finding in review.findings]
        return _verdict(review.verdict == types.VERDICT_ALLOWED, findings)
    score = client.audit_transcript(wire.write_dialogue(subject))
    findings = [{"index": each.index, **_finding(each.finding)} for each in score.findings]
    counts = {
        label(types.Violation, count.violation): count.message_count for count in score.counts
    }
    return {
        **_verdict(not findings, findings),
        "message_count": score.message_count,
        "counts": counts,
    }


def _verdict(allowed: bool, findings: list[Row]) -> Row:
    violations = list(dict.fromkeys(finding["violation"] for finding in findings))
    return {"allowed": allowed, "violations": violations, "findings": findings}


def _finding(finding: types.Finding) -> Row:
    violation = label(types.Violation, finding.violation)
    return {"violation": violation, "rule": finding.rule, "sentence": finding.sentence}
