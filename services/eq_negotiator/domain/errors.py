"""The error that a user can put right."""


class InputError(Exception):
    """A file, setting or model cannot be used. The message is one line that names the cause."""
