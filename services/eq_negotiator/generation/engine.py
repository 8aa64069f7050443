"""What every engine offers the servicer."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto

from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.errors import WrongStateError
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.generation.brief import Brief, ChatMessage


@dataclass(frozen=True)
class Model:
    engine: str
    name: str = ""
    device: str = ""
    quantization: str = ""
    adapter: str = ""


@dataclass(frozen=True)
class Request:
    brief: Brief
    max_tokens: int = 48
    temperature: float = 0.0
    seed: int = 0


def warm_up_request() -> Request:
    account = Account("Harbor Bank", "", Money(Decimal(100), "USD"))
    brief = Brief(account, (Utterance(Speaker.DEBTOR, "Hello?"),), Move.INVITE, Tone.CALM)
    return Request(brief, max_tokens=2)


@dataclass(frozen=True)
class ChatRequest:
    messages: Sequence[ChatMessage]
    # None for as many as the context has room for.
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    stop_sequences: Sequence[str] = ()
    # What a rollout proxy files the call under.
    episode: str | None = None


class FinishReason(StrEnum):
    COMPLETE = auto()
    LENGTH = auto()
    NO_MODEL = auto()


@dataclass(frozen=True)
class Completion:
    finish_reason: FinishReason
    facts: tuple[Fact, ...] = ()
    prompt_tokens: int = 0
    cached_tokens: int = 0
    generated_tokens: int = 0
    queue_seconds: float = 0.0
    prefill_seconds: float = 0.0
    decode_seconds: float = 0.0


@dataclass(frozen=True)
class Token:
    id: int
    text: str
    log_probability: float


@dataclass(frozen=True)
class ChatCompletion:
    """Only the local engine knows the tokens."""

    finish_reason: FinishReason
    prompt_token_ids: Sequence[int] = ()
    tokens: Sequence[Token] = ()


@dataclass(frozen=True)
class GpuMemory:
    """Bytes in tensors, bytes that this process holds, and bytes on the card."""

    allocated: int = 0
    reserved: int = 0
    total: int = 0


class Engine:
    """As it stands, the template engine: it has no model, and writes nothing."""

    model = Model("template")

    @property
    def waiting(self) -> int:
        return 0

    @property
    def running(self) -> int:
        return 0

    @property
    def gpu_memory(self) -> GpuMemory:
        return GpuMemory()

    async def generate(self, request: Request) -> AsyncGenerator[str | Completion]:
        """Pieces of the text, then one completion. Closing the stream frees its slot."""
        yield Completion(FinishReason.NO_MODEL)

    async def complete_chat(self, request: ChatRequest) -> AsyncGenerator[str | ChatCompletion]:
        """Pieces of an answer, then one completion. It may hold figures: never for a debtor."""
        yield ChatCompletion(FinishReason.NO_MODEL)

    async def reward(self, episode: str, reward: float) -> None:
        """Tells whatever recorded the episode's calls how it went. Mostly, nothing did."""

    async def score(self, messages: Sequence[ChatMessage], choices: Sequence[str]) -> list[float]:
        """Each choice's log probability, as the start of the answer."""
        raise WrongStateError(f"the {self.model.engine} engine cannot score; use the local engine")
