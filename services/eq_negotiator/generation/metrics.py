"""The generation service's figures. Their names match a completion's timings."""

from prometheus_client import CollectorRegistry, Gauge

from eq_negotiator.generation.engine import Completion, Engine
from eq_negotiator.runtime.metrics import QueueMeter, counter, latency_histogram


class Metrics:
    def __init__(self, registry: CollectorRegistry, engine: Engine) -> None:
        self._queue = QueueMeter(registry, "generation")
        self._queue.depth.set_function(lambda: engine.waiting)
        self._queue.batch.set_function(lambda: engine.running)
        self._first_token = latency_histogram(
            registry, "eqn_generation_first_token_seconds", "From arrival to the first token."
        )
        self._token = latency_histogram(
            registry, "eqn_generation_token_seconds", "A reply's mean time between tokens."
        )
        self._tokens = counter(
            registry,
            "eqn_generation_tokens",
            "Prompt tokens, those of them that were cached, and generated tokens.",
            "kind",
            ("prompt", "cached", "generated"),
        )
        memory = Gauge("eqn_gpu_memory_bytes", "0 without a GPU.", ["kind"], registry=registry)
        memory.labels("allocated").set_function(lambda: engine.gpu_memory.allocated)
        memory.labels("reserved").set_function(lambda: engine.gpu_memory.reserved)
        memory.labels("total").set_function(lambda: engine.gpu_memory.total)

    def observe(self, completion: Completion) -> None:
        if not completion.generated_tokens:
            return
        self._queue.wait.observe(completion.queue_seconds)
        self._first_token.observe(completion.queue_seconds + completion.prefill_seconds)
        if completion.generated_tokens > 1:
            self._token.observe(completion.decode_seconds / (completion.generated_tokens - 1))
        self._tokens.labels("prompt").inc(completion.prompt_tokens)
        self._tokens.labels("cached").inc(completion.cached_tokens)
        self._tokens.labels("generated").inc(completion.generated_tokens)
