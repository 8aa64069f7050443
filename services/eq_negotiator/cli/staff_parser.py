"""The commands for a lender's staff: supervisors, auditors and operators."""

import argparse
from pathlib import Path
from typing import Any

from eq_negotiator.cli import flags
from eq_negotiator.cli.arguments import DEFAULT, add_command, add_group, between, count

_STOPS = "self_harm deceased wrong_person bankruptcy attorney cease_contact dispute"
_NAMES = {"NEGOTIATION": "negotiations/ID", "TURN": "negotiations/ID/turns/N", "HOLD": "holds/ID"}


def add_staff_commands(commands: Any) -> None:
    for add in (_desk, _holds, _account, _events, _record, _preferences, _policy, _keys):
        add(commands)


def _stored(commands: Any, name: str, does: str, *, lists: bool = True) -> argparse.ArgumentParser:
    command = add_command(commands, name, does)
    flags.add_stored(command)
    flags.add_policy(command)
    if lists:
        flags.add_json(command, "JSON lines")
    return command


def _named(
    actions: Any, name: str, does: str, what: str = "NEGOTIATION"
) -> argparse.ArgumentParser:
    command = _stored(actions, name, does)
    command.add_argument("name", metavar=what, help=f"its name, as in {_NAMES[what]}")
    return command


def _desk(commands: Any) -> None:
    actions = add_group(commands, "desk", "Work the queue of handoffs and suggested replies.")
    _stored(actions, "queue", "List the negotiations that need a person, urgent first.")
    _named(actions, "show", "Print a negotiation's turns.")
    add = _named(actions, "take", "Take over; the agent falls silent.").add_argument
    add("--force", action="store_true", help="even from another person")
    say = _named(actions, "say", "Send your own message, audited and with disclosures.")
    _payments(say, "that you offer")
    add = say.add_argument
    add("text", metavar="TEXT", help="your words")
    add("--override", default="", metavar="REASON", help="send it even if the audit blocks it")
    hand_back = _named(actions, "hand-back", "Give a negotiation back to the agent.")
    flags.add_mandate(hand_back, dict.fromkeys(flags.MANDATE_FIELDS), unset="unchanged")
    close = _named(actions, "close", "End a negotiation, and take it off the queue.")
    _payments(close, "that the debtor agreed to")
    add = close.add_argument
    add("--note", required=True, metavar="TEXT", help="what was done")
    add("--replaces", default="", metavar="NAME", help="the negotiation whose agreement this ends")
    _stored(actions, "suggestions", "List the replies that await approval.")
    approve = _named(actions, "approve", "Approve a suggested reply.", "TURN")
    add = approve.add_mutually_exclusive_group().add_argument
    add("--candidate", type=count, default=0, metavar="N", help="the opening that you prefer")
    add("--opening-words", default="", metavar="TEXT", help="your own opening instead")
    _named(actions, "reject", "Cancel a suggested reply, and queue its negotiation.", "TURN")


def _payments(command: argparse.ArgumentParser, which: str) -> None:
    add = command.add_argument
    add(
        "--payment",
        action="append",
        default=[],
        metavar="YYYY-MM-DD=AMOUNT",
        help=f"a payment {which}; repeat it for a plan",
    )
    add("--settle", action="store_true", help="forgive whatever the payments leave unpaid")


def _holds(commands: Any) -> None:
    actions = add_group(commands, "holds", "List, place and lift holds and legal stops.")
    listing = _stored(actions, "list", "List those in force.")
    listing.add_argument(
        "subject", nargs="?", default="", metavar="SUBJECT", help="only this id or address"
    )
    place = _stored(actions, "place", "Pause collection.")
    place.add_argument("scope", choices=["debtor", "account", "address"], help="what it covers")
    place.add_argument("subject", metavar="SUBJECT", help="the id or the address")
    place.add_argument("--note", required=True, metavar="TEXT", help="why")
    place.add_argument(
        "--days", type=between(1, 36_500), metavar="N", help="how long (default: until lifted)"
    )
    stop = _stored(actions, "stop", "Record a legal stop that came by letter or phone.")
    stop.add_argument("reason", choices=_STOPS.split(), help="which stop")
    for flag in ("--debtor-id", "--account-id", "--address"):
        stop.add_argument(flag, default="", help="give whichever the stop covers")
    add = _named(actions, "lift", "Lift a hold or a stop.", "HOLD").add_argument
    add("--note", required=True, metavar="TEXT", help="why collection may go on")


def _account(commands: Any) -> None:
    actions = add_group(commands, "account", "Pass on news from your books.")
    balance = _stored(actions, "balance", "Set what is overdue; 0 if it is paid.")
    add = balance.add_argument
    add("account_id", metavar="ACCOUNT_ID", help="your id for the account")
    add("amount", metavar="AMOUNT", help="such as 1250.00")
    flags.add_currency(balance)
    add = _named(actions, "promise", "Record whether an agreement was kept.").add_argument
    add("outcome", choices=["kept", "broken"], help="what happened")


def _events(commands: Any) -> None:
    add = _stored(commands, "events", "Print events as JSON lines.", lists=False).add_argument
    sequence = between(0, 2**63 - 1)
    add("--after", type=sequence, default=0, metavar="N", help="the last sequence already handled")
    add("--follow", action="store_true", help="wait for more, until interrupted")


def _record(commands: Any) -> None:
    actions = add_group(commands, "record", "Export, verify and erase the record.")
    export = _stored(actions, "export", "Print the record's entries.", lists=False)
    add = export.add_argument
    add("--format", choices=["jsonl", "csv"], default="jsonl", help="of the lines" + DEFAULT)
    verify = _stored(actions, "verify", "Find edited, removed or reordered entries.", lists=False)
    add = verify.add_argument
    add("file", nargs="?", type=Path, metavar="FILE.jsonl", help="an export (default: the record)")
    add("--checkpoints", type=Path, metavar="FILE.jsonl", help="kept elsewhere")
    for command in (export, verify):
        command.add_argument("--negotiation", default="", metavar="NAME", help="only its chain")
    _stored(actions, "checkpoint", "Print a digest of the record, to keep.", lists=False)
    erase = _stored(actions, "erase", "Erase a debtor, or restrict what must be kept.", lists=False)
    erase.add_argument("debtor_id", metavar="DEBTOR_ID", help="your id for the debtor")
    erase.add_argument("--yes", action="store_true", required=True, help="it cannot be undone")


def _preferences(commands: Any) -> None:
    actions = add_group(commands, "preferences", "Export the openings that supervisors preferred.")
    _stored(actions, "export", "Print the pairs as JSON lines, oldest first.", lists=False)


def _policy(commands: Any) -> None:
    actions = add_group(commands, "policy", "Check a policy file, or see what it comes to.")
    for name, does in {
        "check": "Validate it and audit its wording.",
        "show": "Print it as JSON, with every default filled in.",
    }.items():
        flags.add_policy(add_command(actions, name, does), "policy")


def _keys(commands: Any) -> None:
    actions = add_group(commands, "keys", "Issue API keys.")
    add = add_command(actions, "add", "Print a new key, and add its hash to a file.").add_argument
    add("file", type=Path, metavar="FILE.toml", help="the access file, created if need be")
    add("--name", required=True, help="the person or system, as the record will name them")
    roles = ["integration", "supervisor", "auditor"]
    add("--role", required=True, choices=roles, help="what it may do")
    add("--tenant", default="default", help="whose data it reaches" + DEFAULT)
