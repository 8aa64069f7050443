"""Hosts and ports."""

from eq_negotiator.client._channels import is_loopback

__all__ = ["address", "is_loopback"]


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
