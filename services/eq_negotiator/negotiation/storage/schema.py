"""Tells our database from any other, and migrates it."""

from enum import Enum, auto

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text

from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.use import Use

_REVISIONS = "alembic_version"
# Other programs use Alembic too, and may number their revisions as we do.
_IN_EVERY_RELEASE = {_REVISIONS, "negotiations", "entries", "secrets"}


class Schema(Enum):
    ABSENT = auto()
    EARLIER = auto()
    CURRENT = auto()


def recognise(connection: Connection, name: str, use: Use, *, may_share: bool) -> Schema:
    """Only reads. With `may_share`, our tables may be created beside another program's."""
    inspector = inspect(connection)
    tables = {*inspector.get_table_names(), *inspector.get_view_names()}
    if not tables >= _IN_EVERY_RELEASE:
        if tables and not (may_share and use is Use.OWN and _REVISIONS not in tables):
            raise InputError(f"{name} is another program's database, and was left as it is")
        if use is not Use.OWN:
            raise InputError(f"{name} is empty; `eqn serve` or `eqn migrate` makes a database")
        return Schema.ABSENT
    scripts = ScriptDirectory.from_config(_config())
    revision = connection.scalar(text(f"SELECT version_num FROM {_REVISIONS}"))
    if revision not in {script.revision for script in scripts.walk_revisions()}:
        raise InputError(f"{name} is from a later version or another program")
    return Schema.CURRENT if revision == scripts.get_current_head() else Schema.EARLIER


def migrate(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "eq_negotiator.negotiation.storage:migrations")
    return config
