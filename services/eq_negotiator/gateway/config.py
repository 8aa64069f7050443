"""The gateway's file. docs/gateway.md explains each key."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from eq_negotiator.client import Channel as Medium
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.gateway import channels
from eq_negotiator.gateway.channel import Channel
from eq_negotiator.gateway.options import Authorities, BaseUrl, Secret, Section, Url


class Web(Section, frozen=True):
    # How the provider and debtors' mail programs reach the listener, through any proxy.
    public_url: BaseUrl | None = None
    host: str = "127.0.0.1"
    port: int = Field(default=8081, ge=0, le=65535)
    cert: Path | None = None
    key: Path | None = None
    behind_proxy: bool = False

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if (self.cert is None) != (self.key is None):
            raise ValueError("cert and key go together")
        return self


class Alerts(Section, frozen=True):
    webhook: Url | None = None
    secret: Secret | None = None
    ca: Authorities | None = None
    email: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _can_alert(self) -> Self:
        if not (self.webhook or self.email):
            raise ValueError("give a webhook or an email")
        if bool(self.webhook) != bool(self.secret):
            raise ValueError("webhook and secret go together")
        return self


@dataclass(frozen=True)
class Config:
    web: Web
    alerts: Alerts | None
    # By the name of the section, which may give a channel for each medium.
    channels: dict[str, list[Channel]]

    @property
    def every_channel(self) -> list[Channel]:
        return [each for section in self.channels.values() for each in section]

    @property
    def mailer(self) -> Channel | None:
        return next((c for c in self.every_channel if c.medium == Medium.CHANNEL_EMAIL), None)


def read_config(path: Path) -> Config:
    """Nothing is connected to yet."""
    sections = read_toml(path)
    web = checked(Web, sections.pop("web", {}), f"{path}: web")
    alerts = sections.pop("alerts", None)
    known = sorted(each.name for each in pkgutil.iter_modules(channels.__path__))
    if odd := set(sections) - set(known):
        raise InputError(f"{path}: {min(odd)} is not web, alerts or a channel: {', '.join(known)}")
    config = Config(
        web,
        None if alerts is None else checked(Alerts, alerts, f"{path}: alerts"),
        {name: _open(name, values, web, path) for name, values in sections.items()},
    )
    media = [each.medium for each in config.every_channel]
    if len(set(media)) < len(media):
        raise InputError(f"{path}: has two channels for the same kind of message; keep one")
    if not (media or config.alerts):
        raise InputError(f"{path}: has no channel and no alerts; add one of {', '.join(known)}")
    if config.alerts and config.alerts.email and not config.mailer:
        raise InputError(f"{path}: alerts: email needs an e-mail channel")
    return config


def _open(name: str, values: object, web: Web, path: Path) -> list[Channel]:
    module = import_module(f"{channels.__name__}.{name}")
    options = checked(module.Options, values, f"{path}: {name}")
    try:
        return list(module.channels(options, web.public_url))
    except InputError as error:
        raise InputError(f"{path}: {name}: {error}") from None
