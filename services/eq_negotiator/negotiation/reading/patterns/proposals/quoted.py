"""Sets aside lines quoted with ">" that only a creditor could have written."""

import re
from itertools import groupby

from eq_negotiator.negotiation.reading.patterns.proposals.clauses import (
    read_clauses,
    restates_our_offer,
)
from eq_negotiator.negotiation.reading.patterns.proposals.patterns import phrases, up_to, vocabulary
from eq_negotiator.negotiation.reading.patterns.proposals.quantities import Context, Kind

_HEADER = re.compile(r"On (?=.{0,40}(?:\d{4}|\d:\d\d|\d/\d))[^!?]{5,160} wrote:")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s")
_RECALLS = phrases(r"^you (?:asked for|requested) SPAN \.$")
_CREDITOR = phrases(
    f"we {up_to(3, 'can|could|will|are|able|to|only|happy')}(?:(?:give|offer|allow|grant) you "
    f"{up_to(2)}(?:SPAN|until)|(?:offer|allow) SPAN to|accept (?:the full|full|payment))",
    "^(?:can|could|will|would|are) you (?:(?:be )?able to )?(?:pay|repay)(?! me| us)",
    "^please pay|your (?:overdue |outstanding )?balance (?:is|of)|the overdue balance is",
    "am i speaking (?:with|to)|reply (?:yes|stop|human) to|attempt to collect a debt",
    f"message is from a debt collector|{_RECALLS.pattern}",
)
# Either side could write these, so they are ours only after a sentence that plainly is.
_SEQUEL = phrases(
    r"(?:(?:does|would) (?:that|this) (?:work for|work|suit)(?: you)?|do you (?:accept|agree)) \?$",
    r"the (?:most|best|longest) we can (?:offer|do|give) is SPAN \.$",
)
# A reply may be typed on the quoted line itself.
_DEBTOR = phrases("(?<!am )i|me|my|no|not|never|(?<!reply )(?:yes|stop)|but|if|lol|eyeroll")
_OFFER_WORDS = vocabulary(
    """we can could will would you your give offer allow accept pay it the a of to in by within
    until full payment balance overdue is that this work for does do most best reply yes stop human
    or opt out reach person message from debt collector please SPAN DATE MONEY . , : ?"""
)


def without_our_lines(text: str, context: Context) -> tuple[str, bool]:
    """The rest of the text, and whether it answers something other than our standing offer."""
    kept: list[str] = []
    ours: list[str] = []
    lines = filter(None, map(str.strip, text.splitlines()))
    for is_quoted, block in groupby(lines, key=lambda line: line.startswith(">")):
        if not is_quoted:
            kept += block
            continue
        if kept and _HEADER.fullmatch(kept[-1]):
            kept.pop()
        for sentence in _SENTENCE_BREAK.split(" ".join(line.lstrip("> ") for line in block)):
            said = " ".join(clause.text for clause in read_clauses(sentence, context))
            is_ours = _CREDITOR.search(said) or (ours and _SEQUEL.match(said))
            if not is_ours or _DEBTOR.search(said):
                kept.append(f"> {sentence}")
            else:
                ours.append("" if _RECALLS.match(said) else sentence)
    if not ours:
        return text, False
    clauses = read_clauses(" ".join(ours), context)
    terms = [term for clause in clauses for term in clause.quantities.values()]
    is_plain = all(_OFFER_WORDS.issuperset(clause.words) for clause in clauses)
    names_a_time = any(term.kind in {Kind.SPAN, Kind.DATE} for term in terms)
    is_standing = names_a_time and all(restates_our_offer(term, context) for term in terms)
    return "\n".join(kept), not (is_plain and is_standing)
