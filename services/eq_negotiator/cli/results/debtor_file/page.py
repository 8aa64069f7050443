"""A debtor's file as one HTML page."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from eq_negotiator.cli.display import label, moment
from eq_negotiator.cli.results.debtor_file.disclosures import VALIDATION_NOTICE
from eq_negotiator.cli.results.debtor_file.entries import in_utc
from eq_negotiator.cli.results.debtor_file.gathering import DebtorFile
from eq_negotiator.cli.results.debtor_file.timeline import Moment, timeline
from eq_negotiator.cli.results.words import STOP_WORDS, in_words, visible
from eq_negotiator.client import Hold, Scope, Signal
from eq_negotiator.domain.chain import Entry, Verification, verify
from eq_negotiator.measurement.reports.page import render


def verify_chains(file: DebtorFile) -> dict[str, Verification]:
    chains = defaultdict[str, list[Entry]](list)
    for reading in file.readings:
        chains[reading.entry.chain].append(reading.entry)
    return {name: verify(entries, one_chain=True) for name, entries in chains.items()}


def debtor_page(file: DebtorFile) -> str:
    moments = list(timeline(file.readings, file.books))
    disclosures = defaultdict[str, list[Moment]](list)
    for each in moments:
        for name in each.disclosures:
            disclosures[name].append(each)
    restrictions = [r.text("until") for r in file.readings if r.entry.kind == "restricted"]
    is_restricted = restrictions and all(restrictions)
    page = render(
        __package__,
        "debtor.html",
        file=file,
        made=in_utc(file.made.isoformat()),
        accounts=list(file.books.accounts.values()),
        restricted_until=in_utc(max(restrictions)) if is_restricted else "",
        erased=sum(reading.is_erased for reading in file.readings),
        summary=_summary(file, moments),
        moments=moments,
        notices=disclosures.get(VALIDATION_NOTICE, []),
        disclosures=disclosures,
        holds=[_hold(each) for each in file.holds],
        chains=verify_chains(file),
        # In ASCII, so that neither a browser nor a copy changes what the hashes cover.
        raw=[(each.entry, json.dumps(asdict(each.entry))) for each in file.readings],
    )
    return visible(page)


def _summary(file: DebtorFile, moments: Sequence[Moment]) -> dict[str, int]:
    topics = [each.what.topic for each in moments]
    return {
        "Messages sent": topics.count("sent"),
        "Messages received": topics.count("received"),
        "Drafts never sent": sum(len(each.what.unsent) for each in moments),
        "Agreements": sum(len(account.agreements) for account in file.books.accounts.values()),
        "Payments": sum(
            each.entry.kind == "posted" and each.text("kind") == "payment" for each in file.readings
        ),
        "Stops and holds in force": len(file.holds),
    }


def _hold(hold: Hold) -> dict[str, str]:
    stop = in_words(label(Signal, hold.stop), STOP_WORDS)
    return {
        "since": moment(hold.create_time),
        "what": f"Stop: {stop}" if hold.stop else "Hold",
        "covers": f"The {label(Scope, hold.scope)} {hold.subject}".strip(),
        "until": moment(hold.expire_time) or "No end date",
        "note": hold.note,
    }
