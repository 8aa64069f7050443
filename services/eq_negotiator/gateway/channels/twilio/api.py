"""The calls to the Messages API. No error repeats the provider's words, which may hold a number."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Annotated, TypeVar
from urllib.parse import parse_qsl, urlsplit

import httpx2
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from eq_negotiator.client._channels import is_loopback
from eq_negotiator.domain.errors import InputError
from eq_negotiator.gateway.channel import ChannelError
from eq_negotiator.gateway.channels.twilio.options import ID_PATTERN, Options
from eq_negotiator.gateway.options import verified_tls

_TIMEOUT = httpx2.Timeout(15, connect=5, pool=5)
_BEFORE_ANY_BYTE = httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError
_PAGE_SIZE, _MOST_PAGES = "1000", 500
_TRUSTED_SECONDS, _LONGEST_RETRY_AFTER_SECONDS = 30, 3600

_Shape = TypeVar("_Shape", bound=BaseModel)


class UnreachedError(ChannelError):
    """Nothing of the request was sent."""


class UnansweredError(ChannelError):
    """The request may have been acted on."""


class RefusedError(ChannelError):
    def __init__(self, status: int, code: int | None, retry_after: float) -> None:
        hint = "; check the credentials" if status == HTTPStatus.UNAUTHORIZED else ""
        super().__init__(f"the provider answered {status}{f', error {code}' if code else ''}{hint}")
        self.status, self.code, self.retry_after = status, code, retry_after


def _read_time(written: object) -> datetime:
    moment = parsedate_to_datetime(str(written))
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class Text(BaseModel, frozen=True):
    """The provider's record of a message, in either direction."""

    sid: str = Field(pattern=ID_PATTERN)
    status: str
    date_created: Annotated[datetime, BeforeValidator(_read_time)]
    direction: str | None = None
    sender: str | None = Field(default=None, alias="from")
    to: str | None = None
    messaging_service_sid: str | None = None
    body: str | None = None
    num_media: int | None = None
    error_code: int | None = None


class _Page(BaseModel):
    messages: list[Text]
    next_page_uri: str | None = None


class _Refusal(BaseModel):
    code: int


class Api:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._messages = f"{options.url}/2010-04-01/Accounts/{options.account_sid}/Messages"
        self._client = httpx2.AsyncClient(
            verify=verified_tls(options.ca),
            timeout=_TIMEOUT,
            trust_env=not is_loopback(urlsplit(options.url).hostname or ""),
        )
        self._last_worked = -math.inf

    @property
    def worked_lately(self) -> bool:
        return time.monotonic() - self._last_worked < _TRUSTED_SECONDS

    async def read_clock(self) -> datetime:
        """The provider's own time, by the smallest read that proves the credentials."""
        response = await self._call("GET", query={"PageSize": "1"})
        _read(_Page, response)
        with suppress(ValueError):
            return _read_time(response.headers.get("date"))
        return datetime.now(UTC)

    async def create(self, form: Mapping[str, str]) -> Text:
        return _read(Text, await self._call("POST", form=form))

    async def fetch(self, sid: str) -> Text | None:
        try:
            return _read(Text, await self._call("GET", f"/{sid}"))
        except RefusedError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    async def search(self, filters: Mapping[str, str]) -> list[Text]:
        """Oldest first."""
        query, found = {**filters, "PageSize": _PAGE_SIZE}, list[Text]()
        for _ in range(_MOST_PAGES):
            page = _read(_Page, await self._call("GET", query=query))
            found += page.messages
            if not page.next_page_uri:
                # They come newest first, which is all that orders those of the same second.
                found.reverse()
                return sorted(found, key=lambda text: text.date_created)
            # Only its query is used, so that the credentials can go to no other host.
            query = dict(parse_qsl(urlsplit(page.next_page_uri).query))
        raise ChannelError(f"the provider's list of messages has over {_MOST_PAGES} pages")

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _call(
        self,
        method: str,
        path: str = "",
        query: Mapping[str, str] | None = None,
        form: Mapping[str, str] | None = None,
    ) -> httpx2.Response:
        options, url = self._options, f"{self._messages}{path}.json"
        self._last_worked = -math.inf
        try:
            secret = options.api_key_secret or options.auth_token
            auth = options.api_key_sid or options.account_sid, secret.read()
            response = await self._client.request(method, url, params=query, data=form, auth=auth)
        except InputError as error:
            raise UnreachedError(f"the secret cannot be read: {error}") from None
        except _BEFORE_ANY_BYTE as error:
            raise UnreachedError(f"the provider is out of reach: {type(error).__name__}") from None
        except httpx2.HTTPError as error:
            raise UnansweredError(f"the provider did not answer: {type(error).__name__}") from None
        if response.is_server_error:
            raise UnansweredError(f"the provider answered {response.status_code}")
        if not response.is_success:
            raise RefusedError(response.status_code, _error_code(response), _retry_after(response))
        self._last_worked = time.monotonic()
        return response


def _read(shape: type[_Shape], response: httpx2.Response) -> _Shape:
    try:
        return shape.model_validate_json(response.content)
    except ValidationError:
        raise UnansweredError("the provider's answer is not that of a Messages API") from None


def _error_code(response: httpx2.Response) -> int | None:
    with suppress(ValidationError):
        return _Refusal.model_validate_json(response.content).code
    return None


def _retry_after(response: httpx2.Response) -> float:
    """It is a number of seconds or a date (RFC 9110, 10.2.3)."""
    written, seconds = response.headers.get("retry-after", ""), 0.0
    with suppress(ValueError):
        if written.isdecimal():
            seconds = float(written)
        else:
            now = response.headers.get("date")
            until = _read_time(written) - (_read_time(now) if now else datetime.now(UTC))
            seconds = until.total_seconds()
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER_SECONDS)
