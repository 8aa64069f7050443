import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation import endpoint
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.measurement.chat import open_chat

HELLO = [ChatMessage(Role.USER, "Hello <offer>")]


@contextmanager
def server(*statuses):
    """Answers with each status in turn. Yields its URL and what it has been sent."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            received.append((self.headers, body))
            self.send_response(statuses[len(received) - 1])
            self.end_headers()
            self.wfile.write(b'{"choices": [{"message": {"content": " 30 days "}}]}')

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}/v1", received
        finally:
            listener.shutdown()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(endpoint, "_RETRY_PAUSES", (0, 0))


def test_a_plain_endpoint_gets_only_standard_fields_and_no_reward(monkeypatch):
    monkeypatch.setenv("EQN_OPENAI_API_KEY", "key\n")
    with server(429, 503, 200) as (url, received), open_chat("m", url) as chat:
        assert chat.write(HELLO, seed=3, episode="café/1") == "30 days"
        chat.reward("café/1", 0.5)
        assert (chat.name, chat.can_score) == ("m", False)
        with pytest.raises(InputError, match="cannot score"):
            chat.score(HELLO, ["yes"])
    _, _, (headers, body) = received
    assert (headers["Authorization"], headers["EQN-Episode"]) == ("Bearer key", "caf%C3%A9/1")
    assert body == {
        "model": "m",
        "messages": [{"role": "user", "content": "Hello <offer>"}],
        "max_tokens": 80,
        "temperature": 0.7,
        "seed": 3,
    }


@pytest.mark.parametrize("statuses", [[500, 500, 500], [400]])
def test_retries_end_and_a_refusal_gets_none(statuses):
    with (
        server(*statuses) as (url, received),
        open_chat("m", url) as chat,
        pytest.raises(InputError, match=f"{url}: .* answered {statuses[0]}"),
    ):
        chat.write(HELLO)
    assert len(received) == len(statuses)


def test_a_bad_url_is_named():
    with pytest.raises(InputError, match="'nowhere' is not"), open_chat("m", "nowhere"):
        pass
