"""Log lines, as text or JSON, each with the id of the request that caused it."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from opentelemetry import trace

from eq_negotiator.runtime.settings import Settings

log = logging.getLogger(__name__)

# Empty in background work.
request_id: ContextVar[str] = ContextVar("request_id", default="")


def log_failure(where: str, error: BaseException) -> None:
    log.error("%s failed with %s", where, _without_message(error))


def _without_message(error: BaseException) -> str:
    """The type and the stack. The message is left out, since it may quote a debtor."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def _describe(record: logging.LogRecord) -> dict[str, object]:
    moment = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
    line: dict[str, object] = {
        "time": moment,
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": record.getMessage(),
        **getattr(record, "fields", {}),
    }
    if request_id.get():
        line["request_id"] = request_id.get()
    if (span := trace.get_current_span().get_span_context()).is_valid:
        line["trace_id"] = trace.format_trace_id(span.trace_id)
    if record.exc_info and record.exc_info[1]:
        line["error"] = _without_message(record.exc_info[1])
    return line


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_describe(record))


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _describe(record)
        start = [str(line.pop(key)) for key in ("time", "level", "message")]
        return " ".join([*start, *(f"{key}={value}" for key, value in line.items())])


def configure_logging(settings: Settings) -> None:
    """Only our own loggers follow the level: a library's debug lines may hold debtor text."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if settings.log_format == "json" else _Text())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(capture=True)
    logging.getLogger("eq_negotiator").setLevel(settings.log_level.upper())
