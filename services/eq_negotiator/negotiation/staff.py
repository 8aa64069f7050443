"""People's own messages to a debtor."""

from eq_negotiator.domain.errors import KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.negotiation import delivery
from eq_negotiator.negotiation.committing import record_turn
from eq_negotiator.negotiation.intake import add_turn, turn_with_key
from eq_negotiator.negotiation.queries import holds_on
from eq_negotiator.negotiation.storage.states import Trigger, TurnState
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.wording import Wording
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


def draft_message(tx: Transaction, name: str, key: str, text: str, override: str) -> Draft | Turn:
    """What the audit must see, or else the turn that this key has already made."""
    negotiation = tx.negotiation(name)
    if earlier := turn_with_key(tx, negotiation, key, Trigger.STAFF):
        if earlier.lead != text:
            raise KeyReusedError("the idempotency key was used for different text")
        return earlier
    _check_may_write(tx, negotiation, override)
    footer = Wording(tx.policy.templates, negotiation.account).staff_footer(
        names_debt=negotiation.identity_confirmed and not negotiation.urgent,
        introduced=negotiation.introduced,
    )
    account = negotiation.account if negotiation.account.balance.amount else None
    return Draft((Passage(Author.PERSON, text), Passage(Author.TEMPLATE, footer)), account)


def record_message(
    tx: Transaction, name: str, key: str, text: str, review: audit.ReviewResponse, override: str
) -> Turn:
    # Anything may have changed during the audit, so every check is made again.
    if isinstance(draft := draft_message(tx, name, key, text, override), Turn):
        return draft
    insight = pb.Insight(
        wording_source=pb.WORDING_SOURCE_PERSON,
        verdict=review.verdict,
        model_versions={"audit": review.model_version},
        policy_version=tx.policy.version,
        opening_words=text,
        person=tx.caller.name,
        override_reason=override,
    )
    is_allowed = review.verdict == types.VERDICT_ALLOWED
    if not is_allowed:
        insight.blocked_drafts.add(text=draft.text, findings=review.findings)
    turn = Turn(trigger=Trigger.STAFF, idempotency_key=key, state=TurnState.REPLIED, lead=text)
    turn.insight, turn.reply = insight, draft.text if is_allowed or override else None
    add_turn(tx, tx.negotiation(name), turn)
    record_turn(tx, turn)
    if turn.reply:
        delivery.dispatch(tx, turn)
    return turn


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
            raise WrongStateError(hold.bar + advice)
