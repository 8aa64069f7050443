"""`eqn bench`."""

import asyncio
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal, Unpack

from cyclopts import Parameter

from eq_negotiator.bench import generation as generation_bench
from eq_negotiator.bench.accuracy.accuracy import MEASURES, label_set
from eq_negotiator.bench.accuracy.answers import ask, facts_stated, score_answers
from eq_negotiator.bench.accuracy.wording import converse, score_wording
from eq_negotiator.cli import flags, lines
from eq_negotiator.cli.commands import audit, bench_conversations, bench_import, read
from eq_negotiator.cli.connection import client_for
from eq_negotiator.cli.lines import Row
from eq_negotiator.cli.parameters import Positive, flag, positional, subcommands
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.domain.errors import InputError, InvalidFieldError
from eq_negotiator.domain.labels import Fact

_Serving = Literal["overhead", "throughput", "costs", "overload", "growth", "soak"]
_RecordedGame = Literal["casino", "craigslist", "job-interview"]

command = subcommands("bench")


class _Scoring(flags.Remote, total=False):
    limit: flags.Limit
    mistakes: Annotated[bool, flag("list the lines got wrong")]


class _ScoringWithModel(_Scoring, flags.Wording, total=False):
    pass


@command.command
def signals(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """Recall and false stops on messages labelled with signals."""
    _accuracy("signals", read, file, given)


@command.command
def offers(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """Exact readings and false acceptances on messages labelled with terms."""
    _accuracy("offers", read, file, given)


@command.command
def proposals(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """Standing proposals wholly right, on conversations labelled with them."""
    _accuracy("proposals", read, file, given)


@command.command
def acts(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """Macro-F1 on messages labelled with acts and topics."""
    _accuracy("acts", read, file, given)


@command.command
def yeses(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """False and missed agreements, on replies labelled as a yes or not."""
    _accuracy("yeses", read, file, given)


@command.command
def emotions(file: flags.Lines, /, **given: Unpack[_ScoringWithModel]) -> None:
    """Multi-label F1 on messages labelled with emotions."""
    _accuracy("emotions", read, file, given)


@command.command(name="audit")
def violations(file: flags.Lines, /, **given: Unpack[_Scoring]) -> None:
    """Replies blocked and allowed, on replies labelled with violations."""
    _accuracy("audit", audit, file, given)


def _accuracy(name: str, judge: ModuleType, file: Path, given: _Scoring) -> None:
    measure = MEASURES[name]

    def parse(row: Row) -> Any:
        measure.labels(row)
        return judge.parse(row)

    parsed = lines.parse_lines(file, parse)[: given.get("limit")]
    expected, results = [row for row, _ in parsed], list(judge.results(given, parsed))
    for want, got in zip(expected, results, strict=True):
        if given.get("mistakes") and not measure.is_right(want, got):
            _show_mistake(want, got)
    print(json.dumps(measure.score(expected, results)))


@command.command
def answers(file: flags.Lines, /, **given: Unpack[_ScoringWithModel]) -> None:
    """Questions answered rightly, on questions labelled with facts."""
    parsed = lines.parse_lines(
        file, lambda row: (lines.text_of(row), label_set(row, Fact, "facts"))
    )[: given.get("limit")]
    questions, expected = zip(*(labelled for _, labelled in parsed), strict=True)
    with client_for(given) as client:
        replies = list(each_at_once(lambda text: ask(client, text), questions, "line", 8))
    for (row, (_, facts)), reply in zip(parsed, replies, strict=True):
        if given.get("mistakes") and facts_stated(reply) != facts:
            _show_mistake(row, reply)
    print(json.dumps(score_answers(expected, replies)))


@command.command
def wording(
    file: flags.Lines,
    /,
    *,
    limit: flags.Limit = None,
    replies: Annotated[bool, flag("print the replies first")] = False,
    **given: Unpack[flags.WordingOrRemote],
) -> None:
    """First drafts passed and sentences repeated, on scripted conversations."""

    def parse(row: Row) -> list[str]:
        if not (isinstance(messages := row.get("messages"), list) and messages):
            raise InvalidFieldError("messages", "must be a list of a debtor's messages")
        return [lines.text_of({"text": each}, "messages") for each in messages]

    scripts = [script for _, script in lines.parse_lines(file, parse)[:limit]]
    with client_for(given) as client:
        played = list(each_at_once(lambda own: converse(client, own), scripts, "line", 8))
    for turns in played if replies else ():
        print(json.dumps([{"debtor": t.debtor_text, "reply": t.reply.text} for t in turns]))
    print(json.dumps(score_wording([turn for turns in played for turn in turns])))


command.command(bench_conversations.conversations)
command.command(bench_import.imports, name="import")


@command.command
def encoder(
    service: Annotated[Literal["emotion", "audit"], positional("SERVICE", "whose encoder")],
    file: flags.Lines,
    /,
) -> None:
    """A service's throughput against its bare encoder's."""
    texts = [text for _, text in lines.parse_lines(file, lines.text_of)]

    from eq_negotiator.bench.accuracy.encoders import compare_with_bare_encoder

    print(json.dumps(compare_with_bare_encoder(service, texts)))


@command.command
def serving(
    name: Annotated[_Serving, positional("BENCHMARK", "what to measure")],
    /,
    *,
    duration: Annotated[Positive | None, flag("seconds a run (default: 60; soak, 1200)")] = None,
    postgres: Annotated[str | None, flag("use a scratch schema there, not SQLite", "URL")] = None,
    model: Annotated[flags.Model, flag("default: by device for overhead, else none")] = None,
) -> None:
    """The five services under load, on this machine."""
    from eq_negotiator.bench.load.rig import rig
    from eq_negotiator.bench.load.targets import BENCHMARKS

    if model and name == "throughput":
        raise InputError("throughput is measured with the template engine, so takes no --model")
    engine = "local" if model or name == "overhead" else "template"
    seconds = duration or (1200 if name == "soak" else 60)
    with rig(engine, model, postgres) as running:
        figures = asyncio.run(BENCHMARKS[name](running, seconds))
    print(json.dumps(figures))


@command.command
def arena() -> None:
    """Scripted episodes a second, on one core."""
    from eq_negotiator.training.arena.speed import episodes_a_second

    print(json.dumps(episodes_a_second()))


@command.command
def humans(
    game: Annotated[_RecordedGame, positional("GAME", "whose deals")],
    file: Annotated[Path, positional("FILE", "the publisher's dialogues, as JSON lines")],
    /,
) -> None:
    """The arena's scoring against people's recorded deals."""
    from eq_negotiator.training.arena.humans import check_humans

    print(json.dumps(check_humans(game, file)))


@command.command(help_flags=())
def generation(*words: Annotated[str, Parameter(allow_leading_hyphen=True, show=False)]) -> int:
    """The engine against peers."""
    # It parses its own flags, so that it can run where only torch is installed.
    return generation_bench.main(words)


def _show_mistake(expected: Row, got: object) -> None:
    print(json.dumps({"expected": expected, "got": got}, default=str), file=sys.stderr)
