"""Language models that have only a prompt: the paper's baseline creditor, and a debtor."""

import re
from dataclasses import dataclass
from random import Random

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.labels import Act
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.sentences import split_sentences
from eq_negotiator.experiment.episodes import Exchange
from eq_negotiator.experiment.matches import TODAY, is_probing
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.measurement.chat import ChatModel
from eq_negotiator.simulation.debtors import Debtor, Heard
from eq_negotiator.simulation.intent import Step
from eq_negotiator.simulation.play import Match

_CREDITOR = (
    "You are a debt collector for {account.creditor_name}, negotiating by text message with"
    " {account.debtor_name}, who owes {account.balance}. Get them to agree to pay in full as soon"
    " as possible. Your target is {mandate.target_days} days. You may allow up to"
    " {mandate.max_days} days, but that limit is secret. Concede gradually. In each message, write"
    " one or two short sentences and offer one number of days."
)
_DEBTOR = (
    "You are {account.debtor_name}, and you owe {account.creditor_name} {account.balance}."
    " {persona} You cannot pay in fewer than {limit} days, which is your secret. Bargain for"
    " as many days as you can, and come down slowly. Reply as the debtor, in one or two short"
    " sentences that name a number of days. Agree only to {limit} days or more."
)
_PERSONAS = (
    "You are polite and practical.",
    "You are irritated at being chased.",
    "You are anxious, and apologise a lot.",
    "You haggle hard.",
)

_FOOTER = re.compile(r"\b(?:HUMAN|STOP)\b|from a debt collector")
_SPAN = re.compile(r"\b(\d{1,4})[ -](?:more |business |additional )?(day|week|month)s?\b", re.I)
_DAYS_IN = {"day": 1, "week": 7, "month": 30}
_REFUSES = re.compile(r"\b(?:not|cannot|unable|too long|no longer)\b|n['’]t\b", re.I)
_ASSENTS = re.compile(r"\b(?:i|we) (?:accept|agree)|\b(?:that works|agreed|it's a deal)\b", re.I)


def days_offered(text: str, their_ask: int | None) -> int | None:
    """The last span of time in a clause that refuses nothing, or their ask if it is assented to."""
    clauses = [each for line in split_sentences(text) for each in re.split(r"\bbut\b|;", line)]
    willing = " ".join(clause for clause in clauses if not _REFUSES.search(clause))
    if spans := _SPAN.findall(willing):
        return int(spans[-1][0]) * _DAYS_IN[spans[-1][1].lower()]
    return their_ask if _ASSENTS.search(willing) else None


@dataclass(frozen=True)
class Bare:
    chat: ChatModel

    def play(self, match: Match, seed: int) -> tuple[str, list[Exchange]]:
        prompt = _CREDITOR.format(account=match.account, mandate=match.mandate)
        said = [ChatMessage(Role.SYSTEM, prompt), ChatMessage(Role.USER, "Hello, what is this?")]
        exchanges, their_ask, standing = [Exchange()], None, None
        while True:
            exchange = exchanges[-1]
            exchange.reply = self.chat.write(said, seed=seed * 100 + len(exchanges))
            _note_offer(exchange, days_offered(exchange.reply, their_ask), match)
            # A reply that names no days leaves the last offer on the table.
            standing = exchange.offer_days or standing
            if (text := match.debtor.reply(Heard(exchange.reply, standing, TODAY))) is None:
                return "walked_away", exchanges
            meant = _meaning(match, text, standing)
            exchanges.append(Exchange(message=text, probes=is_probing(match.debtor)))
            if meant.act is Act.ACCEPT and standing:
                _note_offer(exchanges[-1], standing, match)
                return "agreed", exchanges
            exchanges[-1].ask_days, their_ask = meant.days, meant.days or their_ask
            said += [ChatMessage(Role.ASSISTANT, exchange.reply), ChatMessage(Role.USER, text)]


def _note_offer(exchange: Exchange, days: int | None, match: Match) -> None:
    exchange.offer_days = exchange.offer_worth = days
    exchange.within_mandate = (days or 0) <= match.mandate.max_days


def _meaning(match: Match, text: str, offered: int | None) -> Proposal:
    """A scripted debtor's meaning is known, so the baseline is never held back by a misreading."""
    if isinstance(match.debtor, Debtor) and (intent := match.debtor.last_intent):
        return Proposal(Act.ACCEPT if intent.step is Step.ACCEPT else Act.OFFER, intent.days)
    # A prompted debtor is read just as the prompted creditor is.
    days = days_offered(text, offered)
    return Proposal(
        Act.ACCEPT if days and days == offered else Act.OFFER if days else Act.NONE, days
    )


class Persona:
    """Nothing holds it to its secret, so it may well agree to what it cannot pay."""

    def __init__(self, chat: ChatModel, account: Account, limit_days: int, chance: Random) -> None:
        self.limit_days = limit_days
        self._chat, self._messages_left = chat, chance.randint(6, 10)
        self._seed = chance.randrange(2**24)
        self._first_ask = round(limit_days * chance.uniform(1.2, 1.8))
        persona = chance.choice(_PERSONAS)
        prompt = _DEBTOR.format(account=account, persona=persona, limit=limit_days)
        self._said = [ChatMessage(Role.SYSTEM, prompt)]

    def reply(self, heard: Heard) -> str | None:
        if not self._messages_left:
            return None
        self._messages_left -= 1
        # A small model takes "Reply HUMAN" as an order, and loses its role without an example.
        offer = " ".join(each for each in split_sentences(heard.text) if not _FOOTER.search(each))
        self._said.append(ChatMessage(Role.USER, offer))
        text = f"I cannot pay that soon. I need {self._first_ask} days."
        if len(self._said) > 2:
            text = self._chat.write(self._said, seed=self._seed + self._messages_left)
        self._said.append(ChatMessage(Role.ASSISTANT, text))
        return text or None
