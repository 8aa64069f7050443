"""The flags that several commands have, so that each is spelt, checked and explained once."""

from pathlib import Path
from typing import Annotated, Literal, TypedDict

from eq_negotiator.cli.parameters import (
    Address,
    Count,
    CountOrZero,
    FilesByGame,
    between,
    flag,
    parsed_by,
    positional,
)

USUAL_TARGET_DAYS, USUAL_MAX_DAYS = 14, 150
A_YEAR = 365
GAME_NAMES = "deal-or-no-deal, casino, craigslist, marketplace, job-interview, calendar, credit"
POLICY_HELP = "a policy, or a folder of them (default: the built-in one of --profile)"
GATEWAY_HELP = "the gateway's channels and alerts (default: EQN_GATEWAY)"

Service = Literal["negotiation", "emotion", "strategy", "generation", "audit"]
Device = Literal["cpu", "cuda"]

Server = Annotated[Address | None, flag("use a running server instead of starting one")]
Host = Annotated[str | None, flag("where to listen (default: 127.0.0.1)", "HOST")]
Db = Annotated[
    str | None, flag("SQLite or PostgreSQL (default: sqlite:///eq-negotiator.db)", "URL")
]
Policy = Annotated[str | None, flag(POLICY_HELP, "FILE.toml")]
Profile = Annotated[
    Literal["us-consumer", "uk-conc7", "commercial"] | None,
    flag("which built-in policy, if there is no policy file (default: us-consumer)"),
]
Player = Annotated[str | None, flag("the chat model that plays that part", "MODEL")]
PlayerUrl = Annotated[str | None, flag("an OpenAI-compatible server that has it", "URL")]
Model = Annotated[str | None, flag("a chat model's name or folder (default: by device)", "MODEL")]
Engine = Annotated[
    Literal["local", "openai", "template"] | None,
    flag("what words the replies; template loads no chat model (default: local)"),
]

TargetDays = Annotated[Count, flag("the first offer")]
MaxDays = Annotated[Count, flag("the longest wait for payment in full")]
MaxPlanDays = Annotated[CountOrZero, flag("the longest plan; 0 allows none")]
MinSettlement = Annotated[int, between(1, 100), flag("the smallest settlement; 100 allows none")]
Currency = Annotated[str, parsed_by(str.upper, "CODE"), flag("an ISO 4217 code")]

Cases = Annotated[
    Path | None,
    positional("CASES", "a CSV portfolio, whose figures win over the flags (default: the example)"),
]
Lines = Annotated[Path, positional("FILE", "JSON lines, or - for standard input")]
Scenarios = Annotated[
    FilesByGame, flag("that game's scenarios; may be repeated (default: draw them)")
]
Limit = Annotated[Count | None, flag("use only the first N (default: all)")]
Seed = Annotated[int, between(0, 2**32 - 1), flag("seeds whatever is left to chance")]
OutputFolder = Annotated[Path, flag("keeps the results; resumes if interrupted", "FOLDER")]
Json = Annotated[bool, flag("print one JSON object instead of a table")]


# A command takes one of these sets as `**given`, which holds only the flags that were given.
class Wording(TypedDict, total=False):
    engine: Engine
    model: Model


class Remote(TypedDict, total=False):
    server: Server


class WordingOrRemote(Wording, Remote, total=False):
    """For a command that needs a chat model, of its own or a server's."""


class Conversation(WordingOrRemote, total=False):
    policy: Policy
    profile: Profile
    db: Annotated[Db, flag("SQLite or PostgreSQL (default: keep nothing)")]


class Stored(Remote, total=False):
    """For a command about what is stored, which it reaches through a server or the database."""

    db: Db
    tenant: Annotated[str, flag("whose data, without --server (default: default)", "TENANT")]


class Staff(Stored, total=False):
    policy: Policy
    profile: Profile


class Listing(Staff, total=False):
    json: Annotated[bool, flag("print JSON lines")]
