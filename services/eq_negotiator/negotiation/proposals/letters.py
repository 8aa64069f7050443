"""Takes the greeting and signature off a letter, whose names no word list could hold."""

import re

from eq_negotiator.negotiation.proposals.patterns import either, vocabulary

_NAME = either(
    r"[A-ZÀ-Þ][a-zß-ÿ'’]{0,20}(?:-?[A-Z][a-z]{1,20})?\.?", "LLC|LTD|PLC|CFO|CEO|AP|UK|&|of|and"
)
_GREETING = re.compile(
    rf"\s{{0,9}}(?i:dear|hi|hello|hey|good (?:morning|afternoon|evening))"
    rf"(?P<names>(?: {_NAME}){{1,4}}) ?[,:\n]"
)
_CLOSING = either(
    r"(?:(?:kind|best|warm|warmest|with) )?regards|(?:yours )?(?:sincerely|faithfully|truly)",
    r"best(?: wishes)?|(?:many )?thanks|thank you|cheers|respectfully|signed",
)
_CONTACT = r"(?:[+(]?\d[\d ()-]{8,18}\d|[\w.]{1,40}@[\w.]{1,40})"
_SIGNATURE = re.compile(
    rf"(?:\b(?P<closing>(?i:{_CLOSING}))[,.!]?\s{{1,4}}|\s[-–—] ?|\n\n)"
    rf"(?P<names>{_NAME}(?:[\s,|]{{1,3}}(?:{_NAME}|{_CONTACT})){{0,12}})\Z"
)
_DEVICE_FOOTER = re.compile(r"\b(?:Sent from my|Get Outlook for) \w{1,12}(?: phone)?\.?\Z")
_LONGEST_SIGNATURE = 200
# Capitals alone do not make a name: "Thanks, Stop Texting Me".
_NO_NAME = vocabulary(
    """no not never nope nah nothing but if unless only except maybe perhaps probably possibly stop
    unsubscribe cancel quit end remove cease opt human agent person wrong dispute disputed disputing
    attorney lawyer solicitor counsel law legal esq bankrupt bankruptcy trustee executor executrix
    estate deceased widow late wife husband son daughter fraud scam scammer scammers kidding joking
    joke jk lol sike psych sarcasm i i'm i'll me my you your it is don't dont can't cant won't wont
    ignore system pay paid half later tomorrow next days weeks months prejudice protest duress
    subject pending goodbye forever leave go wait actually loser idiot genius sherlock chapter
    refuse deny reject decline void false disagree sue court police dead away nobody ever bye
    nevermind nvm retract withdraw scrap scratch forget undo oops hold hang sorry however although
    though providing assuming hopefully unsure doubt impossible unable cannot disregard reconsider
    instead monthly weekly instalments installments discount waive validate proof prove verify"""
)
# Past participles are verdicts ("Refused", "Filed"), bar these.
_NAMES_IN_ED = vocabulary(
    "limited united incorporated mohammed ahmed alfred jared mildred reed fred"
)


def letter_body(text: str) -> str:
    text = text.strip()
    if (greeting := _GREETING.match(text)) and _are_names(greeting["names"]):
        text = text[greeting.end() :]
    if footer := _DEVICE_FOOTER.search(text, max(0, len(text) - _LONGEST_SIGNATURE)):
        text = text[: footer.start()].rstrip()
    signature = _SIGNATURE.search(text, max(0, len(text) - _LONGEST_SIGNATURE))
    if signature and _are_names(signature["names"]):
        text = text[: signature.start()] + (signature["closing"] or "")
    return text


def _are_names(text: str) -> bool:
    words = set(re.findall(r"[a-z']+", text.lower().replace("’", "'"))) - _NAMES_IN_ED
    return not any(word in _NO_NAME or (len(word) > 3 and word.endswith("ed")) for word in words)
