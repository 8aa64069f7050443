"""What servers and their callers agree on. It lives here so that the client installs alone."""

import ipaddress
import json
from collections.abc import Sequence
from typing import Any

# Room for the longest dialogue of the longest messages, at four bytes a character.
MESSAGE_OPTIONS: list[tuple[str, Any]] = [("grpc.max_receive_message_length", 32 * 2**20)]

# Debtor text must not follow an `http_proxy` variable out of the building.
NO_PROXY: Any = ("grpc.enable_http_proxy", 0)

_PING_MILLISECONDS = 10_000
_ANSWER_MILLISECONDS = 15_000
_PINGS_WHILE_IDLE = ("grpc.keepalive_permit_without_calls", 1)
# Otherwise a server hangs up on callers that ping more often than every five minutes.
SERVER_PING_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.http2.min_ping_interval_without_data_ms", _PING_MILLISECONDS // 2),
    _PINGS_WHILE_IDLE,
]

_CHANNEL_OPTIONS: list[tuple[str, Any]] = [
    *MESSAGE_OPTIONS,
    NO_PROXY,
    # gRPC otherwise waits up to two minutes to notice that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # A name is looked up again when a connection ends, but by default only every 30 seconds.
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.service_config_disable_resolution", 1),
    # A node that dies closes no connection; only an unanswered ping shows it.
    ("grpc.keepalive_time_ms", _PING_MILLISECONDS),
    # Which of these two limits the wait for an answer depends on gRPC's version.
    ("grpc.keepalive_timeout_ms", _ANSWER_MILLISECONDS),
    ("grpc.http2.ping_timeout_ms", _ANSWER_MILLISECONDS),
    # By default, a call with nothing to send gets two pings, and then one a minute.
    ("grpc.http2.max_pings_without_data", 0),
    # Otherwise a call that is sent again may take a spare connection that is just as dead.
    _PINGS_WHILE_IDLE,
]


def channel_options(
    attempts: int, backoff: float, also: Sequence[str] = ()
) -> list[tuple[str, Any]]:
    """Spreads calls over every address of a name, and retries those that a replica drops, or
    that fail with a code in `also`."""
    config: dict[str, Any] = {"loadBalancingConfig": [{"round_robin": {}}]}
    if attempts > 1:
        policy = {
            "maxAttempts": attempts,
            "initialBackoff": f"{backoff}s",
            "maxBackoff": "2s",
            "backoffMultiplier": 2,
            # A stopping server cancels the calls that have arrived but not reached a handler.
            "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED", *also],
        }
        config["methodConfig"] = [{"name": [{}], "retryPolicy": policy}]
    return [*_CHANNEL_OPTIONS, ("grpc.service_config", json.dumps(config))]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
