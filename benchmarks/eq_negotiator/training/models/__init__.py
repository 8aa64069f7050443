"""Rebuilds the shipped encoder models, with or without a lender's own labelled data."""

import eq_negotiator.inference.offline  # noqa: F401
