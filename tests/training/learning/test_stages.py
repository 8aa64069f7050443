"""Every stage, on a tiny random model."""

import json
import os
import socket
import subprocess
import sys
from random import Random

import pytest
import torch
from safetensors.torch import load_file

from eq_negotiator.generation.policies import Note
from eq_negotiator.generation.runners.loading import as_trained
from eq_negotiator.measurement.chat import open_chat
from eq_negotiator.strategy.standing import Gesture, Reply, Standing
from eq_negotiator.training.arena.catalogue import GAMES
from eq_negotiator.training.arena.models import scorer
from eq_negotiator.training.learning import runs
from eq_negotiator.training.learning.origin import Origin
from eq_negotiator.training.learning.policy import Policy
from eq_negotiator.training.learning.rollouts import Ground, mean_reward, roll_out
from tests.training.learning.conftest import TOY

STANDINGS = [Standing("a lender", n, Reply.HELD, 9 - n, n % 3 or None) for n in range(1, 7)]


def train(eqn, *arguments):
    run = eqn("train", *arguments)
    assert run.status == 0, run.err
    return run


def progress(folder, figure):
    lines = (folder / "progress.jsonl").read_text().splitlines()
    return [json.loads(line)["figures"][figure] for line in lines]


def weights(folder):
    return torch.cat(
        [each.ravel() for each in load_file(folder / "adapter_model.safetensors").values()]
    )


def test_the_serving_engine_gives_the_chances_that_training_saw(specialists):
    policy = Policy(Origin(device="cpu").after(specialists["credit"]), 0)
    questions = [policy.question(each, tuple(Gesture)) for each in STANDINGS]
    assert len({len(option) for option in questions[0].options}) > 1
    fresh, replayed = policy.consult(questions), policy.consult(questions[::2])
    with open_chat("", adapter=specialists["credit"]) as chat:
        for standing, question in zip(STANDINGS, questions, strict=True):
            served = torch.tensor(scorer(chat)(standing, tuple(Gesture))).log_softmax(0)
            for answers in (fresh, fresh | replayed):
                trained = answers[question].log_probabilities
                torch.testing.assert_close(trained, served, atol=1e-3, rtol=0)


def test_warm_up_learns_the_teacher_s_moves_with_traces(eqn, model, tmp_path):
    toy = f"--model={model}", "--iterations=4", "--episodes=8", "--learning-rate=0.02"
    train(
        eqn,
        "warm-up",
        "casino,credit",
        "--teacher=always-large",
        "--traces",
        "--output",
        tmp_path,
        *toy,
    )
    policy = Policy(Origin(device="cpu").after(tmp_path), 0)
    answers = policy.consult(policy.question(each, tuple(Gesture)) for each in STANDINGS)
    assert {list(Gesture)[each.log_probabilities.argmax()] for each in answers.values()} == {
        "large"
    }
    assert Note.read(tmp_path).stages == ["warm-up with traces, casino, credit, seed 0"]


def test_ppo_raises_the_reward(eqn, model, tmp_path):
    toy = f"--model={model}", "--iterations=5", "--episodes=64", "--learning-rate=0.005"
    train(eqn, "ppo", "craigslist", "--output", tmp_path, *toy)

    def reward(origin):
        pairings = Ground(GAMES["craigslist"]).pairings(100, Random(0))
        return mean_reward(roll_out(Policy(origin, 0), pairings, Random(0)))

    assert reward(Origin().after(tmp_path)) > reward(Origin(str(model))) + 0.1


