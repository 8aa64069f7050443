"""`eqn events`."""

from typing import Annotated, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import print_json
from eq_negotiator.cli.parameters import between, flag
from eq_negotiator.negotiation.storage.use import Use


def command(
    *,
    after: Annotated[int, between(0, 2**63 - 1), flag("the last sequence already handled")] = 0,
    follow: Annotated[bool, flag("wait for more, until interrupted")] = False,
    **given: Unpack[flags.Staff],
) -> None:
    with client_for_record(given, Use.READ_RECORD) as client:
        for event in client.watch_events(after, follow=follow):
            print_json(event)
