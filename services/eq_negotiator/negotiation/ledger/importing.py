"""Placing, updating and recalling accounts. Every row is judged before any is stored."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache
from typing import Any

from babel.numbers import get_territory_currencies

from eq_negotiator.domain import wire
from eq_negotiator.domain.errors import InvalidFieldError
from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.ledger.updates import record_stops, update_account
from eq_negotiator.negotiation.state import readiness
from eq_negotiator.negotiation.state.books import balance_the_books
from eq_negotiator.negotiation.state.identity import birth_key, is_same_name
from eq_negotiator.negotiation.state.placing import (
    add_placements,
    adopt_negotiations,
    new_placement,
)
from eq_negotiator.negotiation.storage.account_queries import holds_at, placements_at
from eq_negotiator.negotiation.storage.enums import AccountStage, Arm, Missing, Scope
from eq_negotiator.negotiation.storage.placements import Details, Placement
from eq_negotiator.negotiation.storage.queries import negotiations_under
from eq_negotiator.negotiation.storage.store import Transaction
from eq_negotiator.negotiation.storage.tables import Negotiation
from eq_negotiator.negotiation.storage.zones import possible_zones

_BEFORE_CONTACT = {AccountStage.WAITING, AccountStage.READY, AccountStage.HOLDOUT}
# A refusal of e-mail comes as an empty address.
_PROTECTIVE = {
    "recalled": True,
    "time_barred": True,
    "text_consent": False,
    "notice_consent": False,
    "email": "",
}


@dataclass(frozen=True)
class Row:
    account_id: str
    # Only the `Details` that the row sets.
    changes: Mapping[str, Any]
    # Empty if the row names none.
    currency: str
    # None if the row does not set it, and empty if it clears it.
    date_of_birth: str | None


@dataclass
class Imported:
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    # By the row's place.
    rejections: dict[int, InvalidFieldError] = field(default_factory=dict)
    stages: Counter[AccountStage] = field(default_factory=Counter)
    missing: Counter[Missing] = field(default_factory=Counter)
    time_barred: int = 0


@dataclass(frozen=True)
class _Judged:
    # As the row would leave it. It is stored only if the account is new.
    draft: Placement
    existing: Placement | None

    @property
    def is_a_change(self) -> bool:
        stored = self.existing
        if stored is None or stored.privacy:
            return False
        return stored.details != self.draft.details or not stored.is_imported


def import_accounts(
    tx: Transaction, rows: Sequence[Row | InvalidFieldError], *, stores: bool, skips: bool
) -> Imported:
    result, book = Imported(), _Book(tx, [each for each in rows if isinstance(each, Row)])
    judged = []
    for place, row in enumerate(rows):
        try:
            if not isinstance(row, Row):
                raise row
            judged.append(book.judge(row))
        except InvalidFieldError as fault:
            result.rejections[place] = fault
    if stores and result.rejections and not skips:
        return result
    held = _foresee_stages(tx, judged)
    for each in judged:
        _count(result, each)
    if stores:
        _store(tx, judged, book.negotiations, held)
    return result


class _Book:
    """What is stored about these rows' accounts and debtors, in a few queries for them all."""

    def __init__(self, tx: Transaction, rows: Sequence[Row]) -> None:
        self._tx, self._seen = tx, set[str]()
        keys = {tx.key(Scope.ACCOUNT, row.account_id) for row in rows}
        self.negotiations: dict[str, list[Negotiation]] = {}
        for each in negotiations_under(tx, Scope.ACCOUNT, *keys):
            if not each.privacy:
                self.negotiations.setdefault(each.account_key, []).append(each)
        for row in rows:
            debtor_id = row.changes.get("debtor_id")
            keys.add(tx.key(Scope.DEBTOR, debtor_id or row.account_id))
            if not debtor_id:
                keys |= {tx.key(Scope.ADDRESS, row.changes.get(n, "")) for n in ("mobile", "email")}
        self._placements: dict[str, list[Placement]] = {}
        self._add(placements_at(tx, *keys))

    def _add(self, placements: Iterable[Placement]) -> None:
        for placement in placements:
            for key in placement.keys:
                self._placements.setdefault(key, []).append(placement)

    def judge(self, row: Row) -> _Judged:
        tx, key = self._tx, self._tx.key(Scope.ACCOUNT, row.account_id)
        if key in self._seen:
            raise InvalidFieldError("account_id", "is given twice")
        self._seen.add(key)
        existing = next(iter(self._placements.get(key, ())), None)
        if existing and existing.privacy:
            return _Judged(existing, existing)
        earlier = self.negotiations.get(key, [])
        before = existing.details if existing else Details(row.account_id)
        if existing and _is_stale(row, existing):
            row = _only_what_protects(row, before)
        details, born = replace(before, **row.changes), row.date_of_birth
        if not (existing and existing.is_imported):
            _check_is_whole(row, details, is_new=not existing)
        details = replace(details, debtor_id=self._debtor_id(details, before, earlier, born))
        if born is not None:
            theirs = birth_key(tx, tx.key(Scope.DEBTOR, details.debtor_id), born)
            details = replace(details, birth_key=birth_key(tx, key, born), debtor_birth_key=theirs)
        known = existing or next(reversed(earlier), None)
        currency = _currency(tx, row, details, known.currency if known else "")
        region = tx.policy.conduct.phone_region
        zones = details.time_zone or " ".join(
            possible_zones(details.postcode, details.mobile, region)
        )
        draft = new_placement(tx, details, currency, zones)
        draft.is_imported = True
        if existing:
            _carry_over(existing, draft)
        else:
            _assign_arm(tx, draft, self._placements.get(draft.debtor_key, []))
            self._add([draft])
        return _Judged(draft, existing)

    def _debtor_id(
        self, details: Details, before: Details, earlier: list[Negotiation], born: str | None
    ) -> str:
        """Stops follow this id, so it stays once the debtor has been written to."""
        used = earlier[-1].debtor_id if earlier else ""
        debtor_id = (
            details.debtor_id or used or before.debtor_id or self._same_person(details, born)
        )
        key = self._tx.key(Scope.DEBTOR, before.debtor_id)
        is_bound = used or (debtor_id != before.debtor_id and key and holds_at(self._tx, [key]))
        if is_bound and debtor_id != (used or before.debtor_id):
            reason = f"was {used or before.debtor_id!r}, and cannot change after contact or a stop"
            raise InvalidFieldError("debtor_id", reason)
        for other in self._placements.get(self._tx.key(Scope.DEBTOR, debtor_id), []):
            theirs = other.details
            is_borrowed = debtor_id in (theirs.account_id, details.account_id)
            is_another = theirs.account_id not in ("", details.account_id)
            if is_borrowed and is_another and not is_same_name(theirs, details):
                reason = f"would be {debtor_id!r}, as it is for account {theirs.account_id}"
                raise InvalidFieldError("debtor_id", f"{reason} under another name; give both one")
        return debtor_id

    def _same_person(self, details: Details, born: str | None) -> str:
        """A parent and a child can share a name and a phone."""
        tx = self._tx
        keys = (tx.key(Scope.ADDRESS, each) for each in (details.mobile, details.email))
        sharing = [each for key in keys for each in self._placements.get(key, [])]
        others = {
            each.debtor_key
            for each in sharing
            if born and each.details.birth_key not in ("", birth_key(tx, each.account_key, born))
        }
        possible = (each.details for each in sharing if each.debtor_key not in others)
        same = (each.debtor_id for each in possible if is_same_name(each, details))
        return next(same, details.account_id)


