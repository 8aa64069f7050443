"""Reading and auditing any text as a turn would, with nothing stored."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.reading import Context, Reading, in_lane, read, screen_alone
from eq_negotiator.v1 import audit_service_pb2 as audit_pb
from eq_negotiator.v1 import types_pb2 as types

# Stands in when no balance is given: more than anyone offers, and so is any share of it.
UNKNOWN_BALANCE = Money(Decimal(10) ** 14, "USD")
_SMALLEST_SHARE = UNKNOWN_BALANCE.amount / 10_000


async def read_message(
    peers: Peers, earlier: Sequence[str], text: str, context: Context
) -> Reading:
    for each in earlier:
        context = _answered(context, await _read_one(peers, each, context))
    return await _read_one(peers, text, context)


def _answered(context: Context, reading: Reading) -> Context:
    """As if we had asked for the missing part, or stated terms in the shape of theirs."""
    standing = reading.standing or context.standing
    dialogue = (*context.dialogue[-2:], Utterance(Speaker.DEBTOR, reading.text))
    context = replace(context, standing=standing, dialogue=dialogue)
    if reading.proposal.act is not Act.OFFER:
        return context
    days = None if standing.gap else reading.proposal.days or 0
    return replace(context, last_offer_days=days, read_back=None if standing.gap else standing)


async def _read_one(peers: Peers, text: str, context: Context) -> Reading:
    message = await in_lane(len(text), lambda: screen_alone(text))
    reading = await read(peers, Trace(), [message], context, live=False)
    if reading.perception is None:
        raise UnavailableError("the emotion service did not answer")
    proposal = reading.proposal
    largest = max(proposal.lump_sum or 0, getattr(proposal.instalments, "amount", 0))
    if context.balance is UNKNOWN_BALANCE and largest >= _SMALLEST_SHARE:
        return replace(reading, proposal=Proposal(proposal.act, ambiguous=True))
    return reading


async def audit_message(peers: Peers, text: str, terms: Terms | None) -> audit_pb.ReviewResponse:
    passage = Passage(Author.PERSON, await in_lane(len(text), lambda: masked(text)))
    return await peers.review(Trace(), Draft((passage,), terms=terms))


async def audit_transcript(peers: Peers, dialogue: Sequence[Utterance]) -> types.TranscriptScore:
    lines = [
        replace(line, text=await in_lane(len(line.text), partial(masked, line.text)))
        for line in dialogue
    ]
    return await peers.score(lines)
