"""Times the engines against their peers."""

import eq_negotiator.inference.offline  # noqa: F401
