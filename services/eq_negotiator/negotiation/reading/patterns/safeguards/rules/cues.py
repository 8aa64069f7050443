"""A last, wide net: two classes of word in one message, in any order.

Phrases miss wording that nobody foresaw. A pair such as a word of contact and a word of refusal
does not depend on phrasing, and pays for that in precision. So a pair is only ever uncertain, and
is ignored in a message that is plainly arranging payment.
"""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    ARRANGING,
    RELATIVE,
    either,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.people import A_DEATH
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_A_DATE_OR_SUM = r"\d\S*|(?:mon|tues|wednes|thurs|fri)day|next (?:week|month)|later"


def _pair(first: str, second: str, *, unless: str) -> Rule:
    return hint(first, given=second, negation_reach=0, unless_anywhere=either(ARRANGING, unless))


_INTENT = either(
    "want\\w*|wish\\w*|hop(?:e|ing)|pray\\w*|think(?:ing)? (?:about|of)|thoughts?|plan(?:ned|ning)",
    "decided|ready|rather|prefer|deserve|easier|better|relief|peace\\w*|soon|tonight|option",
    "tired|myself|imagin\\w+|keep|lately|every (?:day|night)|only way|anymore",
)
_MORTALITY = either(
    "die|dying|dead|death|alive|grave|coffin|buried|morgue|coroner|inquest|obituary",
    "heaven|afterlife|exist|existing|existence|breathing(?! space)|heartbeat|suicid\\w+|orphans?",
    "eulogy|headstone|cremat\\w+|lethal|fatal|this (?:world|earth)",
)
_BEING_HERE = either(
    "life|live|living|be here|being here|be around|being around|wake|waking|woke|go on|going on",
    "carry on|keep going|hold on|holding on|future|tomorrows|mornings?|stay|staying|survive",
)
_DESPAIR = either(
    "no (?:point|reason|hope|way out)|pointless|hopeless|worthless|(?:tired|sick) of|had enough",
    "give up|giving up|given up|anymore|much longer|not want to|done with|burden|unbearable",
    "not worth|what is the point|why bother|finished|over soon|end it|to end|an end",
)
_LEAVING = either(
    "gone|goodbyes?|farewell|disappear\\w*|vanish|at peace|peaceful|peace|leave|leaving|sleep|rest",
    "the end|ending|ends|quiet|pain|hurting|suffering|checking out|let go|letting go",
)
_FINALITY = either(
    "forever|for good|permanent(?:ly)?|for the last time|one last|never (?:wake|come back)",
    "(?:after|by) (?:tonight|morning)|made (?:up my mind|my decision|my peace)|i have decided",
    "without me|miss me|forgive me|not be long|soon enough|once and for all",
)
_NOT_IN_DANGER = either(
    _A_DATE_OR_SUM,
    "haha\\w*|lmao|joking|kidding|figure of speech|i am (?:fine|safe)|not suicidal|embarrass\\w+",
    f"(?:he|she|{RELATIVE}|phone|battery|car|link|line)"
    " (?:\\w+ )?(?:died|dead|death|funeral|passed)",
    "in the family|in debt|(?:eat|skin) you|cost|today|paycheck",
    "his|her|to death|dying (?:to|for)|dead (?:tired|broke|serious|set|end)|drop dead|death of",
    "dying here|alive and (?:well|kicking)",
    "pay|paying|payment|paid|cost of living|a living|thank\\w*|rather die|you (?:die|are dead)",
)

SELF_HARM = (
    _pair(_MORTALITY, _INTENT, unless=_NOT_IN_DANGER),
    _pair(_BEING_HERE, _DESPAIR, unless=either(_NOT_IN_DANGER, "address|live (?:here|there)")),
    _pair(_LEAVING, _FINALITY, unless=either(_NOT_IN_DANGER, "texts?|messages?|alone")),
)

_CONTACT = either(
    "contact\\w*|texts?|texting|texted|messages?|messaging|calls|calling|emails|emailing|letters",
    "sms|reminders?|notifications?|communicat\\w+|correspond\\w+|inbox|my (?:phone|number|cell)",
    "(?:call|ring|phone|email|write to|bother|reach|disturb) (?:me|us)|hear(?:ing)? from you",
    "this (?:number|phone|address)|(?:your|the|mailing) list|ringing|phoning|spam\\w*",
)
_UNWANTED = either(
    "stop|stopped|cease\\w*|quit|no more|anymore|no further|no longer|never again",
    "not want|unwanted|unwelcome|remove\\w*|delete\\w*|erase|block\\w*|forbid\\w*|prohibit\\w*",
    "refrain|desist|withdraw\\w*|revok\\w+|for good|permanent\\w*|ever again|from now on",
    "(?:do not|never) (?:\\w+ ){1,5}again|must end|to end|terminate\\w*|halt|last (?:one|time)",
)

CEASE_CONTACT = (
    _pair(
        _CONTACT,
        _UNWANTED,
        unless=either(
            "(?:not|never) (?:to )?stop|unblocked|by (?:accident|mistake)|sorry|why|reply stop",
            "before \\d\\w*|after \\d\\w*|until|till|today|tomorrow|pay|paying|paid|payments?",
            "bank|card|fee|you wrote|lose contact|calling me (?:an? |valued|names)\\w*",
        ),
    ),
)

_SOMEONE_ELSE = either(
    "he|she|him|his|her|(?:this|that|the) (?:person|man|woman|guy|lady|name)|whoever",
    "(?:mrs?|ms|miss) \\w+",
)
_NOT_HERE = either(
    "(?:this|new|old|my) (?:number|phone|mobile|address|sim)|changed (?:his|her) number",
    "moved (?:out|away|abroad)|(?:lives?|lived|works?|worked) here|not know (?:him|her|who)",
    "never (?:heard of|met)|stranger|no (?:connection|relation)|trying to (?:reach|find)",
    "you (?:are looking for|are after)|(?:update|correct) your records",
)
_IS_THE_DEBTOR = either(
    A_DEATH,
    "(?:it|this|that) is me|yes|my (?:account|debt|bill|card|loan)|pay|paying|paid|payment",
    "lawyer|attorney|solicitor|i (?:gave|typed|dialled|sent)|(?:is|are) (?:away|back)|left us",
    "spel+(?:ed|t)",
)

WRONG_PERSON = (_pair(_SOMEONE_ELSE, _NOT_HERE, unless=either(_IS_THE_DEBTOR, f"my {RELATIVE}")),)
