"""Putting a simulated debtor's decisions into words, in a style of its own."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from enum import Enum, auto
from random import Random

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Emotion, Tactic
from eq_negotiator.simulation import phrases, phrases_colour, phrases_reasons
from eq_negotiator.simulation.intent import Intent, Step
from eq_negotiator.simulation.timespans import calendar_dates, durations

_COMPANY_NAME = re.compile(r"\b(?:inc|ltd|llc|llp|plc|gmbh|corp|co|group|sons|limited)\b", re.I)
_BUSINESS_CREDIT = re.compile(
    r"\b(?:business|commercial|invoice|merchant|trade|equipment|working capital)\b", re.I
)
# A lender's note such as "disputes the fee" would be a legal stop in the debtor's own mouth.
_LEGAL_STOP = re.compile(
    r"bankrupt|insolven|chapter \d|liquidat|lawyer|attorney|solicitor|legal|disput|fraud|identity"
    r"|refus|deceas|died|death|dead|suicid|harm|wrong|contact|cease|stop|paid|military|deploy",
    re.I,
)
_LONGEST_QUOTED_REASON = 80
_WORD = re.compile(r"\bI am\b|[A-Za-z']+")


class Style(Enum):
    SMS = auto()
    EVERYDAY = auto()
    FORMAL = auto()


class Voice:
    """One debtor's way of writing. It repeats a phrase only when it has used up the rest."""

    def __init__(self, account: Account, reason: str, chance: Random) -> None:
        self._chance = chance
        self._name = account.debtor_name
        self._is_business = bool(
            _COMPANY_NAME.search(account.debtor_name)
            or _BUSINESS_CREDIT.search(account.description)
        )
        [self._style] = chance.choices(list(Style), (1, 4, 4) if self._is_business else (4, 4, 1))
        self._reasons = _reason_phrases(reason, self._is_business)
        self._has_explained = False
        self._has_spoken = False
        self._used: set[str] = set()

    def say(self, intent: Intent, today: date) -> str:
        sentences = [self._point(intent, today)]
        if intent.step is Step.ACCEPT:
            sentences.append(self._pick(phrases_colour.ON_AGREEING[intent.emotion]))
        elif intent.step not in (Step.DENY, Step.RESTATE, Step.CHOOSE):
            sentences = self._with_colour(self._with_reason(sentences, intent), intent)
        text = self._styled(" ".join(filter(None, sentences)))
        self._has_spoken = True
        return text

    def _point(self, intent: Intent, today: date) -> str:
        """The sentence that carries the decision."""
        if intent.option:
            return self._as_owner(self._pick(phrases.PICKS)).format(number=intent.option)
        wordings = phrases.FORMAL if self._style is Style.FORMAL else phrases.EVERYDAY
        fitting = [each for each in wordings[intent.step] if intent.days or "{" not in each]
        phrase = self._as_owner(self._pick(fitting))
        if intent.days is None:
            return phrase
        spans = durations(intent.days)
        # Asked to repeat themselves, people spell it out.
        is_plain = intent.step is Step.RESTATE or self._chance.random() < 0.35
        span = spans[0] if is_plain else self._chance.choice(spans)
        day = self._chance.choice(calendar_dates(intent.days, today))
        whens = [f"in {span}", f"within {span}", *([] if is_plain else [f"by {day}"] * 2)]
        return phrase.format(
            span=span, Span=span.capitalize(), date=day, when=self._chance.choice(whens)
        )

    def _with_reason(self, sentences: list[str], intent: Intent) -> list[str]:
        is_due = intent.step is Step.ASK or not self._has_explained or self._chance.random() < 0.15
        reasons = phrases_reasons.HARDSHIP if intent.hardship else self._reasons
        unsaid = [reason for reason in reasons if reason not in self._used]
        if intent.step in (Step.STALL, Step.QUESTION, Step.PROBE) or not is_due or not unsaid:
            return sentences
        self._has_explained = True
        return [self._as_owner(self._pick(unsaid)), *sentences]

    def _with_colour(self, sentences: list[str], intent: Intent) -> list[str]:
        if intent.tactic is Tactic.LYING:
            # A lie needs an earlier story to clash with, or else clashes with itself.
            lies = phrases_colour.CHANGED_STORIES if self._has_spoken else ()
            colour = self._pick((*lies, *phrases_colour.TACTICS[Tactic.LYING]))
        elif intent.tactic is not Tactic.NONE:
            colour = self._pick(phrases_colour.TACTICS[intent.tactic])
        elif intent.emotion is not Emotion.NEUTRAL or self._chance.random() < 0.3:
            colour = self._pick(phrases_colour.FEELINGS[intent.emotion])
        else:
            return sentences
        return [colour, *sentences] if self._chance.random() < 0.6 else [*sentences, colour]

    def _styled(self, text: str) -> str:
        if self._style is Style.SMS:
            text = _WORD.sub(self._abbreviated, text.lower())
            return text.replace("'", "").removesuffix(".")
        if self._style is Style.FORMAL:
            if not self._has_spoken:
                text = f"{self._pick(phrases.GREETINGS)}\n{text}"
            if self._chance.random() < 0.3:
                text = f"{text}\n{self._pick(phrases.SIGN_OFFS)}\n{self._name}"
        return text

    def _abbreviated(self, word: re.Match[str]) -> str:
        return (
            phrases.SMS_SPELLINGS.get(word[0], word[0]) if self._chance.random() < 0.6 else word[0]
        )

    def _as_owner(self, phrase: str) -> str:
        """A business pays as "we", though the person writing for it still feels as "I"."""
        return _reworded(phrase, phrases.AS_A_BUSINESS) if self._is_business else phrase

    def _pick(self, options: Sequence[str]) -> str:
        phrase = self._chance.choice(
            [each for each in options if each not in self._used] or options
        )
        self._used.add(phrase)
        return phrase


def _reason_phrases(reason: str, is_business: bool) -> Sequence[str]:
    stories = phrases_reasons.BUSINESS if is_business else phrases_reasons.CONSUMER
    for topic, tellings in stories.items():
        if re.search(rf"\b(?:{topic})", reason[:_LONGEST_QUOTED_REASON], re.I):
            return tellings
    if not reason or len(reason) > _LONGEST_QUOTED_REASON or _is_unsafe_to_quote(reason):
        return phrases_reasons.UNSPECIFIED
    reason = reason.rstrip(".")
    if not reason[:2].isupper():
        reason = reason[:1].lower() + reason[1:]
    return [frame.format(reason=reason) for frame in phrases_reasons.FRAMES]


def _is_unsafe_to_quote(reason: str) -> bool:
    """A figure in the reason could be taken for an offer."""
    return bool(_LEGAL_STOP.search(reason)) or any(map(str.isdigit, reason))


def _reworded(phrase: str, replacements: Mapping[str, str]) -> str:
    def replace(word: re.Match[str]) -> str:
        new = replacements.get(word[0], word[0])
        starts_sentence = phrase[: word.start()].rstrip()[-1:] in ("", ".", "?", "!")
        return new[0].upper() + new[1:] if starts_sentence else new

    return _WORD.sub(replace, phrase)
