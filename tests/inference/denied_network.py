"""`eqn` with only loopback to reach: `python denied_network.py ATTEMPTS_FILE ARGUMENT...`"""

import ctypes
import sys
from pathlib import Path

ADDRESS_AT = {"socket.connect": 1, "socket.sendto": 1}
LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")


def refuse(event, arguments):
    if event in LOOKUPS:
        host = arguments[0]
    elif event in ADDRESS_AT and isinstance(arguments[ADDRESS_AT[event]], tuple):
        host = arguments[ADDRESS_AT[event]][0]
    else:
        return
    if host not in ("127.0.0.1", "::1"):
        note(f"refused {host}")
        raise OSError("the network is denied")


def note(line):
    with Path(sys.argv[1]).open("a") as attempts:
        print(line, file=attempts)


def on_a_cpu_with_bfloat16(library, name, find=ctypes.CDLL.__getattr__):
    """Such a CPU is what makes bitsandbytes look for a kernel."""
    if name == "has_avx512bf16_cpu":
        return lambda: note("bitsandbytes asked about the CPU") or True
    return find(library, name)


if __name__ == "__main__":
    sys.addaudithook(refuse)
    ctypes.CDLL.__getattr__ = on_a_cpu_with_bfloat16

    from eq_negotiator.cli.main import main

    sys.exit(main(sys.argv[2:]))
