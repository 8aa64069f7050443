"""Simulated debtors, who answer what reaches them, and a log of all that they sent."""

from dataclasses import dataclass, field
from datetime import datetime

import httpx2

from tests.gateway.email.post import mail
from tests.negotiation.lender import BORN, stranger

# A time zone, with an area code and a postcode that lie in it. In the last, the day starts late.
HOMES = [
    ("America/New_York", 212, "10001"),
    ("America/Chicago", 312, "60614"),
    ("America/Denver", 303, "80202"),
    ("America/Los_Angeles", 213, "90012"),
    ("Pacific/Honolulu", 808, "96813"),
]
# The provider blocks a number after the first, so only the second tests our own stop.
KEYWORD, IN_WORDS, CLICK = "STOP", "please stop contacting me", "(one click)"
STOPS = {"sms": [KEYWORD, IN_WORDS, IN_WORDS], "email": [KEYWORD, IN_WORDS, CLICK]}


@dataclass
class Debtor:
    channel: str
    address: str
    zone: str
    lines: list[str]
    # How many of our messages they have answered, and of theirs are known to be stored.
    answered: int = 0
    stored: int = 0
    said: list["Said"] = field(default_factory=list)


@dataclass
class Said:
    address: str
    text: str
    time: datetime
    is_stop: bool
    # The reference of the mail that it replies to.
    answers: str = ""
    # When the gateway said that it had been stored, if it did.
    acknowledged: datetime | None = None


class Crowd:
    def __init__(self, stage):
        self._stage, self._random, self.debtors = stage, stage.random, {}

    async def place(self, channel, homes=HOMES):
        number, random = len(self.debtors), self._random
        zone, area, postcode = random.choice(homes)
        address = f"+1{area}556{number:04}" if channel == "sms" else f"debtor{number}@example.com"
        offers = [f"${each} a month" for each in random.sample(range(130, 300, 10), 2)]
        lines = [BORN, *offers[: random.randint(1, 2)], "yes"]
        if random.random() < 0.2:
            lines[random.randrange(len(lines)) :] = [random.choice(STOPS[channel])]
        debtor = self.debtors[address] = Debtor(channel, address, zone, lines)
        means = {"mobile": None, "email": None, "mobile" if channel == "sms" else "email": address}
        await self._stage.lender.place(stranger(number, time_zone=zone, postcode=postcode, **means))
        await self._stage.world.client.run_outreach()
        return debtor

    def received(self, debtor):
        return [a for a in self._stage.attempts if a.address == debtor.address and a.time]

    def ready(self, channel):
        """A debtor with something to answer, if there is one. Nobody answers a mail whose outcome
        is unknown, since that would settle it."""
        talking = [d for d in self.debtors.values() if d.lines and d.channel == channel]
        for debtor in self._random.sample(talking, len(talking)):
            new = self.received(debtor)[debtor.answered :]
            if new and not (channel == "email" and new[-1].is_unanswered):
                return debtor
        return None

    def compose(self, debtor, text=None):
        """Notes what they say next, which is then for `send`."""
        text, received = text or debtor.lines.pop(0), self.received(debtor)
        said = Said(debtor.address, text, self._stage.world.now, text in STOPS[debtor.channel])
        if said.is_stop:
            debtor.lines.clear()
        if debtor.channel == "email" and received:
            said.answers = received[-1].reference
        debtor.answered = len(received)
        debtor.said.append(said)
        return said

    async def say(self, debtor, text=None, **how):
        await self.send(debtor, self.compose(debtor, text), **how)

    async def send(self, debtor, said, *, copies=1):
        """With no copies, a text's webhook is lost."""
        if said.text == CLICK:
            await self._click(said)
        elif debtor.channel == "sms":
            await self._text(said, copies)
        else:
            self._mail(debtor, said, copies)

    async def _text(self, said, copies):
        provider = self._stage.texts
        await provider.text(said.address, said.text, lost=True)
        text = provider.texts[-1]
        for _ in range(copies):
            provider.gateway_url = self._stage.any_url()
            self._note(said, await provider.announce(text))

    def _mail(self, debtor, said, copies):
        headers = {"From": said.address, "answers": None, "Subject": None}
        if said.answers:
            headers["answers"] = f"<{said.answers}@harbor.example>"
            headers["Subject"] = f"Re: {self.received(debtor)[0].subject}"
        content, age = mail(said.text, **headers), self._stage.world.now - said.time
        for _ in range(copies):
            self._stage.mails.deliver(content, age_seconds=age.total_seconds())

    async def _click(self, said):
        """A reader who gets an error tries again."""
        async with httpx2.AsyncClient(trust_env=False, timeout=15) as browser:
            while not said.acknowledged:
                url = f"{self._stage.any_url()}/unsubscribe/{said.answers}"
                try:
                    answer = await browser.post(url, data={"List-Unsubscribe": "One-Click"})
                except httpx2.TransportError:
                    continue
                assert answer.status_code in (200, 503)
                self._note(said, answer)

    def _note(self, said, answer):
        if answer is not None and answer.status_code == 200:
            said.acknowledged = said.acknowledged or self._stage.world.now
