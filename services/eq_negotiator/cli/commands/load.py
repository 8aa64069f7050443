"""`eqn load`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from json import dumps
from pathlib import Path
from typing import Annotated, Unpack

from rich.console import Console
from rich.table import Table

from eq_negotiator.bench.load.connection import Target, connect
from eq_negotiator.bench.load.conversations import Conversations
from eq_negotiator.bench.load.figures import Figures, Spread
from eq_negotiator.bench.load.process import private_server
from eq_negotiator.bench.load.progress import measure
from eq_negotiator.bench.load.report import Report
from eq_negotiator.bench.load.single import single_service
from eq_negotiator.bench.load.sweep import sweep
from eq_negotiator.bench.load.traffic import Plan
from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import Given, credentials_for, settings_of
from eq_negotiator.cli.files import output_file
from eq_negotiator.cli.parameters import Amount, Count, Positive, flag
from eq_negotiator.domain.errors import InputError
from eq_negotiator.measurement.reports.page import seconds
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.simulation.play import Match, endless_matches
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio

_CONVERSATIONS = 8
_FIRST_RATE = 1.0
_SWEEP = "find the highest rate whose p95 is within this, starting from --rate or 1"


def command(
    cases: flags.Cases = None,
    /,
    *,
    service: Annotated[flags.Service, flag("what to call")] = "negotiation",
    conversations: Annotated[Count | None, flag("how many at once (default: 8)")] = None,
    think: Annotated[Amount, flag("each one's pause", "SECONDS")] = 0,
    rate: Annotated[Positive | None, flag("instead, start N turns a second, come what may")] = None,
    poisson: Annotated[bool, flag("space the arrivals at random, not evenly")] = False,
    sweep: Annotated[Positive | None, flag(_SWEEP, "SECONDS")] = None,
    duration: Annotated[Positive, flag("of a step", "SECONDS")] = 30,
    warm_up: Annotated[Amount, flag("not counted", "SECONDS")] = 5,
    timeout: Annotated[Positive, flag("of a call", "SECONDS")] = 120,
    connections: Annotated[Count, flag("to open")] = 4,
    seed: flags.Seed = 0,
    report: Annotated[Path | None, flag("also write a page with plots", "FILE.html")] = None,
    json: flags.Json = False,
    **given: Unpack[flags.Conversation],
) -> None:
    plan, called = Plan(duration, warm_up), ServiceName(service)
    if rate or sweep:
        if conversations or think:
            raise InputError("--conversations and --think do not go with --rate or --sweep")
        plan = replace(plan, rate=rate or _FIRST_RATE, poisson_seed=seed if poisson else None)
    elif poisson:
        raise InputError("--poisson needs --rate or --sweep")
    else:
        plan = replace(plan, conversations=conversations or _CONVERSATIONS, think=think)
    matches = endless_matches(read_portfolio(cases or EXAMPLE_PORTFOLIO), seed)
    with ExitStack() as stack:
        page = stack.enter_context(output_file(report)) if report else None
        target = stack.enter_context(_target(given, called))
        target = replace(target, timeout=timeout, connections=connections)
        result = asyncio.run(_test(target, called, matches, plan, sweep))
        if not given.get("server"):
            result = replace(result, target="A server on the same machine")
        if page:
            page.write(result.as_html())
    if json:
        print(dumps(result.as_json()))
    else:
        _show(result)
    if result.run.latency is None:
        raise InputError("no call succeeded within the duration")


@contextmanager
def _target(given: Given, service: ServiceName) -> Iterator[Target]:
    settings_of(given)  # A bad setting is named now, not by the server.
    if address := given.get("server"):
        yield Target(address, *credentials_for(given))
        return
    print("Starting a server", file=sys.stderr)
    with private_server(None if service is ServiceName.NEGOTIATION else service, **given) as server:
        yield Target(server.address)


async def _test(
    target: Target,
    service: ServiceName,
    matches: Iterator[Match],
    plan: Plan,
    objective: float | None,
) -> Report:
    started, found = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", None
    async with connect(target) as connections:
        traffic = (
            Conversations(connections, matches)
            if service is ServiceName.NEGOTIATION
            else single_service(service, connections, matches)
        )
        if objective and plan.rate:
            found = await sweep(
                lambda rate: measure(replace(plan, rate=rate), traffic), plan.rate, objective
            )
            figures = found.best or found.steps[-1]
        else:
            figures = await measure(plan, traffic)
    outcomes = dict(traffic.outcomes.most_common()) if isinstance(traffic, Conversations) else {}
    return Report(service, target.address, started, figures, found, outcomes)


def _show(report: Report) -> None:
    console, figures = Console(markup=False, highlight=False), report.run
    if found := report.sweep:
        table = Table("Offered/s", "Useful/s", "p50", "p95", "p99", "Failed", "Objective")
        for step in sorted(found.steps, key=lambda step: step.offered_per_second):
            rates = f"{step.plan.rate:.3g}", f"{step.useful_per_second:.3g}"
            verdict = "met" if found.is_met_by(step) else "missed"
            table.add_row(*rates, *_percentiles(step.latency), f"{step.failed_share:.1%}", verdict)
        console.print(table)
        highest = f"{found.best.plan.rate:.3g} a second" if found.best else "none"
        console.print(f"Highest rate with p95 within {seconds(found.objective)}: {highest}")
    console.print(_stages(figures))
    errors = ", ".join(f"{code} {count}" for code, count in figures.errors.items()) or "none"
    console.print(
        f"{figures.useful_per_second:.3g} useful {report.unit} a second. Errors: {errors}"
    )
    if figures.is_generator_bound:
        console.print("Calls were sent late: the load generator is short of CPU.")


def _stages(figures: Figures) -> Table:
    table = Table("Stage", "Share", "p50", "p95", "p99")
    for stage, spread in figures.stages.items():
        table.add_row(stage, f"{figures.share_of(stage):.0%}", *_percentiles(spread))
    table.add_row("whole", "", *_percentiles(figures.latency), style="bold")
    return table


def _percentiles(spread: Spread | None) -> list[str]:
    return [seconds(each) for each in (spread.p50, spread.p95, spread.p99)] if spread else [""] * 3
