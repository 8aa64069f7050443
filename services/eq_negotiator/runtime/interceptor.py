"""Gives every RPC a deadline, a request id, a latency histogram and errors that leak nothing."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status
from opentelemetry.trace import StatusCode
from prometheus_client import Histogram

from eq_negotiator.domain import errors
from eq_negotiator.runtime import tracing
from eq_negotiator.runtime.logs import log_failure, request_id

log = logging.getLogger(__name__)

Context = grpc.aio.ServicerContext[Any, Any]

_CODES: dict[type[Exception], grpc.StatusCode] = {
    errors.InvalidFieldError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.NotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.KeyReusedError: grpc.StatusCode.ALREADY_EXISTS,
    errors.WrongStateError: grpc.StatusCode.FAILED_PRECONDITION,
    errors.UnauthenticatedError: grpc.StatusCode.UNAUTHENTICATED,
    errors.ForbiddenError: grpc.StatusCode.PERMISSION_DENIED,
    errors.OverloadedError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
    errors.DamagedError: grpc.StatusCode.DATA_LOSS,
}


def _explain(method: str, error: Exception) -> tuple[grpc.StatusCode, str]:
    if type(error) in _CODES:
        return _CODES[type(error)], str(error)
    if isinstance(error, TimeoutError):
        return grpc.StatusCode.DEADLINE_EXCEEDED, "the server's own deadline passed"
    log_failure(method, error)
    return grpc.StatusCode.INTERNAL, "internal error; see the server's log"


def _details(code: grpc.StatusCode, message: str, error: Exception) -> Any:
    status = status_pb2.Status(code=code.value[0], message=message)
    if isinstance(error, errors.InvalidFieldError):
        request = error_details_pb2.BadRequest()
        request.field_violations.add(field=error.field, description=error.reason)
        status.details.add().Pack(request)
    return rpc_status.to_status(status).trailing_metadata


class Guard(grpc.aio.ServerInterceptor):
    def __init__(self, service: str, timeout: float, latency: Histogram) -> None:
        self._service = service
        self._timeout = timeout
        self._latency = latency

    async def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> Any:
        handler = await continuation(handler_call_details)
        path = handler_call_details.method
        if handler is None or not path.startswith("/eq_negotiator."):
            return handler

        async def unary(request: Any, context: Context) -> Any:
            async with self._guarding(path, context):
                return await handler.unary_unary(request, context)

        async def stream(request: Any, context: Context) -> None:
            # Writing here, not yielding, closes the handler as soon as the caller hangs up.
            async with (
                self._guarding(path, context),
                aclosing(handler.unary_stream(request, context)) as responses,
            ):
                async for response in responses:
                    await context.write(response)

        codecs = handler.request_deserializer, handler.response_serializer
        if handler.response_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        return grpc.unary_unary_rpc_method_handler(unary, *codecs)

    @asynccontextmanager
    async def _guarding(self, path: str, context: Context) -> AsyncIterator[None]:
        method = path.rpartition("/")[2]
        started, code = time.perf_counter(), grpc.StatusCode.CANCELLED
        with tracing.incoming(path[1:], context.invocation_metadata() or ()) as span:
            # A trailer, since a header would end the caller's retries.
            trailer = ((tracing.REQUEST_ID, request_id.get()),)
            context.set_trailing_metadata(trailer)
            try:
                async with asyncio.timeout(self._timeout):
                    yield
                code = grpc.StatusCode.OK
            except Exception as error:
                if context.done():  # A write to a caller who has hung up.
                    return
                code, message = _explain(method, error)
                span.set_status(StatusCode.ERROR, code.name)
                await context.abort(code, message, (*_details(code, message, error), *trailer))
            finally:
                elapsed = time.perf_counter() - started
                self._latency.labels(self._service, method, code.name).observe(elapsed)
                fields = {"method": method, "code": code.name, "seconds": round(elapsed, 4)}
                log.info("call", extra={"fields": {"service": self._service, **fields}})
