"""The `[email]` section of the gateway's file."""

from typing import Annotated, ClassVar, Literal, Self

from email_validator import EmailNotValidError, validate_email
from pydantic import AfterValidator, Field, model_validator

from eq_negotiator.gateway.options import Authorities, Secret, Section


def _is_one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("must be one line")
    return text


def _is_a_mailbox(address: str) -> str:
    try:
        found = validate_email(
            address, allow_smtputf8=False, check_deliverability=False, test_environment=True
        )
    except EmailNotValidError:
        raise ValueError("must be a bare address, such as care@bank.example") from None
    return f"{found.ascii_local_part}@{found.ascii_domain}"


_Line = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_is_one_line)]


class Server(Section, frozen=True):
    usual_ports: ClassVar[dict[str, int]]

    host: _Line
    port: int | None = Field(default=None, ge=1, le=65535)
    security: Literal["tls", "starttls"] = "tls"
    user: _Line
    password: Secret | None = None
    # An OAuth 2 access token, which something else keeps fresh.
    token: Secret | None = None

    @model_validator(mode="after")
    def _has_one_secret(self) -> Self:
        if (self.password is None) == (self.token is None):
            raise ValueError("give either password or token")
        return self

    @property
    def chosen_port(self) -> int:
        return self.port or self.usual_ports[self.security]

    @property
    def where(self) -> str:
        return f"{self.host}:{self.chosen_port}"

    def read_secret(self) -> str:
        secret = self.password or self.token
        assert secret
        return secret.read()


class SmtpServer(Server, frozen=True):
    usual_ports: ClassVar[dict[str, int]] = {"tls": 465, "starttls": 587}


class ImapServer(Server, frozen=True):
    usual_ports: ClassVar[dict[str, int]] = {"tls": 993, "starttls": 143}


class Options(Section, frozen=True):
    address: Annotated[str, AfterValidator(_is_a_mailbox)]
    name: _Line | None = None
    per_second: float = Field(default=1, gt=0, allow_inf_nan=False)
    ca: Authorities | None = None
    smtp: SmtpServer
    imap: ImapServer

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]
