"""Reads policy files, over the profile that each names."""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, StrictInt

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.negotiation.policy.conduct import Conduct
from eq_negotiator.negotiation.policy.templates import Sender, Templates, templates_with
from eq_negotiator.runtime.settings import TENANT_PATTERN, Profile

_PROFILES = Path(__file__).parent / "profiles"
_USUAL_PROFILE: Profile = "us-consumer"
_DEFAULT = "default"


class _MandateDefaults(BaseModel, extra="forbid"):
    target_days: StrictInt = 14
    max_days: StrictInt = 90
    max_plan_days: StrictInt | None = None
    min_settlement_percent: StrictInt = 100
    discount_rate_percent: StrictInt = 20


class _File(BaseModel, extra="forbid"):
    format: Literal[1]
    version: str = Field(pattern=r"^[\w.+-]{1,60}$")
    profile: Profile
    mandate: _MandateDefaults = _MandateDefaults()
    conduct: dict[str, Any] = {}
    sender: Sender = Sender()
    wording: dict[str, dict[str, Any]] = {}


@dataclass(frozen=True)
class Policy:
    name: str
    profile: str
    mandate: Mandate
    conduct: Conduct
    templates: Templates
    # What stands in for `templates` until the audit service has passed them.
    shipped_templates: Templates

    @cached_property
    def version(self) -> str:
        """The digest tells two policies apart even if nobody raised the file's own version."""
        content = repr((self.profile, self.mandate, self.conduct, self.templates))
        return f"{self.name}+{hashlib.sha256(content.encode()).hexdigest()[:12]}"


def built_in_name(profile: Profile | None) -> str:
    """What turns record as the policy's version, where there is no policy file."""
    return "built-in" if profile in (None, _USUAL_PROFILE) else f"built-in-{profile}"


def read_policy(path: Path | None, built_in: Profile | None = None) -> Policy:
    if path and built_in:
        raise InputError(
            "give --policy (EQN_POLICY) or --profile (EQN_PROFILE), not both:"
            " a policy file names its own profile"
        )
    plain = {"format": 1, "version": built_in_name(built_in), "profile": built_in or _USUAL_PROFILE}
    file = checked(_File, read_toml(path) if path else plain, path)
    profile = read_toml(_PROFILES / f"{file.profile}.toml")
    floor = checked(Conduct, profile["conduct"], file.profile)
    conduct = checked(Conduct, profile["conduct"] | file.conduct, f"{path}: conduct")
    if profile["binding"]:
        if conduct.opens < floor.opens or conduct.closes > floor.closes:
            hours = f"{floor.opens:%H:%M} to {floor.closes:%H:%M}"
            raise InputError(f"{path}: conduct: {file.profile} allows contact only from {hours}")
        if conduct.retention_years < floor.retention_years:
            years = floor.retention_years
            raise InputError(f"{path}: conduct: {file.profile} keeps records for {years} years")
    try:
        mandate = Mandate(**file.mandate.model_dump())
    except ValueError as error:
        raise InputError(f"{path}: mandate: {error}") from None
    templates = templates_with(file.wording, profile, file.sender, path)
    shipped = templates_with({}, profile, Sender(), path)
    return Policy(file.version, file.profile, mandate, conduct, templates, shipped)


class Policies:
    """One file for all tenants, or a folder of TENANT.toml files with a default.toml."""

    def __init__(self, path: Path | None, built_in: Profile | None = None) -> None:
        files: dict[str, Path | None] = {_DEFAULT: path}
        if path and path.is_dir():
            files = {_DEFAULT: path / f"{_DEFAULT}.toml"}
            files |= {file.stem: file for file in path.glob("[!.]*.toml")}
        if odd := [name for name in files if not re.match(TENANT_PATTERN, name)]:
            raise InputError(f"{files[odd[0]]}: is not named after a tenant, in lower case")
        self.loaded = {tenant: read_policy(file, built_in) for tenant, file in files.items()}
        self._unaudited = {
            tenant: replace(policy, templates=policy.shipped_templates)
            for tenant, policy in self.loaded.items()
        }
        self.audited = False

    def of(self, tenant: str) -> Policy:
        policies = self.loaded if self.audited else self._unaudited
        return policies.get(tenant) or policies[_DEFAULT]
