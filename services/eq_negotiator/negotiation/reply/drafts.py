"""From a decided move to audited words: a draft, one redraft, then a template."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.errors import InputError, UnavailableError
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.review import Author, Draft, Passage
from eq_negotiator.domain.terms import Terms
from eq_negotiator.negotiation.peers import Generated, Peers, Stage, Trace
from eq_negotiator.negotiation.policy import Policies
from eq_negotiator.negotiation.reply.fit import Evidence, misfit
from eq_negotiator.negotiation.reply.wording import Outline, Wording
from eq_negotiator.v1 import generation_service_pb2 as generation
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import types_pb2 as types

# The redraft strays further, so that it does not repeat the first draft's fault.
TEMPERATURES = (0.3, 0.7)


@dataclass(frozen=True)
class Words:
    text: str
    lead: str
    source: pb.WordingSource
    verdict: types.Verdict
    # Those that the model picked.
    facts: tuple[Fact, ...] = ()
    candidates: tuple[pb.Candidate, ...] = ()


@dataclass
class Drafter:
    peers: Peers
    trace: Trace
    outline: Outline
    tone: Tone
    dialogue: tuple[Utterance, ...]
    evidence: Evidence
    blocked: list[pb.BlockedDraft] = field(default_factory=list)

    async def write(self, seed: int) -> Words | None:
        """None if the audit refuses even the template."""
        source = pb.WORDING_SOURCE_FALLBACK
        try:
            for attempt, temperature in enumerate(TEMPERATURES):
                request = self._request(temperature, (seed + attempt) % 2**32)
                generated = await self.peers.generate(self.trace, request)
                if generated is None:
                    source = pb.WORDING_SOURCE_TEMPLATE
                    break
                draft = self._draft(Passage(Author.MODEL, generated.text), generated.facts)
                if generated.text and await self._passes(draft) and self._fits(generated, draft):
                    source, verdict = pb.WORDING_SOURCE_MODEL, types.VERDICT_ALLOWED
                    return Words(draft.text, generated.text, source, verdict, generated.facts)
        except UnavailableError:
            pass  # The trace says which service failed, and the template needs neither.
        return await self._from_template(source)

    async def with_candidates(self, words: Words) -> Words:
        """Adds the same reply with another, approved opening, if the audit allows that too."""
        leads = self.outline.wording.leads(self.outline.move, self.tone, self._said)
        lead = next((each for each in leads if each.text != words.lead), None)
        if lead is None or words.verdict != types.VERDICT_ALLOWED:
            return words
        draft = self._draft(lead, words.facts)
        try:
            if not await self._passes(draft):
                return words
        except UnavailableError:
            return words
        candidates = (
            pb.Candidate(opening_words=words.lead, wording_source=words.source, text=words.text),
            pb.Candidate(
                opening_words=lead.text, wording_source=pb.WORDING_SOURCE_TEMPLATE, text=draft.text
            ),
        )
        return replace(words, candidates=candidates)

    @property
    def _said(self) -> list[str]:
        return [line.text for line in self.dialogue if line.speaker is Speaker.AGENT]

    async def _from_template(self, source: pb.WordingSource) -> Words | None:
        lead = self.outline.wording.lead(self.outline.move, self.tone, self._said)
        draft = self._draft(lead, ())
        verdict = types.VERDICT_PREAPPROVED
        if Stage.AUDIT not in self.trace.failed:
            try:
                if not await self._passes(draft):
                    return None
                verdict = types.VERDICT_ALLOWED
            except UnavailableError:
                pass
        return Words(draft.text, lead.text, source, verdict)

    def _request(self, temperature: float, seed: int) -> generation.GenerateRequest:
        brief = generation.Brief(
            account=wire.write_account(self.outline.wording.account),
            dialogue=wire.write_dialogue(self.dialogue),
            move=wire.number(self.outline.move),
            tone=wire.number(self.tone),
        )
        return generation.GenerateRequest(brief=brief, temperature=temperature, seed=seed)

    def _draft(self, lead: Passage, facts: tuple[Fact, ...]) -> Draft:
        facts = tuple(dict.fromkeys([*facts, *self.evidence.asked_for]))
        if self.outline.move is Move.ANSWER and not facts:
            facts = (Fact.UNKNOWN,)
        passages = self.outline.compose(lead, facts if self.evidence.message else ())
        wording = self.outline.wording
        return Draft(
            passages, wording.account, wording.terms, self.dialogue, self.outline.alternative
        )

    def _fits(self, generated: Generated, draft: Draft) -> bool:
        if rule := misfit(generated.text, generated.facts, self.evidence):
            fault = types.Finding(
                violation=types.VIOLATION_BESIDE_THE_POINT, rule=rule, sentence=generated.text
            )
            self.blocked.append(pb.BlockedDraft(text=draft.text, findings=[fault]))
        return rule is None

    async def _passes(self, draft: Draft) -> bool:
        review = await self.peers.review(self.trace, draft)
        if review.verdict != types.VERDICT_ALLOWED:
            self.blocked.append(pb.BlockedDraft(text=draft.text, findings=review.findings))
        return review.verdict == types.VERDICT_ALLOWED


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
