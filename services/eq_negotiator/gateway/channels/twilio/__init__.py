"""SMS through Twilio's Messages API, or a copy of it. docs/sms.md is the manual."""

from urllib.parse import urlsplit

from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channel import Channel
from eq_negotiator.gateway.channels.twilio.options import Options
from eq_negotiator.gateway.channels.twilio.sms import Sms

__all__ = ["Options", "channels"]


def channels(options: Options, public_url: str | None) -> list[Channel]:
    if not public_url:
        raise InputError("needs public_url in [web], where the provider sends replies and receipts")
    if "_" in urlsplit(public_url).netloc:
        raise InputError("the provider refuses a public_url with an underscore in its host")
    return [Sms(options, public_url)]
