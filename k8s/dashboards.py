"""Writes the chart's Grafana dashboards: `python k8s/dashboards.py`."""

from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from grafana_foundation_sdk.builders import bargauge, common, dashboard, prometheus, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models import common as style
from grafana_foundation_sdk.models import dashboard as model

FOLDER = Path(__file__).parent / "eq-negotiator" / "dashboards"
SOURCE = model.DataSourceRef(type_val="prometheus", uid="${datasource}")
SCOPE = 'job="eq-negotiator", namespace="$namespace"'

Queries = dict[str, str]  # PromQL, by legend.
Panel = timeseries.Panel | bargauge.Panel


def series(name: str, *matchers: str) -> str:
    return f"{name}{{{', '.join([SCOPE, *matchers])}}}"


def rate(name: str, *by: str) -> str:
    return f"sum by ({', '.join(by)}) (rate({series(name)}[$__rate_interval]))"


def quantile(share: float, histogram: str, *by: str) -> str:
    return f"histogram_quantile({share}, {rate(f'{histogram}_bucket', 'le', *by)})"


def percentiles(histogram: str) -> Queries:
    return {f"p{percent}": quantile(percent / 100, histogram) for percent in (50, 95, 99)}


def p95(histogram: str, by: str) -> Queries:
    return {legend(by): quantile(0.95, histogram, by)}


def gauge(how: str, name: str, by: str) -> Queries:
    return {legend(by): f"{how} by ({by}) ({series(name)})"}


def count(counter: str, window: str, *by: str) -> str:
    """Counts a series that is new in the window in full, since `increase` drops its first value."""
    new = f"max_over_time({counter}[{window}]) unless last_over_time({counter}[1h] offset {window})"
    return f"sum by ({', '.join(by)}) (({new}) or increase({counter}[{window}]))"


def legend(*labels: str) -> str:
    return " ".join(
        "urgent: {{urgent}}" if each == "urgent" else "{{" + each + "}}" for each in labels
    )


def lines(title: str, unit: str, meaning: str, queries: Queries) -> timeseries.Panel:
    panel = timeseries.Panel().title(title).description(meaning).datasource(SOURCE)
    for reference, (name, query) in zip(ascii_uppercase, queries.items(), strict=False):
        panel.with_target(prometheus.Dataquery().ref_id(reference).expr(query).legend_format(name))
    tooltip = common.VizTooltipOptions().mode(style.TooltipDisplayMode.MULTI)
    panel.tooltip(tooltip.sort(style.SortOrder.DESCENDING).hide_zeros(True))
    panel.legend(common.VizLegendOptions().show_legend(True))
    return panel.unit(unit).min(0).span(8).height(8)


def stacked(panel: timeseries.Panel) -> timeseries.Panel:
    return panel.stacking(common.StackingConfig().mode(style.StackingMode.NORMAL)).fill_opacity(70)


def bars(title: str, meaning: str, counter: str, *by: str) -> timeseries.Panel:
    panel = lines(title, "short", meaning, {legend(*by): count(counter, "$__interval", *by)})
    stacked(panel).draw_style(style.GraphDrawStyle.BARS).decimals(0)
    # A bar must span several scrapes for `increase` to see it.
    return panel.interval("2m").max_data_points(48)


def ranking(title: str, meaning: str, counter: str, by: str) -> bargauge.Panel:
    query = prometheus.Dataquery().expr(f"sort_desc({count(counter, '$__range', by)} > 0)")
    panel = bargauge.Panel().title(title).description(meaning).datasource(SOURCE)
    panel.with_target(query.ref_id("A").instant().legend_format(legend(by)))
    panel.display_name(f"${{__field.labels.{by}}}")  # Or a lone bar would go unnamed.
    panel.reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]))
    panel.orientation(style.VizOrientation.HORIZONTAL)
    panel.color_scheme(dashboard.FieldColor().mode(model.FieldColorModeId.CONTINUOUS_BLUES))
    return panel.unit("short").decimals(0).min(0).span(8).height(8)


