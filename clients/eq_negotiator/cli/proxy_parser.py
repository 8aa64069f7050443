"""The flags of `eqn proxy`."""

from pathlib import Path
from typing import Any

from eq_negotiator.cli.arguments import DEFAULT, add_command


def add_proxy_command(commands: Any) -> None:
    does = "Serve a model as OpenAI does, and record its tokens for training."
    add = add_command(commands, "proxy", does).add_argument
    add("--output", type=Path, required=True, metavar="ROLLOUTS.jsonl", help="is added to")
    add("--host", help="default: 127.0.0.1")
    add("--port", type=int, default=8008, metavar="N", help="0 for any free one" + DEFAULT)
    add("--model", help="a chat model's name or folder (default: the adapter's, or by device)")
    add("--adapter", type=Path, metavar="FOLDER", help="a trained LoRA adapter (default: none)")
    add("--server", metavar="HOST:PORT", help="use a running generation service")
    add(
        "--allow-insecure",
        action="store_true",
        default=None,
        help="listen beyond this machine even without a key",
    )
