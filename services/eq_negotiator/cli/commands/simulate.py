"""`eqn simulate`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import cycle
from json import dumps
from pathlib import Path
from typing import Annotated, Any, Unpack

from google.protobuf.json_format import MessageToDict
from rich.console import Console
from rich.table import Table

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import Given, client_for, settings_of
from eq_negotiator.cli.files import output_file
from eq_negotiator.cli.parameters import flag
from eq_negotiator.cli.progress import each_at_once
from eq_negotiator.simulation.debtors import make_debtor
from eq_negotiator.simulation.play import HAGGLING_PROFILE, Match, dialogue_of, mandate_for
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio
from eq_negotiator.simulation.summary import Result, summarise
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES

_DEBTORS = f"{', '.join(DEBTOR_NAMES)}, or mixed for each in turn"


def command(
    cases: flags.Cases = None,
    /,
    *,
    debtor: Annotated[str, flag(_DEBTORS, "NAME")] = "standard",
    limit: flags.Limit = None,
    target_days: flags.TargetDays = flags.USUAL_TARGET_DAYS,
    max_days: flags.MaxDays = flags.USUAL_MAX_DAYS,
    currency: flags.Currency = "USD",
    seed: flags.Seed = 0,
    transcripts: Annotated[Path | None, flag("also write every turn here", "FILE.jsonl")] = None,
    json: flags.Json = False,
    **given: Unpack[flags.Conversation],
) -> None:
    portfolio = read_portfolio(
        cases or EXAMPLE_PORTFOLIO, currency=currency, target_days=target_days
    )
    names: Sequence[str] = DEBTOR_NAMES if debtor == "mixed" else [debtor]
    matches = [
        Match(case.account, mandate_for(case, max_days), make_debtor(name, case, seed))
        for case, name in zip(portfolio[:limit], cycle(names))
    ]
    with ExitStack() as stack:
        file = stack.enter_context(output_file(transcripts)) if transcripts else None
        client = stack.enter_context(
            client_for(_for_crad(given) if portfolio[0].is_from_crad else given)
        )

        def play(match: Match) -> Result:
            turns = list(match.play(client))
            return Result(match, turns, client.audit_transcript(dialogue_of(turns)))

        results = []
        for result in each_at_once(play, matches, "case", workers=8):
            results.append(result)
            if file:
                print(dumps(_transcript(result)), file=file, flush=True)
    summary = summarise(results)
    if json:
        print(dumps(summary))
    else:
        Console().print(_table(summary))


def _for_crad(given: Given) -> Given:
    settings = settings_of(given)
    if given.get("server") or settings.policy or settings.profile:
        return given
    print(
        f"This file is in CRAD's format, so the profile is {HAGGLING_PROFILE}."
        " Give --profile or --policy for another.",
        file=sys.stderr,
    )
    return {**given, "profile": HAGGLING_PROFILE}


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
