"""`eqn events`."""

from argparse import Namespace

from eq_negotiator.cli.display import print_json
from eq_negotiator.cli.options import client_for_record


def run(options: Namespace) -> None:
    with client_for_record(options) as client:
        for event in client.watch_events(options.after, follow=options.follow):
            print_json(event)
