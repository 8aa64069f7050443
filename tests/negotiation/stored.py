"""Databases to start from, and ways to see what became of them."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.negotiation.world import refused
from tests.stored.dumps import FOLDER, restore


def restore_first_release(database):
    """Returns its hash key, which is inside it."""
    engine = "postgres" if "://" in str(database) else "sqlite"
    sql = (FOLDER / "0.1.0" / f"{engine}.sql").read_text("utf-8")
    restore(sql, str(database))
    if engine == "sqlite":
        run_on_file(database, "PRAGMA journal_mode=WAL")
    return sql.partition("'hash_key',")[2].split("'")[1]


async def assert_first_releases_stop_holds(world):
    with refused("FAILED_PRECONDITION", "a stop"):
        await world.open(debtor_id="erased", account_id="new", address="")


def run_on_file(database, statement):
    with closing(sqlite3.connect(database)) as link, link:
        return link.execute(statement).fetchall()


def files_in(folder):
    """SQLite's index is shared memory, which holds no data and which every reader marks."""
    files = (path for path in Path(folder).iterdir() if path.is_file())
    return {path.name: b"" if path.name.endswith("-shm") else path.read_bytes() for path in files}


def files_holding(text, database):
    files = files_in(Path(database).parent)
    return sorted(name for name, content in files.items() if text.encode() in content)


@contextmanager
def reading(database):
    """An open read transaction, as a backup or an analyst's query has."""
    with closing(sqlite3.connect(database, isolation_level=None)) as link:
        link.execute("BEGIN")
        link.execute("SELECT count(*) FROM entries").fetchall()
        # Ends the transaction alone. Closing the last connection would empty the log by itself.
        yield link.rollback
