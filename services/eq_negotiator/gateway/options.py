"""What the sections of the gateway's file are declared with."""

import os
import ssl
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, model_validator

from eq_negotiator.client._channels import is_loopback
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_small_file


class Section(BaseModel, frozen=True, extra="forbid"):
    pass


class Secret(Section, frozen=True):
    """Where a secret is kept. It is read at each use, so that it can change without a restart."""

    file: Path | None = None
    env: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_not_written_out(cls, given: Any) -> Any:
        if not isinstance(given, dict | cls):
            raise ValueError('must be { file = "PATH" } or { env = "NAME" }, not the secret itself')
        return given

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        if (self.file is None) == (self.env is None):
            raise ValueError("give either file or env")
        try:
            self.read()
        except InputError as error:
            raise ValueError(str(error)) from None
        return self

    def read(self) -> str:
        if self.file:
            value = read_small_file(self.file).decode("utf-8-sig", "replace")
        else:
            value = os.environ.get(self.env or "", "")
        if not value.strip():
            raise InputError(f"{self.file or self.env} is empty or not set")
        return value.strip()


def _is_safe(url: str) -> str:
    parts = urlsplit(url)
    is_local = parts.scheme == "http" and is_loopback(parts.hostname or "")
    if not (parts.hostname and (parts.scheme == "https" or is_local)) or parts.username:
        raise ValueError("must start https://, or be on this machine, and hold no password")
    return url


def _is_a_base(url: str) -> str:
    if "?" in url or "#" in url:
        raise ValueError("must have no query")
    return url.rstrip("/")


def _holds_authorities(path: Path) -> Path:
    try:
        verified_tls(path)
    except OSError:
        raise ValueError("must be a PEM file of certificate authorities") from None
    return path


def verified_tls(authorities: Path | None) -> ssl.SSLContext:
    """The public authorities, unless a file of others is given."""
    return ssl.create_default_context(cafile=authorities)


Url = Annotated[str, AfterValidator(_is_safe)]
BaseUrl = Annotated[Url, AfterValidator(_is_a_base)]
Authorities = Annotated[Path, AfterValidator(_holds_authorities)]
