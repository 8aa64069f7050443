"""What a debtor means by a sum: a settlement rather than a part, or the most they can afford."""

import re
from dataclasses import replace

from eq_negotiator.domain.terms import Proposal

_SETTLES = re.compile(
    r"\b(?:settle(?:ment|d)?|full and final|f ?& ?f|call it (?:even|quits|square|done|a day)"
    r"|(?:write|wipe|knock|take) (?:\S+ ){0,3}off|(?:forgive|waive|drop|cancel|forget) the"
    r" (?:rest|remainder|difference)"
    r"|(?:close|clear) (?:it|this|out|(?:the|my|our) (?:account|debt))"
    r"|(?:would|will) you (?:take|accept)|(?:can|could) you accept"
    r"|be done with|(?:we are|we're) (?:done|even)"
    r"|make (?:it|this) go away|on the dollar|in the pound|discount|take it or leave it)\b"
)
# Mistaking a part for a settlement gives money away, so any sign of a mere payment rules one out.
_MERE_PAYMENT = re.compile(
    r"\b(?:deposit|down ?payment|down|up ?front|towards?|on account|for now|to (?:start|begin)"
    r"|first payment|part payment|partial|more later|(?:the rest|remainder|balance) (?:later|when"
    r"|after|in|by|next|soon|over)|(?:pay|settle|clear|send) the (?:rest|remainder)"
    r"|card|(?:from|out of) (?:my|our)|(?:not|\w+n'?t|no) (?:\w+ ){0,3}(?:discount|settle\w*))\b"
)
_AT_LIMIT = re.compile(
    r"\b(?:afford|(?:all|most|best|as much as) (?:that )?(?:i|we) (?:can|could|have|got)"
    r"|(?:can|could) only|only (?:have|got|manage|spare)|(?:my|our) (?:absolute )?(?:limit|max\w*)"
    r"|at (?:the )?(?:very )?most|left (?:over|after)|(?:no|not a \w+) more than|tops)\b"
)


def qualified(proposal: Proposal, text: str) -> Proposal:
    words = " ".join(text.casefold().replace("’", "'").split())
    if proposal.instalments:
        return replace(proposal, at_limit=bool(_AT_LIMIT.search(words)))
    if proposal.lump_sum and proposal.days is None:
        settles = bool(_SETTLES.search(words)) and not _MERE_PAYMENT.search(words)
        return replace(proposal, settles=settles)
    return proposal
