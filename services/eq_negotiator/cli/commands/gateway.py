"""`eqn gateway`."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from eq_negotiator.cli import flags
from eq_negotiator.cli.connection import gateway_config, settings_of
from eq_negotiator.cli.parameters import flag, positional, subcommands
from eq_negotiator.client import Channel as Medium
from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.alerts import Alerter
from eq_negotiator.gateway.channel import Channel, ChannelError
from eq_negotiator.gateway.config import Config
from eq_negotiator.v1.delivery_service_pb2 import Alert

_TEST = "This is a test of EQ-Negotiator's gateway. It needs no answer."

command = subcommands("gateway")


@command.command
def check(
    file: Annotated[Path | None, positional("FILE", flags.GATEWAY_HELP)] = None,
    /,
    *,
    to: Annotated[
        Sequence[str], flag("your own number or e-mail address, for one test message", "ADDRESS")
    ] = (),
    alert: Annotated[bool, flag("send the staff a test alert too")] = False,
) -> None:
    """Try each channel's credentials. It needs no server, and writes to no debtor."""
    config = gateway_config(settings_of({"gateway": file}))
    tests = [(_channel_for(each, config), each) for each in to]
    if alert and not config.alerts:
        raise InputError("there is no [alerts] section to test")
    if failures := asyncio.run(_check(config, tests, alert=alert)):
        raise InputError(f"{failures} of the checks failed")
    if not to:
        print("Nothing was sent. Give --to ADDRESS for a test message.", file=sys.stderr)


def _channel_for(address: str, config: Config) -> Channel:
    medium = Medium.CHANNEL_EMAIL if "@" in address else Medium.CHANNEL_SMS
    for channel in config.every_channel:
        if channel.medium == medium:
            return channel
    raise InputError(f"there is no {'e-mail' if '@' in address else 'SMS'} channel for {address}")


async def _check(config: Config, tests: list[tuple[Channel, str]], *, alert: bool) -> int:
    failures = 0

    def fail(name: str, error: ChannelError) -> None:
        nonlocal failures
        failures += 1
        print(f"{name}: FAILED: {error}")

    for name, channels in config.channels.items():
        for channel in channels:
            try:
                for line in await channel.check():
                    print(f"{name}: {line}")
                for address in (to for through, to in tests if through is channel):
                    await channel.notify(address, "A test message", _TEST)
                    print(f"{name}: sent a test message to {address}")
            except ChannelError as error:
                fail(name, error)
    if alert and config.alerts:
        test = Alert(negotiation="negotiations/test", tenant="test")
        test.enqueue_time.GetCurrentTime()
        faults = await Alerter(config.alerts, config.mailer).tell(test, is_a_test=True)
        for fault in faults:
            fail("alerts", fault)
        if not faults:
            print("alerts: sent a test alert")
    await asyncio.gather(*(each.aclose() for each in config.every_channel))
    return failures
