"""A message as clauses of plain words, with its kind's name in the place of each quantity."""

from dataclasses import dataclass, field
from decimal import Decimal

from eq_negotiator.negotiation.reading.patterns.proposals.dates import DATE_RULES, MONTH
from eq_negotiator.negotiation.reading.patterns.proposals.numbers import with_digits
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, up_to, vocabulary
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import (
    Context,
    Kind,
    Quantity,
    scan,
)
from eq_negotiator.negotiation.reading.patterns.proposals.spans import SPAN_RULES
from eq_negotiator.negotiation.reading.patterns.proposals.spelling import plain_words
from eq_negotiator.negotiation.reading.patterns.proposals.sums import (
    CURRENCY,
    SUM_RULES,
    without_unlisted_code,
)

_RULES = [*SPAN_RULES, *SUM_RULES, *DATE_RULES]
_SENTENCE_ENDS = vocabulary(". ! ? ;")
_PAUSES = vocabulary(", - ... ( )")
_CONJUNCTIONS = vocabulary("and but so or because although though however if unless which while")
_ASKS = phrases(
    r"^(?:(?:and|but|so|ok|yes|well|hi|hello|sorry|wait|also|(?:hang|hold) on|um|please|for) )"
    r"{0,2}(?:which (?!is|was|will|would|means|puts|gives|i )[a-z]+ (?:is|do|are|should)"
    r"|(?:who|why|where|how|what|when) (?:is|are|do|does|did|can|could|would|will|should|was"
    r"|much|many|long|about|if|come|happens|options|account|company|debt|date|kind|exactly|else)"
    r"|(?:can|could|may|will|would|should|shall|did|am|are) (?:i|we|you|u)"
    r"|(?:do|have) (?:i|we|you)|(?:is|does|will|would|was|are|has) (?:it|that|this|there|the|my)"
    r"|(?:is|does|will|would) [a-z]+ing|who|why|any (?:chance|wiggle|other|flexibility|way))",
    r"^(?:please )?(?:tell me|explain|i (?:want|would like|need) to know) (?:how|what|why|who|if)",
)


@dataclass
class Clause:
    """A clause starts with its conjunction and ends with its punctuation."""

    sentence: int
    words: list[str] = field(default_factory=list)
    # By position in `words`.
    quantities: dict[int, Quantity] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def asks(self) -> bool:
        return self.words[-1] == "?" or bool(_ASKS.match(self.text))


def read_clauses(text: str, context: Context) -> list[Clause]:
    plain = " ".join(
        with_digits(plain_words(without_unlisted_code(text, context.balance.currency)))
    )
    clauses, sentence, closed = list[Clause](), 0, True
    for token in scan(_with_rates(plain), _RULES, context):
        is_mark = token in _SENTENCE_ENDS or token in _PAUSES
        if not clauses or (closed and not is_mark) or _opens_clause(token, clauses[-1]):
            clauses.append(Clause(sentence))
        clause = clauses[-1]
        if isinstance(token, Quantity):
            clause.quantities[len(clause.words)] = token
        clause.words.append(token.kind.name if isinstance(token, Quantity) else token)
        sentence += token in _SENTENCE_ENDS
        closed = is_mark
    return clauses


_RATE = phrases(
    rf"(?<!net )(\d+(?:\.\d+)?(?: (?:k|percent|{CURRENCY}))?"
    r"|grand|\d+ (?!is |was |plus |less |minus |needs |takes )[a-z]+s"
    r"|hundred|something|a bit|a little)(?: back| off)? a (day|week|fortnight|month|quarter|year)"
    r"(?! from (?:now|today)| ago)"
)
_MEND = rf"{up_to(3, '[,.!-]|wait|oops|sorry|no')}(?:no|sorry|(?:i )?meant?|make that|\*) (?:, )?"
_CORRECTED_UNIT = phrases(
    rf"(per|\d+) (?:day|week|fortnight|month)s? {_MEND}(?:a |per )?"
    r"((?:day|week|fortnight|month)s?)(?= [,.!*]| not|$)"
)
_CORRECTED_DAY = phrases(rf"({MONTH}) \d\d?(?:th)? {_MEND}(?:the )?(\d\d?(?:th)?)(?= [,.!*]|$)")
_SPELT_TWICE = phrases(r"(\d+) \( \1 \)")


def _with_rates(text: str) -> str:
    """After an amount, "a month" is how often and not how long. A unit alone mends the last."""
    text = _CORRECTED_DAY.sub(r"\1 \2", _SPELT_TWICE.sub(r"\1", text))
    return _CORRECTED_UNIT.sub(r"\1 \2", _RATE.sub(r"\1 per \2", text))


def _opens_clause(token: str | Quantity, clause: Clause) -> bool:
    continues = clause.words[-1] in _CONJUNCTIONS or (token == "if" and clause.words[-1] == "what")
    return token in _CONJUNCTIONS and not continues


def restates_our_offer(quantity: Quantity, context: Context) -> bool:
    if quantity.kind is Kind.MONEY or quantity.value == context.balance.amount:
        return quantity.value == context.balance.amount
    ours = context.last_offer_days
    is_time = quantity.kind in {Kind.SPAN, Kind.DATE, Kind.NUMBER}
    return is_time and ours is not None and quantity.value == Decimal(ours)
