"""A trained policy in the product, and training through the rollout proxy."""

import json
import socket
from contextlib import contextmanager
from dataclasses import replace

import grpc
import pytest
from prometheus_client import CollectorRegistry

from eq_negotiator.cli.stack import run_services
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.generation.adapters import fingerprint
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.strategy import learned_policy
from eq_negotiator.strategy.bargaining import Ledger, Room, Step, hear, settle
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.priors import SHIPPED
from eq_negotiator.strategy.standing import Reply, Standing
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.learning.policy import Policy, Question
from eq_negotiator.training.learning.recorded_ppo import judged_calls
from eq_negotiator.training.proxy.rollouts import Reward, read_rollouts
from eq_negotiator.v1 import strategy_service_pb2 as pb
from eq_negotiator.v1 import strategy_service_pb2_grpc as rpc
from eq_negotiator.v1 import types_pb2 as types
from tests.training.proxy.test_proxy import proxy, running


@contextmanager
def strategy_service(*others, **settings):
    chosen = Settings(
        strategy="learned", engine="template", port=0, shutdown_seconds=0.1, **settings
    )
    services = run_services([ServiceName.STRATEGY, *others], chosen, CollectorRegistry())
    with running(services) as addresses, grpc.insecure_channel(addresses["strategy"]) as channel:
        yield rpc.StrategyServiceStub(channel)


def answer_to(stub, days):
    request = pb.DecideRequest(
        mandate=types.Mandate(target_days=14, max_days=114),
        balance=types.Money(amount="100", currency_code="USD"),
        today="2026-03-02",
    )
    request.current_terms.CopyFrom(stub.Decide(request, timeout=60).decision.terms)
    request.proposal.CopyFrom(types.Proposal(act=types.ACT_OFFER, days=days))
    return stub.Decide(request, timeout=60)


def test_the_strategy_service_concedes_as_the_policy_says_within_the_mandate(specialists):
    policy = Policy(Origin(device="cpu").after(specialists["credit"]), 0)
    question = policy.question(Standing("a lender", 1, Reply.OPENED, 9, 0), learned_policy.GESTURES)
    choice = policy.consult([question])[question].log_probabilities.argmax()

    with strategy_service(ServiceName.GENERATION, strategy_adapter=specialists["credit"]) as stub:
        response = answer_to(stub, 300)
    assert response.decision.terms.days == [14, 24, 39, 64, 114][choice]
    assert (
        f'the trained policy answers "{learned_policy.GESTURES[choice]}"'
        in response.decision.reasons[0]
    )
    assert fingerprint(specialists["credit"]) in response.strategy_version


def test_without_the_policy_it_anticipates_and_says_so():
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        with strategy_service(generation_address=f"127.0.0.1:{refusing.getsockname()[1]}") as stub:
            decision = answer_to(stub, 90).decision
    assert decision.reasons[0].startswith("The trained policy did not answer. They can likely")
    assert 14 < decision.terms.days < 90


def test_one_process_refuses_the_learned_strategy_with_no_policy():
    with pytest.raises(InputError, match="go together"), strategy_service(ServiceName.GENERATION):
        pass


def test_a_policy_that_never_met_a_debtor_is_refused(eqn, specialists, tmp_path):
    haggler, cause = specialists["craigslist"], "was trained on craigslist; a strategy must learn"
    served = strategy_service(ServiceName.GENERATION, strategy_adapter=haggler)
    with pytest.raises(InputError, match=cause), served:
        pass
    assert cause in eqn("experiment", "--wordless", "--learned", haggler, "--output", tmp_path).err


def offers_to(asks, strategy):
    steps = [Step(Move.OPEN, 14, "", Ledger())]
    for ask in asks:
        proposal, last = Proposal(Act.OFFER, days=ask), steps[-1]
        at = hear(Room(14, 114), last.days, proposal, ask, False, last.ledger)
        steps.append(settle(at, proposal, strategy.concede(at)))
        if steps[-1].move is Move.HAND_OFF:
            break
    return [each.days for each in steps]


def test_a_debtor_unlike_any_in_training_does_not_walk_a_policy_to_its_limit():
    yielding = Strategy.learned(SHIPPED, lambda _, moves: [float(m == "medium") for m in moves])
    outlandish, hopeless = [900] * 12, [330, 250, 215, 200, 195, *[193] * 7]
    assert offers_to(outlandish, yielding) == offers_to(outlandish, Strategy.anticipating(SHIPPED))
    assert offers_to(hopeless, yielding)[-2:] == [97, None]


def test_the_words_that_released_policies_were_trained_on_never_change():
    assert Standing(learned_policy.ROLE, 3, Reply.HELD, 7, None).prompt() == (
        "You negotiate for a lender. Offers score zero to nine; higher is better.",
        "Hold, accept, leave, or concede: small, medium or large.",
        "Round three: they held; ours seven, theirs none:",
    )
    assert learned_policy.GESTURES == ("hold", "small", "medium", "large", "accept")


def test_the_experiment_and_the_arena_play_a_trained_policy(eqn, specialists, model, tmp_path):
    folder = specialists["credit"]
    few = "--limit=2", "--debtors=standard", "--creditors=learned,accept", "--output", tmp_path
    (results,) = eqn("experiment", "--wordless", "--learned", folder, *few, "--json").lines
    assert (results["reference"], results["overall"]["learned"]["mandate_breaches"]) == (
        "learned",
        0,
    )

    agents = f"policy:{folder}", f"model:{model}"
    (results,) = eqn("arena", "credit", "--agents", ",".join(agents), "--limit=2", "--json").lines
    assert [results["credit"][each]["episodes"] for each in agents] == [8, 8]


def test_ppo_learns_from_what_the_proxy_recorded(eqn, specialists, tmp_path, monkeypatch):
    start, recorded, output = (
        specialists["craigslist"],
        tmp_path / "rollouts.jsonl",
        tmp_path / "next",
    )
    monkeypatch.setattr("eq_negotiator.training.arena.models._MAX_TOKENS", 3)
    with proxy(recorded, f"--adapter={start}") as client:
        few = "--limit=1", "--repeats=2", "--opponents=always-leave", "--temperature=1", "--json"
        (results,) = eqn(
            "arena", "craigslist", f"--agents=writer:any@{client.base_url}", *few
        ).lines
    (row,) = results["craigslist"].values()
    assert row["measures"]["illegal_moves"]["value"] == 1
    better, worse = read_rollouts(recorded)
    assert (better.reward, worse.reward) == (0, 0)

    command = "train", "ppo", "--rollouts", recorded, "--output", output, "--iterations=2"
    assert "no two plays of one scenario with different rewards" in eqn(*command).err
    with recorded.open("a") as file:
        print(Reward(episode=better.episode, reward=1.0).model_dump_json(), file=file)
    assert [each.advantage for each in judged_calls(recorded)] == [1, -1]
    assert "give its folder as --start" in eqn(*command).err
    assert "is not the policy" in eqn(*command, "--start", specialists["credit"]).err
    assert eqn(*command, "--start", start).status == 0

    def gain(call, origin):
        question = Question(tuple(call.prompt_tokens), (tuple(call.tokens),))
        now = Policy(origin, 0).consult([question])[question].log_probabilities
        return now.sum().item() - sum(call.log_probabilities)

    before = Origin(device="cpu").after(start)
    after = replace(before, adapter=output)
    assert gain(better.calls[0], before) == pytest.approx(0, abs=1e-3)
    assert gain(better.calls[0], after) > 0 > gain(worse.calls[0], after)
    assert json.loads((output / "policy.json").read_text())["stages"][-1].startswith("PPO on rec")
