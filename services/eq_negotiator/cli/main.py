"""The entry point: runs a command, and turns known failures into one line."""

import io
import logging
import os
import re
import sys
from collections.abc import Callable, Sequence

from cyclopts import CycloptsError

from eq_negotiator.cli.app import app, parse
from eq_negotiator.cli.parameters import TEXT_MARK
from eq_negotiator.domain.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # No usage reports leave the machine, and gRPC's own chatter stays off stderr.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # Idle model threads must sleep, not spin: several models share the cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")

    def complain(fault: object) -> None:
        name = " ".join(["eqn", *app.parse_commands(words)[0]])
        print(f"{name}: {' '.join(str(fault).replace(TEXT_MARK, '').split())}", file=sys.stderr)

    try:
        command = parse(words)
        is_help_or_version = ".commands." not in command.func.__module__
        status = command() if is_help_or_version else _run(command, complain)
        sys.stdout.flush()
    except CycloptsError as error:
        error.verbose = False
        # The line starts with the command's name already.
        complain(re.sub(r'^Command "[^"]*" parameter ', "", f"{error} (see --help)"))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `eqn read FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status or 0


def _run(command: Callable[[], int | None], complain: Callable[[object], None]) -> int | None:
    # Imported only now, so that --help answers at once.
    from eq_negotiator.client import NegotiatorError
    from eq_negotiator.runtime.settings import mistyped_variables

    for name, nearest in mistyped_variables(os.environ).items():
        complain(f"ignoring {name}, which is not a setting; the nearest is {nearest}")
    try:
        return command()
    except (InputError, NegotiatorError) as error:
        complain(error)
    except UnicodeEncodeError:
        complain("an argument is not UTF-8 text")
    return 1
