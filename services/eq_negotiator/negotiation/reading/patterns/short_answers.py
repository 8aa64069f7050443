"""Reads answers to our closed questions, and goodbyes. What is not plain goes to a person."""

import re

_YES = re.compile(
    r"(?:y|yes|yeah|yep|yup|yea|correct|thats right|please do)\b|(?:sure|i do|i would|i have|i am)$"
)
_NO = re.compile(
    r"(?:(?:oh|sorry|um+|lol|god) )?"
    r"(?:n|no+(?! (?:idea|one|more|longer|point|comment))|nope|nah|not at all|of course not)\b"
)
_SECOND_THOUGHTS = {"but", "though", "although", "yet", "maybe", "meant", "wait", "unless"}
# "No way out" starts like a denial, so one of self-harm must be made of these words alone.
_REASSURING = re.compile(
    r"(?:no+|nope|nah|n|oh|god|lol|sorry|not at all|of course not|nothing like that|thanks"
    r"|thank you|for asking|(?:im|i am) (?:fine|ok|okay|safe|alright|not$)|(?:im |i am )?just"
    r" (?:stressed|worried|venting|joking)|(?:it was )?(?:just )?(?:a figure of speech|a joke"
    r"|an expression)|i didnt mean (?:it|that)(?: like that| literally)?|and)(?: |$)"
)
_THANKS = (
    "thanks|thank you|thx|ty|ta|cheers|many|so much|very much|a lot|again|for (?:your|the) help"
    "|for understanding|appreciate it|much appreciated|bye|goodbye|take care|you too|regards|kind"
    "|have a (?:good|nice) day|ok|okay|k|noted|got it|understood"
)
_AFFIRMING = "yes|yep|yeah|great|perfect|good|sounds good|will do|deal|agreed|confirmed"
_GOODBYE = re.compile(rf"(?:{_THANKS})(?: |$)")
_GOODBYE_AFTER_A_DEAL = re.compile(rf"(?:{_THANKS}|{_AFFIRMING})(?: |$)")
_BARE_YES = re.compile(
    rf"(?:{_THANKS}|{_AFFIRMING}|yea|yup|y|fine|sure|alright|please|that works|thatll work"
    r"|(?:that|it) (?:is|works) (?:acceptable|fine|for me)|i (?:agree|accept)|(?:i|we) can do that)"
    r"(?: |$)"
)


def is_bare_yes(text: str) -> bool:
    """For a message already read as a yes: whether it says nothing else."""
    return not _BARE_YES.sub("", plain_words(text))


def is_yes(text: str) -> bool:
    words = plain_words(text)
    return bool(_YES.match(words)) and not {"no", *_SECOND_THOUGHTS} & set(words.split())


def is_no(text: str) -> bool:
    words = plain_words(text)
    return bool(_NO.match(words)) and not {"yes", *_SECOND_THOUGHTS} & set(words.split())


def is_reassuring_no(text: str) -> bool:
    return is_no(text) and not _REASSURING.sub("", plain_words(text))


def is_goodbye(text: str, *, after_a_deal: bool) -> bool:
    courtesies = _GOODBYE_AFTER_A_DEAL if after_a_deal else _GOODBYE
    return "?" not in text and not courtesies.sub("", plain_words(text))


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", text.casefold())))
