"""Decides the act."""

from datetime import date

from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Proposal
from eq_negotiator.negotiation.reading.patterns.proposals import stance
from eq_negotiator.negotiation.reading.patterns.proposals.assent import accepts
from eq_negotiator.negotiation.reading.patterns.proposals.bare_numbers import with_units
from eq_negotiator.negotiation.reading.patterns.proposals.clauses import (
    Clause,
    read_clauses,
    restates_our_offer,
)
from eq_negotiator.negotiation.reading.patterns.proposals.letters import letter_body
from eq_negotiator.negotiation.reading.patterns.proposals.offers import UNCLEAR_OFFER, read_offer
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import TIMES, Context, Kind
from eq_negotiator.negotiation.reading.patterns.proposals.quoted import without_our_lines
from eq_negotiator.negotiation.reading.patterns.proposals.relative import (
    asks_for_halfway,
    with_relative_times,
)
from eq_negotiator.negotiation.reading.patterns.proposals.roles import Mention, Role, find_mentions
from eq_negotiator.negotiation.reading.patterns.proposals.unexplained import with_unexplained

_UNCLEAR_YES = Proposal(Act.NONE, ambiguous=True)
# A doubt in so few words can only be about our offer.
_FEW_WORDS = 6
# "Can I pay before April 1?" asks about our date, and does not propose it.
_AROUND_OUR_DATE = frozenset({"than", "before", "during"})
# In characters.
_LONGEST_ACCEPTANCE = 1500


def read_proposal(
    text: str, *, today: date, balance: Money, last_offer_days: int | None
) -> Proposal:
    """Reads a debtor's message, from which quoted copies of ours have been removed.

    `last_offer_days` counts from `today` to the due date of the offer that the message answers,
    and is None when our last message made no offer.
    """
    context = Context(today, balance, last_offer_days)
    own_words, answers_another = without_our_lines(text, context)
    proposal = _read(own_words, context)
    if answers_another and last_offer_days is not None and proposal.days == last_offer_days:
        return _UNCLEAR_YES if proposal.act is Act.ACCEPT else UNCLEAR_OFFER
    return proposal


def _read(text: str, context: Context) -> Proposal:
    clauses, last_offer_days = read_clauses(text, context), context.last_offer_days
    if last_offer_days is not None and _is_acceptance(text, clauses, context):
        return Proposal(Act.ACCEPT, last_offer_days)
    mentions = with_unexplained(find_mentions(clauses), clauses)
    mentions = with_relative_times(with_units(mentions, context), clauses, context)
    offer = read_offer(mentions, context)
    offered = [mention for mention in mentions if mention.role is Role.OFFERED]
    if offer and _names_new_terms(offered, clauses, context):
        return UNCLEAR_OFFER if stance.leaves_open(clauses) else offer
    if stance.wants_other_terms(clauses):
        return UNCLEAR_OFFER
    if last_offer_days is None:
        return _without_our_offer(clauses, offer)
    return _answer(clauses, mentions, offer, last_offer_days)


def _is_acceptance(text: str, clauses: list[Clause], context: Context) -> bool:
    if len(text) > _LONGEST_ACCEPTANCE:
        return False
    body = letter_body(text)
    said = clauses if body == text.strip() else read_clauses(body, context)
    return accepts(said, context) and not stance.is_sarcastic(clauses)


def _names_new_terms(offered: list[Mention], clauses: list[Clause], context: Context) -> bool:
    new = [mention for mention in offered if not restates_our_offer(mention.quantity, context)]
    # "Can I pay monthly?" asks what is possible, and proposes nothing yet.
    return any(m.quantity.kind is not Kind.EVERY or not clauses[m.clause].asks for m in new)


def _without_our_offer(clauses: list[Clause], offer: Proposal | None) -> Proposal:
    if stance.wants_more_time(clauses):
        return UNCLEAR_OFFER
    if stance.refuses(clauses):
        return Proposal(Act.REJECT)
    if any(clause.asks for clause in clauses):
        return Proposal(Act.QUESTION)
    return offer or Proposal()


def _answer(
    clauses: list[Clause], mentions: list[Mention], restated: Proposal | None, our_days: int
) -> Proposal:
    """A message that names no new terms and is no clear yes."""
    asks = any(clause.asks for clause in clauses)
    leans_yes = stance.leans_yes(clauses) or restated is not None
    if stance.is_sarcastic(clauses) or stance.says_no(clauses) or stance.refuses(clauses):
        return Proposal(Act.REJECT)
    if any(map(asks_for_halfway, clauses)):
        return UNCLEAR_OFFER
    if stance.wants_more_time(clauses):
        bargains = asks or leans_yes or stance.promises(clauses)
        return UNCLEAR_OFFER if bargains else Proposal(Act.REJECT)
    if leans_yes and stance.sets_condition(clauses) and stance.opens_with_yes(clauses):
        # A conditional yes is a counter-offer, for our date unless it names another.
        times = (m.quantity for m in mentions if m.quantity.kind in TIMES - {Kind.NOW})
        is_ours = all(time.value == our_days for time in times)
        return Proposal(Act.OFFER, our_days) if is_ours else UNCLEAR_OFFER
    if asks:
        leads = (m.before.split() for m in mentions if m.role is Role.OFFERED)
        puts_forward = any("can" in lead and _AROUND_OUR_DATE.isdisjoint(lead) for lead in leads)
        return restated if restated and restated.days and puts_forward else Proposal(Act.QUESTION)
    if stance.hedges(clauses):
        is_brief = sum(len(clause.words) for clause in clauses) <= _FEW_WORDS
        return _UNCLEAR_YES if leans_yes or is_brief else Proposal()
    if any(mention.role is Role.REFUSED for mention in mentions):
        return Proposal(Act.REJECT)
    return restated or (_UNCLEAR_YES if leans_yes and not stance.defers(clauses) else Proposal())
