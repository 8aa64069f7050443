"""Composing a reply and auditing it: the model's draft, one redraft, and then a template.

A model that writes whole messages has two tries at one before it is asked for a lead.
"""

import zlib
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.domain.labels import Move
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.peers import Generated, Peers, Stage, Trace
from eq_negotiator.negotiation.policy import variants
from eq_negotiator.negotiation.policy.loading import Policies
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.reply.channels import as_sent
from eq_negotiator.negotiation.reply.fixed import fixed_reply
from eq_negotiator.negotiation.reply.leads import lead_kind
from eq_negotiator.negotiation.reply.outline import Outline, outline_for
from eq_negotiator.negotiation.reply.slots import Slots
from eq_negotiator.negotiation.reply.values import Reply
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.replies import needs_approval
from eq_negotiator.negotiation.state.values import (
    Bargain,
    Decision,
    Override,
    RefusalError,
    Situation,
)
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

# The redraft strays further, so that it does not repeat the first draft's fault.
TEMPERATURES = (0.3, 0.7)
_ALLOWED = types.VERDICT_ALLOWED


@dataclass(frozen=True)
class Drafts:
    """Every way to word a bargaining move. The model writes a draft only when one is asked for."""

    negotiation: Negotiation
    outline: Outline
    bargain: Bargain
    # A key of the templates' leads.
    lead_kind: str
    dialogue: tuple[Utterance, ...]
    # A person will approve the reply, and may choose between openings.
    offers_a_choice: bool
    haggles: bool

    @property
    def needs_no_model(self) -> bool:
        """A household's yes needs only thanks, and a reproach only the apology that follows."""
        return self.lead_kind in (Move.AGREE, "reproach") and not self.haggles

    @property
    def slots(self) -> Slots:
        return Slots.of(self.outline.body)

    def requests(self, *, with_slots: bool) -> Iterator[generation.GenerateRequest]:
        brief = generation.Brief(
            account=wire.write_account(self.outline.wording.account),
            dialogue=wire.write_dialogue(self.dialogue),
            move=wire.number(self.bargain.move),
            tone=wire.number(self.bargain.tone),
        )
        if with_slots:
            slots = self.slots
            brief.guide = slots.approved(self.approved_leads()[0].text)
            brief.slots.extend(
                generation.Slot(mark=mark, text=slots.text(mark)) for mark in slots.passages
            )
        first = zlib.crc32(f"{self.outline.body}{self.dialogue}".encode())
        for seed, heat in enumerate(TEMPERATURES, first):
            yield generation.GenerateRequest(brief=brief, temperature=heat, seed=seed % 2**32)

    def approved_leads(self) -> list[Passage]:
        """The one that was said longest ago comes first."""
        wording = self.outline.wording
        said = [line.text for line in self.dialogue if line.speaker is Speaker.AGENT]
        last_said = {text: place for place, text in enumerate(said)}
        texts = map(wording.fill, variants(wording.templates.sections["leads"][self.lead_kind]))
        in_turn = sorted(texts, key=lambda text: last_said.get(text, -1))
        return [Passage(Author.TEMPLATE, text) for text in in_turn]

    def with_lead(self, lead: Passage) -> Draft:
        wording, offer = self.outline.wording, self.bargain.offer
        passages, others = self.outline.around(lead), offer.others if offer else ()
        return Draft(
            passages, wording.account, wording.terms, self.dialogue, others, self.bargain.move
        )

    def reply(self, lead: Passage, source: pb.WordingSource, verdict: types.Verdict) -> Reply:
        text, words = (
            as_sent(each.text, self.negotiation) for each in (self.with_lead(lead), lead)
        )
        later = (each.text for each in self.outline.body if each.author is Author.MODEL)
        return Reply(
            text,
            words,
            source,
            verdict,
            open_questions=self.outline.open_questions,
            later_model_words=tuple(as_sent(each, self.negotiation) for each in later),
        )


def compose(situation: Situation, reading: Reading | None, decision: Decision) -> Drafts | Reply:
    negotiation, policy, bargain = situation.negotiation, situation.policy, decision.answer
    if isinstance(bargain, Override):
        return fixed_reply(negotiation, policy, bargain, situation.now)
    return Drafts(
        negotiation,
        outline_for(situation, reading, bargain),
        bargain,
        lead_kind(situation, reading, bargain),
        situation.dialogue,
        needs_approval(negotiation, policy),
        policy.conduct.haggle,
    )


