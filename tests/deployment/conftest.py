import os
import sys
import tempfile
from pathlib import Path

import pytest

from tests.deployment.chart import VARIANTS, render


@pytest.fixture(params=VARIANTS)
def variant(request):
    return request.param


@pytest.fixture
def manifests(variant):
    return render(variant)


@pytest.fixture(scope="module")
def scratch():
    """In memory where possible: etcd syncs every write, and models are large."""
    parent = "/dev/shm" if Path("/dev/shm").is_dir() else None
    if parent and (room := os.statvfs(parent)).f_bavail * room.f_frsize < 2**31:
        parent = None
    with tempfile.TemporaryDirectory(prefix="eqn-deployment-", dir=parent) as folder:
        yield Path(folder)


@pytest.fixture(scope="module", autouse=True)
def _own_programs(scratch):
    """Finds this environment's eqn, and keeps helm and kubectl away from anyone's real cluster."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        patch.setenv("KUBECONFIG", str(scratch / "kubeconfig"))
        patch.setenv("KUBECACHEDIR", str(scratch / "kubecache"))
        for name in [name for name in os.environ if name.startswith("HELM_")]:
            patch.delenv(name)
        yield
