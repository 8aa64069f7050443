import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eq_negotiator.bench.load.figures import Figures
from eq_negotiator.bench.load.report import Report
from eq_negotiator.bench.load.sweep import sweep
from eq_negotiator.bench.load.traffic import Plan, Sample


def sample(scheduled, latency, code="OK", **stages):
    return Sample(scheduled, scheduled, scheduled + latency, code, stages)


def test_a_worked_example():
    samples = [
        sample(-1, 1.5),  # Due in the warm-up, and ends after it.
        sample(0, 1, emotion=0.25, audit=0.25),
        sample(1, 2, emotion=1),
        sample(2, 0.01, "RESOURCE_EXHAUSTED"),
        sample(2.5, 0.1, "DEGRADED"),
        sample(3, 5, emotion=2.75),  # Ends after the run.
    ]
    figures = Figures.of(Plan(4, warm_up=1, rate=1), samples)
    assert (figures.calls, figures.offered_per_second, figures.useful_per_second) == (5, 1.25, 0.75)
    assert figures.errors == {"RESOURCE_EXHAUSTED": 1, "DEGRADED": 1}
    assert (figures.latency.p50, figures.latency.p95, figures.latency.max) == (2, 4.7, 5)
    assert figures.refusal_latency.p50 == 0.01
    shares = {stage: figures.share_of(stage) for stage in figures.stages}
    assert shares == pytest.approx({"emotion": 4 / 8, "audit": 0.25 / 8, "other": 3.75 / 8}, 1e-4)
    assert sum(each.useful_per_second for each in figures.timeline) == 0.75


def server_with(capacity):
    """One worker that takes 1 / capacity seconds a call, first come first served."""

    async def run_at(rate):
        plan, free, samples = Plan(60, rate=rate), 0, []
        for number in range(int(60 * rate) + 1):
            free = max(free, number / rate) + 1 / capacity
            samples.append(sample(number / rate, free - number / rate))
        return Figures.of(plan, samples)

    return run_at


@settings(max_examples=15, deadline=None)
@given(st.floats(2, 40), st.floats(0.5, 100))
async def test_a_sweep_finds_the_capacity_from_above_or_below(capacity, first_rate):
    found = await sweep(server_with(capacity), first_rate, objective=1)
    assert capacity / 1.1 <= found.best.plan.rate <= capacity * 1.02
    assert found.lowest_missed > capacity


async def test_a_backlog_misses_even_a_generous_objective():
    found = await sweep(server_with(5), 1, objective=1000)
    assert 4.5 < found.best.plan.rate < 5 / 0.85


async def test_a_sweep_that_nothing_meets_ends_and_says_so():
    found = await sweep(server_with(2), 1, objective=0.1)
    report = Report("negotiation", "here", "now", found.steps[-1], found, {})
    assert json.loads(json.dumps(report.as_json()))["sweep"]["highest_rate"] is None
    assert "<dd>none</dd>" in report.as_html()


@pytest.mark.parametrize("samples", [[], [sample(0, 1, "UNAVAILABLE")], [sample(0, 1, rules=1)]])
def test_the_page_fetches_nothing_and_keeps_text_as_text(samples):
    hostile = "<script>alert(1)</script>"
    samples = [*samples, sample(-1, 0, **{hostile: 0})]
    page = Report(
        "audit", hostile, "now", Figures.of(Plan(2, conversations=1), samples), None, {}
    ).as_html()
    assert "<script" not in page
    assert "&lt;script" in page
    assert page.count("<svg") >= 2
    assert not re.search(r'(?:src|href)="(?!#)|url\((?!#)|@import', page)
