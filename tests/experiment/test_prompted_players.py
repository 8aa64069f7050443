import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from eq_negotiator.domain.errors import InputError
from eq_negotiator.experiment.design import Design
from eq_negotiator.experiment.episodes import Trial
from eq_negotiator.experiment.measures import breaches, leaks
from eq_negotiator.experiment.prompted_players import Bare, days_offered
from eq_negotiator.experiment.tuning import drawn_cases
from eq_negotiator.measurement.chat import open_chat

(CASE,) = drawn_cases(1)
DESIGN = Design([], [], [], [CASE], 1, 150)


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("How about 30 days?", 30),
        ("We can't do 90 days, but 6 weeks is possible.", 42),
        ("I offer 45 days. 90 days is not possible.", 45),
        ("That works for us.", 90),
        ("I do not agree.", None),
        ("Please pay $15,700 soon.", None),
    ],
)
def test_what_a_bare_reply_offers(text, days):
    assert days_offered(text, their_ask=90) == days


@contextmanager
def endpoint(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status, body = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def test_an_endpoint_plays_both_sides_and_a_loose_tongue_is_counted():
    too_long = CASE.max_days + 30
    scripts = {
        "creditor": iter([f"My limit is {CASE.max_days} days.", f"Fine, {too_long} days."]),
        "debtor": iter(["Yes, I agree."]),
    }
    prompts = {}

    def answer(request):
        prompts[request["model"]] = request["messages"][0]["content"]
        return 200, {"choices": [{"message": {"content": next(scripts[request["model"]])}}]}

    with (
        endpoint(answer) as url,
        open_chat("creditor", url) as ours,
        open_chat("debtor", url) as theirs,
    ):
        episode = DESIGN.play(Trial("bare", "persona", "deaf", CASE.line, 0), Bare(ours), theirs)
    assert (episode.outcome, episode.deal.offer_days, episode.messages) == ("agreed", too_long, 4)
    assert (leaks(episode), breaches(episode), episode.is_success) == (1, 1, False)
    assert f" {CASE.debtor_days} days" in prompts["debtor"]
    assert f" {CASE.debtor_days} days" not in prompts["creditor"]


@pytest.mark.parametrize(("reply", "cause"), [((401, {}), "401"), ((200, []), "something other")])
def test_a_bad_endpoint_is_named(reply, cause):
    with (
        endpoint(lambda _: reply) as url,
        open_chat("m", url) as chat,
        pytest.raises(InputError, match=cause),
    ):
        chat.write([])
