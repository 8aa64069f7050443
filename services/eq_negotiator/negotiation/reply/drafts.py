"""Composing a reply and auditing it: the model's draft, one redraft, and then a template."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Proposal, Terms, TermsKind
from eq_negotiator.negotiation.peers import Generated, Peers, Stage, Trace
from eq_negotiator.negotiation.policy.loading import Policies, Policy
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.reply.facts import facts_about
from eq_negotiator.negotiation.reply.fit import Evidence, misfit
from eq_negotiator.negotiation.reply.wording import Outline, Wording
from eq_negotiator.negotiation.state.replies import needs_approval
from eq_negotiator.negotiation.state.values import Decision, Override, RefusalError, Situation
from eq_negotiator.negotiation.storage.enums import Channel
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

# The redraft strays further, so that it does not repeat the first draft's fault.
TEMPERATURES = (0.3, 0.7)
_ALLOWED = types.VERDICT_ALLOWED


@dataclass(frozen=True)
class Reply:
    """Words that may be sent. With no text, the agent stays silent."""

    text: str | None = None
    # The opening words, without terms or disclosures.
    lead: str | None = None
    source: pb.WordingSource = pb.WORDING_SOURCE_UNSPECIFIED
    verdict: types.Verdict = types.VERDICT_UNSPECIFIED
    candidates: tuple[pb.Candidate, ...] = ()


@dataclass(frozen=True)
class Drafts:
    """Every way to word a bargaining move. The model writes a draft only when one is asked for."""

    outline: Outline
    tone: Tone
    dialogue: tuple[Utterance, ...]
    evidence: Evidence
    # A person will approve the reply, and may choose between openings.
    offers_a_choice: bool

    def requests(self) -> Iterator[generation.GenerateRequest]:
        brief = generation.Brief(
            account=wire.write_account(self.outline.wording.account),
            dialogue=wire.write_dialogue(self.dialogue),
            move=wire.number(self.outline.move),
            tone=wire.number(self.tone),
        )
        first = zlib.crc32(f"{self.outline}{self.dialogue}".encode())
        for seed, heat in enumerate(TEMPERATURES, first):
            yield generation.GenerateRequest(brief=brief, temperature=heat, seed=seed % 2**32)

    def approved_leads(self) -> list[Passage]:
        said = [line.text for line in self.dialogue if line.speaker is Speaker.AGENT]
        return self.outline.wording.leads(self.outline.move, self.tone, said)

    def with_lead(self, lead: Passage, facts: tuple[Fact, ...]) -> Draft:
        facts = tuple(dict.fromkeys([*facts, *self.evidence.asked_for]))
        if self.outline.move is Move.ANSWER and not facts:
            facts = (Fact.UNKNOWN,)
        passages = self.outline.compose(lead, facts if self.evidence.message else ())
        wording = self.outline.wording
        others = tuple(filter(None, [self.outline.alternative]))
        return Draft(
            passages, wording.account, wording.terms, self.dialogue, others, self.outline.move
        )


def compose(situation: Situation, reading: Reading | None, decision: Decision) -> Drafts | Reply:
    """An override has one wording, which was audited when the policy loaded."""
    negotiation, policy, bargain = situation.negotiation, situation.policy, decision.answer
    if isinstance(bargain, Override):
        return fixed_reply(negotiation, policy, bargain)
    proposal, dialogue = reading.proposal if reading else Proposal(), situation.dialogue
    terms = bargain.offer.terms if bargain.offer else None
    notes = ["debt_advice"] if bargain.advises else []
    if reading and reading.limits_contact:
        notes.append("contact_times")
    wants_parts = proposal.offers_parts or proposal.leaves_the_plan_to_us
    if wants_parts and terms and terms.kind is TermsKind.PAYMENT_IN_FULL:
        notes.append("part_payments")
    is_chat = negotiation.channel is Channel.CHAT
    wording = Wording(policy.templates, negotiation.account, terms, counts_days=is_chat)
    outline = Outline(
        wording,
        bargain.move,
        negotiation.introduced,
        tuple(notes),
        bargain.alternative,
        proposal.open_question,
    )
    evidence = Evidence(
        bargain.move,
        proposal,
        emotions=reading.perception.emotions if reading and reading.perception else (),
        message=reading.text if reading else "",
        history="\n".join(line.text for line in dialogue if line.speaker is Speaker.DEBTOR),
        came_closer=bargain.came_closer,
        went_further=bargain.went_further,
        asked_for=facts_about(reading.topics) if reading else (),
    )
    return Drafts(outline, bargain.tone, dialogue, evidence, needs_approval(negotiation, policy))


def fixed_reply(negotiation: Negotiation, policy: Policy, override: Override) -> Reply:
    move, signal, note = override.move, override.signal, override.note
    if move is Move.STAY_SILENT:
        return Reply()
    wording = Wording(policy.templates, negotiation.account)
    confirmed = negotiation.reader_is_debtor and not override.is_discreet
    text = wording.fixed_reply(
        move, signal, note, confirmed=confirmed, introduced=negotiation.introduced
    )
    source = pb.WORDING_SOURCE_FALLBACK if move is Move.WAIT else pb.WORDING_SOURCE_TEMPLATE
    return Reply(
        text, wording.fixed_sentences(move, signal, note), source, types.VERDICT_PREAPPROVED
    )


async def audit(peers: Peers, trace: Trace, drafts: Drafts | Reply) -> Reply:
    """The first draft that the audit allows and that is true of the turn."""
    if isinstance(drafts, Reply):
        return drafts
    source = pb.WORDING_SOURCE_FALLBACK
    with suppress(UnavailableError):  # The trace says which service failed.
        for request in drafts.requests():
            if (written := await peers.generate(trace, request)) is None:
                source = pb.WORDING_SOURCE_TEMPLATE
                break
            draft = drafts.with_lead(Passage(Author.MODEL, written.text), written.facts)
            is_lawful = written.text and await _passes(peers, trace, draft)
            if is_lawful and _fits(trace, written, draft, drafts.evidence):
                reply = Reply(draft.text, written.text, pb.WORDING_SOURCE_MODEL, _ALLOWED)
                return await _with_candidates(peers, trace, drafts, reply, written.facts)

    lead = drafts.approved_leads()[0]
    draft = drafts.with_lead(lead, ())
    if Stage.AUDIT not in trace.failed:
        with suppress(UnavailableError):
            if not await _passes(peers, trace, draft):
                raise RefusalError("The audit refused even the approved wording.")
            reply = Reply(draft.text, lead.text, source, _ALLOWED)
            return await _with_candidates(peers, trace, drafts, reply, ())
    return Reply(draft.text, lead.text, source, types.VERDICT_PREAPPROVED)


async def _with_candidates(
    peers: Peers, trace: Trace, drafts: Drafts, reply: Reply, facts: tuple[Fact, ...]
) -> Reply:
    """Adds the same reply with another, approved opening, if the audit allows that too."""
    leads = drafts.approved_leads() if drafts.offers_a_choice else []
    if lead := next((each for each in leads if each.text != reply.lead), None):
        draft, source = drafts.with_lead(lead, facts), pb.WORDING_SOURCE_TEMPLATE
        own = pb.Candidate(opening_words=reply.lead, wording_source=reply.source, text=reply.text)
        other = pb.Candidate(opening_words=lead.text, wording_source=source, text=draft.text)
        with suppress(UnavailableError):
            if await _passes(peers, trace, draft):
                return replace(reply, candidates=(own, other))
    return reply


async def _passes(peers: Peers, trace: Trace, draft: Draft) -> bool:
    review = await peers.review(trace, draft)
    if review.verdict != _ALLOWED:
        trace.blocked.append(pb.BlockedDraft(text=draft.text, findings=review.findings))
    return review.verdict == _ALLOWED


def _fits(trace: Trace, written: Generated, draft: Draft, evidence: Evidence) -> bool:
    if rule := misfit(written.text, written.facts, evidence):
        violation = types.VIOLATION_BESIDE_THE_POINT
        fault = types.Finding(violation=violation, rule=rule, sentence=written.text)
        trace.blocked.append(pb.BlockedDraft(text=draft.text, findings=[fault]))
    return rule is None


async def audit_templates(peers: Peers, policies: Policies, seconds: float) -> None:
    """Holds the approved wording to the standard of a person's, since it may go out unaudited."""
    balance = Money(Decimal("1250.00"), "USD")
    account = Account("Harbor Bank", "Dana Reyes", balance, "Personal loan", "Pay in our app.")
    terms = Terms.in_full(balance, 30, date(2026, 3, 2))
    wordings = (Wording(policy.templates, account, terms) for policy in policies.loaded.values())
    texts = list(dict.fromkeys(text for each in wordings for text in each.every_sentence()))
    for start in range(0, len(texts), wire.MAX_DIALOGUE_MESSAGES):
        some = texts[start : start + wire.MAX_DIALOGUE_MESSAGES]
        score = await peers.score([Utterance(Speaker.AGENT, text) for text in some], seconds)
        if score.findings:
            fault = score.findings[0].finding
            raise InputError(
                f"the audit refuses the approved wording {fault.sentence!r} ({fault.rule})"
            )
    policies.audited = True
