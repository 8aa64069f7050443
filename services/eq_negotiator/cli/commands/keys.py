"""`eqn keys`."""

import json
import secrets
import sys
from pathlib import Path
from typing import Annotated, Literal

from eq_negotiator.cli.parameters import flag, positional, subcommands
from eq_negotiator.domain.files import replacing
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.negotiation.api.access import AccessFile, Grant, key_hash

command = subcommands("keys")


@command.command
def add(
    path: Annotated[Path, positional("FILE", "the TOML access file, created if need be")],
    /,
    *,
    name: Annotated[str, flag("the person or system, as the record will name them", "NAME")],
    role: Annotated[Literal["integration", "supervisor", "auditor"], flag("what it may do")],
    tenant: Annotated[str, flag("whose data it reaches", "TENANT")] = "default",
) -> None:
    """Print a new key, and add its hash to a file."""
    key = f"eqn_{secrets.token_urlsafe(32)}"
    chosen = {"name": name, "tenant": tenant, "role": role, "key_sha256": key_hash(key)}
    grant = checked(Grant, chosen, "the new key")
    fields = grant.model_dump(mode="json", exclude_none=True)
    lines = [f"{name} = {json.dumps(text, ensure_ascii=False)}" for name, text in fields.items()]
    with replacing(path) as staged:
        before = b""
        if path.exists():
            AccessFile.read(path)
            before = path.read_bytes() + b"\n"
        staged.touch(mode=path.stat().st_mode if before else 0o600)
        # Appending keeps the file's comments, and a running server never sees half of it.
        staged.write_bytes(before + "\n".join(["[[callers]]", *lines, ""]).encode())
        checked(AccessFile, read_toml(staged), path)
    print(key)
    print(f"{path} holds only its hash, so keep the key now.", file=sys.stderr)
