"""From an agent's name on the command line to the agent."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eq_negotiator.domain.errors import InputError
from eq_negotiator.measurement.chat import open_chat
from eq_negotiator.training.arena.batches import Agent, Scripted
from eq_negotiator.training.arena.models import Chooser, Writer
from eq_negotiator.training.arena.person import Person
from eq_negotiator.training.arena.scripts import SCRIPTS

PERSON = "person"
_KINDS = "model:NAME", "policy:FOLDER", "writer:NAME", "writer:NAME@URL"


def check_agent(name: str) -> None:
    """What can be known without loading anything."""
    kind, _, rest = name.partition(":")
    if kind == "policy" and rest and not Path(rest).expanduser().is_dir():
        raise InputError(f"{name}: there is no such folder")
    if name not in (*SCRIPTS, PERSON) and not (kind in ("model", "policy", "writer") and rest):
        known = ", ".join([*SCRIPTS, PERSON, *_KINDS])
        raise InputError(f"there is no agent called {name!r}; use {known}")


def policy_folder(name: str) -> Path | None:
    kind, _, rest = name.partition(":")
    return Path(rest).expanduser() if kind == "policy" else None


@contextmanager
def open_agent(name: str, temperature: float = 0) -> Iterator[Agent]:
    check_agent(name)
    kind, _, rest = name.partition(":")
    if not rest:
        yield Person() if name == PERSON else Scripted(SCRIPTS[name])
    elif kind == "writer":
        model, _, url = rest.partition("@")
        with open_chat(model, url or None) as chat:
            yield Writer(chat, temperature)
    else:
        adapter = policy_folder(name)
        with open_chat("" if adapter else rest, adapter=adapter) as chat:
            yield Chooser(chat, temperature)
