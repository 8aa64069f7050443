"""Picks the facts that a question asks for by rule, which misses some but is seldom wrong."""

import re

from eq_negotiator.domain.labels import Fact

_GAP = r"[^.?!\n]{0,40}?"
_NEAR = r"(?: [\w']+){0,3}? "
_END = r"(?= ?(?:[?.!,]|$|and\b|again\b|exactly\b|then\b|pl[sz]|please\b))"
_YOU = r"(?:you|u|ya|yous)"
_FIRM = r"(?:company|bank|lender|firm|agency|organi[sz]ation|business|outfit)"
_MACHINE = r"(?:a (?:bot|robot|chatbot|machine|computer|real person|human|person)|an ai|automated)"
_DEBT = r"(?:debt|loan|account|bill|invoice|purchase|charge|balance|money|amount)"
_PAY = r"(?:pay|send|transfer|settle|wire|remit|make (?:a |the )?payment)"
_METHOD = (
    r"(?:(?:a |my )?(?:debit |credit )?cards?|cash|che(?:ck|que)s?|paypal|venmo|zelle|apple pay|ach"
    r"|amex|visa|(?:bank )?transfer|direct debit|standing order|money order|online|(?:the )?phone"
    r"|in person|(?:the|an|your) app)"
)
# "How much interest" and "when was it first due" sound like facts that we hold, and are not.
_EXTRAS = r"(?:interest|fees?|charges|time|longer|more|extra|less|of (?:that|it|this)|a month)"
_ASKS_FOR = {
    Fact.SENDER: (
        rf"\bwho(?:'?s| is| are| r| the \w+ (?:is|are)) (?:this|dis|that|{_YOU}){_END}",
        r"\bwho(?:'?s| is) (?:this )?(?:texting|messaging|writing|contacting|sending|the sender)",
        rf"\bwho (?:dis|sent|am i (?:talk|speak|text|chat|deal)\w+|do {_YOU} (?:work|represent))",
        rf"\b(?:what|which) {_FIRM}\b|\bwhose behalf|\bon behalf of who|\bidentify yourself",
        rf"\b(?:are {_YOU}|r u|is this|am i \w+ (?:to|with)){_NEAR}{_MACHINE}\b",
        rf"\bwho (?:{_YOU} are|this is|i(?:'?m| am) (?:talk|speak|text|chat|deal)\w+)",
    ),
    Fact.BALANCE: (
        rf"\bhow much(?! {_EXTRAS}\b)"
        rf"(?:{_END}|{_NEAR}(?:owe|owed|owing|left|outstanding|behind)\b)",
        rf"\bhow much (?:is|was) (?:it|this|that|the (?:balance|total|bill|debt))(?:{_END}| now)",
        rf"\b(?:what|whats|confirm|remind|tell me)(?:'s)?{_NEAR}(?:the|my|our) (?:(?:exact|full|"
        r"current|total|outstanding|overdue|payoff|remaining) ){0,2}(?:balance|total|amount|figure"
        rf"|damage)(?:{_END}| (?:owed|owing|due|outstanding|now|today|(?:that )?(?:i|we) owe))",
        rf"\bwhat{_NEAR}(?:i|we) (?:still )?owe\b(?! (?:this|it|that|you|money)? ?(?:money )?for)",
    ),
    Fact.PURPOSE: (
        rf"\b(?:what|wat|wot)(?:'?s| is| was)?(?: \w+)? (?:this|it|that|the {_DEBT})"
        rf"(?: [\w$£,]+){{0,2}} (?:for|about|regarding|re){_END}",
        rf"\b(?:what|which) {_DEBT}\b(?! (?:do|should|can|number))|\b(?:for|about) what{_END}",
        rf"\bwhat{_NEAR}(?:relates?|relating|refers?|referring|reference|pertains?) to\b",
        rf"\bwhat (?:did|was|have) (?:i|we){_NEAR}(?:buy|bought|borrow|purchased?|order)",
        rf"\bwhat (?:am i|are we|do (?:i|we)) (?:being \w+|paying|owe){_NEAR}?for\b",
    ),
    Fact.PAYMENT: (
        rf"\b(?:how|where)(?: (?:do|can|should|would|am|are|shall) (?:i|we))"
        rf"{_NEAR}{_PAY}\b(?! an? )",
        rf"\b(?:how|where|ways?) (?:to|i|we) {_PAY}\b",
        r"\b(?:payment (?:methods?|link|details|portal)|(?:bank|remittance) details|sort code)\b",
        rf"\b(?:can|could|may) (?:i|we) (?:\w+ )?pay (?:\w+ )?(?:by|with|via|using|over|in)"
        rf" {_METHOD}",
        rf"\b(?:can|could) (?:i|we) pay online|\b{_YOU} (?:take|accept) {_METHOD}\b",
    ),
    Fact.DUE_DATE: (
        rf"\bwhen(?:'?s| is| iz| would){_NEAR}due\b|\bby when\b|\b(?:by|till|until) what date",
        rf"\b(?:when|what (?:day|date))(?: exactly)? (?:do|does|must|would|should|am|are)"
        rf"{_GAP}\b(?:(?:need|want|expect) (?:it|this|the|payment)|to (?:pay|be paid))",
        rf"\b(?:what|whats|when|whens|confirm|remind)(?:'s)?"
        rf"{_NEAR}(?:the|my) (?:due date|deadline)",
        r"\bhow (?:long|many days|much time) (?:do|have) (?:i|we) (?:have|got)\b",
    ),
}
_KNOWS = re.compile(r"(?<!do )\bi know (?:who|how|what|when|where)\b", re.I)
_PATTERNS = {fact: re.compile("|".join(patterns), re.I) for fact, patterns in _ASKS_FOR.items()}


def facts_asked_for(question: str) -> tuple[Fact, ...]:
    text = _KNOWS.sub("", question.replace("’", "'"))
    return tuple(fact for fact, pattern in _PATTERNS.items() if pattern.search(text))
