"""From parsed flags to settings and a connection."""

from argparse import Namespace
from collections.abc import Collection
from contextlib import AbstractContextManager

from eq_negotiator.cli.stack import connect
from eq_negotiator.client import Client
from eq_negotiator.domain.errors import InputError
from eq_negotiator.runtime.settings import ServiceName, Settings, load_settings

_SERVER_FLAGS = ("engine", "model", "db", "host", "port", "metrics_port")


def settings_of(options: Namespace) -> Settings:
    return load_settings(**{flag: getattr(options, flag, None) for flag in _SERVER_FLAGS})


def client_for(
    options: Namespace, needs: Collection[ServiceName] = tuple(ServiceName)
) -> AbstractContextManager[Client]:
    for flag in _SERVER_FLAGS:
        if options.server and getattr(options, flag, None) is not None:
            raise InputError(f"--{flag} cannot be used with --server; give it to `eqn serve`")
    return connect(options.server, settings_of(options), needs, db=getattr(options, "db", None))
