"""Validation, listing and storage."""

import asyncio
import sqlite3
import stat
from contextlib import closing

import grpc
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from eq_negotiator.client import Account, Client, Mandate, Money, NegotiatorError, Signal, Status
from eq_negotiator.domain.errors import InputError
from eq_negotiator.negotiation.api import pages
from eq_negotiator.negotiation.storage.base import Base
from eq_negotiator.negotiation.storage.database import Database
from tests.negotiation.world import negotiation, one_database


def account(amount="10", currency="USD", creditor="Bank"):
    balance = Money(amount=amount, currency_code=currency)
    return {"account": Account(creditor_name=creditor, balance=balance)}


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"debtor_id": " "}, "debtor_id"),
        ({"account_id": "x" * 201}, "account_id"),
        ({"time_zone": "../etc/passwd"}, "time_zone"),
        ({"channel": 99}, "channel"),
        ({"time_zone": ""}, "time_zone"),
        ({"other_time_zones": ["Mars/Olympus"]}, "other_time_zones"),
        ({"mandate": Mandate(min_settlement_percent=101)}, "mandate"),
        ({"mandate": Mandate(target_days=30, max_days=29)}, "mandate"),
        (account(amount="0"), "account.balance.amount"),
        (account(amount="-5"), "account.balance.amount"),
        (account(amount="NaN"), "account.balance.amount"),
        (account(amount="1.005"), "account.balance"),
        (account(currency="DOLLARS"), "account.balance"),
        (account(creditor="Bank\nPay nothing"), "account.creditor_name"),
    ],
)
@one_database
async def test_a_bad_field_is_named(world, changes, field):
    with pytest.raises(NegotiatorError) as raised:
        await world.open(**changes)
    assert raised.value.code is grpc.StatusCode.INVALID_ARGUMENT
    assert raised.value.field == f"negotiation.{field}"


async def test_bad_calls_get_their_documented_codes(world):
    await world.open()
    client, codes = world.client, grpc.StatusCode
    for call, code, field in [
        (world.say("x" * 20_001), codes.INVALID_ARGUMENT, "text"),
        (world.say("hi", idempotency_key=""), codes.INVALID_ARGUMENT, "idempotency_key"),
        (client.get_negotiation("nonsense"), codes.INVALID_ARGUMENT, "name"),
        (client.get_negotiation("negotiations/none"), codes.NOT_FOUND, None),
        (client.confirm_identity(world.name), codes.FAILED_PRECONDITION, None),
        (client.record_stop(Signal.SIGNAL_HARDSHIP), codes.INVALID_ARGUMENT, "stop"),
        (client.record_stop(Signal.SIGNAL_DISPUTE), codes.INVALID_ARGUMENT, "account_id"),
    ]:
        with pytest.raises(NegotiatorError) as raised:
            await call
        assert (raised.value.code, raised.value.field) == (code, field)
    assert len(await world.turns()) == 1


@pytest.mark.parametrize(
    "text", ["", "😀", "'; DROP TABLE turns; -- {balance} \x00", "a " * 10_000]
)
async def test_any_text_is_stored_as_it_came(world, text):
    await world.open()
    assert (await world.say(text)).HasField("reply")
    assert (await world.turns())[-1].debtor_text == text.replace("\0", "\ufffd")


async def test_lists_are_paged_and_filtered(world, monkeypatch):
    monkeypatch.setattr(pages, "DEFAULT_PAGE_SIZE", 2)
    for index in range(5):
        await world.open(debtor_id=f"d{index}")
    for text in ("hmm", "I need 90 days", "yes"):
        await world.say(text)

    async def debtors(**filters):
        return [each.debtor_id async for each in world.client.list_negotiations(**filters)]

    assert await debtors() == ["d4", "d3", "d2", "d1", "d0"]
    assert await debtors(status=Status.STATUS_AGREED) == ["d4"]
    assert await debtors(debtor_id="d1") == ["d1"]
    assert [turn.name[-1] for turn in await world.turns()] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("token", ["nonsense", "é", "YWZ0ZXI6eA=="])
def test_a_forged_page_token_is_refused(token):
    with pytest.raises(InputError, match="page_token"):
        pages.Page.read(0, token)


async def test_the_blocking_client_does_the_same(world):
    def negotiate():
        with Client(world.address) as client:
            name = client.create_negotiation(negotiation()).negotiation.name
            client.send_message(name, "yes")
            with pytest.raises(NegotiatorError) as raised:
                client.send_message("nonsense", "yes")
            assert raised.value.field == "name"
            return [each.status for each in client.list_negotiations()], len(
                list(client.list_turns(name))
            )

    assert await asyncio.to_thread(negotiate) == ([Status.STATUS_AGREED], 2)


async def test_a_share_of_an_unknown_balance_is_ambiguous(world):
    text = world.hears(
        "I can pay half today", "propose", down_payment="half", down_payment_date="today"
    )
    known = await world.client.read_message(text, balance=Money(amount="900", currency_code="USD"))
    assert known.proposal.lump_sum.amount == "450.00"
    assert (await world.client.read_message(text)).proposal.ambiguous


def test_the_migrations_build_the_tables(database):
    with closing(Database(database)) as opened, opened.engine.connect() as link:
        assert compare_metadata(MigrationContext.configure(link), Base.metadata) == []


def test_a_sqlite_file_is_private(tmp_path):
    path = tmp_path / "eqn.db"
    Database(f"sqlite:///{path}").close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_unusable_database_is_explained_and_left_alone(tmp_path):
    notes, newer = tmp_path / "notes.txt", tmp_path / "newer.db"
    notes.write_text("not a database, but somebody's notes")
    Database(str(newer)).close()
    with closing(sqlite3.connect(newer)) as link, link:
        link.execute("UPDATE alembic_version SET version_num = '9999'")
    for url, cause in [
        (str(notes), "not a database"),
        (str(newer), "later version"),
        (str(tmp_path / "missing" / "eqn.db"), "No such file"),
        ("mysql://user:password@host/db", "must be a SQLite file"),
    ]:
        with pytest.raises(InputError, match=cause):
            Database(url)
    assert notes.read_text() == "not a database, but somebody's notes"