def _is_stale(row: Row, existing: Placement) -> bool:
    """An old file, imported again, must not bring its balance back."""
    if not (as_of := row.changes.get("balance_date")):
        return False
    if last := existing.details.balance_date:
        return bool(as_of < last)
    # A file with no date has come since any of these.
    return any(each.is_dated and as_of <= each.day for each in existing.statements)


def _only_what_protects(row: Row, before: Details) -> Row:
    changes = {name: safe for name, safe in _PROTECTIVE.items() if row.changes.get(name) == safe}
    changes["stops"] = tuple(sorted({*before.stops, *row.changes.get("stops", ())}))
    return replace(row, changes=changes, date_of_birth=None)


def _check_is_whole(row: Row, details: Details, *, is_new: bool) -> None:
    if details.recalled and "stated_balance" not in row.changes:
        raise InvalidFieldError("account_id", "is not an account that has been placed")
    if not details.debtor_name:
        raise InvalidFieldError("debtor_name", "is required for a new account")
    if is_new and "stated_balance" not in row.changes:
        raise InvalidFieldError("balance", "is required for a new account")
    if is_new and not details.stated_balance:
        raise InvalidFieldError("balance", "is zero, so there is nothing to collect")
    if not (details.mobile or details.email):
        raise InvalidFieldError("mobile", "or an e-mail address is required for a new account")


