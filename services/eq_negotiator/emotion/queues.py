"""A message's way to the encoder. It is tokenized first, so that it queues by its real cost."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import accumulate

from prometheus_client import CollectorRegistry

from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.perception import Perception
from eq_negotiator.domain.quotes import own_words
from eq_negotiator.domain.understanding import Setting, Understanding
from eq_negotiator.emotion.encoder import EncoderReader
from eq_negotiator.emotion.excerpts import Excerpt
from eq_negotiator.runtime.batching import batched_by_cost
from eq_negotiator.runtime.metrics import QueueMeter

# The most that a short message waits behind: a few milliseconds, and then one pass of the encoder.
_BATCH_BYTES = 8000
_BATCH_TOKENS = 512
# About our last hundred messages. Indexing the longest dialogue would take seconds.
_QUOTABLE_CHARS = 40_000


@dataclass(frozen=True)
class Reading:
    own_words: str
    perception: Perception
    understanding: Understanding = field(default_factory=Understanding)
    partly_read: bool = False


Read = Callable[[str, Sequence[Utterance], Setting], Awaitable[Reading]]


@dataclass(frozen=True)
class _Message:
    text: str
    quotable: Sequence[str]
    setting: Setting

    def size(self) -> int:
        # Our own messages are only indexed, which is several times quicker.
        return len(self.text.encode()) + sum(map(len, self.quotable)) // 4


@asynccontextmanager
async def open_queues(
    reader: EncoderReader, registry: CollectorRegistry, queue_size: int
) -> AsyncIterator[Read]:
    def tokenize(messages: Sequence[_Message]) -> list[tuple[str, Excerpt]]:
        texts = [own_words(message.text, message.quotable) for message in messages]
        return [
            (text, reader.excerpt(text, message.setting))
            for text, message in zip(texts, messages, strict=True)
        ]

    async with (
        batched_by_cost(
            tokenize,
            _Message.size,
            QueueMeter(registry, "tokenizer"),
            batch_cost=_BATCH_BYTES,
            queue_size=queue_size,
        ) as tokenized,
        batched_by_cost(
            reader.read_excerpts,
            lambda excerpt: excerpt.tokens,
            QueueMeter(registry, "emotion"),
            batch_cost=_BATCH_TOKENS,
            queue_size=queue_size,
        ) as judged,
    ):

        async def read(text: str, dialogue: Sequence[Utterance], setting: Setting) -> Reading:
            words, excerpt = await tokenized(_Message(text, _quotable(dialogue), setting))
            verdict = await judged(excerpt)
            return Reading(words, verdict.perception, verdict.understanding, excerpt.partly_read)

        yield read


def _quotable(dialogue: Sequence[Utterance]) -> list[str]:
    sent = [line.text for line in dialogue if line.speaker is Speaker.AGENT]
    recent = sum(chars <= _QUOTABLE_CHARS for chars in accumulate(map(len, reversed(sent))))
    return sent[len(sent) - recent :]
