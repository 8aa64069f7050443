"""A pilot in a sandbox, whose clock can be put forward."""