def latency() -> list[Panel]:
    turn, stage = "eqn_turn_duration_seconds", "eqn_stage_duration_seconds"
    turns = rate(f"{turn}_count")
    shares = {legend("stage"): f"{rate(f'{stage}_sum', 'stage')} / scalar({turns})"}
    tokens = {legend("kind"): rate("eqn_generation_tokens_total", "kind")}
    # WatchEvents is a long stream, which ends by a deadline or a hang-up when all is well.
    failed = series("eqn_rpc_duration_seconds_count", 'code!="OK"', 'method!="WatchEvents"')
    room = {name: f"sum({series(f'eqn_turns_{name}')})" for name in ("in_progress", "limit")}
    cores = f"max by (component) ({rate('process_cpu_seconds_total', 'component', 'pod')})"
    locked = rate("eqn_write_lock_seconds_total", "namespace")
    return [
        lines("Turn latency", "s", "From admission to the reply's commit.", percentiles(turn)),
        stacked(lines("Where a turn's time goes", "s", "The mean turn, by stage.", shares)),
        lines("Stage latency, p95", "s", "With its queue and any redraft.", p95(stage, "stage")),
        lines(
            "Queue wait, p95",
            "s",
            "A long wait means too few replicas, or for the database a busy tenant.",
            p95("eqn_queue_wait_seconds", "queue"),
        ),
        lines(
            "Queue depth",
            "short",
            "Requests waiting, over all replicas.",
            gauge("sum", "eqn_queue_depth", "queue"),
        ),
        lines(
            "Batch size",
            "short",
            "Requests or transactions running together on the busiest replica.",
            gauge("max", "eqn_batch_size", "queue"),
        ),
        lines(
            "First token",
            "s",
            "From reaching the generation service to the first token.",
            percentiles("eqn_generation_first_token_seconds"),
        ),
        lines(
            "Time per token",
            "s",
            "Each reply's mean time between tokens.",
            percentiles("eqn_generation_token_seconds"),
        ),
        lines(
            "GPU memory",
            "bytes",
            "The most on any generation replica; zero without a GPU.",
            gauge("max", "eqn_gpu_memory_bytes", "kind"),
        ),
        lines("Turns a second", "ops", "Committed, over all replicas.", {"turns": turns}).span(12),
        lines("Tokens a second", "ops", "Cached tokens are part of the prompt's.", tokens).span(12),
        bars(
            "Refusals and errors",
            "Calls that failed; RESOURCE_EXHAUSTED is a refusal for overload.",
            failed,
            "service",
            "code",
        ).span(12),
        lines("Turns in progress", "short", "With the limit, over all replicas.", room).span(12),
        lines(
            "Write lock",
            "percentunit",
            "How much of the time a tenant's lock is held, over all tenants. One has 100% at most.",
            {"held": locked},
        ).span(8),
        lines(
            "Memory",
            "bytes",
            "Resident memory of each service's largest replica.",
            gauge("max", "process_resident_memory_bytes", "component"),
        ).span(8),
        lines(
            "CPU",
            "short",
            "Cores in use by each service's busiest replica.",
            {legend("component"): cores},
        ).span(8),
    ]


