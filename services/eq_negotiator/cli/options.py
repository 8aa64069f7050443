"""From parsed flags to settings and a connection."""

from argparse import Namespace
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from eq_negotiator.cli.stack import private_services
from eq_negotiator.client import StaffClient, Tls, _calls
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.settings import ServiceName, Settings, load_settings

_SERVER_FLAGS = (
    *("engine", "model", "device", "db", "policy", "tenant"),
    *("host", "port", "metrics_port", "access", "allow_insecure"),
)
# By command and action. Any other command about what is stored may change it.
_ONLY_READING = {
    ("record", "verify"): Use.VERIFY,
    ("record", "export"): Use.READ_RECORD,
    ("record", "checkpoint"): Use.READ_RECORD,
    ("events", None): Use.READ_RECORD,
    ("preferences", "export"): Use.READ,
    ("desk", "queue"): Use.READ,
    ("desk", "show"): Use.READ,
    ("desk", "suggestions"): Use.READ,
    ("holds", "list"): Use.READ,
    ("train", None): Use.READ,
}
_BOUND_BY_POLICY = {("record", "erase"), ("desk", "say"), ("desk", "approve")}


def settings_of(options: Namespace) -> Settings:
    return load_settings(**{flag: getattr(options, flag, None) for flag in _SERVER_FLAGS})


@contextmanager
def client_for(
    options: Namespace, needs: Collection[ServiceName] = tuple(ServiceName), use: Use = Use.OWN
) -> Iterator[StaffClient]:
    settings = settings_of(options)
    with ExitStack() as stack:
        if options.server:
            address, (key, tls) = options.server, credentials_for(options)
        else:
            services = private_services(settings, needs, getattr(options, "db", None), use)
            address, key, tls = stack.enter_context(services), None, None
        client = StaffClient(address, api_key=key, tls=tls, timeout=settings.rpc_timeout)
        yield stack.enter_context(client)


@contextmanager
def client_for_record(
    options: Namespace, needs: Collection[ServiceName] = ()
) -> Iterator[StaffClient]:
    """For commands about what is already stored, which a new, empty database would mislead."""
    if not options.server:
        options.db = settings_of(options).db
    command = options.command, getattr(options, "action", None)
    with client_for(options, needs, _ONLY_READING.get(command, Use.CHANGE)) as client:
        if command in _BOUND_BY_POLICY and not (options.server or settings_of(options).policy):
            _check_had_no_policy(client)
        yield client


def _check_had_no_policy(client: StaffClient) -> None:
    """Under the built-in policy instead of the lender's, a record could be erased years early."""
    turns = (turn for each in client.list_negotiations() for turn in client.list_turns(each.name))
    version = next(filter(None, (turn.insight.policy_version for turn in turns)), "built-in")
    if (name := version.partition("+")[0]) != "built-in":
        raise InputError(f"this database is served under the policy {name}; give it as --policy")


def credentials_for(options: Namespace) -> tuple[str | None, Tls | None]:
    """The API key and TLS files to show to `--server`, checked."""
    for flag in _SERVER_FLAGS:
        if getattr(options, flag, None) is not None:
            raise InputError(f"--{flag} cannot be used with --server, which has its own")
    settings = settings_of(options)
    files = (settings.server_ca, settings.client_cert, settings.client_key)
    key = settings.api_key.get_secret_value().strip() if settings.api_key else None
    try:
        tls = Tls(*files) if settings.server_tls or any(files) else None
        _calls.metadata(options.server, key, tls)
        if tls:
            with trying_to("read"):
                _calls.credentials(tls)
    except ValueError as error:
        raise InputError(str(error)) from error
    return key, tls


@contextmanager
def output_file(path: Path) -> Iterator[TextIO]:
    """Opened before the work, so that a bad path is named at once. An earlier file stays until
    there is something to put in its place."""
    partial = path.with_name(f"{path.name}.partial")
    is_special = path.is_symlink() or (path.exists() and not path.is_file())
    with trying_to("write", path):
        file = (path if is_special else partial).open("w", encoding="utf-8")
    try:
        with file:
            yield file
    finally:
        if not is_special and partial.stat().st_size:
            partial.replace(path)
        partial.unlink(missing_ok=True)
