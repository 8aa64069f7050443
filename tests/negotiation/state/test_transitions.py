"""Walks negotiations through all that can happen to them, and holds the record to the table."""

import ast
import asyncio
import json
import re
import uuid
from collections import defaultdict
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from eq_negotiator.client import (
    Mandate,
    Money,
    NegotiatorError,
    Placement,
    Scope,
    Signal,
    Status,
    Terms,
)
from eq_negotiator.negotiation.state import transitions
from eq_negotiator.negotiation.state.transitions import Transition
from tests.negotiation.world import World

SERVICE = Path(transitions.__file__).parents[1]
PAGE = Path(__file__).parents[3] / "docs" / "states.md"
REFUSALS = ("FAILED_PRECONDITION", "INVALID_ARGUMENT", "NOT_FOUND", "ALREADY_EXISTS")


class Walk:
    """One debtor with one account. Each step is something that a debtor, caller or person does."""

    def __init__(self, world):
        self.world, self.id, self.names = world, uuid.uuid4().hex, []

    async def open(self, **changes):
        ids = {"debtor_id": self.id, "account_id": self.id, "address": f"{self.id}@example.com"}
        await self.world.open(**ids, **changes)
        self.names.append(self.world.name)

    async def terms(self):
        balance = (await self.world.current()).account.balance
        due = str(self.world.now.date() + timedelta(30))
        return Terms(
            kind="TERMS_KIND_PAYMENT_IN_FULL", payments=[{"amount": balance, "due_date": due}]
        )

    async def balance(self, amount):
        await self.world.client.update_balance(self.id, Money(currency_code="USD", amount=amount))

    async def offer(self):
        staff, name = self.world.staff, self.world.name
        turn = await staff.send_staff_message(name, "How is this?", terms=await self.terms())
        await self.world.client.claim_reply(turn.name)

    async def agree(self):
        world, terms = self.world, await self.terms()
        await world.staff.close_handoff(world.name, "Done", agreement=terms, replaces=self.names[0])

    async def lift(self):
        for hold in await self.world.staff.list_holds(subject=self.id):
            await self.world.staff.lift_hold(hold.name, "Resolved")

    async def claim_late(self):
        for turn in (await self.world.turns())[-2:-1]:
            await self.world.client.claim_reply(turn.name)

    async def recall(self):
        balance = Money(currency_code="USD", amount="900")
        placed = Placement(account_id=self.id, debtor_name="Dana", balance=balance)
        placed.email, placed.time_zone = f"{self.id}@example.com", "UTC"
        await self.world.client.import_accounts([placed])
        await self.world.client.import_accounts([Placement(account_id=self.id, recalled=True)])

    async def switch(self):
        self.world.name = self.names[self.names.index(self.world.name) - 1]

    async def wait(self, days):
        self.world.now += timedelta(days)

    async def refuse(self):
        for _ in range(8):
            if (await self.world.say("no")).status != Status.STATUS_OPEN:
                return


SAID = ("yes", "I need 90 days", "thanks", "STOP", "START", "HELP", "HUMAN", "I dispute this debt")
STEPS = {
    **{text: lambda w, text=text: w.world.say(text) for text in SAID},
    "at risk": lambda w: w.world.say("I am going to kill myself"),
    "refuse": Walk.refuse,
    "open": Walk.open,
    "replace": lambda w: w.open(replaces=w.world.name),
    "switch": Walk.switch,
    "follow up": lambda w: w.world.client.follow_up(w.world.name),
    "claim late": Walk.claim_late,
    "letter": lambda w: w.world.client.record_stop(Signal.SIGNAL_BANKRUPTCY, debtor_id=w.id),
    "pause": lambda w: w.world.staff.place_hold(Scope.SCOPE_ACCOUNT, w.id, "Complaint"),
    "lift": Walk.lift,
    "take over": lambda w: w.world.staff.take_over(w.world.name),
    "offer": Walk.offer,
    "hand back": lambda w: w.world.staff.hand_back(w.world.name, mandate=Mandate(max_days=60)),
    "close": lambda w: w.world.staff.close_handoff(w.world.name, "Done"),
    "agree": Walk.agree,
    "part paid": lambda w: w.balance("900"),
    "paid": lambda w: w.balance("0"),
    "broken": lambda w: w.world.client.record_promise(w.world.name, kept=False),
    "recall": Walk.recall,
    "erase": lambda w: w.world.staff.erase_debtor(w.id),
    "years pass": lambda w: w.wait(1200),
}


async def unless_refused(step):
    try:
        await step
    except NegotiatorError as error:
        if error.code.name not in REFUSALS:
            raise