def conduct() -> list[Panel]:
    outcomes, emotions = series("eqn_outcomes_total"), series("eqn_emotions_total")
    replies, fallbacks = series("eqn_replies_total"), series("eqn_fallbacks_total")
    handoffs, stops = series("eqn_handoffs_total"), series("eqn_stops_total")
    blocks = series("eqn_audit_blocks_total")
    waiting = gauge("max", "eqn_handoff_wait_seconds", "urgent")
    return [
        bars("Outcomes", "How negotiations ended.", outcomes, "outcome"),
        bars("Emotions", "The emotion read in each debtor's message.", emotions, "emotion"),
        bars("Wording source", "A fallback is a template sent after a failure.", replies, "source"),
        ranking("Blocked drafts, by rule", "Totals for the time shown.", blocks, "rule"),
        bars("Blocked drafts", "A step suggests a change of model or policy.", blocks, "rule"),
        bars("Fallbacks", "A service did not answer, or both drafts failed.", fallbacks, "cause"),
        bars("Handoffs", "Queued for a person; urgent means self-harm.", handoffs, "urgent"),
        lines("Oldest waiting handoff", "s", "How long nobody has taken it.", waiting),
        bars("Stops", "Negotiations that a stop ended, by its cause.", stops, "signal"),
    ]


def delivery() -> list[Panel]:
    def most(name: str) -> str:
        return f"max({series(name)})"  # Every negotiation replica reports the same figure.

    outcomes, arrivals = series("eqn_gateway_outcomes_total"), series("eqn_gateway_arrivals_total")
    trouble = {
        "unknown outcomes": most("eqn_outbox_unknown"),
        "failed urgent alerts": count(series("eqn_gateway_failed_alerts_total"), "10m"),
    }
    return [
        lines(
            "Outbox age",
            "s",
            "How long the oldest due message has waited for a gateway.",
            {"oldest": most("eqn_outbox_age_seconds")},
        ),
        bars(
            "Reports on sending",
            "A message counts once when it is sent, and again for a receipt or a bounce.",
            outcomes,
            "channel",
            "outcome",
        ),
        lines(
            "Left for a person",
            "short",
            "Messages that may or may not have gone, and the last 10 minutes' failed alerts.",
            trouble,
        ).decimals(0),
        lines(
            "Inbound lag",
            "s",
            "Since any replica last stored all that the provider held.",
            gauge("min", "eqn_gateway_inbound_lag_seconds", "channel"),
        ),
        bars("Arrivals", "Only what is stored is a debtor's message.", arrivals, "channel", "kind"),
        lines(
            "Outreach lag",
            "s",
            "How long the account that has been due longest has waited for its review.",
            {"oldest": most("eqn_outreach_lag_seconds")},
        ),
    ]


def render(uid: str, title: str, since: str, panels: Sequence[Panel | dashboard.Row]) -> str:
    namespace = dashboard.QueryVariable("namespace").datasource(SOURCE)
    namespace.query('label_values(up{job="eq-negotiator"}, namespace)')
    others = dashboard.DashboardLink("Dashboards").type(model.DashboardLinkType.DASHBOARDS)
    board = (
        dashboard.Dashboard(f"EQ-Negotiator: {title}")
        .uid(f"eq-negotiator-{uid}")
        .tags(["eq-negotiator"])
        .link(others.tags(["eq-negotiator"]).include_vars(True))
        .time(f"now-{since}", "now")
        .refresh("30s")
        .tooltip(model.DashboardCursorSync.CROSSHAIR)
        .with_variable(dashboard.DatasourceVariable("datasource").type("prometheus"))
        .with_variable(namespace.refresh(model.VariableRefresh.ON_TIME_RANGE_CHANGED))
    )
    for number, panel in enumerate(panels, 1):
        if isinstance(panel, dashboard.Row):
            board.with_row(panel.id(number))
        else:
            board.with_panel(panel.id(number))
    # One panel a line keeps the file short and its diffs readable.
    encode, fields = JSONEncoder().encode, board.build().to_json()
    rows = ",\n".join(map(encode, board.build().panels or []))
    return encode(fields | {"panels": []}).replace('"panels": []', f'"panels": [\n{rows}\n]') + "\n"


def files() -> dict[str, str]:
    row = dashboard.Row("Outreach and the gateway")
    return {
        "latency.json": render("latency", "Latency", "1h", [*latency(), row, *delivery()]),
        "conduct.json": render("conduct", "Outcomes and conduct", "24h", conduct()),
    }


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text)
