import asyncio
from datetime import timedelta

import pytest

from eq_negotiator.client import Arm, EventKind, Money, Placement, Scope, Signal, Status
from eq_negotiator.domain.chain import verify
from eq_negotiator.v1 import portfolio_service_pb2 as pb
from tests.negotiation.household import agrees_to_200_on_the_15th
from tests.negotiation.lender import BORN, EMAIL, MOBILE, dana, stages, stranger
from tests.negotiation.record.test_record import entries_of, everything_stored
from tests.negotiation.world import one_database, refused


def counts(response):
    return response.created, response.updated, response.unchanged


def faults(response):
    return [(each.index, each.field) for each in response.rejections]


async def accounts(lender, **filters):
    return [each async for each in lender.client.list_accounts(**filters)]


async def test_importing_again_changes_nothing_not_even_the_record(lender, world):
    rows = [stranger(each) for each in range(230)]
    assert counts(await lender.place(*rows, dry_run=True)) == (230, 0, 0)
    assert (await world.staff.get_checkpoint()).sequence == 0
    assert counts(await lender.place(*rows)) == (230, 0, 0)
    before = await world.staff.get_checkpoint()
    assert counts(await lender.place(*rows)) == (0, 0, 230)
    assert await world.staff.get_checkpoint() == before
    assert [each.placement.account_id for each in await accounts(lender)] == [
        each.account_id for each in rows
    ]


async def test_one_bad_row_in_any_batch_stops_them_all_unless_it_is_skipped(lender):
    rows = [*map(stranger, range(150)), stranger(3), stranger(151, mobile="555")]
    refusal = await lender.place(*rows)
    assert (counts(refusal), faults(refusal)) == ((0, 0, 0), [(150, "account_id"), (151, "mobile")])
    assert await accounts(lender) == []
    assert counts(await lender.place(*rows, skip_rejected=True)) == (150, 0, 0)


@one_database
async def test_the_rpc_itself_is_all_or_nothing_and_bounded(lender):
    stub, rows = lender.client._portfolio, [stranger(1), stranger(2, email="nobody"), stranger(1)]
    response = await stub.ImportAccounts(pb.ImportAccountsRequest(placements=rows))
    assert (faults(response), await accounts(lender)) == ([(1, "email"), (2, "account_id")], [])
    with refused("INVALID_ARGUMENT", "has over 200"):
        request = pb.ImportAccountsRequest(placements=map(stranger, range(201)))
        await lender.client._call(stub.ImportAccounts, request)


@one_database
async def test_each_fault_names_its_field(lender):
    wrong = {
        "account_id": {"account_id": " "},
        "debtor_name": {"debtor_name": None},
        "balance": {"balance": 0},
        "mobile": {"mobile": None, "email": None},
        "email": {"email": "dana@"},
        "segment": {"segment": "a\nb"},
        "date_of_birth": {"date_of_birth": "2030-01-01"},
        "time_zone": {"time_zone": "Central"},
        "payment_link": {"payment_link": "javascript:alert(1)"},
        "itemisation.fees": {"itemisation": {"fees": "1.005"}},
        "balance_date": {"balance_date": "2026-04-01"},
        "stops": {"stops": [Signal.SIGNAL_HARDSHIP]},
    }
    rows = [stranger(place, **changes) for place, changes in enumerate(wrong.values())]
    assert faults(await lender.place(*rows)) == list(enumerate(wrong))


@one_database
async def test_only_four_things_are_required(lender):
    least = {"debtor_name": "Dana", "balance": Money(amount="10.5"), "email": EMAIL}
    assert counts(await lender.place(Placement(account_id="007", **least))) == (1, 0, 0)
    account = await lender.account("007")
    assert account.balance == Money(currency_code="USD", amount="10.50")
    assert account.placement.debtor_id == "007"


@one_database
async def test_a_later_row_changes_only_what_it_sets(lender, world):
    await lender.meet()
    later = Placement(account_id="0004417", balance={"amount": "1300"}, email="")
    assert counts(await lender.place(later)) == (0, 1, 0)
    placement = (await lender.account()).placement
    assert (placement.mobile, placement.email, placement.postcode) == (MOBILE, "", "60614")
    assert (await world.current()).account.balance.amount == "1300.00"
    in_euros = Placement(account_id="0004417", balance=Money(currency_code="EUR", amount="1"))
    assert faults(await lender.place(in_euros)) == [(0, "balance")]
    assert faults(await lender.place(dana(debtor_id="another"))) == [(0, "debtor_id")]


