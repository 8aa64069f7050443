"""`eqn holds`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, Unpack

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import client_for_record
from eq_negotiator.cli.display import label, moment, show_all
from eq_negotiator.cli.parameters import between, flag, positional, subcommands
from eq_negotiator.client import Scope, Signal
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.v1.supervision_service_pb2 import Hold

_Scope = Literal["debtor", "account", "address"]
_Stop = Literal[
    "self_harm", "deceased", "wrong_person", "bankruptcy", "attorney", "cease_contact", "dispute"
]
_Covered = Annotated[str, flag("give whichever the stop covers", "TEXT")]

command = subcommands("holds")


@command.command(name="list")
def list_holds(
    subject: Annotated[str, positional("SUBJECT", "only this id or address")] = "",
    /,
    **given: Unpack[flags.Listing],
) -> None:
    """List those in force."""
    with client_for_record(given, Use.READ) as client:
        show_all(client.list_holds(subject=subject), _fields, given)


@command.command
def place(
    scope: Annotated[_Scope, positional("SCOPE", "what it covers")],
    subject: Annotated[str, positional("SUBJECT", "the id or the address")],
    /,
    *,
    note: Annotated[str, flag("why", "TEXT")],
    days: Annotated[int | None, between(1, 36_500), flag("default: until lifted")] = None,
    **given: Unpack[flags.Listing],
) -> None:
    """Pause collection."""
    covers = getattr(Scope, f"SCOPE_{scope.upper()}")
    with client_for_record(given) as client:
        until = datetime.now(UTC) + timedelta(days) if days else None
        hold = client.place_hold(covers, subject, note, expire_time=until)
    show_all([hold], _fields, given)


@command.command
def stop(
    reason: Annotated[_Stop, positional("REASON", "which stop")],
    /,
    *,
    debtor_id: _Covered = "",
    account_id: _Covered = "",
    address: _Covered = "",
    **given: Unpack[flags.Listing],
) -> None:
    """Record a legal stop that came by letter or phone."""
    signal = getattr(Signal, f"SIGNAL_{reason.upper()}")
    with client_for_record(given) as client:
        client.record_stop(signal, debtor_id=debtor_id, account_id=account_id, address=address)
        subjects = dict.fromkeys(filter(None, [debtor_id, account_id, address]))
        found = (hold for subject in subjects for hold in client.list_holds(subject=subject))
        show_all([hold for hold in found if hold.stop == signal], _fields, given)


@command.command
def lift(
    name: Annotated[str, positional("HOLD", "its name, as in holds/ID")],
    /,
    *,
    note: Annotated[str, flag("why collection may go on", "TEXT")],
    **given: Unpack[flags.Listing],
) -> None:
    """Lift a hold or a stop."""
    with client_for_record(given) as client:
        show_all([client.lift_hold(name, note)], _fields, given)


def _fields(hold: Hold) -> dict[str, str]:
    return {
        "hold": hold.name,
        label(Scope, hold.scope): hold.subject or "(erased)",
        "legal stop": label(Signal, hold.stop) if hold.stop else "",
        "note": hold.note,
        "placed": moment(hold.create_time),
        "until": moment(hold.expire_time),
        "lifted": moment(hold.lift_time),
    }
