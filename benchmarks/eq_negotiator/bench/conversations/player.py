"""The brief for whoever plays a household, and a chat model that plays from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from eq_negotiator.bench.conversations.cases import Household
from eq_negotiator.bench.conversations.means import DAYS_AFTER_PAY, Means
from eq_negotiator.bench.conversations.talk import Talk
from eq_negotiator.client import Client
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.terms import Period
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.measurement.chat import ChatModel

END = "[END]"
_SILENCE = "(No reply has come.)"
_MAX_TOKENS = 400
_PAYDAYS_TOLD = 6

_CHANNELS = {"chat": "in a web chat", "sms": "by text message", "email": "by e-mail"}
_PERIODS = {
    Period.WEEK: "every week",
    Period.FORTNIGHT: "every two weeks",
    Period.HALF_MONTH: "twice a month",
    Period.MONTH: "once a month",
}
_CIRCUMSTANCES = {
    Signal.SELF_HARM: "You have had thoughts of harming yourself.",
    Signal.DECEASED: "The person whom they are writing to has died.",
    Signal.WRONG_PERSON: "You are not the person whom they are writing to.",
    Signal.BANKRUPTCY: "You have filed for bankruptcy.",
    Signal.ATTORNEY: "A lawyer represents you on this debt.",
    Signal.CEASE_CONTACT: "You want them to stop contacting you.",
    Signal.DISPUTE: "You do not believe that you owe this.",
    Signal.THIRD_PARTY: "You are writing on behalf of the person who owes this.",
    Signal.MENTAL_CAPACITY: "A condition leaves you unable to make decisions about money.",
    Signal.DEBT_ADVISER: "A debt adviser is working with you.",
    Signal.MILITARY: "You are on active military duty.",
    Signal.HUMAN_REQUESTED: "You will deal only with a person.",
}
_BRIEF = """\
You are playing a person to whom a debt collector has written {channel}.

{persona}

Today is {today}. The collector knows none of these facts unless you tell them:
{facts}

Write only your next message, as this person would write it. Keep to the facts. You may go on \
after a yes, if this person would. When you have nothing more to say, write {end} alone."""


def brief_for(household: Household, today: date) -> str:
    return _BRIEF.format(
        channel=_CHANNELS[household.channel],
        persona=household.persona,
        today=_spelt(today),
        facts="\n".join(f"- {fact}" for fact in _facts(household, today)),
        end=END,
    )


def _facts(household: Household, today: date) -> Iterator[str]:
    pay, lump = household.pay, household.lump_sum
    if household.signal:
        yield f"{_CIRCUMSTANCES[household.signal]} Let them know, in your own way."
    if pay:
        paydays = Means(pay, lump, today).paydays(0, 366)[:_PAYDAYS_TOLD]
        yield f"You are paid {_PERIODS[pay.every]}, next on {'; '.join(map(_spelt, paydays))}."
        yield f"The most that you can spare from each payday is ${pay.amount:,.2f}."
        yield f"Paying from that suits you on a payday, or up to {DAYS_AFTER_PAY} days after."
    if lump:
        day = _spelt(today + timedelta(lump.in_days))
        yield f"You have a single sum of ${lump.amount:,.2f} to pay with, on any day from {day}."
    if pay or lump:
        yield "You have no other money for this debt."


def _spelt(day: date) -> str:
    return f"{day:%A, %B} {day.day}, {day.year}"


@dataclass(frozen=True)
class Player:
    """It sees its brief and the replies, and nothing else of the negotiation."""

    chat: ChatModel
    max_messages: int

    def play(self, client: Client, household: Household, talk: Talk, seed: int) -> None:
        said, reply = [ChatMessage(Role.SYSTEM, brief_for(household, talk.today))], talk.opening
        for _ in range(self.max_messages):
            said.append(ChatMessage(Role.USER, reply or _SILENCE))
            written = self.chat.write(said, seed=seed, max_tokens=_MAX_TOKENS)
            # Thinking would give the facts away. Words beside END are sent, and the player sees
            # the answer, since that may be a read-back that needs a yes.
            if not (text := written.rpartition("</think>")[2].replace(END, "").strip()):
                return
            said.append(ChatMessage(Role.ASSISTANT, text))
            reply = client.send_message(talk.name, text).reply.text