@one_database
async def test_an_account_number_is_never_mistaken_for_someone_elses_customer_id(lender):
    await lender.place(stranger(1, account_id="1001", debtor_id=None))
    clash = stranger(2, debtor_id="1001", debtor_name="Sam Ortiz")
    assert faults(await lender.place(clash)) == [(0, "debtor_id")]


@one_database
async def test_after_a_new_number_the_old_one_is_left_alone(lender):
    await lender.reach(dana(email=None))
    await lender.place(dana(email=None, mobile="(312) 555-0199"))
    assert {each.address for each in await lender.wait(30)} == {"+13125550199"}


async def test_a_recall_ends_everything_and_only_an_explicit_row_undoes_it(lender, world):
    await lender.meet()
    recall = Placement(account_id="0004417", recalled=True)
    assert stages((await lender.place(recall)).stages) == {"recalled": 1}
    assert (await world.say("yes")).status != Status.STATUS_AGREED
    await world.staff.close_handoff(world.name, "It is recalled")
    assert counts(await lender.place(dana())) == (0, 0, 1)
    assert await lender.wait(10) == []
    await lender.place(dana(recalled=False))
    assert len(await lender.deliver()) == 1
    assert faults(await lender.place(Placement(account_id="x", recalled=True))) == [
        (0, "account_id")
    ]


@one_database
async def test_a_recalled_plan_is_neither_chased_nor_changed(lender, world):
    await lender.agree()
    await lender.place(Placement(account_id="0004417", recalled=True))
    assert await lender.wait(60, step=48) == []
    assert (await world.say("move")).status == Status.STATUS_HANDED_OFF


async def test_stops_and_holds_from_before_the_import_are_honoured(lender, world):
    await lender.client.record_stop(Signal.SIGNAL_BANKRUPTCY, debtor_id="debtor-0")
    await lender.client.record_stop(Signal.SIGNAL_DISPUTE, account_id="account-1")
    await lender.client.record_stop(Signal.SIGNAL_CEASE_CONTACT, address="(312) 556-0002")
    await world.staff.place_hold(Scope.SCOPE_ACCOUNT, "account-3", "Complaint")
    placed = await lender.place(*map(stranger, range(5)))
    assert stages(placed.stages) == {"stopped": 3, "held": 1, "ready": 1}
    await lender.wait(hours=4)
    assert {each.account_id for each in lender.sent + await lender.wait(10)} == {"account-4"}


@one_database
async def test_a_stop_in_the_file_is_recorded_once_so_that_it_can_be_lifted(lender, world):
    disputed = dana(stops=[Signal.SIGNAL_DISPUTE])
    assert stages((await lender.place(disputed)).stages) == {"stopped": 1}
    assert await lender.wait(hours=4) == []
    (hold,) = await world.staff.list_holds()
    await world.staff.lift_hold(hold.name, "Verified")
    await lender.place(disputed)
    assert len(await lender.deliver()) == 1
    assert (await lender.account()).was_disputed


@one_database
@pytest.mark.parametrize(
    ("changes", "stage"),
    [
        ({"stops": [Signal.SIGNAL_BANKRUPTCY]}, "stopped"),
        ({"recalled": True}, "recalled"),
        ({"time_barred": True}, "with_a_person"),
        ({"text_consent": False, "email": ""}, "waiting"),
    ],
)
async def test_an_old_row_still_protects_the_debtor(lender, changes, stage):
    await lender.place(dana(balance_date="2026-03-01"))
    await lender.place(dana(balance=1500, balance_date="2026-02-27", **changes))
    assert await lender.wait(hours=4) == []
    assert (await lender.stage(), await lender.balance()) == (stage, 1240)


@one_database
async def test_an_old_row_changes_nothing_else(lender):
    guarded = {"recalled": True, "time_barred": True, "text_consent": False}
    await lender.place(dana(balance_date="2026-03-01", stops=[Signal.SIGNAL_DISPUTE], **guarded))
    old = {name: not value for name, value in guarded.items()}
    old |= {"date_of_birth": "1970-01-02", "mobile": "+13125550199"}
    assert counts(await lender.place(dana(balance_date="2026-02-27", **old))) == (0, 0, 1)


