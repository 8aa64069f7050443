"""The list of commands. A command's module is imported only when the command is named."""

from collections.abc import Sequence
from functools import partial
from keyword import iskeyword

from cyclopts import App, CycloptsError, Group, Parameter

from eq_negotiator.cli.parameters import TEXT_MARK, convert

# By who uses them. A command is the `command` of the module of the same name.
_COMMANDS = {
    "Try it": {
        "demo": "Watch one negotiation, with its reasoning.",
        "chat": "Negotiate as the debtor, one message a line.",
        "rehearse": "Run a file of accounts in a sandbox, answering as the debtors.",
        "read": "Read debtors' messages as a live turn would.",
        "audit": "Judge collectors' messages or whole transcripts.",
        "simulate": "Play a portfolio against simulated debtors.",
    },
    "For a lender's staff": {
        "import": "Place, update or recall accounts from a CSV or Excel file.",
        "payments": "Record payments and reversals from a CSV or Excel file.",
        "report": "Show the funnel, the money collected, and any trial.",
        "export": "List each account's agreement, stops and disputes.",
        "outbox": "See where messages stand, or carry them yourself.",
        "desk": "Work the queue of handoffs and suggested replies.",
        "holds": "List, place and lift holds and legal stops.",
        "account": "Show an account, or pass on news from your books.",
        "events": "Print events as JSON lines.",
        "record": "Export, verify and erase the record.",
        "policy": "Check a policy file, or see what it comes to.",
        "preferences": "Export the openings that supervisors preferred.",
    },
    "For operators": {
        "serve": "Run all the services, or one.",
        "gateway": "Check the channels for e-mail and SMS.",
        "migrate": "Bring the database up to this version, and exit.",
        "keys": "Issue API keys.",
        "models": "Gather models for a site with no network.",
        "load": "Load-test a deployment with whole conversations.",
        "completion": "Print a script with which a shell completes these commands.",
    },
    "For researchers": {
        "experiment": "Compare creditors on the same debtors.",
        "arena": "Compare agents in seven negotiation games.",
        "attune": "Give a model an emotional-intelligence report card.",
        "bench": "Measure accuracy or speed.",
        "train": "Rebuild a shipped model, or teach one to negotiate.",
        "proxy": "Serve a model as OpenAI does, and record its tokens for training.",
    },
}


def _shown(default: object) -> str | None:
    text = ",".join(default) if isinstance(default, tuple) else str(default)
    return None if text in ("", "None", "False") else text


app = App(
    "eqn",
    help="Negotiate overdue debts by text, on your premises.\n\n"
    "Data goes to stdout and progress to stderr. The exit status is 0 for success,"
    " 2 for a command line that does not parse, and 1 for any other failure.",
    help_format="plaintext",
    version_flags=(),
    default_parameter=Parameter(
        converter=convert, negative=(), allow_repeating=True, json_list=False, show_default=_shown
    ),
)
for audience, summaries in _COMMANDS.items():
    group = Group.create_ordered(audience)
    for place, (name, summary) in enumerate(summaries.items()):
        path = f"eq_negotiator.cli.commands.{name}{'_' * iskeyword(name)}:command"
        app.command(path, name, help=summary, group=group, sort_key=place)


@app.command(name="--version")
def _version() -> None:
    """Show the version and exit."""
    from importlib.metadata import version  # Slow to import.

    print(version("eq-negotiator"))


def parse(words: Sequence[str]) -> partial[int | None]:
    """The function that the words name, with its arguments. Raises `CycloptsError`."""
    _, (*_, named), rest = app.parse_commands(words)
    if not (named.default_command or rest):
        raise CycloptsError("the following arguments are required: COMMAND")
    marked = [TEXT_MARK + word if _is_dashed_text(word, named) else word for word in words]
    function, bound, unknown, _ = app.parse_known_args(marked)
    if unknown:
        raise CycloptsError(f"unrecognised arguments: {' '.join(unknown)}")
    return partial(function, *bound.args, **bound.kwargs)


def _is_dashed_text(word: str, command: App) -> bool:
    """A word with a space in it, such as "-5% if you pay today", unless it is --flag=value."""
    if not (word.startswith("-") and " " in word and command.default_command):
        return False
    flags = (name for each in command.assemble_argument_collection() for name in each.names)
    return word.partition("=")[0] not in flags
