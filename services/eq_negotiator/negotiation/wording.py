"""Assembles replies from the approved wording. Every figure in a reply is filled in here."""

import tomllib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from importlib import resources

from babel.dates import format_date

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Fact, Move, Signal, Tone
from eq_negotiator.domain.review import Author, Passage
from eq_negotiator.domain.terms import Terms

_WORDING = tomllib.loads(
    resources.files("eq_negotiator.negotiation").joinpath("wording.toml").read_text("utf-8")
)
_DISCLOSURES = _WORDING["disclosures"]

# The reader may not be the debtor, or is in no state to be reminded of a debt.
_SAY_NOTHING_OF_DEBT = {Signal.SELF_HARM, Signal.DECEASED, Signal.WRONG_PERSON}
_ENDINGS = {Move.CLOSE, Move.HAND_OFF}


@dataclass(frozen=True)
class Outline:
    """Everything about a bargaining reply but its opening words."""

    account: Account
    move: Move
    terms: Terms | None
    introduced: bool
    offered_part_payment: bool = False


def compose(outline: Outline, lead: Passage, facts: Sequence[Fact] = ()) -> tuple[Passage, ...]:
    account, move, terms = outline.account, outline.move, outline.terms
    body = [] if move in _ENDINGS else _answers(facts, outline)
    if move is Move.OPEN and account.description:
        body.append(_WORDING["facts"][Fact.PURPOSE])
    if outline.offered_part_payment and terms:
        body.append(_WORDING["notes"]["part_payments"])
    body.append(_WORDING["moves"]["clarify_yes" if move is Move.CLARIFY and terms else move])
    if move is Move.AGREE and account.payment_instructions:
        body.append(_WORDING["facts"][Fact.PAYMENT])
    body.append(_DISCLOSURES["footer" if outline.introduced else "first_footer"])

    def approved(templates: Sequence[str]) -> Passage:
        return Passage(Author.TEMPLATE, _fill(" ".join(dict.fromkeys(templates)), account, terms))

    opening = [] if outline.introduced else [approved(_introduction(account))]
    return (*opening, lead, approved(body))


def approved_lead(move: Move, tone: Tone, already_said: Collection[str]) -> Passage:
    leads = _WORDING["leads"].get(move) or _WORDING["leads"][tone]
    least_used = min(leads, key=list(already_said).count)
    return Passage(Author.TEMPLATE, least_used)


def fixed_wording(move: Move, signal: Signal | None) -> str:
    """The heart of a reply that no model has a part in."""
    section = "checks" if move is Move.CHECK else "signals"
    wording: str = _WORDING[section][signal] if signal else _WORDING["moves"][move]
    return wording


def fixed_reply(
    move: Move, signal: Signal | None, account: Account, *, confirmed: bool, introduced: bool
) -> str:
    parts = [fixed_wording(move, signal)]
    if move is Move.VERIFY_IDENTITY:
        parts.insert(0, _greeting(account))
    elif confirmed and signal not in _SAY_NOTHING_OF_DEBT:
        if introduced:
            parts.append(_DISCLOSURES["last_footer" if move is Move.STOP else "footer"])
        elif move is Move.WAIT:
            not_ready = _WORDING["notes"]["not_ready"]
            parts = [*_introduction(account), not_ready, _DISCLOSURES["first_footer"]]
        else:
            parts.append(_DISCLOSURES["last_footer"])
    elif move is not Move.STOP and signal is not Signal.SELF_HARM:
        parts.append(_DISCLOSURES["opt_out"])
    return _fill(" ".join(parts), account, None)


def every_template(account: Account, terms: Terms) -> Iterator[str]:
    for section in _WORDING.values():
        for entry in section.values():
            for template in [entry] if isinstance(entry, str) else entry:
                yield _fill(template, account, terms)


def _answers(facts: Sequence[Fact], outline: Outline) -> list[str]:
    known = {
        Fact.PURPOSE: outline.account.description,
        Fact.PAYMENT: outline.account.payment_instructions,
        Fact.DUE_DATE: outline.terms,
    }
    return [_WORDING["facts"][fact if known.get(fact, True) else Fact.UNKNOWN] for fact in facts]


def _greeting(account: Account) -> str:
    greeting: str = _DISCLOSURES["greeting" if account.debtor_name else "plain_greeting"]
    return greeting


def _introduction(account: Account) -> list[str]:
    return [_greeting(account), _DISCLOSURES["introduction"]]


def _fill(template: str, account: Account, terms: Terms | None) -> str:
    instructions = account.payment_instructions
    return template.format(
        # The templates supply the full stop after "Inc".
        debtor=account.debtor_name.removesuffix("."),
        creditor=account.creditor_name.removesuffix("."),
        description=account.description.removesuffix("."),
        payment_instructions=instructions if instructions[-1:] in ".!?" else f"{instructions}.",
        balance=account.balance,
        when=terms and _when(terms),
    )


def _when(terms: Terms) -> str:
    due = format_date(terms.due, "long", locale="en_US")
    if terms.days == 0:
        return f"today, {due}"
    return f"within {terms.days} day{'s' * (terms.days != 1)}, by {due}"
