"""The blocking client."""

import time
from collections.abc import Callable, Coroutine, Iterator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

import grpc

from eq_negotiator.client import _calls
from eq_negotiator.client._methods import Method, Methods, Response
from eq_negotiator.v1 import negotiation_service_pb2 as pb
from eq_negotiator.v1 import negotiation_service_pb2_grpc as rpc
from eq_negotiator.v1 import portfolio_service_pb2 as portfolio
from eq_negotiator.v1 import portfolio_service_pb2_grpc as portfolio_rpc

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _BlockingMethods(Methods):
    """Blocks the thread wherever the asyncio client would give way to its event loop."""

    async def _send(self, method: Method[Response], request: Any, left: float) -> Response:
        return cast(Response, method(request, timeout=left, metadata=self._metadata))

    async def _sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251


def _blocking(
    method: Callable[Concatenate[Methods, _Arguments], Coroutine[Any, Any, _Result]],
) -> Callable[Concatenate["Client", _Arguments], _Result]:
    """The same method as a plain one. It never gives way, so its first step is its last."""

    @wraps(method)
    def run(self: "Client", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        try:
            method(self._methods, *args, **kwargs).send(None)
        except StopIteration as finished:
            return cast(_Result, finished.value)
        raise RuntimeError(f"{method.__name__} awaited something that needs an event loop")

    return run


class Client:
    """One method for each RPC of NegotiationService and PortfolioService, as their protos explain.

    Methods raise NegotiatorError, retry when that is safe, wait for a pending turn and follow
    pages. Pass your own `idempotency_key` so that a retry is safe across your own restarts too.
    One client may be shared between threads.
    """

    def __init__(
        self,
        address: str = _calls.DEFAULT_ADDRESS,
        *,
        api_key: str | None = None,
        tls: _calls.Tls | None = None,
        timeout: float = _calls.DEFAULT_TIMEOUT,
    ) -> None:
        self._metadata, self._timeout = _calls.metadata(address, api_key, tls), timeout
        if tls:
            self._channel = grpc.secure_channel(address, _calls.credentials(tls), _calls.OPTIONS)
        else:
            self._channel = grpc.insecure_channel(address, _calls.OPTIONS)
        self._stub = rpc.NegotiationServiceStub(self._channel)
        self._portfolio = portfolio_rpc.PortfolioServiceStub(self._channel)
        self._methods = _BlockingMethods(self._channel, self._metadata, timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    create_negotiation = _blocking(Methods.create_negotiation)
    send_message = _blocking(Methods.send_message)
    confirm_identity = _blocking(Methods.confirm_identity)
    follow_up = _blocking(Methods.follow_up)
    claim_reply = _blocking(Methods.claim_reply)
    update_balance = _blocking(Methods.update_balance)
    record_promise = _blocking(Methods.record_promise)
    get_turn = _blocking(Methods.get_turn)
    record_stop = _blocking(Methods.record_stop)
    get_negotiation = _blocking(Methods.get_negotiation)
    read_message = _blocking(Methods.read_message)
    audit_message = _blocking(Methods.audit_message)
    audit_transcript = _blocking(Methods.audit_transcript)
    import_accounts = _blocking(Methods.import_accounts)
    import_payments = _blocking(Methods.import_payments)
    record_payment = _blocking(Methods.record_payment)
    get_account = _blocking(Methods.get_account)
    run_outreach = _blocking(Methods.run_outreach)
    get_report = _blocking(Methods.get_report)

    def watch_events(self, after_sequence: int = 0, *, follow: bool = True) -> Iterator[pb.Event]:
        """With `follow` it never ends, and reconnects through outages without missing an event."""
        request = pb.WatchEventsRequest(after_sequence=after_sequence, until_current=not follow)
        while True:
            call = self._stub.WatchEvents(request, metadata=self._metadata)
            try:
                with _calls.translated_errors():
                    for response in call:
                        request.after_sequence = response.event.sequence
                        yield response.event
                if not follow:
                    return
            except _calls.NegotiatorError as error:
                if not (follow and _calls.can_resume(error)):
                    raise
                time.sleep(_calls.RECONNECT_SECONDS)
            finally:
                call.cancel()

    def list_negotiations(
        self, *, status: pb.Status | None = None, debtor_id: str = "", account_id: str = ""
    ) -> Iterator[pb.Negotiation]:
        request = pb.ListNegotiationsRequest(
            status=status, debtor_id=debtor_id, account_id=account_id
        )
        for page in self._pages(self._stub.ListNegotiations, request):
            yield from page.negotiations

    def list_turns(self, name: str) -> Iterator[pb.Turn]:
        for page in self._pages(self._stub.ListTurns, pb.ListTurnsRequest(parent=name)):
            yield from page.turns

    def list_due_replies(self) -> Iterator[pb.DueReply]:
        for page in self._pages(self._stub.ListDueReplies, pb.ListDueRepliesRequest()):
            yield from page.replies

    def list_accounts(
        self, *, stage: portfolio.AccountStage | None = None, debtor_id: str = ""
    ) -> Iterator[portfolio.PlacedAccount]:
        request = portfolio.ListAccountsRequest(
            stage=stage, debtor_id=debtor_id, page_size=_calls.LARGEST_PAGE
        )
        for page in self._pages(self._portfolio.ListAccounts, request):
            yield from page.accounts

    def _call(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, Response]", request: Any
    ) -> Response:
        with _calls.translated_errors():
            return method(request, timeout=self._timeout, metadata=self._metadata)

    def _pages(self, method: Any, request: Any) -> Iterator[Any]:
        while True:
            page = self._call(method, request)
            yield page
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
