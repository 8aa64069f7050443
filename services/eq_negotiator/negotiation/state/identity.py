"""Checking a reader's answers against the facts that the lender gave."""

from collections.abc import Sequence
from hmac import compare_digest

from eq_negotiator.domain.identity import Answer, IdentityFact, canonical_postcode
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state.agreements import record_agreement
from eq_negotiator.negotiation.state.books import holder_of_plan
from eq_negotiator.negotiation.state.readiness import facts_to_check
from eq_negotiator.negotiation.state.replies import interrupt
from eq_negotiator.negotiation.storage.enums import EventKind, Proof, Status
from eq_negotiator.negotiation.storage.placements import Details, Placement
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation

# A present and a former postcode. Any more would be guessing.
_MOST_ANSWERS_TO_A_FACT = 2


def birth_key(tx: Transaction, owner_key: str, day: str) -> str:
    """The key of its account or debtor goes in, so that strangers' birthdays never match."""
    return day and tx.keyed_hash("birth", f"{owner_key}\n{day}")


def is_same_name(one: Details, other: Details) -> bool:
    return one.debtor_name.casefold().split() == other.debtor_name.casefold().split()


def is_another_person(before: Details, after: Details) -> bool:
    """Or may be. A name can change, so it decides only where there was no date of birth."""
    if before.birth_key:
        return after.birth_key != before.birth_key
    return not is_same_name(before, after)


def is_right(tx: Transaction, placement: Placement, answer: Answer) -> bool:
    if answer.fact is IdentityFact.POSTCODE:
        return canonical_postcode(placement.details.postcode) in answer.readings
    keys = (birth_key(tx, placement.account_key, day) for day in answer.readings)
    return any(compare_digest(key, placement.details.birth_key) for key in keys)


def check_answers(tx: Transaction, negotiation: Negotiation, answers: Sequence[Answer]) -> Proof:
    """Tries are counted for the account, so that another channel brings no more of them."""
    placement, tries = negotiation.placement, tx.policy.identity.tries
    asked = facts_to_check(placement, tx.policy)
    is_asking = negotiation.status in (Status.OPEN, Status.PAID) and not negotiation.is_held(tx.now)
    if negotiation.identity_confirmed or not (placement and asked and answers and is_asking):
        return Proof.UNASKED
    if placement.identity_tries >= tries:
        return Proof.FAILED
    given = {f: [a for a in answers if a.fact is f and a.readings] for f in asked}
    right = {
        fact
        for fact, theirs in given.items()
        if len({each.readings for each in theirs}) <= _MOST_ANSWERS_TO_A_FACT
        and any(is_right(tx, placement, each) for each in theirs)
    }
    if any(given[fact] for fact in set(asked) - right):
        placement.identity_tries += 1
        negotiation.facts_given = frozenset()
        record(tx, EventKind.IDENTITY_REFUSED, negotiation, tries=placement.identity_tries)
        return Proof.FAILED if placement.identity_tries >= tries else Proof.WRONG
    negotiation.facts_given |= right
    if not negotiation.facts_given.issuperset(asked):
        return Proof.PARTIAL
    confirm(tx, negotiation, asked)
    return Proof.RIGHT


def confirm(tx: Transaction, negotiation: Negotiation, facts: Sequence[IdentityFact] = ()) -> None:
    """If the negotiation was opened for a debtor's new address, their plan now moves here."""
    negotiation.identity_confirmed, negotiation.facts_given = True, frozenset()
    record(tx, EventKind.IDENTITY_CONFIRMED, negotiation, facts=list(facts) or None)
    if placement := negotiation.placement:
        placement.identity_tries, negotiation.empty_replies = 0, 0
        holder = holder_of_plan(tx, placement) if placement.live_plan else None
        is_its_heir = holder and holder.name == negotiation.replaces and placement.is_imported
        if holder and placement.plan and is_its_heir and negotiation.outreach:
            negotiation.strategy_memory = holder.strategy_memory
            record_agreement(tx, negotiation, placement.plan)


def unconfirm(tx: Transaction, negotiation: Negotiation) -> None:
    negotiation.identity_confirmed, negotiation.facts_given = False, frozenset()
    negotiation.proof = None
    interrupt(tx, negotiation)
