"""`eqn holds`."""

from argparse import Namespace
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from eq_negotiator.cli.display import label, moment, show_all
from eq_negotiator.cli.options import client_for_record
from eq_negotiator.client import Scope, Signal, StaffClient
from eq_negotiator.v1.supervision_service_pb2 import Hold


def run(options: Namespace) -> None:
    with client_for_record(options) as client:
        show_all(_act(client, options), _fields, as_json=options.json)


def _act(client: StaffClient, options: Namespace) -> Iterable[Hold]:
    if options.action == "place":
        until = options.days and datetime.now(UTC) + timedelta(options.days)
        scope = getattr(Scope, f"SCOPE_{options.scope.upper()}")
        return [client.place_hold(scope, options.subject, options.note, expire_time=until)]
    if options.action == "lift":
        return [client.lift_hold(options.name, options.note)]
    if options.action == "stop":
        reason = getattr(Signal, f"SIGNAL_{options.reason.upper()}")
        ids = {name: getattr(options, name) for name in ("debtor_id", "account_id", "address")}
        client.record_stop(reason, **ids)
        subjects = dict.fromkeys(filter(None, ids.values()))
        found = (hold for subject in subjects for hold in client.list_holds(subject=subject))
        return [hold for hold in found if hold.stop == reason]
    return client.list_holds(subject=options.subject)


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
