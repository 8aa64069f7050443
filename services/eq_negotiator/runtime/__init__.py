"""Serving, settings, metrics and channels."""
