"""A supervisor's review of a suggested reply, and the preference that it shows."""

from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.preferences import PreferenceSource
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.negotiation.desk.messages import disclosure_in
from eq_negotiator.negotiation.outbox.hours import earliest_time
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.record.entries import record
from eq_negotiator.negotiation.state import replies
from eq_negotiator.negotiation.state.queue import hand_off
from eq_negotiator.negotiation.storage.enums import Delivery, EventKind
from eq_negotiator.negotiation.storage.history import dialogue_answered_by
from eq_negotiator.negotiation.storage.store import Caller, Store, Transaction
from eq_negotiator.negotiation.storage.tables import Preference, Turn
from eq_negotiator.v1 import audit_service_pb2 as audit
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types


async def approve_suggestion(
    store: Store, peers: Peers, caller: Caller, name: str, words: str, candidate: int
) -> Turn:
    """As it stands, or with new opening `words`, or as one of its candidates, counted from 1."""
    if candidate:
        return await store.write(caller, _choose, name, candidate)
    draft = await store.read(caller, _draft_edit, name, words)
    review = await peers.review(Trace(), draft) if draft else None
    return await store.write(caller, _approve, name, words, review)


def _draft_edit(tx: Transaction, name: str, words: str) -> Draft | None:
    """The suggestion with new opening words. None if there is nothing new to audit."""
    turn = tx.turn(name)
    if not words or words == turn.lead:
        return None
    before, found, after = _suggested(turn).partition(turn.lead or "")
    if not found or turn.signal:
        raise WrongStateError("this reply is fixed wording, which cannot be edited")
    if leak := disclosure_in(tx, turn.negotiation, words):
        raise WrongStateError(f"the new opening words reveal the debt: {leak.rule}")
    # The figures around the new words were audited with the first draft.
    parts = (Author.POLICY, before), (Author.PERSON, words), (Author.POLICY, after)
    passages = tuple(Passage(author, text.strip(" ")) for author, text in parts if text.strip())
    account = turn.negotiation.account if turn.negotiation.account.balance.amount else None
    if offer := turn.offer:
        return Draft(passages, account, offer.terms, options=offer.others)
    return Draft(passages, account)


def _approve(tx: Transaction, name: str, words: str, review: audit.ReviewResponse | None) -> Turn:
    """As suggested, or with new opening `words` and the audit's review of them."""
    turn, draft = tx.turn(name), _draft_edit(tx, name, words)
    if _is_approved(turn) and not draft:
        return turn
    _suggested(turn)
    insight = _copy_of_insight(turn)
    if not draft:
        return _send_on(tx, turn, insight)
    if review is None or review.verdict != types.VERDICT_ALLOWED:
        faults = ", ".join(finding.rule for finding in review.findings) if review else ""
        raise WrongStateError(f"the audit blocks the new opening words: {faults}")
    if insight.opening_words:  # A holding reply has none, and no model words it.
        _prefer(tx, turn, PreferenceSource.EDIT, words, insight.opening_words)
    turn.reply, turn.lead = draft.text, words
    insight.opening_words, insight.wording_source = words, pb.WORDING_SOURCE_PERSON
    insight.verdict, insight.model_versions["audit"] = review.verdict, review.model_version
    return _send_on(tx, turn, insight, review)


def _choose(tx: Transaction, name: str, number: int) -> Turn:
    """Approves a candidate, counted from 1. Each was audited when it was drafted."""
    turn = tx.turn(name)
    insight = _copy_of_insight(turn)
    others = list(insight.candidates)
    if number > len(others):
        raise WrongStateError(f"the turn has {len(others) or 'no'} candidates to choose from")
    chosen = others.pop(number - 1)
    if _is_approved(turn) and turn.reply == chosen.text:
        return turn
    _suggested(turn)
    _prefer(tx, turn, PreferenceSource.CHOICE, chosen.opening_words, others[0].opening_words)
    turn.reply, turn.lead = chosen.text, chosen.opening_words
    insight.opening_words, insight.wording_source = chosen.opening_words, chosen.wording_source
    return _send_on(tx, turn, insight)


def reject(tx: Transaction, name: str) -> Turn:
    turn = tx.turn(name)
    _suggested(turn)
    replies.cancel(tx, turn, f"{tx.caller.name} rejected it.")
    hand_off(tx, turn.negotiation, "A suggested reply was rejected.")
    return turn


def _suggested(turn: Turn) -> str:
    if turn.delivery is not Delivery.SUGGESTED or not turn.reply:
        raise WrongStateError("the turn has no reply that awaits approval")
    return turn.reply


def _is_approved(turn: Turn) -> bool:
    return bool(turn.insight and turn.insight.person) and turn.delivery is not Delivery.CANCELLED


def _copy_of_insight(turn: Turn) -> pb.Insight:
    """A change made in place would never be stored."""
    insight = pb.Insight()
    insight.CopyFrom(turn.insight or insight)
    return insight


def _send_on(
    tx: Transaction, turn: Turn, insight: pb.Insight, review: audit.ReviewResponse | None = None
) -> Turn:
    insight.person = tx.caller.name
    turn.insight = insight
    replies.delay(tx, turn, earliest_time(tx, turn), approved=turn.reply, review=review)
    return turn


def _prefer(
    tx: Transaction, turn: Turn, source: PreferenceSource, chosen: str, rejected: str
) -> None:
    pair = {"source": source, "chosen": chosen, "rejected": rejected}
    entry = record(tx, EventKind.PREFERENCE_RECORDED, turn, **pair)
    tx.session.add(
        Preference(
            turn=turn,
            tenant=entry.tenant,
            sequence=entry.sequence,
            dialogue=dialogue_answered_by(tx, turn),
            created=tx.now,
            **pair,
        )
    )
