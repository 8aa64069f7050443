import base64
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from eq_negotiator.runtime.http import listening
from tests.gateway.mail_server import MailServer
from tests.gateway.rig import eventually, gateway
from tests.negotiation.world import one_database

SECRET = "whsec_" + base64.b64encode(b"a secret of a good length").decode()
AT_RISK = "I am going to kill myself"


@asynccontextmanager
async def staff_webhook(folder, statuses=()):
    """Yields the file's section, and the calls as (body, headers)."""
    calls, statuses = [], list(statuses)

    async def note(request):
        calls.append((await request.body(), dict(request.headers)))
        return Response(status_code=statuses.pop(0) if statuses else 204)

    (folder / "hook").write_text(SECRET)
    app = Starlette(routes=[Route("/hook", note, methods=["POST"])])
    async with listening(app, "127.0.0.1", 0) as url:
        section = f'[alerts]\nwebhook = "{url}/hook"\nsecret = {{ file = "{folder / "hook"}" }}\n'
        yield f"[web]\nport = 0\n{section}", calls


@one_database
async def test_an_urgent_handoff_calls_a_signed_webhook_and_writes_to_the_staff(
    lender, world, tmp_path
):
    await lender.meet()
    with MailServer() as mail:
        async with staff_webhook(tmp_path) as (text, calls):
            text += f'email = ["desk@harbor.example"]\n{mail.section()}'
            async with gateway(world, tmp_path, text):
                await world.say(AT_RISK)
                (letter,) = await eventually(lambda: mail.sent)
    ((body, headers),) = calls
    event = Webhook(SECRET).verify(body, headers)
    assert (event["type"], event["data"]["negotiation"]) == ("handoff.urgent", world.name)
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(body.replace(b"urgent", b"casual"), headers)
    assert letter.recipients == ["desk@harbor.example"]
    assert f"eqn desk take {world.name}" in letter.text
    for private in (b"kill", b"Dana", b"0004417", b"555"):
        assert private not in (body + letter.text.encode()).replace(world.name.encode(), b"")


@one_database
async def test_an_alert_that_fails_is_counted_and_comes_again(lender, world, tmp_path, caplog):
    await lender.meet()
    await world.say(AT_RISK)
    async with (
        staff_webhook(tmp_path, [500]) as (text, calls),
        gateway(world, tmp_path, text) as running,
    ):
        failures = "eqn_gateway_failed_alerts_total"
        assert await eventually(lambda: running.registry.get_sample_value(failures)) == 1
        world.now += timedelta(minutes=5)
        await eventually(lambda: len(calls) == 2)
    assert "the webhook answered 500" in caplog.text
    assert SECRET not in caplog.text
