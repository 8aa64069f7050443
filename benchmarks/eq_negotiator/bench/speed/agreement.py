"""How often a quantized model picks float32's next token, along float32's own replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from eq_negotiator.bench.speed.contenders import LlamaServer, Ours
from eq_negotiator.bench.speed.turns import Turn
from eq_negotiator.generation.jobs import Job, Style, Writing
from eq_negotiator.generation.runner import Chunk, Prediction, Runner

_MAX_TOKENS = 32


@dataclass(frozen=True)
class Reply:
    prompt: list[int]
    tokens: list[int]


class _Following(Job):
    """Reads a reply, and notes what the model would have written at each point."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.prompt)
        self.tokens += reply.tokens[:-1]
        self.picks: list[int] = []

    def absorb(self, chunk: Chunk, predictions: Sequence[Prediction]) -> None:
        self.computed = chunk.stop
        self.picks += [prediction.candidates[0] for prediction in predictions]
        self.done = not self.backlog


def greedy_replies(
    runner: Runner, turns: Sequence[Turn], is_complete: Callable[[Sequence[int]], bool]
) -> list[Reply]:
    jobs = [Writing(turn.prompt, Style(_MAX_TOKENS, is_complete=is_complete)) for turn in turns]
    Ours(runner).finish(jobs)
    return [Reply(turn.prompt, job.written) for turn, job in zip(turns, jobs, strict=True)]


def runner_agreement(runner: Runner, replies: Sequence[Reply]) -> float:
    jobs = [_Following(reply) for reply in replies]
    Ours(runner).finish(jobs)
    return _share([pick for job in jobs for pick in job.picks], replies)


def server_agreement(server: LlamaServer, replies: Sequence[Reply]) -> float:
    picks = [
        server.complete(reply.prompt + reply.tokens[:length], 1)[0]
        for reply in replies
        for length in range(len(reply.tokens))
    ]
    return _share(picks, replies)


def _share(picks: Sequence[int], replies: Sequence[Reply]) -> float:
    expected = [token for reply in replies for token in reply.tokens]
    return sum(pick == token for pick, token in zip(picks, expected, strict=True)) / len(expected)
