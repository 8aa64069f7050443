"""The notation of the floor's rules, which match whole words in the output of `normalise`.

It is a regular expression in which a line break stands for `|`. A word in capitals stands for its
class, `^` and `$` are the ends of a clause, `...` is a few words that do not negate, and `~` is any
part of the same sentence. Every gap is bounded, so matching takes linear time.
"""

import re

_CLASSES = {
    "START": "(?<! )",
    "ME": "me|us",
    "MY": "my|our",
    "BE": "am|is|are|was|were|s|been",
    "NOT": "not|never|no longer",
    "WANT": "want|wish|need|would like|would prefer|prefer|would rather|demand|require|request",
    "CONTACT": "text|call|contact|message|e?mail|ring|(tele)?phone|write|bother|disturb|sms",
    "CONTACTING": "(text|call|contact|messag|e?mail|ring|phon|writ|bother|harass|spamm|pester"
    "|bugg|hound|disturb|communicat)ing|blowing up|reaching out",
    "MESSAGES": r"texts|(robo)?calls|messages|e?mails|letters|contact|communications?|sms"
    "|reminders|correspondence|notifications|voicemails",
    "TIMES": r"(at (work|night|dawn)|(before|after|past) (noon|dark|work)|during|between|overnight"
    r"|(at|before|after|past) \d\d?(:\d\d)?([ap]m)?(?! \d)|(so|this|that|too) (early|late)"
    r"|(on|at|in)( the)? (\w+days?|weekends?|mornings?|evenings?))(?! or (any|at home))",
    "WRONG": r"wrong|incorrect\w*|false|invalid|bogus|void|mistaken?|error|inflated|inaccurate",
    "DIED": "died|dead|deceased|killed|expired|(passed|past|slipped) away"
    "|passed(?= [,.]| (in|last) )",
    "NAME": r"(?!(\w+ing|th\w+|it|y?our|you|i|one|my|who) )\w+",
    "DEBT": "debts?|accounts?|bills?|balance|loans?|charges?|invoices?|cards?|amount|claim",
    "PENNY": "(a|one|another) (single |red )?(penny|cent|dime|nickel|dollar|thing)",
    "LAWYER": "attorneys?|lawyers?|solicitors?|barrister|(?<!own )counsel|law firm"
    "|legal (team|aid|representative)",
    "KIN": r"husband|wife|spouse|partner|mother|father|m[uoa]m|mama|dad|parents?|son|daughter"
    r"|brother|sister|aunt|uncle|cousin|grand\w+|gran|nana?|ex",
    "OWNS_IT": r"(i know )?i owe|my (own )?(debt|balance|payments?|plan)|(is|are) mine|it is me"
    r"|i (can|could|will)( not)? (only )?(pay|afford|do)|(for|clear|pay) my (account|bill)",
    "PERSON": "human( being)?|person|agent|operator|rep|representative|supervisor|manager"
    "|advis[eo]r|customer (services?|care)|member of staff|staff member",
}
_SIGNS = {
    "^": r"(?<![^,.?] )",
    "$": r"(?= ([,.?]|(and|but|so|because|now|thanks?|ok|mate|i|you|sorry|or i|or else) ))",
    " ... ": r" ((?!(not|never|no|but|if|unless) )\w+ ){0,4}",
    " ~ ": r" ((?![.?])\S+ ){0,9}",
}
_SIGN = re.compile(r"[A-Z_]{2,}|(?<!\[)\^|\$| \.\.\. | ~ ")


def phrases(lines: str) -> re.Pattern[str]:
    either = "|".join(line.strip() for line in lines.strip().splitlines())
    spelt_out = _SIGN.sub(lambda sign: _SIGNS.get(sign[0]) or f"({_CLASSES[sign[0]]})", either)
    return re.compile(re.sub(r"\((?!\?)", "(?:", rf"(?<!\S)({spelt_out})(?!\S)"))
