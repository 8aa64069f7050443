"""Prints the API's messages, as JSON or for a person to read."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from eq_negotiator.cli.flags import Listing

_Message = TypeVar("_Message", bound=Message)

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def label(enum: Any, value: int) -> str:
    """`Status`, `STATUS_NO_DEAL` -> "no_deal"."""
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    return str(enum.Name(value).removeprefix(prefix).lower())


def print_json(message: Message) -> None:
    print(json.dumps(MessageToDict(message, preserving_proto_field_name=True)), flush=True)


def moment(time: Timestamp) -> str:
    return f"{time.ToDatetime():%Y-%m-%d %H:%M} UTC" if time.seconds else ""


def show_all(
    messages: Iterable[_Message], fields: Callable[[_Message], Mapping[str, str]], given: Listing
) -> None:
    """One JSON line each, or a block of the fields that are set. Names stay whole, for pasting."""
    shown, as_json = 0, given.get("json")
    for shown, message in enumerate(messages, 1):
        if as_json:
            print_json(message)
            continue
        print(end="\n" if shown > 1 else "")
        for heading, text in fields(message).items():
            if text:
                print(f"{heading:<12}{' '.join(CONTROLS.sub(' ', text).split())}")
    if not shown and not as_json:
        print("None.", file=sys.stderr)
