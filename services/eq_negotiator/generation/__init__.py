"""Words replies with a small chat model."""

import eq_negotiator.inference.offline  # noqa: F401
