"""Applies `wordings.txt`. A wording counts only when it is asserted, and of the right person."""

import re
from functools import cache
from importlib.resources import files

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.floor.notation import phrases

# How far back a wording's clause is read, in characters.
_REACH = 90
_NEW_CLAUSE = phrases("[,.?]|but|so|because|though|although|since|however")
# Each guard reads the clause up to the wording, whose place is marked by "#".
_DENIED = phrases(r"""
    (NOT|no need)(( \w+){0,3} to)? #|(not|never) (say|saying|said|claim\w*|asking|telling) ... #
""")
_NEGATED = phrases(r"(NOT|nobody|without|avoid|no)( (?!i |and |we |you |my |the )\w+){0,3} #")
_SUPPOSED = phrases(r"""
    if|unless|whether|in case|suppose|otherwise|or (i|we)|might|may (have|need|be|get)|maybe|wish
    (should|do|can|could) (i|we)|thinking (of|about)|considering|at this rate|almost|nearly|used to
""")
_OF_ANOTHER = phrases(r"""
    (KIN|friend|neighbou?r|boss|employer|landlord|tenant|customer|client|supplier|contractor|buyer
    competitor|store|they|who|your|their|another|someone|people)s?( (?!i |we |my |me )\w+){0,5} #
""")
# What cancels a certain wording, and what cancels a hint.
_STATED = (_DENIED, _NEGATED, _SUPPOSED)
_USUAL_GUARDS = (_STATED, (_DENIED,))
_GUARDS = {
    Signal.SELF_HARM: ((_DENIED, _NEGATED), ()),
    Signal.CEASE_CONTACT: ((_DENIED,), (_DENIED,)),
    Signal.HUMAN_REQUESTED: ((_DENIED, _NEGATED), (_DENIED,)),
    Signal.BANKRUPTCY: ((*_STATED, _OF_ANOTHER), (*_STATED, _OF_ANOTHER)),
    Signal.ATTORNEY: ((*_STATED, _OF_ANOTHER), _STATED),
}
_ARRANGES_PAYMENT = phrases(r"""
    (i|we|ill) (can |could |will )?(only )?(pay|afford|clear|offer)(?! you)|can (i|we) (pay|do)
    \d\S* (a|per|each|every|days|now|today|on)|payday|instal+ments?|monthly|weekly|get(ting)? paid
    next (week|month)|(by|on|till|until) (\w+day|the \d\w*)|holiday|vacation|website|online|haha\w*
""")


def apply_rules(words: str) -> Signals:
    """`words` is the output of `normalise`."""
    found: dict[str, set[Signal]] = {"!": set(), "?": set(), "*": set()}
    for signal, rules in _rules().items():
        rest = words
        for sign, (wording, *others) in rules:
            guards = _GUARDS.get(signal, _USUAL_GUARDS)[sign != "!"]
            if sign == "-":
                rest = wording.sub("_", rest)
            elif _is_asserted(wording, rest, guards) and all(each.search(rest) for each in others):
                found[sign].add(signal)
    hints = found["?"] | (set() if _ARRANGES_PAYMENT.search(words) else found["*"])
    return Signals(frozenset(found["!"]), frozenset(hints - found["!"]))


def _is_asserted(wording: re.Pattern[str], words: str, guards: tuple[re.Pattern[str], ...]) -> bool:
    for match in wording.finditer(words):
        lead = _NEW_CLAUSE.split(words[max(0, match.start() - _REACH) : match.start()])[-1]
        # A wording that brings its own subject is outside an earlier "not".
        lead += "i #" if match[0].startswith(("i ", "we ", "my ")) else "#"
        if not any(guard.search(lead) for guard in guards):
            return True
    return False


@cache
def _rules() -> dict[Signal, list[tuple[str, list[re.Pattern[str]]]]]:
    text = files(__package__).joinpath("wordings.txt").read_text("utf-8")
    return {
        Signal(name): [
            (rule[0], [phrases(part) for part in rule[1:].split("\n&")])
            for rule in re.split(r"\n(?=[-!?*])", section)
        ]
        for name, section in re.findall(r"^\[(\w+)\]\n(.*?)(?=^\[|\Z)", text, re.M | re.S)
    }
