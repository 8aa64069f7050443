"""`eqn train strategy`, on negotiations that the service has really stored."""

import asyncio
import json
from datetime import timedelta

from eq_negotiator.cli.main import main
from eq_negotiator.client import Client, Money
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.domain.perception import Perception
from eq_negotiator.strategy.parameters import read_parameters
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.training.models import strategy
from eq_negotiator.training.models.logs import read_logs
from tests.negotiation.world import one_database


@one_database
async def test_logs_hold_the_rounds_and_outcomes_even_after_payment(world):
    world.emotion.readings["No way"] = Perception(Emotion.ANGER, (Emotion.ANGER,))
    await world.haggle()
    await world.open()
    offers = [(await world.say(text)).offer.terms.days for text in ("I need 120 days", "No way")]
    await world.say("yes")
    await world.client.record_promise(world.name, kept=True)
    await world.client.update_balance("account-1", Money(currency_code="USD", amount="0"))
    await world.open(debtor_id="gone", account_id="gone", address="")
    await world.say("I need 90 days")
    await world.open(debtor_id="simulated-1", account_id="simulated-1", address="")

    with Client(world.address) as client:
        gone, paid = await asyncio.to_thread(read_logs, client, 10, timedelta(0))
        (waiting,) = await asyncio.to_thread(read_logs, client, 1, timedelta(36_500))
    assert paid.rounds == ((14, 120), (offers[0], None))
    assert paid.feelings[1:] == ((Tone.WARM, Emotion.ANGER), (Tone.CALM, Emotion.NEUTRAL))
    assert (paid.agreed_days, paid.kept, paid.left) == (offers[1], True, False)
    assert (gone.rounds, gone.left, waiting.left) == (((14, 90),), True, False)


@one_database
async def test_only_a_negotiation_that_haggled_to_its_agreement_is_learnt_from(world):
    await world.haggle()
    await world.open()
    for text in ("I need 90 days", "yes", "I need 100 days"):
        change = await world.say(text)
    assert change.offer.terms.days == 100
    await world.restart(policy=None)
    await world.open(debtor_id="household", account_id="household", address="")
    await world.say("I need 60 days")

    with Client(world.address) as client:
        (log,) = await asyncio.to_thread(read_logs, client, 1, timedelta(0))
    assert log.rounds == ((14, 90),)


@one_database
async def test_the_command_writes_a_file_that_the_service_reads(
    world, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(strategy, "FEWEST_NEGOTIATIONS", 10)
    await world.haggle()
    for number in range(10):
        await world.open(debtor_id=f"d{number}", account_id=f"a{number}", address="")
        for text in ("I need 60 days", "I need 60 days", "I need 60 days"):
            await world.say(text)
    output = tmp_path / "harbor.json"
    command = f"train strategy --server {world.address} --output {output} --name harbor"
    assert await asyncio.to_thread(main, command.split()) == 0
    scores = json.loads(capsys.readouterr().out)["held_out_log_likelihood"]
    assert all(scores["after"][part] > scores["before"][part] for part in ("emotions", "terms"))
    fitted = read_parameters(output)
    assert fitted.version.startswith("harbor-")
    assert 60 < fitted.debtors.first_ask_days < SHIPPED.debtors.first_ask_days
