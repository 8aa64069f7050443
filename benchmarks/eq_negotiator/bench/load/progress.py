"""Runs a plan, with its progress on stderr."""

import asyncio
import sys

from tqdm import tqdm

from eq_negotiator.bench.load.figures import Figures, Spread
from eq_negotiator.bench.load.traffic import OK, Plan, Run, Traffic
from eq_negotiator.measurement.reports.page import seconds

_RECENT_CALLS = 200


async def measure(plan: Plan, traffic: Traffic) -> Figures:
    run = Run(plan, traffic)
    showing = asyncio.create_task(_show(run))
    try:
        await run.drive()
    finally:
        showing.cancel()
        await asyncio.wait([showing])
    return Figures.of(plan, run.samples)


async def _show(run: Run) -> None:
    plan, seen, failed = run.plan, 0, 0
    title = f"{plan.rate:.3g} a second" if plan.rate else f"{plan.conversations} at a time"
    layout = "{desc} {percentage:3.0f}%|{bar:15}| {elapsed}{postfix}"
    with tqdm(total=plan.seconds, desc=title, bar_format=layout, delay=1) as bar:
        while True:
            await asyncio.sleep(1 if sys.stderr.isatty() else 5)
            failed += sum(sample.code != OK for sample in run.samples[seen:])
            seen = len(run.samples)
            news = f"{seen - failed} done, {failed} failed, {run.in_flight} in flight"
            recent = (each.latency for each in run.samples[-_RECENT_CALLS:] if each.code == OK)
            if spread := Spread.of(recent):
                news += f", p95 {seconds(spread.p95)}"
            bar.set_postfix_str(news, refresh=False)
            bar.update(min(run.now + plan.warm_up, plan.seconds) - bar.n)
