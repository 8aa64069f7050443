"""Replies that no model has a part in. Their wording was audited when the policy loaded."""

from dataclasses import replace
from datetime import datetime

from eq_negotiator.domain.labels import OTHER_READER_SIGNALS, Move, Signal
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.reply.answers import answers_to
from eq_negotiator.negotiation.reply.channels import as_sent, wording_for
from eq_negotiator.negotiation.reply.ledger_facts import last_payment
from eq_negotiator.negotiation.reply.values import Reply
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.readiness import facts_to_check, owes_notice
from eq_negotiator.negotiation.state.values import Override
from eq_negotiator.negotiation.storage.enums import Proof
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

# The reader may not be the debtor, or is in no state to be reminded of a debt.
_SAY_NOTHING_OF_DEBT = OTHER_READER_SIGNALS | {Signal.SELF_HARM}
# Carriers ask that the answers to their keywords name the sender.
_SIGNED = {Move.STOP, Move.HELP, Move.RESUME}


def fixed_reply(
    negotiation: Negotiation, policy: Policy, override: Override, now: datetime, words: str = ""
) -> Reply:
    """`words` take the place of the override's own."""
    move = override.move
    if move is Move.STAY_SILENT:
        return Reply()
    placement = negotiation.placement
    # Only an offer, which brings the validation notice, may be the first to name the debt.
    is_too_soon = owes_notice(placement, policy) and not negotiation.introduced
    confirmed = negotiation.reader_is_debtor and not (override.is_discreet or is_too_soon)
    names_debt = confirmed and override.signal not in _SAY_NOTHING_OF_DEBT
    today, owed = negotiation.local_date(now), negotiation.left_to_pay
    # Counting turns would count silences too, and so could bring the same words twice running.
    wording = wording_for(negotiation, policy, negotiation.empty_replies)
    wording = replace(wording, terms=owed and owed.as_of(today))
    agreed = negotiation.agreement.terms if owed and negotiation.agreement else None
    answers = answers_to(
        override.topics if names_debt else frozenset(),
        wording,
        agreed,
        asked_before=negotiation.asked_about,
        passed_on=negotiation.open_questions,
    )
    until = wording.day(override.quiet_until, today) if override.quiet_until else None
    if move is Move.VERIFY_IDENTITY and facts_to_check(placement, policy):
        words = _identity_check(negotiation, policy, wording)
    paid = last_payment(placement, wording) if placement else {}
    words = words or _sentences(wording, override, until=until, **paid)
    heart = " ".join(filter(None, [answers.text, words]))
    passages = _framed(
        wording, heart, override, names_debt=names_debt, introduced=negotiation.introduced
    )
    source = pb.WORDING_SOURCE_FALLBACK if move is Move.WAIT else pb.WORDING_SOURCE_TEMPLATE
    text, lead = (as_sent(each, negotiation) for each in (Draft(passages).text, heart))
    return Reply(text, lead, source, types.VERDICT_PREAPPROVED, open_questions=answers.open)


def _identity_check(negotiation: Negotiation, policy: Policy, wording: Wording) -> str:
    placement, proof = negotiation.placement, negotiation.proof
    asked = [f for f in facts_to_check(placement, policy) if f not in negotiation.facts_given]
    facts = " and ".join(wording.say("identity", each) for each in asked)
    if proof is Proof.WRONG and placement:
        name, wording = "wrong", replace(wording, turn=placement.identity_tries - 1)
    elif proof is Proof.PARTIAL:
        name = "partial"
    elif proof:
        name, wording = "why", replace(wording, turn=negotiation.empty_replies)
    else:
        name = "again" if negotiation.turn_count > 1 else "first"
        wording = replace(wording, turn=negotiation.turn_count)
    matter, sender = wording.say("identity", policy.collector.role), policy.sender.name
    said = [wording.say("identity", name, facts=facts, matter=matter, sender=sender)]
    if name in ("first", "again") and not wording.is_letter:
        said.insert(0, wording.greeting)
    if name in ("first", "why") and wording.facts["contact"]:
        said.append(wording.say("notes", "contact"))
    return " ".join([*said, wording.say("disclosures", "first_footer")])


def _sentences(wording: Wording, override: Override, **values: object) -> str:
    if override.note:
        return wording.say(override.section, override.note, **values)
    if override.signal:
        return wording.say("checks" if override.move is Move.CHECK else "signals", override.signal)
    if override.move is Move.ANSWER:  # They may be asking the same thing again.
        return wording.say("notes", "anything_else") if wording.turn else ""
    if override.move is Move.VERIFY_IDENTITY and not wording.is_letter:
        return f"{wording.greeting} {wording.say('moves', override.move)}"
    return wording.say("moves", override.move)


def _framed(
    wording: Wording, heart: str, override: Override, *, names_debt: bool, introduced: bool
) -> tuple[Passage, ...]:
    move, sender = override.move, wording.templates.sender
    introduces = names_debt and move is Move.WAIT and not introduced
    if move is Move.HELP and sender.contact:
        heart += f" {wording.say('notes', 'contact')}"
    if move in _SIGNED and (name := wording.account.creditor_name if names_debt else sender.name):
        heart = f"{name}: {heart}"
    is_last = move is Move.STOP or override.signal is Signal.SELF_HARM
    footer = [] if is_last or move is Move.VERIFY_IDENTITY else ["opt_out"]
    if introduces:
        heart, footer = wording.say("notes", "not_ready"), ["first_footer"]
    elif names_debt:
        footer.insert(0, "sender" if introduced else "introduction")
    if not (names_debt or move is Move.VERIFY_IDENTITY):  # The name may be a dead person's.
        wording = replace(wording, account=replace(wording.account, debtor_name=""))
    body, disclosures = [Passage(Author.TEMPLATE, heart)], wording.say("disclosures", *footer)
    return wording.framed(body, disclosures, introduces=introduces, signed=names_debt)
