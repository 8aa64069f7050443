import math
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager

import grpc
import pytest
from peft import AutoPeftModelForCausalLM
from prometheus_client import CollectorRegistry
from transformers import AutoTokenizer

from eq_negotiator.cli.main import main
from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.generation.chat import Chat
from eq_negotiator.generation.policies import Note
from eq_negotiator.generation.servicer import open_service
from eq_negotiator.runtime.channels import open_channel
from eq_negotiator.runtime.server import rpc_histogram, serving
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc
from tests.generation.fakes import SMALL_MODEL, brief, plain_log_probabilities

QUESTION = [pb.ChatMessage(role=pb.ROLE_USER, text="What is the capital of France? One word.")]
LENDER = Note(model="", layers=1, games=["credit"], stages=[])


@asynccontextmanager
async def service(**settings):
    settings, registry = Settings(**settings), CollectorRegistry()
    name, latency = ServiceName.GENERATION, rpc_histogram(registry)
    async with (
        open_service(settings, registry) as opened,
        serving(name, opened, "127.0.0.1", 0, settings, latency) as address,
        open_channel(address) as channel,
    ):
        yield rpc.GenerationServiceStub(channel), registry


def request(**fields):
    turn = brief("I lost my job and need 90 days.")
    message = pb.Brief(
        account=wire.write_account(turn.account),
        dialogue=wire.write_dialogue(turn.dialogue),
        move=wire.number(turn.move),
        tone=wire.number(turn.tone),
    )
    return pb.GenerateRequest(**{"brief": message, **fields})


async def test_a_real_model_writes_scores_and_reports(capfd):
    async with service(model=SMALL_MODEL, device="cpu") as (stub, registry):
        *pieces, last = [event async for event in stub.Generate(request())]
        *_, cut = [event async for event in stub.Generate(request(max_tokens=3))]
        choices = ["Paris", "London", "Paris is a fish"]
        ask = pb.ScoreChoicesRequest(messages=QUESTION, choices=choices, scorer=pb.SCORER_CHAT)
        scored = await stub.ScoreChoices(ask)
        model = (await stub.GetModel(pb.GetModelRequest())).model

    text, completion = "".join(piece.text for piece in pieces), last.completion
    assert len(text.split()) >= 4
    assert text[0].isupper()
    assert completion.finish_reason == pb.FINISH_REASON_COMPLETE
    # The warm-up left the fixed prompt in the cache.
    assert 0 < completion.prompt_tokens - completion.cached_tokens < 60
    assert (cut.completion.finish_reason, cut.completion.generated_tokens) == (
        pb.FINISH_REASON_LENGTH,
        3,
    )
    assert completion.model == model == scored.model
    assert (model.engine, model.name, model.device) == ("local", SMALL_MODEL, "cpu")

    paris, london, fish = scored.log_probabilities
    assert 0 > paris > london + 2
    assert paris > fish + 5

    for name in ("first_token", "token"):
        assert registry.get_sample_value(f"eqn_generation_{name}_seconds_count") == 2
    generated = registry.get_sample_value("eqn_generation_tokens_total", {"kind": "generated"})
    assert generated == completion.generated_tokens + 3
    figures = ("eqn_queue_wait_seconds_count", "eqn_queue_depth", "eqn_batch_size")
    queue = [registry.get_sample_value(name, {"queue": "generation"}) for name in figures]
    assert queue == [2, 0, 0]
    assert "transformers" not in capfd.readouterr().err


async def test_the_template_engine_writes_nothing_and_cannot_score():
    async with service(engine="template") as (stub, _):
        (event,) = [event async for event in stub.Generate(request())]
        with pytest.raises(grpc.aio.AioRpcError) as caught:
            await stub.ScoreChoices(pb.ScoreChoicesRequest(messages=QUESTION, choices=["a"]))
    assert event.completion.finish_reason == pb.FINISH_REASON_NO_MODEL
    assert event.completion.model == pb.Model(engine="template")
    assert caught.value.code() == grpc.StatusCode.FAILED_PRECONDITION


