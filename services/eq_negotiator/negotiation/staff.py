"""People's words: their own messages, and their review of the agent's suggestions."""

from eq_negotiator.domain.errors import KeyReusedError, WrongStateError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.negotiation import delivery
from eq_negotiator.negotiation.committing import record_turn
from eq_negotiator.negotiation.handoffs import hand_off
from eq_negotiator.negotiation.intake import add_turn, turn_with_key
from eq_negotiator.negotiation.queries import holds_on
from eq_negotiator.negotiation.storage.states import Delivery, Trigger, TurnState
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


def draft_edit(tx: Transaction, name: str, words: str) -> Draft | None:
    """The suggestion with new opening words. None if there is nothing new to audit."""
    turn = tx.turn(name)
    if not words or words == turn.lead:
        return None
    before, found, after = _suggested(turn).partition(turn.lead or "")
    if not found or turn.signal:
        raise WrongStateError("this reply is fixed wording, which cannot be edited")
    parts = (Author.TEMPLATE, before), (Author.PERSON, words), (Author.TEMPLATE, after)
    passages = tuple(Passage(author, text.strip()) for author, text in parts if text.strip())
    account = turn.negotiation.account if turn.negotiation.account.balance.amount else None
    if offer := turn.offer:
        return Draft(passages, account, offer.terms, alternative=offer.alternative)
    return Draft(passages, account)


def approve(tx: Transaction, name: str, words: str, review: audit.ReviewResponse | None) -> Turn:
    turn, draft = tx.turn(name), draft_edit(tx, name, words)
    insight = pb.Insight()
    insight.CopyFrom(turn.insight or insight)
    if insight.person and not draft and turn.delivery is not Delivery.CANCELLED:
        return turn
    _suggested(turn)
    if draft:
        if review is None or review.verdict != types.VERDICT_ALLOWED:
            faults = ", ".join(finding.rule for finding in review.findings) if review else ""
            raise WrongStateError(f"the audit blocks the new opening words: {faults}")
        turn.reply, turn.lead = draft.text, words
        insight.opening_words, insight.wording_source = words, pb.WORDING_SOURCE_PERSON
        insight.verdict, insight.model_versions["audit"] = review.verdict, review.model_version
    insight.person = tx.caller.name
    turn.insight = insight
    moment = delivery.earliest(tx, turn)
    delivery.hold(tx, turn, moment, approved=turn.reply, review=review if draft else None)
    return turn


def reject(tx: Transaction, name: str) -> Turn:
    turn = tx.turn(name)
    _suggested(turn)
    delivery.cancel(tx, turn, f"{tx.caller.name} rejected it.")
    hand_off(tx, turn.negotiation, "A suggested reply was rejected.")
    return turn


def _suggested(turn: Turn) -> str:
    if turn.delivery is not Delivery.SUGGESTED or not turn.reply:
        raise WrongStateError("the turn has no reply that awaits approval")
    return turn.reply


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
