"""E-mail, over SMTP and IMAP. docs/email.md is its manual."""

from eq_negotiator.gateway.channels.email.channel import channels
from eq_negotiator.gateway.channels.email.options import Options

__all__ = ["Options", "channels"]
