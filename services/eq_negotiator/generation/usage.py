"""Counts a streamed reply's tokens as its server does. One chunk may hold several."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """A count that makes no sense is no reason to lose the reply."""
    try:
        return validate(value)
    except ValidationError:
        return None


_Count = Annotated[Annotated[int, Field(ge=0, le=10**9)] | None, WrapValidator(_or_none)]


class _PromptDetails(BaseModel):
    cached_tokens: _Count = None


class _Usage(BaseModel):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    prompt_tokens_details: Annotated[_PromptDetails | None, WrapValidator(_or_none)] = None


Usage = Annotated[_Usage | None, WrapValidator(_or_none)]


class Tally:
    def __init__(self) -> None:
        self.prompt = self.cached = self.generated = 0
        # False while `generated` includes chunks that the server has not counted.
        self.is_reported = False

    def add(self, usage: Usage, *, has_text: bool) -> None:
        if has_text:
            self.generated, self.is_reported = self.generated + 1, False
        if usage:
            self.prompt = usage.prompt_tokens or self.prompt
            if details := usage.prompt_tokens_details:
                self.cached = details.cached_tokens or self.cached
            if usage.completion_tokens:
                self.generated, self.is_reported = usage.completion_tokens, True
