"""Channel options that servers and their callers agree on."""

from typing import Any

import grpc

# Room for the longest dialogue of the longest messages, at four bytes a character.
MESSAGE_OPTIONS: list[tuple[str, Any]] = [("grpc.max_receive_message_length", 32 * 2**20)]

CHANNEL_OPTIONS: list[tuple[str, Any]] = [
    *MESSAGE_OPTIONS,
    # Debtor text must not follow an `http_proxy` variable out of the building.
    ("grpc.enable_http_proxy", 0),
    # gRPC otherwise waits up to two minutes to notice that a service is back.
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 1000),
]


def open_channel(address: str) -> grpc.aio.Channel:
    return grpc.aio.insecure_channel(address, options=CHANNEL_OPTIONS)
