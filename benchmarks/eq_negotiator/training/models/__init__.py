"""Rebuilds the shipped encoder models, with or without a lender's own labelled data."""

import eq_negotiator.inference.offline  # noqa: F401
from eq_negotiator.training.models.audit import train_audit
from eq_negotiator.training.models.emotion import train_emotion

__all__ = ["train_audit", "train_emotion"]
