"""The commands for a lender's staff: supervisors, auditors and operators."""

import argparse
from pathlib import Path
from typing import Any

from eq_negotiator.cli.arguments import DEFAULT, add_command, add_policy, add_server, count

_STOPS = "self_harm deceased wrong_person bankruptcy attorney cease_contact dispute"


def add_staff_commands(commands: Any) -> None:
    for add in (_desk, _holds, _account, _events, _record, _preferences, _policy, _keys):
        add(commands)


def _group(commands: Any, name: str, does: str) -> Any:
    command = add_command(commands, name, does)
    return command.add_subparsers(dest="action", metavar="ACTION", required=True)


def _stored(commands: Any, name: str, does: str, *, lists: bool = True) -> argparse.ArgumentParser:
    """A command about what is stored, which it reaches through a server or the database."""
    command = add_command(commands, name, does)
    add_server(command)
    command.add_argument("--db", metavar="URL", help="default: sqlite:///eq-negotiator.db")
    command.add_argument("--tenant", help="whose data, without --server (default: default)")
    add_policy(command)
    if lists:
        command.add_argument("--json", action="store_true", help="print JSON lines")
    return command


def _named(actions: Any, name: str, does: str, what: str = "NEGOTIATION") -> Any:
    command = _stored(actions, name, does)
    command.add_argument("name", metavar=what)
    return command.add_argument


def _desk(commands: Any) -> None:
    actions = _group(commands, "desk", "Work the queue of handoffs and suggested replies.")
    _stored(actions, "queue", "List the negotiations that need a person, urgent first.")
    _named(actions, "show", "Print a negotiation's turns.")
    add = _named(actions, "take", "Take over; the agent falls silent.")
    add("--force", action="store_true", help="even from another person")
    add = _named(actions, "say", "Send your own message, audited and with disclosures.")
    add("text")
    add("--override", default="", metavar="REASON", help="send it even if the audit blocks it")
    add = _named(actions, "hand-back", "Give a negotiation back to the agent.")
    for flag in ("--target-days", "--max-days", "--max-plan-days", "--min-settlement-percent"):
        add(flag, type=count, metavar="N", help="changes the mandate")
    add = _named(actions, "close", "End a negotiation, and take it off the queue.")
    add("--note", required=True, help="what was done")
    add(
        "--payment",
        action="append",
        default=[],
        metavar="YYYY-MM-DD=AMOUNT",
        help="a payment that the debtor agreed to; repeat it for a plan",
    )
    _stored(actions, "suggestions", "List the replies that await approval.")
    approve = _stored(actions, "approve", "Approve a suggested reply.")
    approve.add_argument("name", metavar="TURN")
    add = approve.add_mutually_exclusive_group().add_argument
    add("--candidate", type=count, default=0, metavar="N", help="the opening that you prefer")
    add("--opening-words", default="", metavar="TEXT", help="your own opening instead")
    _named(actions, "reject", "Cancel a suggested reply, and queue its negotiation.", "TURN")


def _holds(commands: Any) -> None:
    actions = _group(commands, "holds", "List, place and lift holds and legal stops.")
    listing = _stored(actions, "list", "List those in force.")
    listing.add_argument("subject", nargs="?", default="", help="a debtor, account or address")
    place = _stored(actions, "place", "Pause collection.")
    place.add_argument("scope", choices=["debtor", "account", "address"])
    place.add_argument("subject", help="the id or the address")
    place.add_argument("--note", required=True, help="why")
    place.add_argument("--days", type=count, metavar="N", help="default: until lifted")
    stop = _stored(actions, "stop", "Record a legal stop that came by letter or phone.")
    stop.add_argument("reason", choices=_STOPS.split())
    for flag in ("--debtor-id", "--account-id", "--address"):
        stop.add_argument(flag, default="", help="give whichever the stop covers")
    add = _named(actions, "lift", "Lift a hold or a stop.", "HOLD")
    add("--note", required=True, help="why collection may go on")


def _account(commands: Any) -> None:
    actions = _group(commands, "account", "Pass on news from your books.")
    add = _stored(actions, "balance", "Set what is overdue; 0 if it is paid.").add_argument
    add("account_id", metavar="ACCOUNT_ID")
    add("amount", help="such as 1250.00")
    add("--currency", default="USD", help="an ISO 4217 code" + DEFAULT)
    add = _named(actions, "promise", "Record whether an agreement was kept.")
    add("outcome", choices=["kept", "broken"])


def _events(commands: Any) -> None:
    add = _stored(commands, "events", "Print events as JSON lines.", lists=False).add_argument
    add("--after", type=int, default=0, metavar="N", help="the last sequence already handled")
    add("--follow", action="store_true", help="wait for more, until interrupted")


def _record(commands: Any) -> None:
    actions = _group(commands, "record", "Export, verify and erase the record.")
    export = _stored(actions, "export", "Print the record's entries.", lists=False)
    export.add_argument("--format", choices=["jsonl", "csv"], default="jsonl", help=DEFAULT)
    verify = _stored(actions, "verify", "Find edited, removed or reordered entries.", lists=False)
    verify.add_argument("file", nargs="?", type=Path, metavar="EXPORT.jsonl", help="default: live")
    verify.add_argument("--checkpoints", type=Path, metavar="FILE.jsonl", help="kept elsewhere")
    for command in (export, verify):
        command.add_argument("--negotiation", default="", metavar="NAME", help="only its chain")
    _stored(actions, "checkpoint", "Print a digest of the record, to keep.", lists=False)
    erase = _stored(actions, "erase", "Erase a debtor, or restrict what must be kept.", lists=False)
    erase.add_argument("debtor_id", metavar="DEBTOR_ID")
    erase.add_argument("--yes", action="store_true", required=True, help="it cannot be undone")


def _preferences(commands: Any) -> None:
    actions = _group(commands, "preferences", "Export the openings that supervisors preferred.")
    _stored(actions, "export", "Print the pairs as JSON lines, oldest first.", lists=False)


def _policy(commands: Any) -> None:
    actions = _group(commands, "policy", "Check a policy file, or see what it comes to.")
    for name, does in {
        "check": "Validate it and audit its wording.",
        "show": "Print it as JSON, with every default filled in.",
    }.items():
        add = add_command(actions, name, does).add_argument
        add("policy", nargs="?", metavar="FILE.toml", help="default: the US consumer profile")


def _keys(commands: Any) -> None:
    actions = _group(commands, "keys", "Issue API keys.")
    add = add_command(actions, "add", "Print a new key, and add its hash to a file.").add_argument
    add("file", type=Path, metavar="ACCESS.toml", help="created if need be")
    add("--name", required=True, help="the person or system, as the record will name them")
    add("--role", required=True, choices=["integration", "supervisor", "auditor"])
    add("--tenant", default="default", help="whose data it reaches" + DEFAULT)
