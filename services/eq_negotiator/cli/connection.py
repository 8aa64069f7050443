"""From parsed flags to settings and a connection."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, get_args

from eq_negotiator.cli.stack import private_services
from eq_negotiator.client import StaffClient, Tls, _calls
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import trying_to
from eq_negotiator.negotiation.policy.loading import built_in_name
from eq_negotiator.negotiation.storage.use import Use
from eq_negotiator.runtime.settings import Profile, ServiceName, Settings, load_settings

if TYPE_CHECKING:
    from eq_negotiator.gateway.config import Config

# What the command line gave, by the name of the parameter.
Given = Mapping[str, Any]

_SERVER_FLAGS = (
    *("engine", "model", "device", "db", "policy", "profile", "tenant"),
    *("host", "port", "metrics_port", "access", "allow_insecure"),
)


def settings_of(given: Given) -> Settings:
    return load_settings(**{name: given.get(name) for name in (*_SERVER_FLAGS, "gateway")})


def gateway_config(settings: Settings) -> "Config":
    from eq_negotiator.gateway.config import read_config  # Slow to import.

    if not settings.gateway:
        raise InputError("the gateway needs a file of channels; give it, or set EQN_GATEWAY")
    return read_config(settings.gateway)


@contextmanager
def client_for(
    given: Given, needs: Collection[ServiceName] = tuple(ServiceName), use: Use = Use.OWN
) -> Iterator[StaffClient]:
    """The one way to the use cases: a client of `--server`, or of services started for it."""
    settings = settings_of(given)
    with ExitStack() as stack:
        if address := given.get("server"):
            key, tls = credentials_for(given)
        else:
            services = private_services(settings, needs, given.get("db"), use)
            address, key, tls = stack.enter_context(services), None, None
        client = StaffClient(address, api_key=key, tls=tls, timeout=settings.rpc_timeout)
        yield stack.enter_context(client)


@contextmanager
def client_for_record(
    given: Given,
    use: Use = Use.CHANGE,
    needs: Collection[ServiceName] = (),
    *,
    bound_by_policy: bool = False,
) -> Iterator[StaffClient]:
    """For commands about what is already stored, which a new, empty database would mislead."""
    settings, is_private = settings_of(given), not given.get("server")
    with client_for({**given, "db": settings.db} if is_private else given, needs, use) as client:
        if bound_by_policy and is_private and not settings.policy:
            _check_was_served_under(settings.profile, client)
        yield client


def _check_was_served_under(profile: Profile | None, client: StaffClient) -> None:
    """Under a built-in policy that is not the lender's, a record could be erased years early."""
    turns = (turn for each in client.list_negotiations() for turn in client.list_turns(each.name))
    version = next(filter(None, (turn.insight.policy_version for turn in turns)), "")
    if (name := version.partition("+")[0]) not in ("", built_in_name(profile)):
        flags = {built_in_name(each): f"--profile {each}" for each in get_args(Profile)}
        flag = flags.get(name, "--policy")
        raise InputError(f"this database is served under the policy {name}; give it as {flag}")


def credentials_for(given: Given) -> tuple[str | None, Tls | None]:
    """The API key and TLS files to show to `--server`, checked."""
    for flag in _SERVER_FLAGS:
        if given.get(flag) is not None:
            raise InputError(f"--{flag} cannot be used with --server, which has its own")
    return credentials_in(settings_of(given), given["server"])


def credentials_in(settings: Settings, server: str) -> tuple[str | None, Tls | None]:
    files = (settings.server_ca, settings.client_cert, settings.client_key)
    key = settings.api_key.get_secret_value().strip() if settings.api_key else None
    try:
        tls = Tls(*files) if settings.server_tls or any(files) else None
        _calls.metadata(server, key, tls)
        if tls:
            with trying_to("read"):
                _calls.credentials(tls)
    except ValueError as error:
        raise InputError(str(error)) from error
    return key, tls
