"""Checks `X-Twilio-Signature` as Twilio's own library does."""

import base64
import hmac
from collections.abc import Iterable
from urllib.parse import urlsplit


def is_signed(token: str, url: str, fields: Iterable[tuple[str, str]], signature: str) -> bool:
    signed = "".join(name + value for name, value in sorted(set(fields)))
    digests = (
        hmac.digest(token.encode(), (each + signed).encode(), "sha1") for each in _forms(url)
    )
    return any(hmac.compare_digest(base64.b64encode(each), signature.encode()) for each in digests)


def _forms(url: str) -> tuple[str, str]:
    """Twilio signs some webhooks with the port, and some without."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition(":")[0] if parts.port else parts.netloc
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return parts._replace(netloc=host).geturl(), parts._replace(netloc=f"{host}:{port}").geturl()
