"""Finds or makes the key under which ids and addresses are hashed.

Under another key no stop would match, so the database keeps a fingerprint to know its own by.
"""

import secrets
from contextlib import suppress

from sqlalchemy.orm import Session

from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.faults import while_opening
from eq_negotiator.negotiation.storage.key_file import KeyFile, fingerprint_of
from eq_negotiator.negotiation.storage.tables import Secret

_KEY, _FINGERPRINT = "hash_key", "fingerprint"


def settle_key(database: Database, given: str | None) -> bytes:
    """Refuses a wrong or missing key, and takes the key out of the database where it can."""

    def settle(session: Session) -> bytes:
        if not (key := _known_key(session, database, given)):
            key = (given or secrets.token_hex(32)).encode()
            session.add(Secret(name=_FINGERPRINT, value=fingerprint_of(key)))
        if not given:
            if not database.path:  # Replicas share nothing but the database.
                session.merge(Secret(name=_KEY, value=key.decode()))
                return key
            KeyFile(database.path).keep(key)
        if stored := session.get(Secret, _KEY):
            session.delete(stored)
        return key

    with while_opening(database.name):
        key = database.write_now(settle, "hash key")
        # If a reader is in the way, the server's upkeep finishes this.
        database.scrub_now()
    return key


def find_key(database: Database, given: str | None) -> bytes | None:
    """For a process that only reads, and so can do without."""
    with while_opening(database.name), suppress(InputError):
        known = database.read_now(lambda session: _known_key(session, database, given))
        return known or secrets.token_bytes(32)  # Nothing has been hashed yet, so any key will do.
    return None


def stored_key(database: Database) -> bytes | None:
    """The key, if it is inside the database that it protects."""
    with while_opening(database.name):
        stored = database.read_now(lambda session: session.get(Secret, _KEY))
    return stored.value.encode() if stored else None


def _known_key(session: Session, database: Database, given: str | None) -> bytes | None:
    """None for a database that has yet to use one."""
    if not (fingerprint := session.get(Secret, _FINGERPRINT)):
        return None
    file = KeyFile(database.path) if database.path else None
    if given:
        if fingerprint_of(given.encode()) == fingerprint.value:
            return given.encode()
        hint = f"; unset it to use {file.path}" if file and file.path.exists() else ""
        raise _refusal(database, f"EQN_HASH_KEY holds another key{hint}")
    stored = session.get(Secret, _KEY)
    if stored and fingerprint_of(stored.value.encode()) == fingerprint.value:
        return stored.value.encode()
    if not file:
        raise _refusal(database, "EQN_HASH_KEY is not set")
    if key := file.find(fingerprint.value):
        return key
    fault = "holds another key" if file.path.exists() else "is missing"
    raise _refusal(database, f"{file.path} {fault}; restore that file, or set EQN_HASH_KEY")


def _refusal(database: Database, cause: str) -> InputError:
    need = "needs the hash key that it was first used with, or no stop would match"
    return InputError(f"the database {database.name} {need}: {cause}")
