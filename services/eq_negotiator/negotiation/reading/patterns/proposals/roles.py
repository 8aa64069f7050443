"""What each quantity does in its sentence: it is offered, refused or only mentioned.

The nearest cue before a quantity governs it, unless the words after it pass a verdict. With no
cue, a quantity is offered here only if its clause says nothing else.
"""

import re
from collections.abc import Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby

from eq_negotiator.negotiation.reading.patterns.proposals import cues
from eq_negotiator.negotiation.reading.patterns.proposals.clauses import Clause
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import TIMES, Kind, Quantity
from eq_negotiator.negotiation.reading.patterns.proposals.stance import (
    FANTASY,
    last_mocking_sentence,
)

# How many words on each side can bear on a quantity.
_REACH = 18
# Past this many words a message is mostly story, and its figures need a plain proposal.
_LONG_MESSAGE = 70
# In words, how far a figure may stand from the "I can" that proposes it.
_PROPOSAL_REACH = 12
_PROPOSAL_CLAUSES = 5
_CLOSING_SENTENCES = 4
# In characters, how far "will" reaches: "will have the whole balance paid" is not past.
_MODAL_REACH = 40
# In clauses, how far back "then" or "that" can point.
_POINTER_REACH = 3
SUMS = frozenset({Kind.MONEY, Kind.NUMBER})
# Below this, a number with no unit in a story more likely counts something else.
LEAST_SUM = 100


class Role(Enum):
    OFFERED = auto()
    REFUSED = auto()
    MENTIONED = auto()


@dataclass(frozen=True)
class Mention:
    quantity: Quantity
    role: Role
    clause: int
    # The neighbouring words of its clause.
    before: str
    after: str
    # The last words since the previous quantity, in whatever clause.
    lead_in: str


def find_mentions(clauses: list[Clause]) -> list[Mention]:
    imposed = imposed_roles(clauses)
    mentions: list[Mention] = []
    lead_in: list[str] = []
    for index, clause in enumerate(clauses):
        for at, word in enumerate(clause.words):
            if at not in clause.quantities:
                lead_in.append(word)
                continue
            mention = Mention(
                clause.quantities[at],
                Role.MENTIONED,
                index,
                before=" ".join(clause.words[max(0, at - _REACH) : at]),
                after=" ".join(clause.words[at + 1 : at + 1 + _REACH]),
                lead_in=" ".join(lead_in[-_REACH:]),
            )
            previous = mentions[-1] if mentions else None
            role = (
                imposed.get(index)
                or _attached_role(mention, previous)
                or _role(mention)
                or _fragment_role(mention, previous, clauses)
            )
            mentions.append(replace(mention, role=role))
            lead_in = []
    return _follow_references(mentions, clauses)


def imposed_roles(clauses: list[Clause]) -> dict[int, Role]:
    """By clause with a quantity, the roles that its sentence or the whole message settles."""
    is_long = sum(len(clause.words) for clause in clauses) > _LONG_MESSAGE
    mocked_until = last_mocking_sentence(clauses)
    imposed: dict[int, Role] = {}
    for sentence, group in groupby(enumerate(clauses), key=lambda item: item[1].sentence):
        parts = dict(group)
        figured = [index for index, clause in parts.items() if clause.quantities]
        if not figured:
            continue
        text = " ".join(clause.text for clause in parts.values())
        if FANTASY.search(text) or (sentence <= mocked_until and not cues.PROPOSES.search(text)):
            imposed |= dict.fromkeys(figured, Role.REFUSED)
        elif any(cues.INQUIRY.search(c.text) for c in parts.values()):
            imposed |= {
                at: Role.MENTIONED for at in figured if not cues.OWN_BID.match(parts[at].text)
            }
        elif is_long:
            is_closing = clauses[-1].sentence - sentence < _CLOSING_SENTENCES
            story = set(figured) - _proposing_clauses(parts, is_closing)
            imposed |= dict.fromkeys(story, Role.MENTIONED)
    return imposed