@pytest.mark.parametrize(
    ("message", "field"),
    [
        (request(max_tokens=257), "max_tokens"),
        (request(max_tokens=-1), "max_tokens"),
        (request(temperature=math.nan), "temperature"),
        (request(temperature=2.1), "temperature"),
        (request(brief=None), "brief.account.creditor_name"),
        (pb.ScoreChoicesRequest(choices=["a"]), "messages"),
        (pb.ScoreChoicesRequest(messages=[pb.ChatMessage()], choices=["a"]), "messages[0].role"),
        (pb.ScoreChoicesRequest(messages=QUESTION, choices=["a"] * 33), "choices"),
        (pb.ScoreChoicesRequest(messages=QUESTION, choices=["a", ""]), "choices[1]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_request_names_its_field(message, field):
    async with service(engine="template") as (stub, _):
        generates = isinstance(message, pb.GenerateRequest)
        with pytest.raises(grpc.aio.AioRpcError) as caught:
            await (stub.Generate(message).read() if generates else stub.ScoreChoices(message))
    assert caught.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert caught.value.details().startswith(f"{field}:")


def test_only_the_local_engine_imports_torch():
    modules = ", ".join(
        f"eq_negotiator.generation.{m}" for m in ("servicer", "remote_engine", "scheduler")
    )
    code = f"import sys, {modules}; assert not {{'torch', 'transformers'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_the_trained_strategy_scores_beside_any_engine(folder, tmp_path):
    LENDER.write(policy := shutil.copytree(folder / "tuned", tmp_path / "policy"))
    ask = pb.ScoreChoicesRequest(messages=QUESTION, choices=["a 12"], scorer=pb.SCORER_STRATEGY)
    settings = {"engine": "template", "quantization": "int8", "device": "cpu"}
    async with service(strategy_adapter=policy, **settings) as (stub, _):
        scored, loaded = await stub.ScoreChoices(ask), await stub.GetModel(pb.GetModelRequest())
    assert (scored.model, loaded.model.engine) == (loaded.strategy_model, "template")
    assert (scored.model.name, scored.model.quantization) == (str(folder), "float32")
    chat = Chat(AutoTokenizer.from_pretrained(folder))
    prompt = chat.prompt([ChatMessage(Role.USER, QUESTION[0].text)])
    trained = AutoPeftModelForCausalLM.from_pretrained(folder / "tuned")
    expected = sum(plain_log_probabilities(trained, prompt, chat.tokens("a 12")))
    assert scored.log_probabilities == pytest.approx([expected], abs=1e-3)


async def test_what_is_not_loaded_is_a_failed_precondition():
    ask = pb.ScoreChoicesRequest(messages=QUESTION, choices=["a"], scorer=pb.SCORER_STRATEGY)
    async with service(engine="template") as (stub, _):
        for call, cause in [
            (stub.ScoreChoices(ask), "EQN_STRATEGY_ADAPTER"),
            (stub.CompleteChat(pb.CompleteChatRequest(messages=QUESTION)).read(), "local engine"),
        ]:
            with pytest.raises(grpc.aio.AioRpcError, match=cause) as caught:
                await call
            assert caught.value.code() == grpc.StatusCode.FAILED_PRECONDITION


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (None, "not a LoRA adapter: adapter_config.json"),
        ("{", "must be JSON"),
        ('{"base_model_name_or_path": null}', "names a model in base_model_name_or_path"),
        ('{"base_model_name_or_path": "."}', "not a LoRA adapter: adapter_model.safetensors"),
    ],
)
async def test_a_bad_strategy_adapter_stops_the_start(tmp_path, config, cause):
    LENDER.write(tmp_path)
    if config:
        (tmp_path / "adapter_config.json").write_text(config)
    with pytest.raises(InputError, match=cause):
        async with service(engine="template", strategy_adapter=tmp_path):
            pass


def test_the_strategys_base_model_is_pulled(tmp_path, monkeypatch, capsys):
    LENDER.write(tmp_path)
    (tmp_path / "adapter_config.json").write_text('{"base_model_name_or_path": "maker/base"}')
    monkeypatch.setenv("EQN_STRATEGY_ADAPTER", str(tmp_path))
    monkeypatch.setattr("eq_negotiator.cli.commands.models.hub_folder", lambda name: tmp_path)
    assert main(["models", "pull", str(tmp_path / "store"), "--engine", "template"]) == 0
    assert str(tmp_path / "store/maker/base") in capsys.readouterr().out.splitlines()
    assert Note.read(tmp_path / "store/strategies" / tmp_path.name) == LENDER
