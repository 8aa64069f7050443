"""`eqn policy`."""

import asyncio
import json
from argparse import Namespace
from contextlib import aclosing
from dataclasses import asdict

from prometheus_client import CollectorRegistry

from eq_negotiator.cli.options import settings_of
from eq_negotiator.cli.stack import privately, run_services
from eq_negotiator.negotiation.peers import Peers
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.reply.drafts import audit_templates
from eq_negotiator.runtime.settings import ServiceName, Settings


def run(options: Namespace) -> None:
    settings = settings_of(options)
    policies = Policies(settings.policy)
    if options.action == "check":
        asyncio.run(_audit(policies, settings))
    for tenant, policy in policies.loaded.items():
        if options.action == "check":
            print(f"{tenant}: {policy.version} ({policy.profile}) is valid, and passes the audit")
            continue
        shown = {
            "tenant": tenant,
            "version": policy.version,
            "profile": policy.profile,
            "mandate": asdict(policy.mandate),
            "conduct": policy.conduct.model_dump(mode="json"),
            "sender": policy.templates.sender.model_dump(),
            "wording": policy.templates.sections,
        }
        print(json.dumps(shown, indent=2))


async def _audit(policies: Policies, settings: Settings) -> None:
    settings = privately(settings)
    async with run_services([ServiceName.AUDIT], settings, CollectorRegistry()) as addresses:
        reached = settings.model_copy(update={"audit_address": addresses[ServiceName.AUDIT]})
        async with aclosing(Peers(reached)) as peers:
            await audit_templates(peers, policies, settings.rpc_timeout)
