"""A rule is a phrase that counts only when it is asserted, and about the right person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    BUSINESS,
    OTHER_PARTY,
    either,
)

# How far a rule looks to either side of its phrase, in characters.
_REACH = 120

_NEW_CLAUSE = re.compile(r", |\b(?:but|so|because|though|although|since|however) ")
_NEW_SUBJECT = re.compile(r"\b(?:and|i|we|it|this|that is|you)\b")
_SUBJECT = re.compile(r"(?<!think )(?<!say )(?<!said )\b(?:i|we|you)\b")
_NEGATION = re.compile(
    r"\b(?:not|never|nobody|no one|neither|nor|without|no (?:need|plans?|intention|reason|longer)"
    r"|avoid|avoiding|instead of|rather than|far from|almost|used to)\b"
)
_NO_DENIAL = re.compile(r"can not (?:stop|help)|why not|should not")
_DENIED_CLAIM = re.compile(
    r"\b(?:not|never|nobody|no one) (?:is )?(?:say|saying|said|claim|claiming|suggesting|mean"
    r"|asking|ask|asked|telling|like|as if|pretend|pretending)\b(?: \w+){0,4} \Z"
)
_SUPPOSITION = re.compile(
    r"\b(?:if|unless|whether|in case|suppose|supposing|imagine|otherwise|or else|or(?= i| we)"
    r"|might|may(?= have| need| be| file| go| get)|maybe|perhaps|should(?= i| we)"
    r"|thinking (?:of|about)|considering|at this rate|wish|what happens|pretend)\b"
)
_CONDITION_AFTER = re.compile(r" (?:\w+ ){0,6}(?:if|unless)\b(?! you (?:check|look|want|need))")
_PERSON = re.compile(
    rf"\b(?:(?P<other>{OTHER_PARTY}|he|she|they|who|you(?= are| have| were| go| guys| lot)"
    rf"|(?:ones?|{BUSINESS}) (?:that|which)|i (?:work|worked|used to work) (?:for|at)"
    rf"|someone|people|(?:a|another|their|his|her|your|whose) (?:\w+ )?{BUSINESS})"
    rf"|i|we|me(?= and| suicidal)|(?:my|our) (?:own )?{BUSINESS})\b"
)


class Strength(IntEnum):
    ABSENT = 0
    UNCERTAIN = 1
    CERTAIN = 2


@dataclass(frozen=True)
class Mention:
    """A rule's phrase, with the words of its sentence on either side."""

    before: str
    phrase: str
    after: str

    @property
    def sentence(self) -> str:
        return self.before + self.phrase + self.after

    @property
    def clause_before(self) -> str:
        return _NEW_CLAUSE.split(self.before)[-1]

    def is_negated(self, reach: int) -> bool:
        """A negation governs the next `reach` words and their infinitive, up to a new subject."""
        if _DENIED_CLAIM.search(self.clause_before):
            return True
        if not reach or _NEW_SUBJECT.match(self.phrase):
            return False
        governing = _NEW_SUBJECT.split(self.clause_before)[-1]
        words = _NO_DENIAL.sub("", governing).split()
        if words[-1:] == ["to"]:
            reach += 3
        return bool(_NEGATION.search(" ".join(words[-reach:])))

    @property
    def is_supposed(self) -> bool:
        lead = self.clause_before + self.phrase.partition(" ")[0]
        supposition = _SUPPOSITION.search(lead)
        # A second subject ends the condition: "if you look I paid it".
        if supposition and len(_SUBJECT.findall(lead, supposition.end())) < 2:
            return True
        is_future = re.search(r"\b(?:will|would|going to|could)\b", lead + " " + self.phrase)
        return bool(
            is_future and (_SUPPOSITION.search(self.before) or _CONDITION_AFTER.match(self.after))
        )

    @property
    def is_about_another(self) -> bool:
        """The subject is the last person named. Texts often leave out "I", so that is assumed."""
        people = list(_PERSON.finditer(self.before + self.phrase.partition(" ")[0]))
        return bool(people and people[-1]["other"])


@dataclass(frozen=True)
class Rule:
    phrase: str
    strength: Strength = Strength.CERTAIN
    # What is left of it under "if", "might" or "or else".
    if_supposed: Strength = Strength.ABSENT
    writer_only: bool = False
    # Short for commands, which often follow a negative clause with no punctuation between.
    negation_reach: int = 5
    # Wording in the same sentence that gives the phrase another meaning.
    unless: str = ""
    # Wording that must be, or must not be, somewhere in the message.
    given: str = ""
    unless_anywhere: str = ""

    def apply(self, text: str) -> Strength:
        """The strongest evidence that this rule finds in normalised text."""
        strength = max(map(self._weigh, self._mentions(text)), default=Strength.ABSENT)
        if strength and self.given and not _whole_words(self.given).search(text):
            return Strength.ABSENT
        if strength and self.unless_anywhere and _whole_words(self.unless_anywhere).search(text):
            return Strength.ABSENT
        return strength

    def _mentions(self, text: str) -> Iterator[Mention]:
        for match in _whole_words(self.phrase).finditer(text):
            start, end = match.span()
            before = re.split(r"[.?] ", text[max(0, start - _REACH) : start])[-1]
            after = re.split(r"(?<= [.?])", text[end : end + _REACH])[0]
            yield Mention(before, match[0], after)

    def _weigh(self, mention: Mention) -> Strength:
        if mention.is_negated(self.negation_reach) or (
            self.writer_only and mention.is_about_another
        ):
            return Strength.ABSENT
        if self.unless and _whole_words(self.unless).search(mention.sentence):
            return Strength.ABSENT
        return min(self.strength, self.if_supposed) if mention.is_supposed else self.strength


def hint(
    *phrases: str,
    if_supposed: Strength = Strength.UNCERTAIN,
    negation_reach: int = 1,
    unless: str = "",
    given: str = "",
    unless_anywhere: str = "",
) -> Rule:
    """A rule for wording that often carries a signal but can be innocent, so is asked about."""
    return Rule(
        either(*phrases),
        Strength.UNCERTAIN,
        if_supposed=if_supposed,
        negation_reach=negation_reach,
        unless=unless,
        given=given,
        unless_anywhere=unless_anywhere,
    )


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?=\w){either(pattern)}(?!\w)")
