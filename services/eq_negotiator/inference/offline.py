"""Importing this shuts the model hub to every library in the process.

Libraries fetch by themselves: on some CPUs, merely importing bitsandbytes asks for a kernel. So
each package that uses one imports this first, and only `hub` opens the way, to download a model.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from huggingface_hub import constants

_AS_THE_USER_SET_IT = constants.HF_HUB_OFFLINE
_ONE_AT_A_TIME = threading.Lock()

# Not the environment variable, which child processes would take for the user's own choice.
constants.HF_HUB_OFFLINE = True
constants.HF_HUB_DISABLE_TELEMETRY = True
# bitsandbytes has a kernel of its own, so warnings about the one that it did not get are noise.
for _name in ("bitsandbytes.backends.cpu.ops", "kernels._internals.hf_hub"):
    logging.getLogger(_name).addFilter(lambda line: "kernels-community" not in line.getMessage())


@contextmanager
def reaching_the_hub() -> Iterator[None]:
    with _ONE_AT_A_TIME:
        constants.HF_HUB_OFFLINE = _AS_THE_USER_SET_IT
        try:
            yield
        finally:
            constants.HF_HUB_OFFLINE = True
