"""Plays whole conversations through the public API, and judges how they end."""
