"""The SocialRL recipe: warm-up, PPO, transfer, cascade and distillation."""

import eq_negotiator.inference.offline  # noqa: F401
