"""Who is calling, what they may do, and how often."""

import hashlib
import time
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, model_validator

from eq_negotiator.domain.errors import (
    ForbiddenError,
    OverloadedError,
    UnauthenticatedError,
    UnavailableError,
)
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.negotiation.storage.store import Caller
from eq_negotiator.runtime.interceptor import Context
from eq_negotiator.runtime.settings import TENANT_PATTERN, Settings
from eq_negotiator.runtime.watched_files import Watched

# A slip in the file should not stop the service at once, nor keep a revoked key alive for long.
BROKEN_FILE_GRACE_SECONDS = 300

Tenant = Annotated[str, Field(pattern=TENANT_PATTERN)]


class Role(StrEnum):
    INTEGRATION = auto()
    SUPERVISOR = auto()
    AUDITOR = auto()


class Grant(BaseModel, frozen=True, extra="forbid"):
    name: str = Field(pattern=r"^\w[\w .@'’-]{0,99}$")
    tenant: Tenant
    role: Role
    # Keys are long and random, so a plain hash is as good as a slow one.
    key_sha256: str | None = Field(None, pattern="^[0-9a-f]{64}$")
    # A client certificate's subject alternative name, or its common name if it has none.
    certificate: str | None = Field(None, min_length=1)

    @model_validator(mode="after")
    def _has_one_proof(self) -> Self:
        if (self.key_sha256 is None) == (self.certificate is None):
            raise ValueError("give either key_sha256 or certificate")
        return self


class RateLimit(BaseModel, frozen=True, extra="forbid"):
    calls_per_second: PositiveFloat = 50
    burst: PositiveInt = 200


class AccessFile(BaseModel, frozen=True, extra="forbid"):
    callers: list[Grant] = []
    tenants: dict[Tenant, RateLimit] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        return checked(cls, read_toml(path), path)

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        proofs = [grant.key_sha256 or grant.certificate for grant in self.callers]
        if len(set(proofs)) < len(proofs):
            raise ValueError("two callers have the same key or certificate")
        return self


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


@dataclass
class _Bucket:
    tokens: float
    filled: float = field(default_factory=time.monotonic)

    def take(self, limit: RateLimit) -> bool:
        now = time.monotonic()
        self.tokens = min(limit.burst, self.tokens + (now - self.filled) * limit.calls_per_second)
        self.filled = now
        if self.tokens < 1:
            return False
        self.tokens -= 1
        return True


class Access:
    """Without an access file, everyone is one local caller with every role and no limit."""

    def __init__(self, settings: Settings) -> None:
        path = settings.access
        self._file = Watched([path], lambda: AccessFile.read(path)) if path else None
        self._local = Caller(settings.tenant, "local")
        self._buckets: dict[str, _Bucket] = {}

    def admit(self, context: Context, *roles: Role) -> Caller:
        caller = self.identify(context, *roles)
        self.charge(caller)
        return caller

    def identify(self, context: Context, *roles: Role) -> Caller:
        """Like `admit`, but without the rate limit."""
        if self._file is None:
            return self._local
        file = self._file.current()
        if self._file.seconds_broken > BROKEN_FILE_GRACE_SECONDS:
            raise UnavailableError("the server's access file is invalid; see its log")
        grant = _grant_for(context, file)
        if grant.role not in roles:
            raise ForbiddenError(f"this needs the {' or '.join(roles)} role, not {grant.role}")
        return Caller(grant.tenant, grant.name)

    def charge(self, caller: Caller) -> None:
        if self._file is None:
            return
        limit = self._file.current().tenants.get(caller.tenant) or RateLimit()
        if not self._buckets.setdefault(caller.tenant, _Bucket(limit.burst)).take(limit):
            raise OverloadedError(
                f"over the limit of {limit.calls_per_second:g} calls a second; retry with backoff"
            )


def _grant_for(context: Context, file: AccessFile) -> Grant:
    """A key, if one is shown, decides alone: a bad one does not fall back on the certificate."""
    metadata = context.invocation_metadata() or ()
    if shown := [str(value) for name, value in metadata if name == "authorization"]:
        scheme, _, key = shown[0].partition(" ")
        wanted = key_hash(key.strip()) if scheme.lower() == "bearer" else ""
        grants = [grant for grant in file.callers if grant.key_sha256 == wanted]
    else:
        names = {name.decode(errors="replace") for name in context.peer_identities() or ()}
        grants = [grant for grant in file.callers if grant.certificate in names]
    if len(grants) != 1:
        raise UnauthenticatedError("show a known API key or client certificate")
    return grants[0]
