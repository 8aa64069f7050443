"""Reads feeling, tactic and protected circumstances from a message."""
