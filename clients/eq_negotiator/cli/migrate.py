"""`eqn migrate`."""

import sys
from argparse import Namespace

from eq_negotiator.cli.options import settings_of
from eq_negotiator.negotiation.storage.database import Database


def run(options: Namespace) -> None:
    Database(settings_of(options).db).close()
    print("The database is up to date.", file=sys.stderr)