def test_an_interrupted_run_ends_as_a_whole_one_does(eqn, specialists, tmp_path, monkeypatch):
    def ppo(folder, *more):
        return eqn(
            "train",
            "ppo",
            "credit",
            "--start",
            specialists["credit"],
            "--output",
            tmp_path / folder,
            *TOY,
            *more,
        )

    def save_then_stop(*arguments, save=runs.save_checkpoint):
        save(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(runs, "save_checkpoint", save_then_stop)
        assert ppo("broken").status == 130
    assert "does not hold a finished policy" in ppo("next", "--start", tmp_path / "broken").err
    assert "another seed" in ppo("broken", "--seed=1").err
    assert "Resuming after iteration 1 of 2" in ppo("broken").err
    assert ppo("whole").status == ppo("other", "--seed=1").status == 0
    torch.testing.assert_close(
        weights(tmp_path / "broken"), weights(tmp_path / "whole"), atol=1e-4, rtol=0
    )
    assert not torch.allclose(weights(tmp_path / "other"), weights(tmp_path / "whole"), atol=1e-4)


def test_the_cascade_follows_the_transfer_matrix(eqn, specialists, tmp_path):
    matrix, output = tmp_path / "transfer.json", tmp_path / "cascade"
    (transfer,) = train(
        eqn, "transfer", *specialists.values(), "--episodes=8", "--output", matrix
    ).lines
    assert list(transfer["rewards"]["credit"]) == ["credit", "craigslist"]
    train(eqn, "cascade", matrix, "--output", output, *TOY)
    first, second = transfer["order"]
    assert Note.read(output).stages == [f"warm-up, {first}, seed 0", f"PPO, {second}, seed 0"]


def test_distillation_brings_the_student_near_both_teachers(eqn, specialists, tmp_path):
    toy = "--iterations=4", "--episodes=16", "--learning-rate=0.01"
    train(eqn, "distill", *specialists.values(), "--output", tmp_path, *toy)
    divergences = progress(tmp_path, "divergence")
    assert divergences[-1] < divergences[0] / 2
    assert Note.read(tmp_path).games == ["credit", "craigslist"]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_model_in_four_bits_trains(eqn, model, tmp_path, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a CUDA device")
    toy = f"--model={model}", "--iterations=2", "--episodes=4", "--learning-rate=0.02"
    train(
        eqn,
        "warm-up",
        "calendar",
        "--quantization=nf4",
        "--device",
        device,
        "--output",
        tmp_path,
        *toy,
    )
    first, last = progress(tmp_path, "loss")
    assert last < first
    assert as_trained(tmp_path, device="cpu").quantization == "nf4"


def test_the_arena_warns_of_a_file_that_a_policy_learnt_from(eqn, model, tmp_path):
    (data := tmp_path / "listings.jsonl").write_text('{"listing_price": 9, "buyer_target": 5}')
    game = "craigslist", f"--data=craigslist={data}"
    train(eqn, "warm-up", *game, f"--model={model}", "--output", tmp_path, *TOY)
    assert f"was trained on {data}" in eqn("arena", *game, f"--agents=policy:{tmp_path}").err


def test_two_processes_train_one_policy(model, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        meeting = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free.getsockname()[1])}
    # What `accelerate launch` would set. Each process prints a sum of its own weights.
    group = (
        os.environ
        | meeting
        | {"WORLD_SIZE": "2", "OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo"}
    )
    script = (
        "import sys; from eq_negotiator.cli.main import main\n"
        "from eq_negotiator.training.learning import runs\n"
        "finish = runs.Run.finish\n"
        "runs.Run.finish = lambda run, *rest: (finish(run, *rest),"
        " print(sum(each.abs().sum().item() for each in run.policy.parameters)))\n"
        "sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "train", "ppo", "casino", f"--model={model}", *TOY]
    command += ["--device=cpu", f"--output={tmp_path}"]
    ranks = [group | {"RANK": rank, "LOCAL_RANK": rank} for rank in "01"]
    workers = [subprocess.Popen(command, env=each, stdout=subprocess.PIPE) for each in ranks]
    try:
        sums = [each.communicate(timeout=240)[0].split()[0] for each in workers]
    finally:
        for each in workers:
            each.kill()
    assert sums[0] == sums[1]
    assert json.loads((tmp_path / "conditions.json").read_text())["number of processes"] == 2
    assert len(progress(tmp_path, "reward")) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ppo"], "one of the arguments GAME --rollouts is required"),
        (["ppo", "chess"], "there is no game called 'chess'"),
        (["ppo", "credit", "--start", "nowhere"], "nowhere does not hold a finished policy"),
        (["ppo", "credit", "--start", "{credit}", "--model", "m"], "leave out --model"),
        (
            ["ppo", "credit", "--start", "{credit}", "--output", "{credit}"],
            "must not be the folder",
        ),
        (["ppo", "credit", "--data", "casino=x"], "--data names casino"),
        (["warm-up", "credit", "--teacher", "clever"], "no agent called 'clever'"),
        (["distill", "{credit}", "{credit}"], "each trained on a different game"),
        (["cascade", "{credit}/policy.json"], "is not from `eqn train transfer`"),
    ],
)
def test_bad_input_is_named_in_one_line(eqn, specialists, tmp_path, arguments, cause):
    stage, *rest = (each.format(**specialists) for each in arguments)
    run = eqn("train", stage, "--output", tmp_path / "policy", *rest)
    assert (run.status != 0, run.out, run.err.count("\n")) == (True, "", 1)
    assert cause in run.err