def _proposing_clauses(sentence: dict[int, Clause], is_closing: bool) -> set[int]:
    """In a long letter, a proposal says that it is one, or is a length of time near the end."""
    for index, clause in sentence.items():
        if cues.REPORTED.search(clause.text):
            break
        proposal = cues.PROPOSES.search(clause.text)
        if proposal and not cues.THIRD_PARTY.search(clause.text, 0, proposal.start()):
            figure = cues.FIGURE.search(clause.text, proposal.start())
            between = clause.text[proposal.end() : figure.start() if figure else None]
            if len(between.split()) <= _PROPOSAL_REACH:
                return set(range(index - 1, index + _PROPOSAL_CLAUSES))
    text = " ".join(clause.text for clause in sentence.values())
    is_brief = len(text.split()) <= _REACH and "SPAN" in text
    is_anecdote = cues.PAST.search(text) or cues.THIRD_PARTY.search(text)
    return set(sentence) if is_closing and is_brief and not is_anecdote else set()


def _role(mention: Mention) -> Role | None:
    """None for a fragment, whose own words decide nothing."""
    kind, before, after = mention.quantity.kind, mention.before.split(), mention.after.split()
    left = " ".join([*before, kind.name])
    if kind is Kind.NUMBER and not is_bare(mention):
        return Role.MENTIONED
    if kind is Kind.NOW and not _means_today(left, mention.after):
        return Role.MENTIONED
    if cues.ASIDE.match(mention.after):
        return Role.MENTIONED
    if cues.BAD_VERDICT.match(mention.after):
        # "Is 45 days too much to ask?" asks for them.
        return Role.OFFERED if before in (["is"], ["would"]) else Role.REFUSED
    cue = _governing_cue(left, kind)
    words = {word for word in before + after if word.isalnum()}
    is_fragment = words <= cues.GLUE and not cues.STATE.search(left)
    if cue == "telling" or not (cue or is_fragment or _sounds_like_terms(mention, left)):
        return Role.MENTIONED
    if is_denied(left):
        return Role.REFUSED
    return Role.OFFERED if cue or not is_fragment else None


def _means_today(left: str, after: str) -> bool:
    if left == Kind.NOW.name:
        return not after.startswith(",")
    return bool(cues.PAYS_NOW.search(left)) and not cues.ARRANGES_NOW.search(left)


def _sounds_like_terms(mention: Mention, left: str) -> bool:
    """For verbs that no list holds: "I'll chuck in 200", "28 days would line up with my pay"."""
    if cues.GOOD_VERDICT.match(mention.after):
        return True
    shaped = cues.TERMS_SHAPE.search(f"{left} _ {mention.after}")
    return bool(shaped) and not cues.CIRCUMSTANCE.search(mention.before)


def _attached_role(mention: Mention, previous: Mention | None) -> Role | None:
    """How often goes with how much, whatever else the clause says."""
    follows_sum = previous and previous.quantity.kind in {Kind.MONEY, Kind.NUMBER, Kind.COUNT}
    if previous and follows_sum and mention.quantity.kind is Kind.EVERY and not mention.lead_in:
        return previous.role
    return None


def _fragment_role(mention: Mention, previous: Mention | None, clauses: list[Clause]) -> Role:
    """A fragment carries on the list or the story that it follows, or else is an answer."""
    if previous and mention.lead_in.split()[:1] in (["and"], ["or"]):
        return previous.role
    counts_things = previous and previous.quantity.kind is Kind.NUMBER
    if previous and counts_things and mention.lead_in.split()[1:] == ["and"]:
        return previous.role
    clause, prior = clauses[mention.clause], clauses[max(0, mention.clause - 1)]
    in_a_story = prior.sentence == clause.sentence and is_past(prior.text)
    if in_a_story and clause.words[0] in {"in", "on", "and", "or", "for", "from", "(", "about"}:
        return Role.MENTIONED
    is_farewell = mention.quantity.kind is Kind.SOMETIME and "you" in clause.words
    return Role.MENTIONED if is_farewell else Role.OFFERED


def is_past(words: str) -> bool:
    """Whether the last sign of tense is a past one. "Will be paid" has its sign in "will"."""
    past = list(cues.PAST.finditer(words))
    ahead = list(cues.LOOKS_AHEAD.finditer(words))
    if not past or cues.ARRANGED.search(words):
        return False
    return not ahead or past[-1].start() - ahead[-1].end() > _MODAL_REACH