def _currency(tx: Transaction, row: Row, details: Details, known: str) -> str:
    currency = row.currency or known or _currency_of(tx.policy.conduct.phone_region)
    if known and currency != known:
        raise InvalidFieldError("balance", f"must be in {known}")
    with wire.checking("balance"):
        Money(details.stated_balance, currency)
    for name, value in vars(details.itemisation).items() if details.itemisation else ():
        if isinstance(value, Decimal):
            with wire.checking(f"itemisation.{name}"):
                Money(value, currency)
    return currency


@cache
def _currency_of(region: str) -> str:
    return str(next(iter(get_territory_currencies(region)), "USD"))


def _carry_over(existing: Placement, draft: Placement) -> None:
    """Enough of the account's past to tell what it would lack."""
    draft.trial, draft.arm, draft.notified = existing.trial, existing.arm, existing.notified
    draft.collected = existing.collected
    if draft.details.stated_balance == existing.details.stated_balance:
        draft.balance = existing.balance


def _assign_arm(tx: Transaction, new: Placement, theirs: Sequence[Placement]) -> None:
    """By the debtor, who must not meet two policies. The hash key makes it unforeseeable."""
    trial = tx.policy.trial
    if not trial:
        return
    if theirs:  # One who was placed before the trial stays out of it.
        if theirs[0].trial == trial.name:
            new.trial, new.arm = trial.name, theirs[0].arm
        return
    draw = int(tx.keyed_hash("trial", f"{trial.name}\n{new.debtor_key}"), 16) % 100
    other = Arm.CHANGED if trial.policy else Arm.HOLDOUT
    new.trial, new.arm = trial.name, other if draw < trial.percent else Arm.USUAL


def _foresee_stages(tx: Transaction, judged: Sequence[_Judged]) -> set[str]:
    """Gives each draft the stage that its review will find. Returns the keys under a hold."""
    holds = holds_at(tx, (key for each in judged for key in each.draft.keys))
    bars = {hold.subject_key: hold for hold in sorted(holds, key=lambda hold: bool(hold.stop))}
    for each in judged:
        draft, existing = each.draft, each.existing
        if draft is existing:
            continue
        policy = tx.policy_for(draft)
        readiness.note_readiness(draft, policy, tx.now)
        draft.stage, draft.reviewed_under = (
            readiness.stage_before_contact(draft, policy),
            tx.policy.version,
        )
        found = [bars[key] for key in draft.keys & bars.keys()]
        whole = [h for h in found if h.scope is not Scope.ADDRESS or h.stop is Signal.CEASE_CONTACT]
        if draft.stage in (AccountStage.RECALLED, AccountStage.PAID):
            continue
        new_stops = set(draft.details.stops) - set(existing.details.stops if existing else ())
        if new_stops - {Signal.WRONG_PERSON} or any(hold.stop for hold in whole):
            draft.stage = AccountStage.STOPPED
        elif whole:
            draft.stage = AccountStage.HELD
        elif existing and existing.opened and existing.stage not in _BEFORE_CONTACT:
            is_back = existing.stage is AccountStage.RECALLED
            draft.stage = draft.stage if is_back else existing.stage
    return set(bars)


def _count(result: Imported, judged: _Judged) -> None:
    draft = judged.draft
    result.created += judged.existing is None
    result.updated += judged.is_a_change
    result.unchanged += not (judged.existing is None or judged.is_a_change)
    result.stages[draft.stage] += 1
    result.missing.update(draft.missing)
    result.time_barred += draft.is_time_barred


def _store(
    tx: Transaction,
    judged: Sequence[_Judged],
    negotiations: Mapping[str, list[Negotiation]],
    held: set[str],
) -> None:
    new = [each.draft for each in judged if each.existing is None]
    add_placements(tx, *new)
    for placement in new:
        if earlier := negotiations.get(placement.account_key):
            adopt_negotiations(tx, placement, earlier)
            balance_the_books(tx, placement, placement.local_date(tx.now))
        elif not placement.keys & held:  # Nothing could be found that has not been foreseen.
            starts = placement.stage in (AccountStage.READY, AccountStage.WITH_A_PERSON)
            placement.due, placement.awaits_start = None, starts
        record_stops(tx, placement, placement.details.stops)
    for each in judged:
        if each.existing and each.is_a_change:
            update_account(tx, each.existing, each.draft)
