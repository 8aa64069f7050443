"""Transactions that see one tenant only."""

import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Select, bindparam, select
from sqlalchemy.orm import Session, contains_eager

from eq_negotiator.domain.clock import Clock
from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError, WrongStateError
from eq_negotiator.negotiation.policy import Policies, Policy
from eq_negotiator.negotiation.storage import addresses
from eq_negotiator.negotiation.storage.database import Database
from eq_negotiator.negotiation.storage.enums import Arm, Scope
from eq_negotiator.negotiation.storage.hash_key import find_key, settle_key
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.tables import Entry, Hold, Negotiation, Preference, Turn

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Owned = TypeVar("_Owned", Negotiation, Hold, Entry, Preference, Placement)

_ID = r"([^/\x00]{1,64})"
# Every turn runs these. Building a statement costs more than running it.
_NEGOTIATION = select(Negotiation).filter_by(tenant=bindparam("tenant"), public_id=bindparam("id"))
_TURN = (
    select(Turn)
    .filter_by(number=bindparam("number"))
    .join(Turn.negotiation)
    .filter_by(tenant=bindparam("tenant"), public_id=bindparam("id"))
    .options(contains_eager(Turn.negotiation))
)


def public_id_in(name: str, field: str = "name") -> str:
    if not (parts := re.fullmatch(f"negotiations/{_ID}", name)):
        raise InvalidFieldError(field, 'must have the form "negotiations/{id}"')
    return parts[1]


@dataclass(frozen=True)
class Caller:
    tenant: str
    # Goes on the record with whatever they do.
    name: str


def agent_for(tenant: str) -> Caller:
    """The author of what the service does by itself. No caller's name starts with a bracket."""
    return Caller(tenant, "(agent)")


@dataclass
class Transaction:
    session: Session
    caller: Caller
    policy: Policy
    now: datetime
    hash_key: bytes = field(repr=False)
    # The last entry of each chain, and under None of the whole record, once looked up.
    heads: dict[str | None, Entry | None] = field(default_factory=dict)
    recorded: list[Entry] = field(default_factory=list)

    def policy_for(self, placement: Placement | None) -> Policy:
        """With a trial's changes, if the account is in the group that gets them."""
        trial = self.policy.trial
        is_changed = placement and placement.arm is Arm.CHANGED
        if is_changed and placement and trial and trial.policy and trial.name == placement.trial:
            return trial.policy
        return self.policy

    def select(self, table: type[_Owned]) -> Select[_Owned]:
        return select(table).filter_by(tenant=self.caller.tenant)

    def negotiation(self, name: str, field: str = "name") -> Negotiation:
        where = {"tenant": self.caller.tenant, "id": public_id_in(name, field)}
        if found := self.session.scalar(_NEGOTIATION, where):
            return found
        raise NotFoundError("no such negotiation")

    def turn(self, name: str) -> Turn:
        if not (parts := re.fullmatch(f"negotiations/{_ID}/turns/([0-9]{{1,9}})", name)):
            raise InvalidFieldError("name", 'must have the form "negotiations/{id}/turns/{number}"')
        where = {"tenant": self.caller.tenant, "id": parts[1], "number": int(parts[2])}
        if found := self.session.scalar(_TURN, where):
            return found
        raise NotFoundError("no such turn")

    def turns_of(self, negotiation: Negotiation) -> Select[Turn]:
        return select(Turn).filter_by(negotiation_id=negotiation.id)

    def hold(self, name: str) -> Hold:
        if not (parts := re.fullmatch(f"holds/{_ID}", name)):
            raise InvalidFieldError("name", 'must have the form "holds/{id}"')
        if found := self.session.scalar(self.select(Hold).filter_by(public_id=parts[1])):
            return found
        raise NotFoundError("no such hold")

    def key(self, scope: Scope, subject: str) -> str:
        """The same for every spelling of an address, and empty for no subject."""
        if scope is Scope.ADDRESS:
            subject = addresses.canonical(subject, self.policy.conduct.phone_region)
        return self.keyed_hash(scope, subject) if subject else ""

    def keys(self, scope: Scope, subject: str) -> set[str]:
        """Every key that `subject` may be stored under."""
        forms = {subject} - {""}
        if scope is Scope.ADDRESS:
            forms = set(addresses.spellings(subject, self.policy.conduct.phone_region))
        return {self.keyed_hash(scope, form) for form in forms}

    def keyed_hash(self, kind: str, text: str) -> str:
        message = f"{self.caller.tenant}\n{kind}\n{text}".encode()
        return hmac.digest(self.hash_key, message, "sha256").hex()


class _Keyless(Transaction):
    """Reads without the hash key. A search by id or address must fail, not find nothing."""

    def keyed_hash(self, kind: str, text: str) -> str:
        raise WrongStateError(
            "finding an id or address needs this database's hash key, from EQN_HASH_KEY"
            " or the .hash-key file beside a SQLite database"
        )


class Store:
    def __init__(
        self,
        database: Database,
        policies: Policies,
        clock: Clock,
        hash_key: str | None,
        on_commit: Callable[[Entry], None] = lambda entry: None,
    ) -> None:
        self._on_commit = on_commit
        self.database, self.policies, self.clock = database, policies, clock
        self._hash_key = (settle_key if database.use.writes else find_key)(database, hash_key)

    async def write(
        self,
        caller: Caller,
        work: Callable[Concatenate[Transaction, _Arguments], _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """A tenant's writes run one at a time, which keeps its record in order and without gaps."""

        def transact(session: Session) -> tuple[_Result, list[Entry]]:
            tx = self._begin(session, caller)
            return work(tx, *args, **kwargs), tx.recorded

        result, recorded = await self.database.write(transact, caller.tenant)
        for entry in recorded:
            self._on_commit(entry)
        return result

    async def read(
        self,
        caller: Caller,
        work: Callable[Concatenate[Transaction, _Arguments], _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        return await self.database.read(
            lambda session: work(self._begin(session, caller), *args, **kwargs)
        )

    def _begin(self, session: Session, caller: Caller) -> Transaction:
        policy = self.policies.of(caller.tenant)
        kind = Transaction if self._hash_key else _Keyless
        return kind(session, caller, policy, self.clock(), self._hash_key or b"")
