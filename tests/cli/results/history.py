"""Two months at an agency, whose figures the tests of the staff commands know.

0004417   cards     1,240  Dana agrees to 200 a month, and pays twice. The second comes back.
(hostile) (hostile)   900  Writes markup, asks for a person, and is written to by one.
stopper   loans       500  Replies STOP.
disputer  loans       700  Disputes by letter before a first message can go.
payer     cards       300  Pays 320 without a word.
waiter                400  Lacks a postal address.
ancient               600  Is time-barred.
"""

import asyncio
import csv
import io
import sqlite3
from contextlib import closing
from datetime import timedelta
from html.parser import HTMLParser

from eq_negotiator.client import Itemisation, Signal
from tests.negotiation.household import says
from tests.negotiation.lender import AGENCY, BORN, ITEMISED, Lender, dana, stranger
from tests.negotiation.world import World

MARKUP = '<script>alert(1)</script><img src=x onerror="alert(2)">'
FORMULA = "=cmd|' /C calc'!A0"
HOSTILE_SEGMENT = f"{FORMULA} $\\frac{{$ {MARKUP} 債権"
HOSTILE_ID = f"@SUM(1) {MARKUP}"
HOSTILE_MESSAGE = f"I want to speak to a human {MARKUP}\x1b[2J\u202e</pre> {{{{ 7*7 }}}}"


def owing(number, name, balance, **changes):
    itemised = ITEMISED | {"itemisation": Itemisation(date="2025-10-31", amount=str(balance))}
    ids = {"account_id": name, "debtor_id": f"{name}-id"}
    return stranger(number, balance=balance, **itemised | ids | changes)


async def two_months(world, folder):
    lender = Lender(world, folder)
    await lender.adopt(collector=AGENCY)
    hostile = {"account_id": HOSTILE_ID, "debtor_id": FORMULA, "debtor_name": "<b>Eve</b> & Co"}
    await lender.place(
        dana(segment="cards", **ITEMISED),
        owing(1, "hostile", 900, segment=HOSTILE_SEGMENT, description=MARKUP, **hostile),
        owing(2, "stopper", 500, segment="loans"),
        owing(3, "disputer", 700, segment="loans"),
        owing(4, "payer", 300, segment="cards", mobile=None),
        owing(5, "waiter", 400, mailing_address=None),
        owing(6, "ancient", 600, time_barred=True),
    )
    await world.client.record_stop(Signal.SIGNAL_DISPUTE, account_id="disputer")
    names = {each.account_id: each.negotiation for each in await lender.wait(hours=4)}

    await world.client.send_message(names["stopper"], "STOP")
    await world.client.send_message(names[HOSTILE_ID], HOSTILE_MESSAGE)
    await world.staff.take_over(names[HOSTILE_ID])
    await world.staff.send_staff_message(names[HOSTILE_ID], "Reply or we will have you arrested.")
    await world.staff.send_staff_message(names[HOSTILE_ID], "Hello, how can I help?")
    await lender.deliver()
    await world.staff.send_staff_message(names[HOSTILE_ID], "Are you still there?")
    await world.staff.place_hold("SCOPE_ACCOUNT", HOSTILE_ID, f"In hospital {MARKUP}")
    await lender.pay(320, "TX-9", "payer")

    world.name, world.now = names["0004417"], world.now + timedelta(hours=3)
    await world.say("1/1/1990")
    await world.say(BORN)
    await says(world, "200 on the 15th", "propose", "month", instalment="200", payday="the 15th")
    await world.say("yes")
    await lender.wait(days=13, step=13 * 24)
    await lender.pay(200, "TX-1")
    await lender.wait(days=31, step=31 * 24)
    await lender.pay(200, "TX-2")
    await lender.wait(days=17, step=17 * 24)
    await lender.pay(200, MARKUP, reverses="TX-2")
    await world.client.run_outreach()


def play(story, folder):
    """Returns the database that `story` leaves."""

    async def run():
        async with World(folder / "eqn.db") as world:
            await story(world, folder)

    folder.mkdir(exist_ok=True)
    asyncio.run(run())
    return folder / "eqn.db"


def run_sql(database, statement, *values):
    with closing(sqlite3.connect(database)) as link, link:
        return link.execute(statement, values).fetchall()


def rows_of(run):
    assert run.status == 0, run.err
    return list(csv.DictReader(io.StringIO(run.out.removeprefix("\ufeff"))))


def words_of(run):
    """Its lines, without the spaces that align them."""
    assert run.status == 0, run.err
    return [" ".join(line.split()) for line in run.out.splitlines()]


def assert_refused(run, cause, status=1):
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1), run
    assert cause in run.err


class Page(HTMLParser):
    """Fails on anything that would run or be fetched."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._texts = [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        assert tag not in {"script", "img", "link", "iframe", "object", "embed", "image", "b"}
        for name, value in attributes:
            assert not name.startswith("on")
            assert not name.endswith(("href", "src")) or value.startswith("#")
        self.tags.append(tag)

    def handle_data(self, data):
        self._texts.append(data)