def explains(rule, before, entry):
    after = json.loads(entry.content)["status"]
    return rule.entry == entry.kind and before in rule.moves and after in rule.to


async def check(walk, seen):
    """The new entries must account for every change of status and agreement."""
    world, live = walk.world, 0
    is_stopped = any(hold.stop for hold in await world.staff.list_holds(subject=walk.id))
    for name in walk.names:
        position, status, agreed = seen[name]
        entries = await world.staff.list_entries(negotiation=name)
        for entry in (each for each in entries[position:] if each.content):
            content = json.loads(entry.content)
            if content["status"] != status:
                assert any(explains(each.value, status, entry) for each in Transition), entry
            status = content["status"]
            if entry.kind == "agreed":
                agreed = content["offer"]["id"]
        now = await world.client.get_negotiation(name)
        assert Status.Name(now.status) == f"STATUS_{status.upper()}"
        assert now.agreement.id in ("", agreed)
        assert now.status != Status.STATUS_AGREED or now.agreement.id
        assert now.status != Status.STATUS_OPEN or not is_stopped
        live += bool(now.agreement.id and not now.promise and float(now.account.balance.amount))
        seen[name] = len(entries), status, agreed
    assert live <= 1


@pytest.mark.parametrize("haggles", [False, True])
def test_any_walk_keeps_to_the_table(tmp_path, monkeypatch, haggles):
    walked = set()

    def watched(transition):
        walked.add(transition)
        return transition._value_

    async def play(steps):
        walk, seen = Walk(world), defaultdict(lambda: (0, "open", ""))
        await walk.open()
        for step in steps:
            with monkeypatch.context() as patch:
                patch.setattr(Transition, "value", property(watched), raising=False)
                await unless_refused(STEPS[step](walk))
            await check(walk, seen)

    @settings(max_examples=12 if haggles else 25)
    @given(st.lists(st.sampled_from(list(STEPS)), min_size=6, max_size=14))
    @example(["open", "yes", "STOP", "START", "erase"])
    @example(["I need 90 days", "recall", "yes", "hand back", "part paid"])
    @example(["I need 90 days", "yes", "claim late", "take over", "offer", "hand back", "yes"])
    @example(["refuse", "part paid", "paid", "part paid", "close", "years pass", "erase"])
    @example(["yes", "replace", "yes"])
    @example(["yes", "I need 90 days", "yes", "thanks", "STOP"])
    @example(["HUMAN", "agree", "broken", "hand back", "pause", "thanks"])
    def walks(steps):
        runner.run(play(steps))

    with asyncio.Runner() as runner:
        world = runner.run(World(tmp_path / "eqn.db").__aenter__())
        try:
            if haggles:
                runner.run(world.haggle())
            walks()
        finally:
            runner.run(world.__aexit__())
    # With no plan to be found, the agent passes the negotiation on, and never gives it up.
    assert walked == set(Transition) - (set() if haggles else {Transition.GIVE_UP})


def sets_state(source):
    """The lines that assign a status, offer or agreement, other than a turn's own copy."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr in ("status", "offer", "agreement")
        if ast.unparse(node.value) not in ("turn", "message")
    ]


def test_only_a_transition_sets_a_status_an_offer_or_an_agreement():
    assert sets_state("turn.offer = 1\nturn.negotiation.status, x = 1, 2") == [2]
    setters = [path for path in SERVICE.rglob("*.py") if sets_state(path.read_text("utf-8"))]
    assert setters == [Path(transitions.__file__)]


def test_a_transition_makes_no_change_beyond_its_row():
    for change in ({"to": transitions.PAID}, {"sets": {"agreement": None}}):
        with pytest.raises(ValueError, match="GIVE_UP"):
            transitions.apply(None, Transition.GIVE_UP, None, **change)


def test_the_manual_shows_the_table():
    def statuses(cell):
        named = {each for each in transitions.Status if each.replace("_", " ") in cell}
        return set(transitions.Status) - named if cell.startswith("any") else named

    rows = re.findall(
        r"(?m)^\| `(\w+)` \|.*\| (.*) \| (.*) \| (.*) \| `(\w+)` \|$", PAGE.read_text()
    )
    shown = {
        name: (entry, statuses(moves), statuses(to), set(re.findall("offer|agreement", sets)))
        for name, moves, to, sets, entry in rows
    }
    rules = {each.name: each.value for each in Transition}
    assert shown == {n: (r.entry, r.moves, set(r.to), set(r.sets)) for n, r in rules.items()}
