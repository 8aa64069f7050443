"""A load test's report, as data and as a page."""

from dataclasses import asdict, dataclass
from typing import Any

from eq_negotiator.bench.load.figures import Figures
from eq_negotiator.bench.load.sweep import Sweep
from eq_negotiator.measurement.reports import charts
from eq_negotiator.measurement.reports.page import render

_PERCENTILES = ("p50", "p95", "p99")


@dataclass(frozen=True)
class Report:
    service: str
    target: str
    started: str
    # The one run, or a sweep's best step, or its slowest if none met the objective.
    run: Figures
    sweep: Sweep | None
    # Of the negotiations that ended, warm-up and every step included.
    outcomes: dict[str, int]

    @property
    def unit(self) -> str:
        return "turns" if self.service == "negotiation" else "calls"

    def as_json(self) -> dict[str, Any]:
        run = {"service": self.service, "target": self.target, "started": self.started}
        data = run | asdict(self.run) | {"outcomes": self.outcomes}
        if not (sweep := self.sweep):
            return data
        steps = [
            asdict(step) | {"timeline": None, "met": sweep.is_met_by(step)} for step in sweep.steps
        ]
        highest = sweep.best and sweep.best.plan.rate
        found = {"objective": sweep.objective, "highest_rate": highest, "steps": steps}
        return data | {"sweep": found}

    def as_html(self) -> str:
        plots = self._sweep_plots(self.sweep) if self.sweep else {}
        return render(__package__, "report.html", report=self, plots=plots | self._run_plots())

    def _run_plots(self) -> dict[str, charts.Svg]:
        timeline, stages = self.run.timeline, self.run.stages
        latency = {
            name: [(each.start, getattr(each.latency, name)) for each in timeline if each.latency]
            for name in _PERCENTILES
        }
        rates = {
            "useful": [(each.start, each.useful_per_second) for each in timeline],
            "failed": [(each.start, each.failed_per_second) for each in timeline],
        }
        spreads = {name: [getattr(each, name) for each in stages.values()] for name in _PERCENTILES}
        return {
            "latency": charts.lines(latency, "seconds into the run", "latency, seconds"),
            "throughput": charts.lines(rates, "seconds into the run", f"{self.unit} a second"),
            "stages": charts.bars(list(stages), spreads, "seconds"),
        }

    def _sweep_plots(self, sweep: Sweep) -> dict[str, charts.Svg]:
        steps = sorted(sweep.steps, key=lambda step: step.offered_per_second)
        latency = {
            name: [(s.offered_per_second, getattr(s.latency, name)) for s in steps if s.latency]
            for name in _PERCENTILES
        }
        useful = {"useful": [(step.offered_per_second, step.useful_per_second) for step in steps]}
        offered, limit = f"{self.unit} offered a second", {"objective": sweep.objective}
        return {
            "sweep_latency": charts.lines(latency, offered, "latency, seconds", limit, log=True),
            "sweep_useful": charts.lines(useful, offered, f"useful {self.unit} a second"),
        }
