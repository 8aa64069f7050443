"""`eqn migrate`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from eq_negotiator.cli import flags
from eq_negotiator.cli.parameters import flag
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.hash_key import stored_key
from eq_negotiator.negotiation.storage.key_file import write_new
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.settings import load_settings

_SAVE_KEY = "instead, copy a hash key that is inside the database to a new file, for EQN_HASH_KEY"


def command(
    *, db: flags.Db = None, save_hash_key: Annotated[Path | None, flag(_SAVE_KEY, "FILE")] = None
) -> None:
    url = load_settings(db=db).db
    if save_hash_key:
        _save_key(url, save_hash_key)
    else:
        Database(url).close()
        print("The database is up to date.", file=sys.stderr)


def _save_key(url: str, path: Path) -> None:
    """The database keeps its copy until a server shows that it has been given the key."""
    with closing(Database(url, use=Use.READ_RECORD)) as database:
        if not (key := stored_key(database)):
            raise InputError(f"there is no hash key inside {database.name}")
    with trying_to("write", path):
        write_new(path, key)
    print(
        f"Set EQN_HASH_KEY to what {path} holds, on every replica."
        " The first to start with it takes the key out of the database.",
        file=sys.stderr,
    )
