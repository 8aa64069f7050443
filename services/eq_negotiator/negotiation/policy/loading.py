"""Reads policy files, over the profile that each names."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, StrictBool, StrictInt, model_validator

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.negotiation.policy.conduct import Conduct
from eq_negotiator.negotiation.policy.portfolio import Collector, Identity, Outreach, Payments
from eq_negotiator.negotiation.policy.templates import Sender, Templates, templates_with
from eq_negotiator.runtime.settings import TENANT_PATTERN, Profile

_PROFILES = Path(__file__).parent / "profiles"
_USUAL_PROFILE: Profile = "us-consumer"
_DEFAULT = "default"
# The rules of contact are the same for everyone, whichever group they fall in.
_MAY_BE_TRIED = {
    "conduct": {"haggle", "offer_days", "pause_days", "debt_advice"},
    "outreach": {"channels", "waits", "change_channel_after", "then", "rest_days"},
}

_Section = dict[str, Any]


class _MandateDefaults(BaseModel, extra="forbid"):
    target_days: StrictInt = 14
    max_days: StrictInt = 90
    max_plan_days: StrictInt | None = None
    min_settlement_percent: StrictInt = 100
    discount_rate_percent: StrictInt = 20


class _Changeable(BaseModel, extra="forbid"):
    mandate: _Section = {}
    conduct: _Section = {}
    outreach: _Section = {}
    payments: _Section = {}
    wording: dict[str, _Section] = {}


class _Trial(_Changeable):
    name: str = Field(pattern=r"^[\w.-]{1,60}$")
    percent: int = Field(50, strict=True, ge=1, le=99)
    holdout: StrictBool = False

    @model_validator(mode="after")
    def _tries_something(self) -> Self:
        if self.holdout == any(getattr(self, name) for name in _Changeable.model_fields):
            raise ValueError("give either holdout = true, or the sections that it changes")
        for name, keys in _MAY_BE_TRIED.items():
            if barred := set(getattr(self, name)) - keys:
                raise ValueError(f"cannot change {name}.{min(barred)}")
        return self


class _File(_Changeable):
    format: Literal[1]
    version: str = Field(pattern=r"^[\w.+-]{1,60}$")
    profile: Profile
    sender: Sender = Sender()
    collector: Collector = Collector()
    identity: Identity = Identity()
    trial: _Trial | None = None

    def changed_by(self, trial: _Trial) -> Self:
        names = _Changeable.model_fields
        changes = {name: getattr(self, name) | getattr(trial, name) for name in names}
        for name, entries in trial.wording.items():
            changes["wording"][name] = self.wording.get(name, {}) | entries
        return self.model_copy(update=changes | {"trial": None})


@dataclass(frozen=True)
class Trial:
    name: str
    # The share of debtors who are put in the other group.
    percent: int
    # What that group gets. None for a holdout.
    policy: "Policy | None"


@dataclass(frozen=True)
class Policy:
    name: str
    profile: str
    mandate: Mandate
    conduct: Conduct
    templates: Templates
    # What stands in for `templates` until the audit service has passed them.
    shipped_templates: Templates
    sender: Sender
    collector: Collector
    identity: Identity
    outreach: Outreach
    payments: Payments
    # The parts of the validation notice. Empty where this sender owes none.
    notice: Mapping[str, str]
    trial: Trial | None

    @cached_property
    def version(self) -> str:
        """The digest tells two policies apart even if nobody raised the file's own version."""
        content = repr(replace(self, name=""))
        return f"{self.name}+{hashlib.sha256(content.encode()).hexdigest()[:12]}"

    @property
    def variants(self) -> list["Policy"]:
        return [self, self.trial.policy] if self.trial and self.trial.policy else [self]

    def unaudited(self) -> "Policy":
        trial = self.trial
        if trial and trial.policy:
            trial = replace(trial, policy=trial.policy.unaudited())
        return replace(self, templates=self.shipped_templates, trial=trial)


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
    policy = _policy_in(file, str(path))
    if trial := file.trial:
        other = None if trial.holdout else _policy_in(file.changed_by(trial), f"{path}: trial")
        policy = replace(policy, trial=Trial(trial.name, trial.percent, other))
    return policy


def _policy_in(file: _File, source: str) -> Policy:
    profile = read_toml(_PROFILES / f"{file.profile}.toml")
    if file.collector.role == "creditor":
        for name, changes in profile.get("as_creditor", {}).items():
            profile[name] |= changes
    floor = checked(Conduct, profile["conduct"], file.profile)
    conduct = checked(Conduct, profile["conduct"] | file.conduct, f"{source}: conduct")
    if profile["binding"]:
        if conduct.opens < floor.opens or conduct.closes > floor.closes:
            hours = f"{floor.opens:%H:%M} to {floor.closes:%H:%M}"
            raise InputError(f"{source}: conduct: {file.profile} allows contact only from {hours}")
        if conduct.retention_years < floor.retention_years:
            years = floor.retention_years
            raise InputError(f"{source}: conduct: {file.profile} keeps records for {years} years")
    limits = checked(_MandateDefaults, file.mandate, f"{source}: mandate")
    try:
        mandate = Mandate(**limits.model_dump())
    except ValueError as error:
        raise InputError(f"{source}: mandate: {error}") from None
    outreach = {"holidays": conduct.phone_region} | profile.get("outreach", {}) | file.outreach
    return Policy(
        file.version,
        file.profile,
        mandate,
        conduct,
        templates_with(file.wording, profile, file.sender, source),
        templates_with({}, profile, Sender(), source),
        file.sender,
        file.collector,
        file.identity,
        checked(Outreach, outreach, f"{source}: outreach"),
        checked(Payments, file.payments, f"{source}: payments"),
        notice=profile.get("notice", {}) if file.collector.role == "third-party" else {},
        trial=None,
    )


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
        self._unaudited = {tenant: policy.unaudited() for tenant, policy in self.loaded.items()}
        self.audited = False

    def of(self, tenant: str) -> Policy:
        policies = self.loaded if self.audited else self._unaudited
        return policies.get(tenant) or policies[_DEFAULT]
