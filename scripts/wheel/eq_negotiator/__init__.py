"""EQ-Negotiator. The public Python surface is `eq_negotiator.client` and `eq_negotiator.v1`."""

from pathlib import Path

# The services need the stubs of their own version, whichever eq-negotiator-client is beside them.
__path__.insert(0, str(Path(__file__).parent.parent / "eq_negotiator_bundled" / "eq_negotiator"))
