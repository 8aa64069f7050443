"""Grows a database by copying the negotiations that it holds, with their turns and record.

The copies have new, random keys, so the indexes are as real ones would be. Their hashes do not
verify, which no timed call notices.
"""

from typing import Any

from sqlalchemy import Table, Text, cast, func, literal, select, text
from sqlalchemy.orm import Session
from tqdm import tqdm

from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.tables import Entry, Negotiation, Turn

_KEYS = ("idempotency_key", "debtor_key", "account_key")
_MOST_AT_A_TIME = 10_000


def fill(database: Database, negotiations: int) -> dict[str, int]:
    """Nothing else may write meanwhile. Returns the rows in each table."""
    with tqdm(total=negotiations, unit="negotiation", delay=1) as bar:
        while (missing := negotiations - database.write_now(_count)["negotiations"]) > 0:
            bar.update(negotiations - missing - bar.n)
            database.write_now(lambda session: _copy(session, min(missing, _MOST_AT_A_TIME)))
    if database.engine.name == "postgresql":
        # As autovacuum would have done, had the rows come over months.
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as link:
            link.execute(text("VACUUM ANALYZE negotiations, turns, entries"))
    return database.write_now(_count)


def _count(session: Session) -> dict[str, int]:
    return {
        table.__tablename__: session.scalar(select(func.count()).select_from(table)) or 0
        for table in (Negotiation, Turn, Entry)
    }


def _copy(session: Session, most: int) -> None:
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    negotiations, turns, entries = (
        table.metadata.tables[table.__tablename__] for table in (Negotiation, Turn, Entry)
    )
    last_id = session.scalar(select(func.max(Negotiation.id))) or 0
    last_entry = session.scalar(select(func.max(Entry.sequence))) or 0
    random = func.hex(func.randomblob(16)) if is_sqlite else func.md5(cast(func.random(), Text))
    old, new = negotiations.c, negotiations.alias().c

    def copy(table: Table, where: Any, **changes: Any) -> None:
        columns = [each for each in table.c if each.name != "id" or "id" in changes]
        rows = select(*(changes.get(each.name, each) for each in columns)).where(where)
        session.execute(table.insert().from_select(columns, rows))

    copy(
        negotiations,
        old.id <= most,
        id=old.id + last_id,
        sequence=old.sequence + last_entry,
        queue_place=old.queue_place + last_entry,
        public_id=random,
        **dict.fromkeys(_KEYS, random),
    )
    copy(turns, turns.c.negotiation_id <= most, negotiation_id=turns.c.negotiation_id + last_id)
    is_original = entries.c.chain == literal("negotiations/") + old.public_id
    copy(
        entries,
        (entries.c.tenant == old.tenant)
        & is_original
        & (old.id <= most)
        & (new.id == old.id + last_id),
        sequence=entries.c.sequence + last_entry,
        chain=literal("negotiations/") + new.public_id,
    )
    if not is_sqlite:
        session.execute(text("SELECT setval('negotiations_id_seq', max(id)) FROM negotiations"))
