"""`python -m tests.load.crosscheck`: the same turns, timed by `eqn load`, Prometheus and k6."""

import json
import subprocess
import sys
import tempfile
import uuid
from itertools import zip_longest
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from eq_negotiator.bench.load.process import private_server
from eq_negotiator.client import Client, Negotiation
from tests.prometheus import Prometheus

RPCS = 'eqn_rpc_duration_seconds_{}{{code="OK",method=~"CreateNegotiation|SendMessage"}}'


def crosscheck(address, metrics_url, rate, seconds):
    with Client(address) as client, Prometheus(negotiation=metrics_url) as prometheus:
        known = {each.name for each in client.list_negotiations()}
        before = histogram(prometheus)
        flags = f"--server {address} --rate {rate} --duration {seconds} --warm-up 0 --json"
        ours = run(sys.executable, "-m", "eq_negotiator.cli", "load", *flags.split())["latency"]
        prometheus.catch_up()
        after = histogram(prometheus)
        count, total = (after[key] - before.get(key, 0) for key in ("count", "sum"))
        since = f"sum by (le) (increase({RPCS.format('bucket')}[1h]))"
        quantiles = {
            f"p{p}": prometheus.query(f"histogram_quantile({p / 100}, {since})")[0][1]
            for p in (50, 95)
        }
        played = [each for each in client.list_negotiations() if each.name not in known]
        # Dealt round the negotiations, so that no message overtakes the one before it.
        dealt = zip_longest(*(same_calls(client, negotiation) for negotiation in played))
        calls = [call for each in dealt for call in each if call]
    return {
        "eqn load": {key: ours[key] for key in ("count", "mean", "p50", "p95")},
        "Prometheus": {"count": count, "mean": total / count, **quantiles},
        "k6": replay({"address": address, "rate": rate, "seconds": seconds, "calls": calls}),
    }


def histogram(prometheus):
    queries = {key: f"sum({RPCS.format(key)})" for key in ("count", "sum")}
    return {key: value for key, query in queries.items() for _, value in prometheus.query(query)}


def same_calls(client, original):
    """The messages go to a twin of the negotiation, opened now."""

    def twin():
        twin_id = uuid.uuid4().hex
        kept = ("channel", "identity_confirmed", "account", "mandate")
        fields = {field: getattr(original, field) for field in kept}
        return Negotiation(debtor_id=twin_id, account_id=twin_id, **fields)

    name = client.create_negotiation(twin()).negotiation.name
    yield {"method": "CreateNegotiation", "request": {"negotiation": MessageToDict(twin())}}
    for turn in list(client.list_turns(original.name))[1:]:
        request = {"name": name, "text": turn.debtor_text, "idempotencyKey": uuid.uuid4().hex}
        yield {"method": "SendMessage", "request": request}


def replay(plan):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(plan, file)
        file.flush()
        script = Path(__file__).with_name("replay.js")
        timed = run("k6", "run", "--quiet", "--no-usage-report", "-e", f"PLAN={file.name}", script)
    names = {"mean": "avg", "p50": "p(50)", "p95": "p(95)"}
    return {"count": timed["count"]} | {ours: timed[k6] / 1000 for ours, k6 in names.items()}


def run(*command):
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


if __name__ == "__main__":
    with private_server(engine="template") as server:
        run(
            *f"{sys.executable} -m eq_negotiator.cli load --duration 5 --json".split(),
            "--server",
            server.address,
        )
        print(json.dumps(crosscheck(server.address, server.metrics_url, rate=5, seconds=60)))
