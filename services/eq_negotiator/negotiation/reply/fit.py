"""Catches opening words that are lawful, but untrue of this turn.

The audit cannot, since it knows neither the move nor what the debtor said. A small model will
console someone for a father who is only in hospital, so each claim in its words needs evidence.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from eq_negotiator.domain.labels import Act, Emotion, Fact, Move
from eq_negotiator.domain.terms import Proposal


@dataclass(frozen=True)
class Evidence:
    move: Move
    proposal: Proposal
    emotions: Collection[Emotion]
    # What the debtor has written since our last reply, and everything that they have written.
    message: str
    history: str
    # Whether their proposal is better, or worse, for us than their last.
    came_closer: bool
    went_further: bool
    asked_for: tuple[Fact, ...]


_Test = Callable[[Evidence], object]


def _wrote(pattern: str, *, ever: bool = False) -> _Test:
    words = re.compile(rf"\b(?:{pattern})", re.I)
    return lambda seen: words.search(seen.history if ever else seen.message)


def _felt(emotions: set[Emotion], words: str) -> _Test:
    said_so = _wrote(words)
    return lambda seen: emotions.intersection(seen.emotions) or said_so(seen)


def _offers_a_sum(proposal: Proposal) -> bool:
    return proposal.act is Act.OFFER and bool(proposal.instalments or proposal.lump_sum)


_AT_MOST = _wrote("most|best|all (?:i|we)|only|final|can.?t (?:do|go)|cannot|limit|max")
_ENDINGS = (Move.AGREE, Move.CLOSE, Move.HAND_OFF)
_CLAIMS: dict[str, tuple[str, _Test]] = {
    "agreed": (
        "for (?:confirming|agreeing|accepting|working this out)",
        lambda seen: seen.move is Move.AGREE,
    ),
    "ending": (
        "while we looked at this|a closer look|for your time",
        lambda seen: seen.move in _ENDINGS,
    ),
    "offer": (
        "for (?:suggesting|offering)|how much time you need|proposal",
        lambda seen: seen.proposal.act is Act.OFFER,
    ),
    "sum": (
        "(?:larger|part|regular|smaller) payments?|a lump sum|most you feel able to offer",
        lambda seen: _offers_a_sum(seen.proposal) or _AT_MOST(seen),
    ),
    "concession": (
        "coming closer|earlier date|partway|willing to adjust|at this again|larger payment",
        lambda seen: seen.came_closer,
    ),
    "delay": ("expect to need longer", lambda seen: seen.went_further),
    "question": (
        "for asking|to ask|question|to check (?:the|who)",
        lambda seen: seen.proposal.act is Act.QUESTION or seen.asked_for,
    ),
    "death": (
        "for (?:the|your) loss|condolences",
        _wrote(
            "died|dead|death|passed|passing|funeral|bereave|buried|widow|lost (?:my|our)", ever=True
        ),
    ),
    "busy": ("you are busy", _wrote("busy|driving|at work|in a meeting|can.?t talk|swamped")),
    "consulting": ("check with", _wrote(r"(?:check|ask|talk|speak|run it|discuss)\w* ")),
    "waiting": (
        "waiting for",
        _wrote("wait|pending|due|expect|owe|until|till?\\b|when|once|com(?:es|ing)|late|yet|delay"),
    ),
    "apology": ("no need to apologi[sz]e", _wrote("sorry|sry|apolog|my bad|forgive")),
    "anger": (
        "unfair|upset|frustrat|unhappy",
        _felt({Emotion.ANGER, Emotion.DISGUST}, "unfair|upset|frustrat|unhappy|angry"),
    ),
    "confusion": ("confus|surprise", _felt({Emotion.SURPRISE}, "confus|understand|surpris")),
    "joy": ("good news|you are happy", _felt({Emotion.JOY}, "good news|happy|glad")),
}
_RULES = [
    (name, re.compile(rf"\b(?:{claim})", re.I), test) for name, (claim, test) in _CLAIMS.items()
]

_THEIRS = re.compile(
    r"\b(?:about|with|despite|for|of|that|as though) your ((?:[\w'-]+ ?){1,3})", re.I
)
# What anyone has, and the grammar around it.
_GENERAL = re.compile(
    r"time|patience|message|reply|answer|situation|position|request|proposal|concerns?|options"
    r"|frustration|questions?|kind|words|business|circumstances|offer|honesty|account|balance"
    r"|has|have|had|is|are|was|being|been|and|to|in|on|with|while|today|not|new|put|made|still"
    r"|affected|deserves|changed|a|the"
)


def misfit(lead: str, facts: Collection[Fact], seen: Evidence) -> str | None:
    """The name of the rule that `lead`, and the facts picked with it, break."""
    asked = set(seen.asked_for)
    if seen.move is Move.ANSWER and asked and facts and asked.isdisjoint(facts):
        return "fit.another_question"
    for name, claim, holds in _RULES:
        is_answer = name == "question" and facts
        if claim.search(lead) and not (is_answer or holds(seen)):
            return f"fit.no_{name}"
    history = seen.history.casefold()
    for phrase in _THEIRS.findall(lead.casefold()):
        named = [word for word in phrase.split() if not _GENERAL.fullmatch(word)]
        if named and not any(word[:4] in history for word in named):
            return "fit.never_mentioned"
    return None
