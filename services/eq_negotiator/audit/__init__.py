"""Judges outgoing text."""
