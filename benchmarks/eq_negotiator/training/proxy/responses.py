"""Writes answers and errors in OpenAI's shapes."""

import time
import uuid
from http import HTTPStatus
from typing import Any

import grpc
from starlette.exceptions import HTTPException

from eq_negotiator.domain.errors import InvalidFieldError, NotFoundError, UnavailableError
from eq_negotiator.v1 import generation_service_pb2 as pb

Json = dict[str, Any]

EXPECTED_ERRORS = (
    *(InvalidFieldError, NotFoundError, UnavailableError),
    *(HTTPException, grpc.aio.AioRpcError),
)
_STATUSES = {
    grpc.StatusCode.INVALID_ARGUMENT: HTTPStatus.BAD_REQUEST,
    grpc.StatusCode.RESOURCE_EXHAUSTED: HTTPStatus.TOO_MANY_REQUESTS,
    grpc.StatusCode.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
    grpc.StatusCode.DEADLINE_EXCEEDED: HTTPStatus.GATEWAY_TIMEOUT,
}


class Answer:
    """One call's response, whole or in chunks."""

    def __init__(self, model: str, *, logprobs: bool) -> None:
        self.id = f"chatcmpl-{uuid.uuid4().hex}"
        self._head = {"id": self.id, "created": int(time.time()), "model": model}
        self._logprobs = logprobs

    def whole(self, text: str, completion: pb.ChatCompletion) -> Json:
        choice = {"message": {"role": "assistant", "content": text}} | self._ending(completion)
        return self._body("chat.completion", choice) | {"usage": _usage(completion)}

    def chunk(self, **delta: str) -> Json:
        return self._body("chat.completion.chunk", {"delta": delta, "finish_reason": None})

    def last_chunk(self, completion: pb.ChatCompletion) -> Json:
        return self._body("chat.completion.chunk", {"delta": {}} | self._ending(completion))

    def usage_chunk(self, completion: pb.ChatCompletion) -> Json:
        return self._body("chat.completion.chunk") | {"usage": _usage(completion)}

    def _body(self, kind: str, *choices: Json) -> Json:
        return self._head | {"object": kind, "choices": [{"index": 0} | each for each in choices]}

    def _ending(self, completion: pb.ChatCompletion) -> Json:
        is_cut = completion.finish_reason == pb.FINISH_REASON_LENGTH
        logprobs = {"content": list(map(_logprob, completion.tokens))} if self._logprobs else None
        return {"finish_reason": "length" if is_cut else "stop", "logprobs": logprobs}


def _logprob(token: pb.Token) -> Json:
    is_whole = "\N{REPLACEMENT CHARACTER}" not in token.text
    return {
        "token": token.text,
        "logprob": token.log_probability,
        "bytes": list(token.text.encode()) if is_whole else None,
        "top_logprobs": [],
    }


def _usage(completion: pb.ChatCompletion) -> Json:
    read, written = len(completion.prompt_token_ids), len(completion.tokens)
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def model_list(name: str) -> Json:
    model = {"id": name, "object": "model", "created": 0, "owned_by": "eq-negotiator"}
    return {"object": "list", "data": [model]}


def failure(error: Exception) -> tuple[int, Json]:
    """The status and body for one of EXPECTED_ERRORS."""
    status: int = HTTPStatus.SERVICE_UNAVAILABLE
    message, param = str(error), None
    match error:
        case InvalidFieldError():
            status, param = HTTPStatus.BAD_REQUEST, error.field
        case NotFoundError():
            status = HTTPStatus.NOT_FOUND
        case HTTPException():
            status, message = error.status_code, error.detail
        case grpc.aio.AioRpcError():
            status = _STATUSES.get(error.code(), HTTPStatus.BAD_GATEWAY)
            message = error.details() or error.code().name
    is_ours = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    kind = "server_error" if is_ours else "invalid_request_error"
    return status, {"error": {"message": message, "type": kind, "param": param, "code": None}}
