"""`eqn preferences`."""

import sys
from typing import Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.parameters import subcommands
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.domain.preferences import Preference, PreferenceSource
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.v1 import record_service_pb2 as pb

command = subcommands("preferences")


@command.command
def export(**given: Unpack[flags.Staff]) -> None:
    """Print the pairs as JSON lines, oldest first."""
    exported = 0
    with client_for_record(given, Use.READ) as client:
        for message in client.list_preferences():
            print(_from_message(message).as_line())
            exported += 1
    print(f"Pairs exported: {exported:,}.", file=sys.stderr)


def _from_message(message: pb.Preference) -> Preference:
    return Preference(
        id=message.turn,
        dialogue=wire.read_dialogue(message.dialogue, "dialogue"),
        chosen=message.chosen,
        rejected=message.rejected,
        source=wire.read_label(PreferenceSource, message.source),
        negotiation=message.negotiation,
        move=wire.read_label(Move, message.move),
        tone=wire.read_label(Tone, message.tone),
        creditor_name=message.creditor_name,
        description=message.description,
        time=wire.read_time(message.create_time, "create_time"),
    )
