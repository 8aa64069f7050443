"""`eqn keys`."""

import json
import secrets
import sys
from argparse import Namespace

from eq_negotiator.domain.files import replacing
from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.negotiation.api.access import AccessFile, Grant, key_hash


def run(options: Namespace) -> None:
    path, key = options.file, f"eqn_{secrets.token_urlsafe(32)}"
    given = {name: getattr(options, name) for name in ("name", "tenant", "role")}
    grant = checked(Grant, given | {"key_sha256": key_hash(key)}, "the new key")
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
