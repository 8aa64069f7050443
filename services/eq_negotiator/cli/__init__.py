"""The `eqn` command."""
