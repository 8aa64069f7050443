from pathlib import Path

import pytest

from eq_negotiator.client import Channel
from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.config import Web, read_config
from eq_negotiator.gateway.options import Secret
from eq_negotiator.gateway.service import check_can_listen

EXAMPLE = Path(__file__).parents[2] / "examples" / "gateway.toml"
HOOK = '[alerts]\nwebhook = "{}"\nsecret = {{ env = "HOOK" }}'


@pytest.fixture(autouse=True)
def secrets(monkeypatch):
    for name in ("MAIL_PASSWORD", "TWILIO_AUTH_TOKEN", "HOOK"):
        monkeypatch.setenv(name, "hunter2")


def test_the_example_has_both_channels_and_alerts():
    config = read_config(EXAMPLE)
    media = [each.medium for each in config.every_channel]
    assert media == [Channel.CHANNEL_EMAIL, Channel.CHANNEL_SMS]
    assert config.alerts.email
    assert "hunter2" not in repr(config)


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path):
    (path := tmp_path / "g.toml").write_text(EXAMPLE.read_text(), "utf-8-sig", newline="\r\n")
    assert list(read_config(path).channels) == ["email", "twilio"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no channel and no alerts"),
        ("[sms]", "sms is not web, alerts or a channel: email, sandbox, twilio"),
        ("[sandbox]\nloud = true", "loud"),
        ("sandbox = 1", "sandbox"),
        ('[alerts]\nemail = ["a@example.com"]', "needs an e-mail channel"),
        ('[alerts]\nwebhook = "https://example.com"', "webhook and secret go together"),
        ('[alerts]\nwebhook = "https://example.com"\nsecret = "hunter2"', "not the secret itself"),
        (HOOK.format("http://example.com"), "must start https://"),
        (HOOK.format("https://me:hunter2@example.com"), "hold no password"),
        (HOOK.format("https://example.com").replace("HOOK", "UNSET"), "UNSET is empty or not set"),
        (EXAMPLE.read_text() + "[sandbox]", "two channels for the same kind of message"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause_and_without_its_secret(tmp_path, text, cause):
    (path := tmp_path / "g.toml").write_text(text)
    with pytest.raises(InputError) as refusal:
        read_config(path)
    assert cause in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_secret_is_read_afresh_and_without_its_line_end(tmp_path):
    (path := tmp_path / "secret").write_text("first\r\n", "utf-8-sig")
    secret = Secret(file=path)
    first = secret.read()
    path.write_text("second\n")
    assert (first, secret.read()) == ("first", "second")


def test_it_listens_off_this_machine_only_under_tls():
    with pytest.raises(InputError, match="without TLS"):
        check_can_listen(Web(host="0.0.0.0", port=0))
