"""Errors that a user or caller can put right. Their messages never quote a debtor."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """A file, setting or model cannot be used. The message is one line that names the cause."""


class InvalidFieldError(InputError):
    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field = field
        self.reason = reason


class NotFoundError(Exception):
    pass


class KeyReusedError(Exception):
    pass


class WrongStateError(Exception):
    pass


class UnauthenticatedError(Exception):
    pass


class ForbiddenError(Exception):
    pass


class OverloadedError(Exception):
    pass


class UnavailableError(Exception):
    pass


class DamagedError(UnavailableError):
    """What is stored cannot be read back, however often it is tried."""


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turns any failure of a library into one line that starts with `what`."""
    try:
        yield
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(f"{what}: {cause}") from error
