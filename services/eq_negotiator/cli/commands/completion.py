"""`eqn completion`."""

from typing import Annotated, Literal

from eq_negotiator.cli.app import app
from eq_negotiator.cli.parameters import positional


def command(
    shell: Annotated[Literal["bash", "zsh", "fish"], positional("SHELL", "yours")], /
) -> None:
    print(app.generate_completion(shell=shell))
