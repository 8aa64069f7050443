import gc
import os

from hypothesis import settings

# Tests start programs, and never use gRPC in a forked child.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# With torch imported, a full collection takes seconds. Run few, and spare what was imported.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
