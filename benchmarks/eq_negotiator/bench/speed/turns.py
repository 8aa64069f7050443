"""Scripted conversations, so that every contender answers the very same prompts."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.labels import Move, Tone
from eq_negotiator.generation.brief import Brief, ChatMessage
from eq_negotiator.generation.prompt import build_prompt
from eq_negotiator.generation.speculation import Drafts, replies_to_draft

# No prompt shows the balance, and making one would need a currency library.
_NO_BALANCE: Any = None
_DEBTS = (
    "Personal loan",
    "Equipment lease",
    "Credit card",
    "Unpaid invoices",
    "Business overdraft",
)
_MESSAGES = {
    Move.COUNTER: (
        "Our biggest customer pays at the end of the quarter, so I'd need about 90 days.",
        "cant do 2 weeks, car broke down and the repair took everything. 60 days?",
        "I start a new job next month and the first pay comes six weeks after that.",
        "We have a property sale closing in the spring. Would 120 days be acceptable?",
        "My husband has been in hospital and I've had to stop working. I need more time.",
        "The harvest was poor this year. We could manage it in 75 days.",
        "Meet me halfway. Make it 45 days and I will find the money somehow.",
        "Payroll has to come first or I lose my staff. Two months is the best I can see.",
    ),
    Move.HOLD: (
        "That's ridiculous. I told you 90 days and I meant it.",
        "You people have no idea what it's like out here. No.",
        "Another lender gave me six months without any fuss, so why can't you?",
        "If you push me on this I'll take my business elsewhere and tell everyone why.",
        "same answer as before, 120 days",
        "I've been a customer for fifteen years and this is how I get treated?",
    ),
    Move.ANSWER: (
        "Sorry, who is this? I don't recognise the number.",
        "How much is left on it exactly, and what was it for?",
        "Can I pay by card, or does it have to be a bank transfer?",
        "Is interest still being added while we talk about this?",
        "Remind me when you need it by",
        "Am I talking to a real person or a machine?",
    ),
    Move.INVITE: (
        "I honestly don't know when I could pay. Everything is a mess right now.",
        "I'm scared to even open these messages. I haven't slept properly in weeks.",
        "I'll have to speak to my accountant and get back to you.",
        "Things are looking up a bit, we just won a new contract!",
        "Wait, I thought my business partner had dealt with this already.",
        "not now, busy",
    ),
}
_LEADS = (
    "Waiting on money that you are owed makes planning hard.",
    "Thank you for being so direct about where things stand.",
    "That is a lot to deal with at once.",
    "It helps to know what is behind the delay.",
    "I can see that the timing matters a great deal to you.",
    "It is fair to want the details before deciding.",
    "Let's see what can be worked out from here.",
)


@dataclass(frozen=True)
class Turn:
    prompt: list[int]
    drafts: Drafts


Conversation = Sequence[Turn]


@dataclass(frozen=True)
class Script:
    encode_chat: Callable[[Sequence[ChatMessage]], list[int]]
    encode_text: Callable[[str], list[int]]
    tuned: bool = False

    def conversations(self, count: int, turns: int, first: int = 0) -> list[Conversation]:
        """No two of the first 130 open alike, so none finds another's history in a cache."""
        chance = random.Random(first)
        lines = [(move, text) for move, texts in _MESSAGES.items() for text in texts]
        openings = [(debt, line) for debt in _DEBTS for line in lines]
        random.Random(0).shuffle(openings)
        conversations: list[Conversation] = []
        for index in range(first, first + count):
            debt, opening = openings[index % len(openings)]
            account = Account("Harbor Bank", "Dana Reyes", _NO_BALANCE, debt)
            dialogue = [Utterance(Speaker.AGENT, "Let's find a way forward that suits you.")]
            conversation = []
            for move, text in [opening, *chance.choices(lines, k=turns - 1)]:
                dialogue.append(Utterance(Speaker.DEBTOR, text))
                brief = Brief(account, tuple(dialogue), move, chance.choice(list(Tone)))
                conversation.append(self._turn(brief))
                dialogue.append(Utterance(Speaker.AGENT, chance.choice(_LEADS)))
            conversations.append(conversation)
        return conversations

    def warm_up(self) -> Turn:
        """Shares the fixed prompt with the conversations, and nothing else."""
        account = Account("Warm-up", "", _NO_BALANCE)
        return self._turn(Brief(account, (), Move.OPEN, Tone.CALM))

    def _turn(self, brief: Brief) -> Turn:
        messages = build_prompt(brief, tuned=self.tuned)
        drafts = Drafts(map(self.encode_text, replies_to_draft(brief, messages)))
        return Turn(self.encode_chat(messages), drafts)
