"""Requests for a person."""

from eq_negotiator.negotiation.reading.patterns.safeguards.grammar import (
    CLAUSE_END,
    CLAUSE_START,
    ME,
    WANT,
    WE,
    either,
    up_to,
    within,
)
from eq_negotiator.negotiation.reading.patterns.safeguards.rule import Rule, hint

_STAFF = either(
    "human(?: being)?s?|person|agent|representative|rep|operator|supervisor|manager|advis[eo]r",
    "someone|anyone|member of (?:your )?(?:staff|team)|staff|employee|people|boss|case ?worker",
    "associate|team leader|colleague|account manager|whoever|one of (?:the team|your staff|them)",
)
_A_PERSON = (
    f"(?:(?:an?|your|the|one of your) )?(?:(?:named|senior|real|live|actual|proper"
    f"|human) ){{0,2}}{_STAFF}"
)
_A_REAL_PERSON = (
    f"(?:an? )?(?:(?:real|live|actual) {_STAFF}|human(?: being| agent)?|someone (?:real|human))"
)
_TALK = "(?:speak|talk|chat|deal|discuss (?:this|it)|have a word|get through|speaking|talking)"
_ELSEWHERE = either(
    "(?:someone|anyone|person|advis[eo]r|manager|agent|people) (?:at|from|in) (?:my|our|work|the"
    " bank|stepchange|citizens|accounts|finance|payroll)",
    "(?:am i|are we|is this) (?:\\w+ ){0,2}(?:to|with)|(?:i am|i was|was) (?:speaking|talking)",
    "the (?:boss|manager) (?:first|and)",
)

RULES = (
    # Asking to talk to staff, or refusing to talk to a machine.
    Rule(
        either(
            f"(?:{WANT}|can {WE}|could {WE}|may i|let {ME}|rather|like|only|how do i|possible)"
            f" {up_to(2)}{_TALK} {up_to(1)}(?:to|with) {_A_PERSON}",
            f"{CLAUSE_START}(?:speak|talk) (?:to|with) {_A_PERSON}",
            f"(?:transfer|connect|put|pass|switch|escalate|hand|forward) (?:{ME}|this) "
            f"(?:through |over |on |in touch )?(?:to|with) {_A_PERSON}",
            f"(?:get|give|find) {ME} {_A_PERSON}",
            f"(?:{WANT}|can {WE} (?:get|have|reach)|get|put) {_A_REAL_PERSON}",
            f"{WANT} (?:an?|your) (?:person|agent|representative|supervisor|manager|operator)",
            f"(?:have|get|can|could|ask|{WANT}) {_A_PERSON} {up_to(3)}"
            f"(?:(?:call|ring|phone|contact|give|walk|write to|write) {ME}|take over|call|phone)",
            f"(?:{WANT}|like|rather) {up_to(5)}(?:with|by|from) {_A_REAL_PERSON}",
            f"(?:transfer|escalate) {ME}{CLAUSE_END}|call ?back from|human (?:assistance|help)",
            f"is there {_A_PERSON} {up_to(2)}(?:i|we) (?:can|could) (?:{_TALK}|call)",
            f"(?:is there|any) {_A_REAL_PERSON}",
            f"{CLAUSE_START}{_A_REAL_PERSON}(?: only| now)?(?= [,.])",
            f"(?:do not want to|not going to|will not|refuse to|done|not) (?:{_TALK}|dealing"
            "|negotiate|negotiating) (?:to|with) (?:an? |this |some )?(?:bot|robot|machine|ai"
            "|computer|chatbot)",
            f"{WANT} a (?:call ?back|phone call){CLAUSE_END}",
            "hablar con (?:una persona|alguien|un agente|un humano)",
        ),
        unless=_ELSEWHERE,
    ),
    # A request for staff, by any verb of fetching or passing on.
    Rule(
        either(
            f"(?:fetch|assign|loop in|bring in|wait for|ask(?:ed|ing)? (?:\\w+ )?for) {_A_PERSON}",
            f"(?:connect|transfer|hand|pass|passing|put|pop) {ME}"
            " (?:over |through |on )?(?:to|with) "
            f"(?:\\w+ ){{0,3}}(?:{_STAFF}|team|customer (?:care|service|support)|support)",
            f"give {ME} a (?:call|ring)(?= [.?]$)|help from {_A_PERSON}(?= [,.?])",
            f"can {WE} (?:get|have) an? (?:agent|person|representative|manager|supervisor)",
            f"put {_A_PERSON} on|{_A_PERSON} (?:needs to|should|must|to) (?:call|ring|phone) {ME}",
            f"{CLAUSE_START}(?:(?:can|could|will) you )?(?:call|ring|phone) {ME}(?: back| instead)?"
            "(?= [.?]$)",
            "(?:exit|skip|bypass|no more) (?:the )?(?:bot|chatbot|virtual assistant|ai)",
        ),
        unless=_ELSEWHERE,
    ),
    # A real person is mentioned, and not in a question about what we are.
    hint(
        "humans?|(?:real|live|actual|proper|living|named) (?:person|people|agent|being|soul|folks"
        "|body|contact|member|employee|voice|bloke)|someone real|flesh and blood|with a pulse",
        f"(?:{_TALK}|conversation|phone) {up_to(3)}(?:to|with) {_A_PERSON}",
        f"{_STAFF} {within(3)}(?:i|we) (?:can|could) {_TALK}|who can (?:i|we) {_TALK}",
        f"{_STAFF} {up_to(4)}(?:call|telephone|ring|phone) {ME}|staff member|live chat|team leader",
        negation_reach=3,
        unless_anywhere=either(
            _ELSEWHERE,
            "(?:are you|is this|is that|you are|you sound|i am|we are)"
            " (?:\\w+ ){0,3}(?:human|real)",
            "human (?:error|resources|rights|decency|nature)|like a (?:human|real)|only human",
            "thank\\w*",
            f"no need|{WE} (?:will|need to|have to|spoke|talked)|happy (?:with|to)",
            "let me (?:ask|check)",
        ),
    ),
)
