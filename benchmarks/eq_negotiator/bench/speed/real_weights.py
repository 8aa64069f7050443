"""The benchmark on a real model: speed against its peers, and agreement with float32."""

import statistics
from dataclasses import asdict, replace

from eq_negotiator.bench.speed.agreement import greedy_replies, runner_agreement, server_agreement
from eq_negotiator.bench.speed.contenders import Contender, LlamaServer, Ours, Plain
from eq_negotiator.bench.speed.race import Course, Row, progress, race
from eq_negotiator.bench.speed.turns import Script
from eq_negotiator.domain.errors import InputError
from eq_negotiator.generation.runner import Runner
from eq_negotiator.generation.runners.loading import Loaded, Options, load
from eq_negotiator.generation.runners.selection import capacity_for, choose_runner

_AGREEMENT_TURNS = 2


def measure(options: Options, course: Course, llama_url: str | None, agreement: int) -> Row:
    slots = max(course.concurrencies)
    server = LlamaServer(llama_url) if llama_url else None
    if server and server.slots < slots:
        raise InputError(f"{llama_url} has {server.slots} slots; start it with --parallel {slots}")
    progress("Loading the model")
    loaded = load(options)
    script = Script(loaded.chat.prompt, loaded.chat.tokens, tuned=bool(loaded.model.adapter))
    report: Row = {"model": asdict(loaded.model), "llama_cpp": server.build if server else None}
    # Nothing is banned, since the peers ban nothing. A ban would cost the same.
    runner = _runner(loaded, slots)
    if course.runs:
        report |= _speed(loaded, runner, options, script, course, server)
    if agreement:
        report["agreement"] = _agreement(runner, options, script, agreement, server)
    return report


def _speed(
    loaded: Loaded,
    runner: Runner,
    options: Options,
    script: Script,
    course: Course,
    server: LlamaServer | None,
) -> Row:
    speculating = Ours(runner, speculate=True)
    contenders: dict[str, Contender] = {"engine": Ours(runner), "engine + drafts": speculating}
    if server:
        contenders["llama.cpp"] = server
    if course.plain_turns:
        # Plain `generate` has no int8 of its own, so on a CPU it runs in float32.
        quantization = "nf4" if loaded.model.quantization == "nf4" else "none"
        contenders["plain generate"] = Plain(
            load(replace(options, quantization=quantization)).network
        )
    rows = race(contenders, script, course)
    sample = script.conversations(max(course.concurrencies), course.turns)
    return {
        "mean_prompt_tokens": round(statistics.fmean(len(t.prompt) for c in sample for t in c)),
        "tokens_from_drafts": round(speculating.accepted_drafts / speculating.tokens, 3),
        "speed": rows,
    }


def _agreement(
    runner: Runner, options: Options, script: Script, conversations: int, server: LlamaServer | None
) -> list[Row]:
    progress("Writing the float32 replies")
    exact = load(replace(options, device="cpu", quantization="none"))
    turns = [turn for own in script.conversations(conversations, _AGREEMENT_TURNS) for turn in own]
    replies = greedy_replies(_runner(exact, 16), turns, exact.chat.ends_lead)
    progress("Comparing next tokens")
    shares = {"engine": runner_agreement(runner, replies)}
    if server:
        shares["llama.cpp"] = server_agreement(server, replies)
    tokens = sum(len(reply.tokens) for reply in replies)
    return [
        {"contender": name, "tokens": tokens, "same_as_float32": round(share, 3)}
        for name, share in shares.items()
    ]


def _runner(loaded: Loaded, slots: int) -> Runner:
    allowed = range(loaded.network.config.get_text_config().vocab_size)
    rounded = loaded.model.quantization != "float32"
    return choose_runner(
        loaded.network, capacity_for(loaded.network, slots), allowed, rounded=rounded
    )
