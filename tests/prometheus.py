"""A real Prometheus on loopback, set up as the chart's ServiceMonitors and rules would have it."""

import json
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, build_opener

import yaml

from tests.postgres import free_port

CHART = Path(__file__).parents[1] / "k8s" / "eq-negotiator"
RULES = CHART / "alerts" / "rules.yaml"
NAMESPACE = "collections"


def panels():
    for path in sorted(CHART.glob("dashboards/*.json")):
        yield from (p for p in json.loads(path.read_text())["panels"] if p["type"] != "row")


def rules():
    for group in yaml.safe_load(RULES.read_text())["groups"]:
        yield from group["rules"]


class Prometheus:
    def __init__(self, **urls):
        """Takes each component's metrics URL. Name a process that runs all five only once."""
        self._urls = urls
        self._address = f"127.0.0.1:{free_port()}"

    def __enter__(self):
        """Returns after the first scrape, so that whatever follows shows as an increase."""
        with ExitStack() as stack:
            memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=memory)))
            (folder / "prometheus.yml").write_text(json.dumps(self._configuration()))
            self._log = folder / "log"
            command = [
                "prometheus",
                f"--config.file={folder}/prometheus.yml",
                f"--storage.tsdb.path={folder}/data",
                f"--web.listen-address={self._address}",
            ]
            log = stack.enter_context(self._log.open("w"))
            self._server = stack.enter_context(subprocess.Popen(command, stderr=log))
            stack.callback(self._server.kill)
            self.catch_up()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def query(self, promql):
        """A (labels, value) pair for each series of an instant query."""
        series = self.get("query", query=promql)["result"]
        return [(each["metric"], float(each["value"][1])) for each in series]

    def get(self, endpoint, **parameters):
        url = f"http://{self._address}/api/v1/{endpoint}?{urlencode(parameters)}"
        with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
            return json.load(response)["data"]

    def catch_up(self):
        """Waits until everything that has happened so far has been scraped."""
        self.wait_for(f"count(timestamp(up) > {time.time()} and up == 1) == {len(self._urls)}")

    def wait_for(self, promql, seconds=60):
        deadline = time.monotonic() + seconds
        while self._server.poll() is None and time.monotonic() < deadline:
            with suppress(URLError):  # It is still starting.
                if series := self.query(promql):
                    return series
            time.sleep(0.2)
        raise AssertionError(f"nothing came of {promql}\n{self._log.read_text()}")

    def _configuration(self):
        targets = [
            {
                "targets": [urlsplit(url).netloc],
                "labels": {"namespace": NAMESPACE, "component": name, "pod": f"{name}-0"},
            }
            for name, url in self._urls.items()
        ]
        return {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(RULES)],
            "scrape_configs": [{"job_name": "eq-negotiator", "static_configs": targets}],
        }
