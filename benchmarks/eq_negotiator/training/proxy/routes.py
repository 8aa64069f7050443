"""The proxy's routes. A call is on disk before its answer ends."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator
from contextlib import aclosing
from http import HTTPStatus
from typing import cast
from urllib.parse import quote, unquote

from pydantic import BaseModel, Field
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from eq_negotiator.domain import wire
from eq_negotiator.generation.brief import Role
from eq_negotiator.generation.endpoint import EPISODE_HEADER
from eq_negotiator.runtime.channels import Link
from eq_negotiator.training.proxy.recorder import Recorder
from eq_negotiator.training.proxy.requests import read_body, read_chat
from eq_negotiator.training.proxy.responses import (
    EXPECTED_ERRORS,
    Answer,
    Json,
    failure,
    model_list,
)
from eq_negotiator.training.proxy.rollouts import Call, Reward
from eq_negotiator.v1 import generation_service_pb2 as pb
from eq_negotiator.v1 import generation_service_pb2_grpc as rpc

_MAX_BODY_BYTES = 8 * 2**20

# Pieces of text, then the completion.
_Events = AsyncGenerator[str | pb.ChatCompletion]


class _RewardBody(BaseModel):
    episode: str = Field(min_length=1)
    reward: float = Field(ge=0, le=1, strict=True)


def stub_on(link: Link) -> "rpc.GenerationServiceAsyncStub":
    return cast("rpc.GenerationServiceAsyncStub", rpc.GenerationServiceStub(link.channel))


class Proxy:
    def __init__(self, generation: Link, model: str, recorder: Recorder, key: str) -> None:
        self._generation, self._model = generation, model
        self._recorder, self._key = recorder, key

    def app(self) -> Starlette:
        return Starlette(
            routes=[
                Route("/v1/models", self._models),
                Route("/v1/chat/completions", self._chat, methods=["POST"]),
                Route("/v1/rewards", self._reward, methods=["POST"]),
            ],
            exception_handlers=dict.fromkeys((*EXPECTED_ERRORS, ClientDisconnect), _refusal),
        )

    async def _models(self, request: Request) -> Response:
        self._check_key(request)
        return JSONResponse(model_list(self._model))

    async def _reward(self, request: Request) -> Response:
        self._check_key(request)
        given = read_body(await _content(request), _RewardBody).model_dump()
        await asyncio.to_thread(self._recorder.add, Reward(**given))
        return JSONResponse(given)

    async def _chat(self, request: Request) -> Response:
        self._check_key(request)
        body = read_chat(await _content(request))
        answer = Answer(self._model, logprobs=bool(body.logprobs))
        episode = unquote(request.headers.get(EPISODE_HEADER, "")) or answer.id
        events = self._recorded(body.for_generation(), episode)
        headers = {EPISODE_HEADER: quote(episode)}
        if not body.stream:
            return JSONResponse(await _whole(answer, events, request), headers=headers)
        # Waiting for the first event lets a refusal have its own status.
        chunks = _chunks(answer, await anext(events), events, usage=body.streams_usage)
        return StreamingResponse(chunks, headers=headers, media_type="text/event-stream")

    async def _recorded(self, request: pb.CompleteChatRequest, episode: str) -> _Events:
        stream, text = stub_on(self._generation).CompleteChat(request), ""
        try:
            async for event in stream:
                if event.HasField("completion"):
                    call = _call(episode, request, text, event.completion)
                    await asyncio.to_thread(self._recorder.add, call)
                    yield event.completion
                else:
                    text += event.text
                    yield event.text
        finally:
            stream.cancel()

    def _check_key(self, request: Request) -> None:
        shown = request.headers.get("Authorization", "").encode()
        if self._key and not secrets.compare_digest(shown, f"Bearer {self._key}".encode()):
            raise HTTPException(HTTPStatus.UNAUTHORIZED, "the API key is missing or wrong")


async def _content(request: Request) -> bytes:
    # A web page can post any other type to a loopback port without asking first.
    if not request.headers.get("Content-Type", "").lower().startswith("application/json"):
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send application/json")
    content = bytearray()
    async for piece in request.stream():
        content += piece
        if len(content) > _MAX_BODY_BYTES:
            reason = f"the body is over {_MAX_BODY_BYTES:,} bytes"
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    return bytes(content)


async def _whole(answer: Answer, events: _Events, request: Request) -> Json:
    text = ""
    async with aclosing(events):
        while isinstance(event := await anext(events), str):
            # An answer that nobody read is no part of the episode.
            if await request.is_disconnected():
                raise ClientDisconnect
            text += event
    return answer.whole(text, event)


async def _chunks(
    answer: Answer, event: str | pb.ChatCompletion, events: _Events, *, usage: bool
) -> AsyncGenerator[str]:
    async with aclosing(events):
        yield _sent(answer.chunk(role="assistant", content=""))
        try:
            while isinstance(event, str):
                yield _sent(answer.chunk(content=event))
                event = await anext(events)
        except EXPECTED_ERRORS as error:
            yield _sent(failure(error)[1])
            return
    yield _sent(answer.last_chunk(event))
    if usage:
        yield _sent(answer.usage_chunk(event))
    yield "data: [DONE]\n\n"


def _sent(chunk: Json) -> str:
    return f"data: {json.dumps(chunk)}\n\n"


def _call(
    episode: str, request: pb.CompleteChatRequest, text: str, completion: pb.ChatCompletion
) -> Call:
    return Call(
        episode=episode,
        model=completion.model.name,
        adapter=completion.model.adapter,
        quantization=completion.model.quantization,
        temperature=request.temperature,
        seed=request.seed,
        messages=[
            {"role": wire.read_label(Role, message.role).value, "content": message.text}
            for message in request.messages
        ],
        text=text,
        prompt_tokens=list(completion.prompt_token_ids),
        tokens=[token.id for token in completion.tokens],
        log_probabilities=[token.log_probability for token in completion.tokens],
    )


async def _refusal(request: Request, error: Exception) -> Response:
    status, body = failure(error)
    return JSONResponse(body, status)
