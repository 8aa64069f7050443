"""Finding and loading models."""

import eq_negotiator.inference.offline  # noqa: F401
