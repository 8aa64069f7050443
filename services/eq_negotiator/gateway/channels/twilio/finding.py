"""Looks for an attempt among the provider's texts, which carry no key of ours."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from anyascii import anyascii

from eq_negotiator.gateway.channel import Report
from eq_negotiator.gateway.channels.twilio import outcomes
from eq_negotiator.gateway.channels.twilio.api import Text

# The provider's times are in whole seconds.
_ROUNDING, _SOON_AFTER = timedelta(seconds=2), timedelta(minutes=15)
# An attempt's age was read some time ago, so it may have begun before it seems to have.
_DOUBT = timedelta(minutes=5)
# By now the provider would have listed it.
_SURELY_LISTED = timedelta(minutes=10)
_NEVER_CAME = Report(outcomes.NOT_TRIED, detail="The provider has no record of it.")


def judge(
    bodies: Sequence[str], texts: Sequence[Text], began: datetime, age: timedelta
) -> Report | None:
    """`texts` went to its number, oldest first, and are not known to be another attempt's."""
    near = [each for each in texts if each.date_created >= began - _DOUBT]
    timely = [each for each in near if -_ROUNDING <= each.date_created - began <= _SOON_AFTER]
    found: list[Text] = []
    for body in map(_plain, bodies):
        found += [each for each in timely if each not in found and _plain(each.body) == body][:1]
    if found:
        report = outcomes.of_parts(found)
        return report if len(found) == len(bodies) or outcomes.is_failure(report) else None
    # An account can be set to erase bodies, and a provider may add words of its own.
    listed = [_plain(each.body) for each in near]
    is_in_doubt = any(not text or _plain(body) in text for text in listed for body in bodies)
    return None if is_in_doubt or age < _SURELY_LISTED else _NEVER_CAME


def _plain(body: str | None) -> str:
    """The provider's Smart Encoding may have changed its quotes, dashes and spaces."""
    return "".join(filter(str.isalnum, anyascii(body or ""))) or (body or "").strip()
