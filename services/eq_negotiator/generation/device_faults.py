"""Tells a device that is short of memory from one that this process can never use again."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# Only the message tells: torch.AcceleratorError covers both, and cuBLAS's, cuDNN's and Triton's
# failures are plain RuntimeErrors.
_FROM_THE_DEVICE = re.compile(r"CUDA (?:driver )?error|cuDNN error|Triton Error \[CUDA\]")
_OUT_OF_MEMORY = re.compile(r"out of memory|_ALLOC(?:ATION)?_FAILED|DefaultCPUAllocator")


class DeviceLostError(Exception):
    """After an illegal access, a failed assertion or a hardware fault, every CUDA call fails."""


@contextmanager
def classified() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        headline = str(error).partition("\n")[0]
        if _OUT_OF_MEMORY.search(headline):
            raise MemoryError from None
        if _FROM_THE_DEVICE.search(headline):
            raise DeviceLostError(headline) from error
        raise
