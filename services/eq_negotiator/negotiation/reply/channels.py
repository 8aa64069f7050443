"""What each channel needs of a reply: a letter's frame, or the alphabet and segments of an SMS."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import gsm0338
from anyascii import anyascii

from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.reply.ledger_facts import ledger_answers
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.storage.enums import Channel
from eq_negotiator.negotiation.storage.tables import Negotiation

_GSM = gsm0338.Codec()
# The room in a lone segment, and in each of several (3GPP TS 23.040).
_SEPTETS, _UCS2_UNITS = (160, 153), (70, 67)


def wording_for(negotiation: Negotiation, policy: Policy, turn_number: int) -> Wording:
    channel = negotiation.channel
    wording = Wording(
        policy.templates,
        negotiation.account,
        counts_days=channel is Channel.CHAT,
        is_letter=channel is Channel.EMAIL,
        turn=turn_number,
    )
    return replace(wording, known=ledger_answers(negotiation, wording))


def as_sent(text: str, negotiation: Negotiation) -> str:
    """One letter outside the alphabet can treble an SMS's cost. A name is worth that."""
    if negotiation.channel is not Channel.SMS:
        return text
    names = filter(
        None,
        (each.removesuffix(".") for each in (negotiation.debtor_name, negotiation.creditor_name)),
    )
    pieces = re.split(f"({'|'.join(map(re.escape, names)) or '(?!)'})", text)
    return "".join(
        each if at % 2 else "".join(map(_in_gsm, each)) for at, each in enumerate(pieces)
    )


def sms_segments(text: str) -> int:
    septets = [_septets(character) for character in text]
    if all(septets):
        return _segments(septets, *_SEPTETS)
    return _segments([1 + (ord(character) > 0xFFFF) for character in text], *_UCS2_UNITS)


def _segments(sizes: Sequence[int], alone: int, each: int) -> int:
    """A character is never split between two."""
    if sum(sizes) <= alone:
        return 1
    count, used = 1, 0
    for size in sizes:
        count, used = (count + 1, size) if used + size > each else (count, used + size)
    return count


@cache
def _septets(character: str) -> int:
    """0 if the alphabet lacks it."""
    return len(_GSM.encode(character, "ignore")[0])


def _in_gsm(character: str) -> str:
    return character if _septets(character) else anyascii(character).replace("`", "'")
