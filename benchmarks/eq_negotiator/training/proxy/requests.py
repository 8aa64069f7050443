"""Reads OpenAI's chat request, and refuses whatever the generation service would not honour."""

import secrets
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.v1 import generation_service_pb2 as pb

_ROLES = {
    "system": pb.ROLE_SYSTEM,
    "developer": pb.ROLE_SYSTEM,
    "user": pb.ROLE_USER,
    "assistant": pb.ROLE_ASSISTANT,
}
# Options that are accepted only with the value that changes nothing.
_NEUTRAL: dict[str, object] = {
    "n": 1,
    "top_p": 1,
    "top_logprobs": 0,
    "frequency_penalty": 0,
    "presence_penalty": 0,
    "logit_bias": {},
    "tools": [],
    "tool_choice": "none",
    "modalities": ["text"],
    "response_format": {"type": "text"},
    "chat_template_kwargs": {"enable_thinking": False},
}
# Options that have no bearing on the answer. There is one model, whatever the caller names it.
_IGNORED = {
    *("model", "user", "metadata", "store", "service_tier", "safety_identifier"),
    *("prompt_cache_key", "parallel_tool_calls"),
}
_SEEDS = 2**32

_Body = TypeVar("_Body", bound=BaseModel)
_TokenCount = Annotated[int, Field(ge=1, lt=2**31)]


def _as_parts(content: Any) -> Any:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _as_list(stop: Any) -> Any:
    return [stop] if isinstance(stop, str) else stop


class _Part(BaseModel):
    type: Literal["text"]
    text: str


class _Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant"]
    tool_calls: list[Any] | None = Field(None, max_length=0)
    content: Annotated[list[_Part], BeforeValidator(_as_parts)]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content)


class _StreamOptions(BaseModel):
    include_usage: bool | None = None


class ChatBody(BaseModel):
    """The generation service checks the limits that are its own."""

    model_config = ConfigDict(extra="allow", strict=True)

    messages: list[_Message]
    max_tokens: _TokenCount | None = None
    max_completion_tokens: _TokenCount | None = None
    temperature: float | None = None
    seed: int | None = None
    stop: Annotated[list[str] | None, BeforeValidator(_as_list)] = None
    logprobs: bool | None = None
    stream: bool | None = None
    stream_options: _StreamOptions | None = None

    @property
    def streams_usage(self) -> bool:
        return bool(self.stream_options and self.stream_options.include_usage)

    def for_generation(self) -> pb.CompleteChatRequest:
        return pb.CompleteChatRequest(
            messages=[pb.ChatMessage(role=_ROLES[m.role], text=m.text) for m in self.messages],
            max_tokens=self.max_completion_tokens or self.max_tokens or 0,
            temperature=1 if self.temperature is None else self.temperature,
            seed=secrets.randbelow(_SEEDS) if self.seed is None else self.seed % _SEEDS,
            stop_sequences=self.stop,
        )


def read_chat(content: bytes) -> ChatBody:
    body = read_body(content, ChatBody)
    for name, value in (body.model_extra or {}).items():
        if value is not None and name not in _IGNORED and value != _NEUTRAL.get(name):
            raise InvalidFieldError(name, "is not supported by this proxy; leave it out")
    return body


def read_body(content: bytes, shape: type[_Body]) -> _Body:
    try:
        return shape.model_validate_json(content)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in fault["loc"])
        raise InvalidFieldError(place.removeprefix(".") or "body", fault["msg"]) from None
