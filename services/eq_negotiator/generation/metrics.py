"""The generation service's figures. Their names match a completion's timings."""

from prometheus_client import CollectorRegistry, Counter, Gauge

from eq_negotiator.generation.engine import Completion, Engine
from eq_negotiator.runtime.metrics import latency_histogram


class Metrics:
    def __init__(self, registry: CollectorRegistry, engine: Engine) -> None:
        self._queue = latency_histogram(
            registry, "eqn_generation_queue_seconds", "From arrival to joining the batch."
        )
        self._first_token = latency_histogram(
            registry, "eqn_generation_first_token_seconds", "From arrival to the first token."
        )
        self._token = latency_histogram(
            registry, "eqn_generation_token_seconds", "A reply's mean time between tokens."
        )
        self._tokens = Counter(
            "eqn_generation_tokens",
            "Prompt tokens, those of them that were cached, and generated tokens.",
            ["kind"],
            registry=registry,
        )
        Gauge(
            "eqn_generation_queue_depth", "Requests waiting to join the batch.", registry=registry
        ).set_function(lambda: engine.waiting)
        Gauge(
            "eqn_generation_batch_size", "Requests in the batch.", registry=registry
        ).set_function(lambda: engine.running)

    def observe(self, completion: Completion) -> None:
        if not completion.generated_tokens:
            return
        self._queue.observe(completion.queue_seconds)
        self._first_token.observe(completion.queue_seconds + completion.prefill_seconds)
        if completion.generated_tokens > 1:
            self._token.observe(completion.decode_seconds / (completion.generated_tokens - 1))
        self._tokens.labels("prompt").inc(completion.prompt_tokens)
        self._tokens.labels("cached").inc(completion.cached_tokens)
        self._tokens.labels("generated").inc(completion.generated_tokens)
