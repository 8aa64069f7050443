"""A debtor's own name at the end of what they wrote, which for June or April is no date."""

import re
from dataclasses import replace

from eq_negotiator.negotiation.reading.values import Message


def unsigned(message: Message, name: str) -> Message:
    if not (parts := name.split()):
        return message
    first, last = re.escape(parts[0]), re.escape(parts[-1])
    own = rf"(?:{re.escape(name)}|{first}(?: {last}| {re.escape(parts[-1][0])})?)"
    signature = rf"(?:(?<=[.!?])[ \t]|[,\n]|[ \t][-–—~])[-–—~ \t]{{0,4}}{own}[. \tx]{{0,5}}(?=\r?$)"
    words = re.sub(signature, "", message.own_words, flags=re.IGNORECASE | re.MULTILINE)
    return replace(message, own_words=words.strip()) if words.strip() else message
