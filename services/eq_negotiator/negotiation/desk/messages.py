"""People's own messages to a debtor."""

from dataclasses import dataclass, replace

from eq_negotiator.domain.errors import InvalidFieldError, KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.masking import masked
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.desk.disclosure import hinting_sentence, revealing_sentence
from eq_negotiator.negotiation.outbox.dispatch import dispatch
from eq_negotiator.negotiation.outbox.validation_period import earliest_due_date, end_to_state
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.reply.validation_notice import enclose_notice, is_notice_ready
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.offers import new_offer, persons_terms
from eq_negotiator.negotiation.state.turns import add_turn, finish_turn, turn_with_key
from eq_negotiator.negotiation.storage.enums import Trigger, TurnState
from eq_negotiator.negotiation.storage.queries import holds_on
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

_NAMES_THE_DEBT, _HINTS_AT_IT = "identity.unconfirmed", "identity.unconfirmed_hint"


@dataclass(frozen=True)
class StaffMessage:
    key: str
    text: str
    terms: Terms | None
    override: str


async def send_message(
    store: Store, peers: Peers, caller: Caller, name: str, message: StaffMessage
) -> Turn:
    negotiation = await store.read(caller, Transaction.negotiation, name)
    message = replace(message, text=masked(message.text, public=negotiation.payment_instructions))
    draft = await store.read(caller, _draft, name, message)
    if isinstance(draft, Turn):
        return draft
    return await store.write(caller, _record, name, message, await peers.review(Trace(), draft))


def _draft(tx: Transaction, name: str, message: StaffMessage) -> Draft | Turn:
    """What the audit must see, or else the turn that this key has already made."""
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, message.key, Trigger.STAFF):
        if earlier.lead != message.text:
            raise KeyReusedError("the idempotency key was used for different text")
        offered = earlier.offer.terms.payments if earlier.offer else None
        if earlier.reply and offered != (message.terms and message.terms.payments):
            raise KeyReusedError("the idempotency key was used for different terms")
        return earlier
    _check_may_write(tx, negotiation, message.override)
    names_debt = negotiation.reader_is_debtor and not negotiation.urgent
    terms = message.terms and _offered_terms(tx, negotiation, message.terms, names_debt=names_debt)
    if (
        terms
        and not message.override
        and terms.starts_before(due := earliest_due_date(tx, negotiation))
    ):
        advice = "if the debtor asked for that date, give it as the override reason"
        raise WrongStateError(f"the validation period bars a payment before {due}; {advice}")
    wording = Wording(tx.policy.templates, negotiation.account, terms, counts_days=False)
    footer = wording.staff_footer(names_debt=names_debt, introduced=negotiation.introduced)
    if terms:
        footer = f"{wording.say('moves', 'persons_offer')} {footer}"
    account = negotiation.account if negotiation.account.balance.amount else None
    passages = Passage(Author.PERSON, message.text), Passage(Author.TEMPLATE, footer)
    return Draft(passages, account, terms)


def _offered_terms(
    tx: Transaction, negotiation: Negotiation, terms: Terms, *, names_debt: bool
) -> Terms:
    if not names_debt:
        raise WrongStateError("terms cannot go to a reader who is unconfirmed, or at risk")
    today = negotiation.local_date(tx.now)
    if terms.payments[0].due < today:
        raise InvalidFieldError("terms", "has a payment in the past")
    if terms.every and not terms.is_regular:
        raise InvalidFieldError("terms.every", "does not match the payments' dates")
    return persons_terms(negotiation, terms, today, "terms")


def _record(
    tx: Transaction, name: str, message: StaffMessage, review: audit.ReviewResponse
) -> Turn:
    # Anything may have changed during the audit, so every check is made again.
    if isinstance(draft := _draft(tx, name, message), Turn):
        return draft
    negotiation, text, override = tx.negotiation(name), message.text, message.override
    leak = disclosure_in(tx, negotiation, text)
    findings = [*filter(None, [leak]), *review.findings]
    insight = pb.Insight(
        wording_source=pb.WORDING_SOURCE_PERSON,
        verdict=types.VERDICT_BLOCKED if leak else review.verdict,
        model_versions={"audit": review.model_version},
        policy_version=tx.policy.version,
        opening_words=text,
        person=tx.caller.name,
        override_reason=override,
    )
    is_allowed = insight.verdict == types.VERDICT_ALLOWED
    if not is_allowed:
        insight.blocked_drafts.add(text=draft.text, findings=findings)
    turn = Turn(trigger=Trigger.STAFF, idempotency_key=message.key, state=TurnState.REPLIED)
    turn.lead, turn.insight = text, insight
    if is_allowed or (override and not (leak and leak.rule == _NAMES_THE_DEBT)):
        turn.reply = draft.text
    if turn.reply and draft.terms:
        offer = new_offer(negotiation, draft.terms, tx.now, tx.policy)
        turn.offer = replace(offer, person=tx.caller.name)
    add_turn(tx, negotiation, turn)
    names_debt = negotiation.reader_is_debtor and not negotiation.urgent
    if turn.reply and names_debt and is_notice_ready(negotiation.placement, tx.policy):
        enclose_notice(turn, tx.policy, end_to_state(tx, negotiation))
    finish_turn(tx, turn)
    if turn.reply:
        dispatch(tx, turn)
    return turn


def disclosure_in(tx: Transaction, negotiation: Negotiation, text: str) -> types.Finding | None:
    """An override passes a hint. Only confirming who the reader is passes the rest."""
    if negotiation.reader_is_debtor:
        return None
    public_name, violation = tx.policy.templates.sender.name, types.VIOLATION_THIRD_PARTY_DISCLOSURE
    if found := revealing_sentence(text, negotiation, public_name):
        return types.Finding(violation=violation, rule=_NAMES_THE_DEBT, sentence=found)
    if found := hinting_sentence(text):
        return types.Finding(violation=violation, rule=_HINTS_AT_IT, sentence=found)
    return None


def _check_may_write(tx: Transaction, negotiation: Negotiation, override: str) -> None:
    if negotiation.person != tx.caller.name:
        raise WrongStateError("take the negotiation over first")
    for hold in holds_on(tx, negotiation):
        if hold.stop is Signal.SELF_HARM:
            continue
        # Someone at risk may be reached whatever else they have said, but never by accident.
        may_override = hold.stop is None or negotiation.urgent
        if not (may_override and override):
            advice = "; give an override reason to write anyway" if may_override else ""
            raise WrongStateError(hold.bar(negotiation) + advice)