@one_database
async def test_namesakes_at_one_number_are_one_debtor_unless_their_births_differ(lender):
    births = {"a": None, "b": "1985-04-12", "c": "2005-06-07", "d": "1985-04-12"}
    rows = [dana(account_id=n, debtor_id=None, date_of_birth=born) for n, born in births.items()]
    await lender.place(*rows)
    assert [each.placement.debtor_id for each in await accounts(lender)] == ["a", "a", "c", "a"]


@one_database
async def test_an_agreement_from_before_the_import_is_kept_and_no_second_is_sought(lender, world):
    await agrees_to_200_on_the_15th(world)
    await lender.place(dana(account_id="account-1", debtor_id=None))
    assert await lender.wait(5) == []
    account = await lender.account("account-1")
    assert (account.placement.debtor_id, len(account.instalments)) == ("debtor-1", 7)


@one_database
async def test_a_holdout_is_drawn_by_debtor_and_left_alone_until_the_trial_ends(lender):
    await lender.adopt(
        '[trial]\nname = "t"\npercent = 30\nholdout = true\n[outreach]\nwaits = [99]'
    )
    rows = [stranger(each, debtor_id=f"debtor-{each // 2}") for each in range(200)]
    await lender.place(*rows)
    arms = [each.arm for each in await accounts(lender)]
    assert arms[::2] == arms[1::2]
    assert 8 <= arms[::2].count(Arm.ARM_HOLDOUT) <= 55
    held_out = {r.account_id for r, arm in zip(rows, arms, strict=True) if arm == Arm.ARM_HOLDOUT}
    assert not held_out & {each.account_id for each in await lender.wait(hours=4)}
    await lender.adopt("[outreach]\nwaits = [99]")
    assert len(held_out & {each.account_id for each in await lender.deliver()}) == len(held_out) / 2


@one_database
async def test_each_group_of_a_trial_gets_its_own_mandate_and_wording(lender):
    await lender.adopt(
        '[trial]\nname = "t"\n[trial.mandate]\ntarget_days = 30\n'
        '[trial.wording.leads]\nopen = "Good to hear from you."'
    )
    await lender.place(*map(stranger, range(30)))
    seen = set()
    for sent in await lender.wait(hours=4):
        text = (await lender.client.send_message(sent.negotiation, BORN)).reply.text
        arm = (await lender.account(sent.account_id)).arm
        seen.add((arm, "April 1, 2026" in text, "Good to hear" in text))
    assert seen == {(Arm.ARM_USUAL, False, False), (Arm.ARM_CHANGED, True, True)}


async def test_erasure_takes_the_account_and_its_ledger_and_an_old_file_does_not_undo_it(
    lender, world
):
    mine = dana(segment="night-shift", mailing_address="18 Elm St")
    await lender.agree(mine)
    await lender.pay("200.37", "TX-77812")
    await lender.place(stranger(1, debtor_name="Sam Ortiz", postcode="60601", balance=75))
    await lender.deliver()
    erased = await world.staff.erase_debtor("customer-1")
    assert (len(erased.restricted_accounts), len(erased.restricted_negotiations)) == (1, 1)
    assert "TX-77812" in str(await world.staff.list_entries(debtor_id="customer-1"))
    assert stages((await lender.place(mine)).stages) == {"erased": 1}
    assert (await lender.client.get_report()).total.placed == 1
    with refused("NOT_FOUND"):
        await lender.pay(5, "p2")

    await lender.place(Placement(account_id="account-1", recalled=True))
    world.now += timedelta(1100)
    await world.restart(lease_seconds=0.3)
    secrets = ("Dana", "0004417", "customer-1", MOBILE, EMAIL, "Elm St", "night-shift", "TX-77812")
    secrets += ("200.37", "1039.63", "1240.00")
    async with asyncio.timeout(20):
        async for event in lender.client.watch_events():
            if event.account and event.kind == EventKind.EVENT_KIND_ERASED:
                break
    await world.staff.erase_debtor("customer-1")
    assert [each for each in secrets if each in everything_stored(world)] == []
    assert verify(await entries_of(world)).faults == []


async def test_with_no_plan_or_payment_a_balance_may_go_back_to_an_earlier_figure(lender):
    for balance in (1240, 1000, 1240):
        await lender.place(dana(balance=balance))
        assert await lender.balance() == balance
