"""`eqn bench import`."""

import json
from typing import Annotated

from eq_negotiator.cli.parameters import Positive, between, flag

_SMALLER_BY = 10


def imports(
    *,
    rows: Annotated[
        int, between(200, 250_000), flag("of the larger file; the other has a tenth")
    ] = 100_000,
    idle: Annotated[Positive, flag("seconds of turns before each import")] = 20,
) -> None:
    """The time and memory of large imports, and the turns answered meanwhile."""
    from eq_negotiator.bench.importing.measure import measure_imports
    from eq_negotiator.bench.load.rig import rig

    with rig("template", None) as running:
        print(json.dumps(measure_imports(running.peers, rows // _SMALLER_BY, rows, idle)))
