"""`eqn rehearse`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Unpack

from eq_negotiator.cli import flags, importing
from eq_negotiator.cli.connection import client_for, settings_of
from eq_negotiator.cli.rehearsal.script import HELP, Rehearsal
from eq_negotiator.cli.rehearsal.stage import TENANT, Clock
from eq_negotiator.cli.results.words import one_line
from eq_negotiator.cli.stack import private_services
from eq_negotiator.client import GatewayClient, NegotiatorError, StaffClient
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.settings import ServiceName
from eq_negotiator.sheets.accounts import read_accounts
from eq_negotiator.sheets.sending import send_accounts

# One call may write a whole day's messages.
_CALL_SECONDS = 600


class _Flags(flags.Wording, importing.FileFlags, total=False):
    policy: flags.Policy
    profile: flags.Profile


def command(file: importing.File, /, **given: Unpack[_Flags]) -> None:
    """Run a file of accounts in a sandbox, answering as the debtors.

    Nothing is sent, and nothing is kept. Each message is shown as it would go out, and you can move
    the clock to see follow-ups and reminders.
    """
    reading = read_accounts(importing.source_at(file), importing.options_of(given))
    settings, clock = settings_of({**given, "tenant": TENANT}), Clock()
    skips = given.get("skip_bad_rows", False)
    # A bad file is refused before any model loads.
    with client_for({**given, "tenant": TENANT}, needs=()) as quick:
        outcome = send_accounts(quick, reading, dry_run=True, skip_bad_rows=skips)
    importing.show(reading, outcome, ("created",), {})
    print("\nLoading the models...", file=sys.stderr, flush=True)
    with ExitStack() as stack:
        services = private_services(settings, tuple(ServiceName), None, Use.OWN, clock)
        address = stack.enter_context(services)
        staff = stack.enter_context(StaffClient(address, timeout=_CALL_SECONDS))
        send_accounts(staff, reading, dry_run=False, skip_bad_rows=skips)
        desk = f"The staff commands reach this rehearsal with --server {address}."
        print("", HELP, desk, "", sep="\n", file=sys.stderr, flush=True)
        loop = stack.enter_context(asyncio.Runner())
        gateway = stack.enter_context(_connected(address, loop))
        rehearsal = Rehearsal(staff, gateway, loop, clock, lambda: (r for _, r in reading.rows()))
        rehearsal.begin()
        while (line := _read_line(rehearsal.account_id)) is not None:
            try:
                rehearsal.do(line)
            except (InputError, NegotiatorError) as error:
                print(f"eqn: {error}", end="\n\n", file=sys.stderr, flush=True)


@contextmanager
def _connected(address: str, loop: asyncio.Runner) -> Iterator[GatewayClient]:
    async def connect() -> GatewayClient:
        return GatewayClient(address, timeout=_CALL_SECONDS)

    client = loop.run(connect())
    try:
        yield client
    finally:
        loop.run(client.close())


def _read_line(account_id: str) -> str | None:
    """None at the end. From a file, each line is echoed, so that the output reads as a whole."""
    prompt, line = f"{one_line(account_id)}> ", "\n"
    while line and not line.strip():
        if sys.stdin.isatty():
            print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
    if line.strip().lower() in ("", "/quit"):
        return None
    if not sys.stdin.isatty():
        print(prompt + one_line(line.strip()), end="\n\n", flush=True)
    return line.strip()
