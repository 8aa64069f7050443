"""`eqn load`."""

import asyncio
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime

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
from eq_negotiator.cli.options import credentials_for, output_file, settings_of
from eq_negotiator.domain.errors import InputError
from eq_negotiator.measurement.reports.page import seconds
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.simulation.play import Match, endless_matches
from eq_negotiator.simulation.portfolio import EXAMPLE_PORTFOLIO, read_portfolio

_CONVERSATIONS = 8
_FIRST_RATE = 1.0


def run(options: Namespace) -> None:
    plan, service = _plan(options), ServiceName(options.service)
    cases = read_portfolio(options.cases or EXAMPLE_PORTFOLIO)
    matches = endless_matches(cases, options.seed)
    with ExitStack() as stack:
        page = options.report and stack.enter_context(output_file(options.report))
        target = stack.enter_context(_target(options, service))
        report = asyncio.run(_test(target, service, matches, plan, options))
        if page:
            page.write(report.as_html())
    if options.json:
        print(json.dumps(report.as_json()))
    else:
        _show(report)
    if report.run.latency is None:
        raise InputError("no call succeeded within the duration")


def _plan(options: Namespace) -> Plan:
    is_open = options.rate or options.sweep
    if is_open and (options.conversations or options.think):
        raise InputError("--conversations and --think do not go with --rate or --sweep")
    if options.poisson and not is_open:
        raise InputError("--poisson needs --rate or --sweep")
    plan = Plan(options.duration, options.warm_up)
    if is_open:
        seed = options.seed if options.poisson else None
        return replace(plan, rate=options.rate or _FIRST_RATE, poisson_seed=seed)
    return replace(plan, conversations=options.conversations or _CONVERSATIONS, think=options.think)


@contextmanager
def _target(options: Namespace, service: ServiceName) -> Iterator[Target]:
    settings_of(options)  # A bad setting is named now, not by the server.
    limits = {"timeout": options.timeout, "connections": options.connections}
    if options.server:
        yield Target(options.server, *credentials_for(options), **limits)
        return
    flags = {flag: getattr(options, flag) for flag in ("engine", "model", "db", "policy")}
    print("Starting a server", file=sys.stderr)
    with private_server(None if service is ServiceName.NEGOTIATION else service, **flags) as server:
        yield Target(server.address, **limits)


async def _test(
    target: Target, service: ServiceName, matches: Iterator[Match], plan: Plan, options: Namespace
) -> Report:
    started, found = f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC", None
    async with connect(target) as connections:
        traffic = (
            Conversations(connections, matches)
            if service is ServiceName.NEGOTIATION
            else single_service(service, connections, matches)
        )
        if options.sweep and plan.rate:
            found = await sweep(
                lambda rate: measure(replace(plan, rate=rate), traffic), plan.rate, options.sweep
            )
            figures = found.best or found.steps[-1]
        else:
            figures = await measure(plan, traffic)
    outcomes = dict(traffic.outcomes.most_common()) if isinstance(traffic, Conversations) else {}
    where = options.server or "A server on the same machine"
    return Report(service, where, started, figures, found, outcomes)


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
