"""`eqn policy`."""

import asyncio
import json
from contextlib import aclosing
from dataclasses import asdict
from typing import Annotated

from prometheus_client import CollectorRegistry

from eq_negotiator.cli import flags
from eq_negotiator.cli.parameters import positional, subcommands
from eq_negotiator.cli.stack import privately, run_services
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.policy.loading import Trial
from eq_negotiator.negotiation.reply.drafts import audit_templates
from eq_negotiator.runtime.settings import ServiceName, Settings, load_settings

_File = Annotated[str | None, positional("FILE", flags.POLICY_HELP)]

_SECTIONS = "sender", "collector", "identity", "outreach", "payments"

command = subcommands("policy")


@command.command
def check(file: _File = None, /, *, profile: flags.Profile = None) -> None:
    """Validate it and audit its wording."""
    settings = load_settings(policy=file, profile=profile)
    policies = Policies(settings.policy, settings.profile)
    asyncio.run(_audit(policies, settings))
    for tenant, policy in policies.loaded.items():
        print(f"{tenant}: {policy.version} ({policy.profile}) is valid, and passes the audit")


@command.command
def show(file: _File = None, /, *, profile: flags.Profile = None) -> None:
    """Print it as JSON, with every default filled in."""
    settings = load_settings(policy=file, profile=profile)
    for tenant, policy in Policies(settings.policy, settings.profile).loaded.items():
        shown = {
            "tenant": tenant,
            "version": policy.version,
            "profile": policy.profile,
            "mandate": asdict(policy.mandate),
            "conduct": policy.conduct.model_dump(mode="json"),
            **{name: getattr(policy, name).model_dump(mode="json") for name in _SECTIONS},
            "trial": policy.trial and _trial(policy.trial),
            "wording": policy.templates.sections,
        }
        print(json.dumps(shown, indent=2))


def _trial(trial: Trial) -> dict[str, object]:
    other = {"version": trial.policy.version} if trial.policy else {"holdout": True}
    return {"name": trial.name, "percent": trial.percent, **other}


async def _audit(policies: Policies, settings: Settings) -> None:
    settings = privately(settings)
    async with run_services([ServiceName.AUDIT], settings, CollectorRegistry()) as addresses:
        reached = settings.model_copy(update={"audit_address": addresses[ServiceName.AUDIT]})
        async with aclosing(Peers(reached)) as peers:
            await audit_templates(peers, policies, settings.rpc_timeout)
