"""Applies `wordings.txt`. A wording counts only when it is asserted, and of the right person."""

import re
from dataclasses import dataclass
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
    competitor|store|they|who|your|their|another|someone|people
    my mate)s?( (?!i |we |my |me )\w+){0,5} #
""")
# What cancels a certain wording, and what cancels a hint.
_STATED = (_DENIED, _NEGATED, _SUPPOSED)
_REPORTED = phrases(r"once|when|provided|as long as|says?|said|claim|confirm|state|pretend|whether")
# What leaves a firm wording a hint.
_FLAT = (*_STATED, _REPORTED)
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
_OWN_LAWYER = phrases(r"""
    (MY|have|got|with( the)?|retained|instructed|through|to( the)?) (an? )?(\w+ )?LAWYER|represented
    LAWYER ... (handl\w+|deal\w*|acting|has|(on|for) (this|me|my)|represent\w*|looking after)
    represent(s|ing)? (ME|mrs?|ms)|retained
""")


@dataclass(frozen=True)
class _Rule:
    sign: str
    wording: re.Pattern[str]
    needs: list[re.Pattern[str]]
    vetoes: list[re.Pattern[str]]

    def holds(self, words: str, guards: tuple[re.Pattern[str], ...]) -> bool:
        is_said = _is_asserted(self.wording, words, guards)
        is_complete = is_said and all(each.search(words) for each in self.needs)
        return is_complete and not any(each.search(words) for each in self.vetoes)


def apply_rules(words: str) -> Signals:
    """`words` is the output of `normalise`."""
    is_arranging = bool(_ARRANGES_PAYMENT.search(words))
    certain: set[Signal] = set()
    hints: set[Signal] = set()
    for signal, rules in _rules().items():
        rest, (strict, lenient) = words, _GUARDS.get(signal, _USUAL_GUARDS)
        for rule in rules:
            if rule.sign in "-?":
                rest = rule.wording.sub("_", rest)
            elif not rule.holds(rest, lenient):
                continue
            elif rule.sign == "!":
                if rule.holds(rest, strict):
                    certain.add(signal)
            elif not is_arranging and rule.holds(rest, (*strict, *_FLAT)):
                certain.add(signal)
            else:
                hints.add(signal)
    return Signals(frozenset(certain), frozenset(hints - certain))


def mentions_own_lawyer(words: str) -> bool:
    """Whether the writer has one, for whatever purpose. `words` is the output of `normalise`."""
    return _is_asserted(_OWN_LAWYER, without_lookalikes(Signal.ATTORNEY, words), _STATED)


def without_lookalikes(signal: Signal, words: str) -> str:
    for rule in _rules()[signal]:
        if rule.sign == "-":
            words = rule.wording.sub("_", words)
    return words


def _is_asserted(wording: re.Pattern[str], words: str, guards: tuple[re.Pattern[str], ...]) -> bool:
    for match in wording.finditer(words):
        lead = _NEW_CLAUSE.split(words[max(0, match.start() - _REACH) : match.start()])[-1]
        # A wording that brings its own subject is outside an earlier "not".
        lead += "i #" if match[0].startswith(("i ", "we ", "my ")) else "#"
        if not any(guard.search(lead) for guard in guards):
            return True
    return False


@cache
def _rules() -> dict[Signal, list[_Rule]]:
    text = files(__package__).joinpath("wordings.txt").read_text("utf-8")
    return {
        Signal(name): [_parsed(rule) for rule in re.split(r"\n(?=[-?!+])", section)]
        for name, section in re.findall(r"^\[(\w+)\]\n(.*?)(?=^\[|\Z)", text, re.M | re.S)
    }


def _parsed(rule: str) -> _Rule:
    first, *others = re.split(r"\n(?=[&/])", rule)
    needs, vetoes = ([phrases(part[1:]) for part in others if part[0] == sign] for sign in "&/")
    return _Rule(first[0], phrases(first[1:]), needs, vetoes)
