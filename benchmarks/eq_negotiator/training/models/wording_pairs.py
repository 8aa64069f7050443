"""Which of supervisors' preferences a model may learn from.

A person may write a figure, a promise or a name, and the model may not. It would also carry a
name from one debtor's reply into another's.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from eq_negotiator.domain.preferences import Preference
from eq_negotiator.generation.brief import Brief
from eq_negotiator.generation.prompt import LEAD_MOVES
from eq_negotiator.negotiation.policy import read_policy
from eq_negotiator.training.models.wording_data import (
    BUNDLED,
    account_of,
    is_a_lead,
    read_dialogues,
)
from eq_negotiator.training.models.wording_quality import pass_the_rules

HELD_OUT = 0.2

_WORD = re.compile(r"[^\W\d_]+")
_BREAK = re.compile(r"[,;:.!?()–—]| - ")
_GREETED = re.compile(r"\b(?:hi|hello|thanks|thank you|sorry|morning) (\w+)[,.!?]", re.I)
# Any other word that stands alone between commas may be a form of address.
_ASIDE = re.compile(
    "hello|hi|thanks|sorry|please|well|understood|noted|again|however|though|too|then|honestly",
    re.I,
)
_DISCLOSURE = re.compile(
    r"\b(?:automated|assistant|collect\w*|opt out|overdue|this message is|information obtained)\b",
    re.I,
)


@dataclass(frozen=True)
class Pair:
    case: str
    brief: Brief
    chosen: str
    rejected: str


@dataclass
class Sorted:
    training: list[Pair] = field(default_factory=list)
    held_out: list[Pair] = field(default_factory=list)
    # How many were left out, by reason.
    skipped: Counter[str] = field(default_factory=Counter)

    @property
    def skips(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.skipped.most_common())
        return f"{self.skipped.total():,} skipped" + (f" ({reasons})" if reasons else "")


def sort_preferences(preferences: Sequence[Preference], seed: int) -> Sorted:
    """A negotiation is held out whole, and keeps its side as the export grows."""
    pairs = Sorted()
    for preference in preferences:
        if not (preference.move and preference.move in LEAD_MOVES and preference.tone):
            pairs.skipped["without a move and tone that the model words"] += 1
            continue
        account = account_of(preference.creditor_name, preference.description)
        brief = Brief(account, preference.dialogue, preference.move, preference.tone)
        if reason := _reason_to_skip(preference, brief):
            pairs.skipped[reason] += 1
            continue
        is_held_out = random.Random(f"{seed} {preference.case}").random() < HELD_OUT
        side = pairs.held_out if is_held_out else pairs.training
        side.append(Pair(preference.case, brief, preference.chosen, preference.rejected))
    return pairs


def _reason_to_skip(preference: Preference, brief: Brief) -> str | None:
    """The rejected words only become less likely, so only their form matters."""
    chosen = preference.chosen
    if not (is_a_lead(chosen) and is_a_lead(preference.rejected)):
        return "not one sentence"
    if _DISCLOSURE.search(chosen):
        return "with a disclosure"
    if chosen in _facts():
        return "with a fact of the account"
    if _may_name_someone(chosen):
        return "with what may be a name"
    # The audit would excuse whatever is in the account's names, even digits.
    if not all(pass_the_rules([(replace(brief, account=account_of("", "")), chosen)])):
        return "with terms, figures or other words that the audit bars to the model"
    return None


@cache
def _facts() -> list[str]:
    return list(read_policy(None).templates.sections["facts"].values())


def _may_name_someone(sentence: str) -> bool:
    words = _WORD.findall(sentence)
    if any(word != "I" and not word.islower() for word in words[1:]):
        return True
    alone = (part.strip() for part in _BREAK.split(sentence) if len(part.split()) == 1)
    if not all(map(_ASIDE.fullmatch, alone)):
        return True
    # The first word has a capital whatever it is, and a hurried greeting may have none.
    unclear = [word for word in words[:1] if not word.endswith("ing")] + _GREETED.findall(sentence)
    return not _common_words().issuperset(word.lower() for word in unclear)


@cache
def _common_words() -> frozenset[str]:
    turns = [turn for dialogue in read_dialogues([BUNDLED]) for turn in dialogue.turns]
    texts = (f"{turn.lead[0].lower()}{turn.lead[1:]} {turn.debtor}" for turn in turns)
    return frozenset(word for text in texts for word in _WORD.findall(text) if word.islower())
