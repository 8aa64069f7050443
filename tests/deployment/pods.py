"""Stands in for a kubelet and cluster DNS, to run rendered pods as processes on loopback.

Three things differ from a manifest and its ConfigMaps: mount paths are under the pod's own folder,
0.0.0.0 is the pod's own loopback address, and a dns:/// address names the resolver here.
"""

import base64
import os
import socket
import socketserver
import struct
import subprocess
import threading
import time
from contextlib import contextmanager

import grpc
import httpx2
from grpc_health.v1 import health_pb2, health_pb2_grpc

from eq_negotiator.runtime.channels import NO_PROXY
from tests.deployment.chart import NAMESPACE, container, labels, selects


def wait_for(condition, process, log, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert process.poll() is None, log.read_text()[-4000:]
        assert time.monotonic() < deadline, log.read_text()[-4000:]
        time.sleep(0.1)


class Pod:
    def __init__(self, template, folder, address):
        self.labels, self.address, self.folder = labels(template), address, folder
        self.container, self.log = container(template), folder / "log"
        self.volumes = {each["name"]: each for each in template["spec"]["volumes"]}
        self.env, self.process = {}, None

    def probe(self, kind):
        """Whether a probe, as the manifest defines it, passes."""
        probe = self.container[f"{kind}Probe"]
        if get := probe.get("httpGet"):
            url = f"{get['scheme'].lower()}://{self.address}:{self.port(get['port'])}{get['path']}"
            try:
                return httpx2.get(url, timeout=probe["timeoutSeconds"], trust_env=False).is_success
            except httpx2.TransportError:
                return False
        request = health_pb2.HealthCheckRequest(service=probe["grpc"].get("service", ""))
        target = f"{self.address}:{probe['grpc']['port']}"
        with grpc.insecure_channel(target, options=[NO_PROXY]) as channel:
            try:
                answer = health_pb2_grpc.HealthStub(channel).Check(request, probe["timeoutSeconds"])
            except grpc.RpcError:
                return False
        return answer.status == health_pb2.HealthCheckResponse.SERVING

    def wait_for(self, condition):
        wait_for(condition, self.process, self.log)

    def translate(self, text):
        return text.replace('"/etc/', f'"{self.folder}/etc/').replace("0.0.0.0", self.address)

    def port(self, name):
        return next(p["containerPort"] for p in self.container["ports"] if p["name"] == name)


class Node:
    def __init__(self, manifests, models, folder):
        self._manifests, self._models, self._folder = manifests, models, folder
        self._pods, self._resolver = [], None

    @contextmanager
    def running(self):
        with socketserver.UDPServer(("127.0.0.1", 0), self._answer) as resolver:
            self._resolver = resolver.server_address[1]
            threading.Thread(target=resolver.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                resolver.shutdown()
                for pod in filter(lambda pod: pod.process, self._pods):
                    pod.process.kill()
                    pod.process.wait()

    def target(self, host_and_port):
        return f"dns://127.0.0.1:{self._resolver}/{host_and_port}"

    def start(self, component):
        pod = self.prepare(component)
        command, home = pod.container["command"] + pod.container["args"], pod.env["HOME"]
        with pod.log.open("w") as log:
            pod.process = subprocess.Popen(command, env=pod.env, cwd=home, stdout=log, stderr=log)
        return pod

    def prepare(self, component):
        number = len(self._pods) + 1
        # The process id keeps two test runs on one machine apart.
        address = f"127.1.{os.getpid() % 256}.{number}"
        pod = Pod(self._manifests.pods[component], self._folder / f"{component}-{number}", address)
        self._pods.append(pod)
        for mount in pod.container["volumeMounts"]:
            self._mount(pod, mount)
        # What the image and its runtime would supply.
        tmp = pod.folder / "tmp"
        pod.env = {"PATH": os.environ["PATH"], "HOME": str(tmp), "TMPDIR": str(tmp)}
        pod.env |= {each["name"]: self._value(pod, each) for each in pod.container["env"]}
        return pod

    def _secret(self, name):
        data = self._manifests.named("Secret", name)["data"]
        return {key: base64.b64decode(value).decode() for key, value in data.items()}

    def _mount(self, pod, mount):
        volume, path = pod.volumes[mount["name"]], pod.folder / mount["mountPath"].lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        if "persistentVolumeClaim" in volume:
            claim = volume["persistentVolumeClaim"]["claimName"]
            self._manifests.named("PersistentVolumeClaim", claim)
            path.symlink_to(self._models)
            return
        files = {}
        if "secret" in volume:
            files = self._secret(volume["secret"]["secretName"])
            if items := volume["secret"].get("items"):
                files = {item["path"]: files[item["key"]] for item in items}
        elif "configMap" in volume:
            files = self._manifests.named("ConfigMap", volume["configMap"]["name"])["data"]
        # A kubelet's layout: links into a hidden folder, which it can swap in one step.
        (path / "..data").mkdir(parents=True)
        for name, text in files.items():
            (path / "..data" / name).write_text(pod.translate(text))
            (path / name).symlink_to(f"..data/{name}")

    def _value(self, pod, variable):
        match variable:
            case {"valueFrom": {"secretKeyRef": {"name": name, "key": key}}}:
                return self._secret(name)[key]
            case {"valueFrom": {"resourceFieldRef": {"resource": "limits.cpu"}}}:
                return str(pod.container["resources"]["limits"]["cpu"])
            case {"value": "0.0.0.0"}:
                return pod.address
        value = variable["value"]
        if value.startswith("dns:///"):
            return self.target(value.removeprefix("dns:///"))
        return f"{pod.folder}{value}" if value.startswith("/") else value

    def _addresses(self, host):
        """The ready pods of the Service that `host` names."""
        return [
            pod.address
            for service in self._manifests.of("Service")
            if service["metadata"]["name"] == host.removesuffix(f".{NAMESPACE}.svc")
            for pod in self._pods
            if selects(service["spec"]["selector"], pod.labels) and pod.probe("readiness")
        ]

    def _answer(self, request, client, _):
        """Answers a DNS query (RFC 1035) with A records, or says that there is no such name."""
        query, connection = request
        parts, at = [], 12
        while length := query[at]:
            parts.append(query[at + 1 : at + 1 + length].decode().lower())
            at += 1 + length
        found = self._addresses(".".join(parts))
        wants_ipv4 = query[at + 1 : at + 3] == b"\0\1"
        record = struct.pack("!HHHIH", 0xC00C, 1, 1, 0, 4)
        records = [record + socket.inet_aton(each) for each in found if wants_ipv4]
        header = query[:2] + struct.pack("!5H", 0x8180 if found else 0x8183, 1, len(records), 0, 0)
        connection.sendto(header + query[12 : at + 5] + b"".join(records), client)
