"""Which requests to stop the debtor may undo by texting START."""

import re

from eq_negotiator.negotiation.reading.floor.keywords import Keyword, read_command
from eq_negotiator.negotiation.reading.floor.notation import phrases
from eq_negotiator.negotiation.reading.floor.signature import Tail
from eq_negotiator.negotiation.reading.floor.spelling import normalise, plain

_MOST_WORDS = 16
# A simple request needs few words. Any other word may be a refusal or an appeal to the law.
_OF_MESSAGES = phrases("CONTACT|CONTACTING|MESSAGES|stop|unsubscribe|opt|remove|list|alone|number")
_SIMPLE_WORD = phrases("""
    quit|end|cancel|take|leave|delete|lose|send(ing)?|receiv(e|ing)|hear|want|need|like|wish|get
    i|ME|my|your?|this|these|them|it|the|all|any|(any)?more|again|further|longer|do|not|no|never|can
    [cw]ould|to|be|from|off?|out|with|on|at|and|or|now|enough|said|ok|yes|hi|thanks?|sorry|[,.?]
""")
_GOES_FURTHER = phrases(r"""
    not|no|never|nothing|refus\w+|(re)?pay(ing|ments?)?|paid|owe|debt|money|PENNY|cease|desist
    fdcpa|tcpa|cfpb|usc|1692\w*|notice|rights?|court|(il)?legal\w*|harass\w*|consent
""")


def is_plain_opt_out(text: str) -> bool:
    """For a message known to ask for a stop: whether it only opts out of messages.

    A refusal to pay or a legal demand binds us until a person lifts it, so doubt gives False.
    """
    keyword, tail = read_command(text)
    only_signs = tail.is_signature or not tail.speaks
    if keyword is Keyword.STOP and only_signs and not _GOES_FURTHER.search(tail.words):
        return True
    request, *rest = re.split(r"(?i)(?=\n|\s[-–—~*|]|\bsent from\b)", plain(text), maxsplit=1)
    tail = Tail("".join(rest))
    is_signed = tail.is_nameplate and not _GOES_FURTHER.search(tail.words)
    words = normalise(request if is_signed else plain(text))
    others, count = _OF_MESSAGES.subn("", words)
    is_simple = count > 0 and not _SIMPLE_WORD.sub("", others).strip() and "harass" not in words
    return is_simple and len(words.split()) <= _MOST_WORDS
