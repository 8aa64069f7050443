"""Every setting, read from `EQN_*` environment variables. docs/settings.md is the manual."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, Literal

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.faults import first_fault

TENANT_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,62}$"
_PREFIX = "EQN_"

Profile = Literal["us-consumer", "uk-conc7", "commercial"]


class ServiceName(StrEnum):
    """In starting order: a service calls only those above it."""

    GENERATION = auto()
    EMOTION = auto()
    STRATEGY = auto()
    AUDIT = auto()
    NEGOTIATION = auto()


DEFAULT_PORTS = {
    ServiceName.NEGOTIATION: 50051,
    ServiceName.EMOTION: 50052,
    ServiceName.STRATEGY: 50053,
    ServiceName.GENERATION: 50054,
    ServiceName.AUDIT: 50055,
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, frozen=True)

    host: str = "127.0.0.1"
    port: int | None = Field(None, ge=0, le=65535)
    metrics_port: int | None = Field(None, ge=0, le=65535)
    health_port: int | None = Field(None, ge=1, le=65535)
    db: str = "sqlite:///eq-negotiator.db"
    hash_key: SecretStr | None = Field(None, min_length=32)
    policy: Path | None = None
    profile: Profile | None = None
    gateway: Path | None = None

    access: Path | None = None
    tenant: str = Field("default", pattern=TENANT_PATTERN)
    allow_insecure: bool = False
    tls_cert: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None
    mesh_cert: Path | None = None
    mesh_key: Path | None = None
    mesh_ca: Path | None = None

    # For commands given --server, and for the gateway.
    negotiation_address: str = f"127.0.0.1:{DEFAULT_PORTS[ServiceName.NEGOTIATION]}"
    api_key: SecretStr | None = None
    server_tls: bool = False
    server_ca: Path | None = None
    client_cert: Path | None = None
    client_key: Path | None = None

    emotion_address: str = f"127.0.0.1:{DEFAULT_PORTS[ServiceName.EMOTION]}"
    strategy_address: str = f"127.0.0.1:{DEFAULT_PORTS[ServiceName.STRATEGY]}"
    generation_address: str = f"127.0.0.1:{DEFAULT_PORTS[ServiceName.GENERATION]}"
    audit_address: str = f"127.0.0.1:{DEFAULT_PORTS[ServiceName.AUDIT]}"

    emotion_method: Literal["encoder", "in-context"] = "encoder"
    emotion_weights: Path | None = None
    audit_weights: Path | None = None
    fit_weights: Path | None = None
    audit_cache_size: NonNegativeInt = 4096

    strategy: Literal["anticipating", "paper", "learned"] = "anticipating"
    strategy_parameters: Path | None = None
    strategy_adapter: Path | None = None

    engine: Literal["local", "openai", "template"] = "local"
    writing: Literal["lead", "message"] = "lead"
    model: str | None = None
    adapter: str | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    quantization: Literal["auto", "nf4", "int8", "none"] = "auto"
    openai_url: str | None = None
    openai_api_key: SecretStr | None = None
    batch_size: PositiveInt = 16
    queue_size: PositiveInt = 256
    max_concurrent_turns: PositiveInt = 64
    threads: PositiveInt | None = None

    stage_timeout: PositiveFloat = 20
    generation_timeout: PositiveFloat = 120
    rpc_timeout: PositiveFloat = 300
    shutdown_seconds: PositiveFloat = 25
    lease_seconds: PositiveFloat = 15
    drain_seconds: NonNegativeFloat = 0
    connection_seconds: float = Field(60, gt=0, le=86_400)

    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    otlp_endpoint: str | None = Field(None, pattern=r"^https?://\S+$")
    trace_share: float = Field(1, ge=0, le=1)


# `inference.hub` reads EQN_MODELS itself, so that it needs no pydantic.
VARIABLES = frozenset(_PREFIX + name.upper() for name in [*Settings.model_fields, "models"])


def load_settings(**flags: Any) -> Settings:
    """Flags that were given win over the environment."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        name, reason = first_fault(error)
        given = flags.get(name) is not None
        source = f"--{name.replace('_', '-')}" if given else _PREFIX + name.upper()
        raise InputError(f"{source}: {reason}") from None


def mistyped_variables(environment: Collection[str]) -> dict[str, str]:
    """Each variable that looks like a setting but is none, with the setting nearest to it."""
    return {
        name: get_close_matches(name.upper(), VARIABLES, n=1, cutoff=0)[0]
        for name in sorted(environment)
        if name.upper().startswith(_PREFIX)
        and name.upper() not in VARIABLES
        and not _is_service_link(name, environment)
    }


def _is_service_link(name: str, environment: Collection[str]) -> bool:
    """For a Service named eqn-audit, Kubernetes sets EQN_AUDIT_SERVICE_HOST and its like."""
    link = r"(\w+?)_(?:SERVICE_HOST|SERVICE_PORT(?:_\w+)?|PORT(?:_\d+_\w+)?)"
    found = re.fullmatch(link, name)
    return found is not None and f"{found[1]}_SERVICE_HOST" in environment