def _governing_cue(left: str, kind: Kind) -> str | None:
    if kind in TIMES and cues.PAID_BY.fullmatch(left):
        return "paying"
    found = list(cues.CUE.finditer(left))
    for cue in reversed(found):
        so_far, between = left[: cue.end()], left[cue.end() :]
        if cue.lastgroup == "telling" or is_past(so_far) or cues.REPORTED.search(so_far):
            return "telling"
        looks_ahead = cues.LOOKS_AHEAD.search(left)
        if not looks_ahead and cues.PAST.search(between) and not cues.ARRANGED.search(left):
            return "telling"
        is_close = cues.GLUE.issuperset(between.split())
        if cue.lastgroup == "paying" or (cue.lastgroup == "payment" and (looks_ahead or is_close)):
            return cue.lastgroup
        is_income = kind in {Kind.MONEY, Kind.NUMBER} and cue[0] in {"get", "make"}
        is_want = kind is Kind.MONEY and cue[0] in {"need", "needs", "want"}
        is_finances = is_want or (is_income and not looks_ahead)
        if cue.lastgroup == "asking" and is_close and not (is_finances or cues.STATE.search(left)):
            told = any(c.lastgroup == "telling" and c.start() < cue.start() for c in found)
            if not told or cue[0] in {"need", "do", "give", "manage"}:
                return cue.lastgroup
    return "telling" if is_past(left) else None


def is_denied(left: str) -> bool:
    negations = list(cues.NEGATED.finditer(left))
    if not negations or cues.NOT_DENYING.search(left):
        return False
    scope = left[negations[-1].start() :]
    return not (cues.LIMIT.search(scope) or cues.FRESH_START.search(scope))


def _follow_references(mentions: list[Mention], clauses: list[Clause]) -> list[Mention]:
    """Finds the date in "I get paid on the 15th and can pay then", and sums likewise."""
    resolved = list(mentions)
    for pointer, kinds in ((cues.PAYS_THEN, TIMES - {Kind.NOW}), (cues.OFFERS_IT, SUMS)):
        at = next((i for i, clause in enumerate(clauses) if _points(pointer, clause)), None)
        index = None if at is None else _referent(mentions, kinds, at)
        if at is None or index is None:
            continue
        meant = mentions[index].quantity
        if meant.kind is Kind.DATE and meant.value and re.search(cues.NEXT_DAY, clauses[at].text):
            meant = replace(meant, value=meant.value + 1)
        resolved[index] = replace(mentions[index], quantity=meant, role=Role.OFFERED)
    return resolved


def is_bare(number: Mention) -> bool:
    """Whether the number counts nothing else, as those in "2 kids" and "3 times" do."""
    word, _, _ = number.after.partition(" ")
    is_large = (number.quantity.value or 0) >= LEAST_SUM and not word.endswith(("s", "of"))
    return not word or is_large or word in cues.AFTER_BARE_NUMBER


def _points(pointer: re.Pattern[str], clause: Clause) -> bool:
    found = pointer.search(clause.text)
    return found is not None and not is_denied(clause.text[: found.end()].replace("then", "DATE"))


def _referent(mentions: list[Mention], kinds: Set[Kind], clause: int) -> int | None:
    """The last such quantity before a clause, unless another one is offered outright."""
    alike = [i for i, mention in enumerate(mentions) if mention.quantity.kind in kinds]
    alike = [i for i in alike if mentions[i].quantity.kind is not Kind.SOMETIME] or alike
    near = [i for i in alike if 0 <= clause - mentions[i].clause <= _POINTER_REACH]
    if not near or any(mentions[i].role is Role.OFFERED for i in alike):
        return None
    meant = mentions[near[-1]]
    if meant.quantity.kind is Kind.NUMBER and (meant.quantity.value or 0) < LEAST_SUM:
        return None
    is_over = meant.after.startswith("ago") or is_past(meant.before)
    return None if is_over or meant.role is Role.REFUSED else near[-1]
