"""`eqn bench`."""

import asyncio
import json
import sys
from argparse import Namespace
from typing import Any

from eq_negotiator.bench.accuracy import answers, wording
from eq_negotiator.bench.accuracy.accuracy import MEASURES, label_set
from eq_negotiator.cli import audit, lines, read
from eq_negotiator.cli.lines import Row
from eq_negotiator.cli.options import client_for
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.labels import Fact


def run(options: Namespace) -> None:
    special = {"encoder": _encoder, "answers": _answers, "wording": _wording, "serving": _serving}
    special |= {"arena": _arena, "humans": _humans}
    print(json.dumps(special.get(options.measure, _accuracy)(options)))


def _accuracy(options: Namespace) -> Row:
    measure = MEASURES[options.measure]
    command: Any = audit if options.measure == "audit" else read

    def parse(row: Row) -> Any:
        measure.labels(row)
        return command.parse(row)

    parsed = lines.parse_lines(options.file, parse)[: options.limit]
    expected, results = [row for row, _ in parsed], list(command.results(options, parsed))
    for want, got in zip(expected, results, strict=True):
        if options.mistakes and measure.labels(want) != measure.labels(got):
            _show_mistake(want, got)
    return measure.score(expected, results)


def _answers(options: Namespace) -> Row:
    parsed = lines.parse_lines(
        options.file, lambda row: (lines.text_of(row), label_set(row, Fact, "facts"))
    )[: options.limit]
    questions, expected = zip(*(labelled for _, labelled in parsed), strict=True)
    with client_for(options) as client:
        replies = list(each_at_once(lambda text: answers.ask(client, text), questions, "line", 8))
    for (row, (_, facts)), reply in zip(parsed, replies, strict=True):
        if options.mistakes and answers.facts_stated(reply) != facts:
            _show_mistake(row, reply)
    return answers.score_answers(expected, replies)


def _wording(options: Namespace) -> Row:
    def parse(row: Row) -> list[str]:
        if not (isinstance(messages := row.get("messages"), list) and messages):
            raise InvalidFieldError("messages", "must be a list of a debtor's messages")
        return [lines.text_of({"text": each}, "messages") for each in messages]

    scripts = [script for _, script in lines.parse_lines(options.file, parse)[: options.limit]]
    with client_for(options) as client:
        played = list(each_at_once(lambda own: wording.converse(client, own), scripts, "line", 8))
    for turns in played if options.replies else ():
        print(json.dumps([{"debtor": t.debtor_text, "reply": t.reply.text} for t in turns]))
    return wording.score_wording([turn for turns in played for turn in turns])


def _encoder(options: Namespace) -> Row:
    texts = [text for _, text in lines.parse_lines(options.file, lines.text_of)]

    from eq_negotiator.bench.accuracy.encoders import compare_with_bare_encoder

    return compare_with_bare_encoder(options.service, texts)


def _serving(options: Namespace) -> Row:
    from eq_negotiator.bench.load.rig import rig
    from eq_negotiator.bench.load.targets import BENCHMARKS

    name = options.benchmark
    if options.model and name == "throughput":
        raise InputError("throughput is measured with the template engine, so takes no --model")
    engine = "local" if options.model or name == "overhead" else "template"
    seconds = options.duration or (1200 if name == "soak" else 60)
    with rig(engine, options.model, options.postgres) as running:
        return asyncio.run(BENCHMARKS[name](running, seconds))


def _arena(options: Namespace) -> Row:
    from eq_negotiator.training.arena.speed import episodes_a_second

    return episodes_a_second()


def _humans(options: Namespace) -> Row:
    from eq_negotiator.training.arena.humans import check_humans

    return check_humans(options.game, options.file)


def _show_mistake(expected: Row, got: object) -> None:
    print(json.dumps({"expected": expected, "got": got}, default=str), file=sys.stderr)
