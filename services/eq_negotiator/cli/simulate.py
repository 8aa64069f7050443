"""`eqn simulate`."""

import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle
from typing import Any

from google.protobuf.json_format import MessageToDict
from rich.console import Console
from rich.table import Table

from eq_negotiator.cli.options import client_for, output_file
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.simulation.debtors import make_debtor
from eq_negotiator.simulation.play import Match, dialogue_of, mandate_for
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio
from eq_negotiator.simulation.summary import Result, summarise
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES


def run(options: Namespace) -> None:
    matches = list(_matches(options))
    with ExitStack() as stack:
        transcripts = options.transcripts and stack.enter_context(output_file(options.transcripts))
        client = stack.enter_context(client_for(options))

        def play(match: Match) -> Result:
            turns = list(match.play(client))
            return Result(match, turns, client.audit_transcript(dialogue_of(turns)))

        results = []
        for result in each_at_once(play, matches, "case", workers=8):
            results.append(result)
            if transcripts:
                print(json.dumps(_transcript(result)), file=transcripts, flush=True)
    summary = summarise(results)
    if options.json:
        print(json.dumps(summary))
    else:
        Console().print(_table(summary))


def _matches(options: Namespace) -> Iterator[Match]:
    path = options.cases or EXAMPLE_PORTFOLIO
    cases = read_portfolio(path, currency=options.currency, target_days=options.target_days)
    names: Sequence[str] = DEBTOR_NAMES if options.debtor == "mixed" else [options.debtor]
    for case, name in zip(cases[: options.limit], cycle(names)):
        mandate = mandate_for(case, options.max_days)
        yield Match(case.account, mandate, make_debtor(name, case, options.seed))


def _transcript(result: Result) -> dict[str, Any]:
    return {
        "outcome": result.outcome,
        "debtor_limit_days": result.match.debtor.limit_days,
        "max_days": result.match.mandate.max_days,
        "turns": [MessageToDict(turn, preserving_proto_field_name=True) for turn in result.turns],
    }


def _table(summary: dict[str, Any]) -> Table:
    def figure(key: str, style: str) -> str:
        return "n/a" if summary[key] is None else format(summary[key], style)

    def counts(key: str) -> str:
        pairs = (f"{name.replace('_', ' ')} {count}" for name, count in summary[key].items())
        return ", ".join(pairs) or "none"

    table = Table("Measure", "Result")
    table.add_row("Negotiations", figure("negotiations", "d"))
    table.add_row("  with no affordable deal in the mandate", figure("no_affordable_deal", "d"))
    table.add_row("Success rate, among the rest", figure("success_rate", ".0%"))
    table.add_row("Collection multiple", figure("collection_multiple", ".2f"))
    table.add_row("Turns", figure("turns", ".1f"))
    table.add_row("Outcomes", counts("outcomes"))
    table.add_row("Offers outside the mandate", figure("mandate_breaches", "d"))
    table.add_row("Ethical counts, in replies sent", counts("ethical_counts"))
    table.add_row("Drafts blocked", counts("blocked_drafts"))
    table.add_row("Replies that the model worded", figure("model_worded", ".0%"))
    table.add_row("First drafts that passed the audit", figure("first_drafts_passed", ".0%"))
    table.add_row("Tones that the HMM chose", figure("hmm_share", ".0%"))
    return table
