"""What the two clients share: defaults, credentials and errors."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from eq_negotiator.client._channels import channel_options, is_loopback
from eq_negotiator.v1 import negotiation_service_pb2 as pb

DEFAULT_ADDRESS = "127.0.0.1:50051"
DEFAULT_TIMEOUT = 300.0
POLL_SECONDS = 0.25
RECONNECT_SECONDS = 1.0
LARGEST_PAGE = 100

Metadata = tuple[tuple[str, str], ...]

# Every call is safe to repeat, because the clients send an idempotency key wherever one is needed.
OPTIONS = channel_options(attempts=5, backoff=0.2, also=["RESOURCE_EXHAUSTED"])


@dataclass(frozen=True)
class Tls:
    """PEM files. Without `ca`, the public authorities are trusted. `cert` and `key` go together."""

    ca: str | Path | None = None
    cert: str | Path | None = None
    key: str | Path | None = None

    def __post_init__(self) -> None:
        if (self.cert is None) != (self.key is None):
            raise ValueError("a client certificate and its key go together")


def credentials(tls: Tls) -> grpc.ChannelCredentials:
    ca, key, cert = (Path(f).read_bytes() if f else None for f in (tls.ca, tls.key, tls.cert))
    return grpc.ssl_channel_credentials(ca, key, cert)


def metadata(address: str, api_key: str | None, tls: Tls | None) -> Metadata:
    if api_key is None:
        return ()
    if not (api_key.isascii() and api_key.isprintable()):
        raise ValueError("the API key must be one line of ASCII")
    if tls is None and not is_loopback(address.rpartition(":")[0]):
        raise ValueError("an API key is sent only over TLS, or to this machine")
    return (("authorization", f"Bearer {api_key}"),)


class NegotiatorError(Exception):
    """A call failed. `code` says how, and `field` names the bad argument if there was one."""

    def __init__(self, code: grpc.StatusCode, message: str, field: str | None = None) -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"


@contextmanager
def translated_errors() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        raise NegotiatorError(error.code(), error.details() or "", _bad_field(error)) from None


def _bad_field(error: Any) -> str | None:
    if error.code() is not grpc.StatusCode.INVALID_ARGUMENT:
        return None
    status, request = rpc_status.from_call(error), error_details_pb2.BadRequest()
    if status and any(detail.Unpack(request) for detail in status.details):
        return next((violation.field for violation in request.field_violations), None)
    return None


def key_or_new(key: str | None) -> str:
    return uuid.uuid4().hex if key is None else key


def can_resume(error: NegotiatorError) -> bool:
    """Whether an event stream that has worked should be opened again after this error."""
    return error.code in (
        grpc.StatusCode.UNAVAILABLE,
        grpc.StatusCode.DEADLINE_EXCEEDED,
        grpc.StatusCode.RESOURCE_EXHAUSTED,
    )


def is_pending(response: Any) -> bool:
    return bool(response.turn.state == pb.TURN_STATE_PENDING)
