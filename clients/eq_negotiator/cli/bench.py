"""`eqn bench`."""

import json
import sys
from argparse import Namespace
from typing import Any

from eq_negotiator.cli import audit, lines, read
from eq_negotiator.cli.display import each_at_once
from eq_negotiator.cli.lines import Row
from eq_negotiator.cli.options import client_for
from eq_negotiator.domain.labels import Fact
from eq_negotiator.evaluation import answers
from eq_negotiator.evaluation.accuracy import MEASURES, label_set


def run(options: Namespace) -> None:
    if options.measure == "generation":
        from eq_negotiator.bench.generation import main

        sys.exit(main(options.forwarded))
    measure = {"encoder": _encoder, "answers": _answers}.get(options.measure, _accuracy)
    print(json.dumps(measure(options)))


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


def _encoder(options: Namespace) -> Row:
    texts = [text for _, text in lines.parse_lines(options.file, lines.text_of)]

    from eq_negotiator.evaluation.encoders import compare_with_bare_encoder

    return compare_with_bare_encoder(options.service, texts)


def _show_mistake(expected: Row, got: object) -> None:
    print(json.dumps({"expected": expected, "got": got}, default=str), file=sys.stderr)
