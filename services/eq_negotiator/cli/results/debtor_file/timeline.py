"""Every entry in order, with where and when it was for the debtor."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from eq_negotiator.cli.results.debtor_file.books import Books, Thread
from eq_negotiator.cli.results.debtor_file.deliveries import fates_by_turn
from eq_negotiator.cli.results.debtor_file.disclosures import disclosures_in
from eq_negotiator.cli.results.debtor_file.entries import AGENT, MISSHAPEN, Reading
from eq_negotiator.cli.results.debtor_file.happenings import Happening, as_stored, describe


@dataclass(frozen=True)
class Moment:
    sequence: int
    time: str
    # One for each zone that the debtor may have been in.
    local_times: list[str]
    thread: Thread | None
    by: str
    policy: str
    what: Happening
    disclosures: list[str]


def timeline(readings: Sequence[Reading], books: Books) -> Iterator[Moment]:
    fates, zones = fates_by_turn(readings), _Zones(books)
    for reading in readings:
        thread, what = books.threads.get(reading.entry.chain), None
        with suppress(*MISSHAPEN):
            zones.note(reading)
        with suppress(*MISSHAPEN):
            what = (
                describe(reading, thread, fates[reading.text("turn")]) if reading.content else None
            )
        what = what or as_stored(reading)
        yield Moment(
            sequence=reading.entry.sequence,
            time=reading.time,
            local_times=zones.local_times(reading),
            thread=thread,
            by=reading.text("by").replace(AGENT, "the automated agent"),
            policy=reading.text("policy"),
            what=what,
            disclosures=disclosures_in(what.text or "") if what.topic == "sent" else [],
        )


class _Zones:
    """The debtor's time zones for each chain, as they were known at the time."""

    def __init__(self, books: Books) -> None:
        self._threads = books.threads
        self._by_chain: dict[str, list[ZoneInfo]] = {}

    def note(self, reading: Reading) -> None:
        is_a_conversation = reading.entry.kind == "created"
        given = reading.content["negotiation" if is_a_conversation else "placement"]
        zones = [
            ZoneInfo(each) for each in (given["time_zone"], *given.get("other_time_zones", ()))
        ]
        account = self._threads[reading.entry.chain].account
        for chain, thread in self._threads.items():
            # A conversation's zones serve for its account, but not for another conversation.
            is_covered = not is_a_conversation or chain.startswith("accounts/")
            if chain == reading.entry.chain or (thread.account is account and is_covered):
                self._by_chain[chain] = zones

    def local_times(self, reading: Reading) -> list[str]:
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(reading.entry.time)
            local = (time.astimezone(zone) for zone in self._by_chain.get(reading.entry.chain, ()))
            return list(dict.fromkeys(f"{each:%a %Y-%m-%d %H:%M %Z}" for each in local))
        return []
