"""Measures reading and auditing against labelled cases."""

import eq_negotiator.inference.offline  # noqa: F401
