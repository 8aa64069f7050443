"""The one-word answers that our own messages ask for. They need no model, and outrank it."""

import re

from eq_negotiator.domain.labels import DialogueAct
from eq_negotiator.domain.understanding import Shape, Understanding

_COURTESY = r"(?: (?:please|pls|thanks|thank you))?"
_ANSWERS = {
    "y|yes|yeah|yep|yes i (?:agree|do|am|have)|i (?:agree|accept)|agreed": Understanding(
        {DialogueAct.ACCEPT: 1}
    ),
    "n|no|nope": Understanding({DialogueAct.REJECT: 1}),
    "plan": Understanding({DialogueAct.ACCEPT: 1}, shape=Shape.PLAN),
    "move(?: it)?": Understanding({DialogueAct.CHANGE: 1}),
}
_PATTERNS = {
    re.compile(rf"(?:{words}){_COURTESY}[.!]*"): meaning for words, meaning in _ANSWERS.items()
}
_NOD = re.compile(rf"(?:k|ok|okay){_COURTESY}[.!]*")
# No condition, doubt or other term can be put in these words alone.
_ASSENT_WORDS = frozenset(
    [
        "yes",
        "yeah",
        "yep",
        "yup",
        "k",
        "ok",
        "okay",
        "sure",
        "fine",
        "deal",
        "agree",
        "agreed",
        "accept",
        "confirm",
        "confirmed",
        "works",
        "sounds",
        "good",
        "great",
        "perfect",
        "that",
        "thats",
        "it",
        "its",
        "this",
        "is",
        "all",
        "in",
        "full",
        "to",
        "for",
        "me",
        "i",
        "ill",
        "will",
        "can",
        "do",
        "pay",
        "be",
        "paid",
        "lets",
        "go",
        "ahead",
        "on",
        "then",
        "of",
        "course",
        "please",
        "pls",
        "thanks",
        "thank",
        "you",
        "so",
        "very",
        "much",
    ]
)
_MOST_ASSENT_WORDS = 10
_OPENING_NO = re.compile(r"\W*(?:no|nope|nah)(?: *[,.!?\n-]|(?: \w+)? i(?:'?m)?\b)", re.I)


def plain_answer(text: str) -> Understanding | None:
    words = _plain(text)
    return next((meaning for form, meaning in _PATTERNS.items() if form.fullmatch(words)), None)


def is_plain_assent(text: str) -> bool:
    """The commonest yeses, in which no condition or sarcasm can hide."""
    answer = plain_answer(text)
    if answer:
        return answer.does(DialogueAct.ACCEPT)
    words = re.sub("[.!]", " ", re.sub("['’]", "", _plain(text))).split()
    is_short = 0 < len(words) <= _MOST_ASSENT_WORDS and ".." not in text
    return is_short and _ASSENT_WORDS.issuperset(words)


def opens_with_a_no(text: str) -> bool:
    """As a word of its own, unlike that of "no idea who that is"."""
    return bool(_OPENING_NO.match(text))


def is_a_nod(text: str) -> bool:
    """An "ok" can take an offer, but it does not say that there is a lawyer or a death."""
    return bool(_NOD.fullmatch(_plain(text)))


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace(",", " ").split())
