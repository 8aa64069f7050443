"""The entry point: parses the command line, and turns known failures into one line."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from eq_negotiator.cli.parser import build_parser
from eq_negotiator.domain.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    # No usage reports leave the machine, and gRPC's own chatter stays off stderr.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    # Idle model threads must sleep, not spin: several models share the cores.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")

    options, unknown = build_parser().parse_known_args(arguments)
    if "forward_to" in options:
        return int(importlib.import_module(options.forward_to).main(unknown))
    if unknown:
        options.parser.error(f"unrecognised arguments: {' '.join(unknown)}")

    from eq_negotiator.client import NegotiatorError
    from eq_negotiator.runtime.settings import mistyped_variables

    for name, nearest in mistyped_variables(os.environ).items():
        warning = f"ignoring {name}, which is not a setting; the nearest is {nearest}"
        print(f"{options.parser.prog}: {warning}", file=sys.stderr)

    try:
        # Imported only now, so that --help and mistyped flags answer at once.
        importlib.import_module(f"eq_negotiator.cli.{options.command}").run(options)
        sys.stdout.flush()
    except (InputError, NegotiatorError) as error:
        print(f"{options.parser.prog}: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    except UnicodeEncodeError:
        print(f"{options.parser.prog}: an argument is not UTF-8 text", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As in `eqn read FILE | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