async def audit(peers: Peers, trace: Trace, drafts: Drafts | Reply) -> Reply:
    """The first draft that the audit finds lawful, and fitting."""
    if isinstance(drafts, Reply):
        return drafts
    source = pb.WORDING_SOURCE_FALLBACK
    with suppress(UnavailableError):  # The trace says which service failed.
        async with aclosing(_model_drafts(peers, trace, drafts)) as attempts:
            async for written in attempts:
                if written is None:
                    source = pb.WORDING_SOURCE_TEMPLATE
                elif reply := await _reply_from(peers, trace, drafts, written):
                    return reply

    lead = drafts.approved_leads()[0]
    if Stage.AUDIT not in trace.failed:
        with suppress(UnavailableError):
            if not await _passes(peers, trace, drafts.with_lead(lead)):
                raise RefusalError("The audit refused even the approved wording.")
            return await _with_candidates(
                peers, trace, drafts, drafts.reply(lead, source, _ALLOWED)
            )
    return drafts.reply(lead, source, types.VERDICT_PREAPPROVED)


async def _model_drafts(
    peers: Peers, trace: Trace, drafts: Drafts
) -> AsyncGenerator[Generated | None]:
    """The generation service chooses whether to use the slots. None if no model is used."""
    if drafts.needs_no_model:
        yield None
        return
    for with_slots in (True, False):
        wrote_whole = False
        for request in drafts.requests(with_slots=with_slots):
            yield (written := await peers.generate(trace, request))
            if written is None:
                return
            wrote_whole |= written.is_whole
        if not wrote_whole:
            return


async def _reply_from(
    peers: Peers, trace: Trace, drafts: Drafts, written: Generated
) -> Reply | None:
    lead = Passage(Author.MODEL, written.text)
    if written.is_whole:
        if faults := drafts.slots.faults(written.text):
            trace.blocked.append(
                pb.BlockedDraft(text=written.text, findings=map(wire.write_finding, faults))
            )
            return None
        lead, body = drafts.slots.fill(written.text)
        drafts = replace(drafts, outline=replace(drafts.outline, body=body))
    if not (lead.text and await _passes(peers, trace, drafts.with_lead(lead))):
        return None
    reply = drafts.reply(lead, pb.WORDING_SOURCE_MODEL, _ALLOWED)
    return await _with_candidates(peers, trace, drafts, reply)


async def _with_candidates(peers: Peers, trace: Trace, drafts: Drafts, reply: Reply) -> Reply:
    """Adds the same reply with another, approved opening, if the audit allows that too."""
    leads = drafts.approved_leads() if drafts.offers_a_choice else []
    if lead := next((each for each in leads if each.text != reply.lead), None):
        both = reply, drafts.reply(lead, pb.WORDING_SOURCE_TEMPLATE, _ALLOWED)
        candidates = tuple(
            pb.Candidate(opening_words=each.lead, wording_source=each.source, text=each.text)
            for each in both
        )
        with suppress(UnavailableError):
            if await _passes(peers, trace, drafts.with_lead(lead)):
                return replace(reply, candidates=candidates)
    return reply


async def _passes(peers: Peers, trace: Trace, draft: Draft) -> bool:
    review = await peers.review(trace, draft)
    if review.verdict != _ALLOWED:
        trace.blocked.append(pb.BlockedDraft(text=draft.text, findings=review.findings))
    return review.verdict == _ALLOWED


async def audit_templates(peers: Peers, policies: Policies, seconds: float) -> None:
    """Holds the approved wording to the standard of a person's, since it may go out unaudited."""
    balance = Money(Decimal("1250.00"), "USD")
    account = Account("Harbor Bank", "Dana Reyes", balance, "Personal loan", "Pay in our app.")
    terms = Terms.in_full(balance, 30, date(2026, 3, 2))
    in_force = (each for policy in policies.loaded.values() for each in policy.variants)
    wordings = (Wording(policy.templates, account, terms) for policy in in_force)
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
