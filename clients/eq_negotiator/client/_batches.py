"""Sends any number of accounts or payments, a batch at a time."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from eq_negotiator.v1 import portfolio_service_pb2 as pb

_Response = TypeVar("_Response", pb.ImportAccountsResponse, pb.ImportPaymentsResponse)

# Half of what a call may hold, so that the tenant's turns never wait long behind one.
_BATCH_ROWS, _MOST_ROWS = 100, 200


class Batch:
    """Kept as bytes, which take a tenth of the memory."""

    def __init__(self, request: Any, places: Iterable[int]) -> None:
        self.kind, self.content = type(request), request.SerializeToString()
        # Of its rows, among all that the caller gave.
        self.places = list(places)


def batches_of_accounts(
    placements: Iterable[pb.Placement],
) -> tuple[list[Batch], list[pb.Rejection]]:
    """A server sees a repeated account only within one batch, so repeats are rejected here."""
    seen, repeats = set[str](), []

    def first_times() -> Iterator[tuple[int, pb.Placement]]:
        for place, each in enumerate(placements):
            if (account_id := each.account_id.strip()) and account_id in seen:
                repeats.append(
                    pb.Rejection(index=place, field="account_id", reason="is given twice")
                )
            else:
                seen.add(account_id)
                yield place, each

    rows, batches = first_times(), []
    while some := dict(islice(rows, _BATCH_ROWS)):
        batches.append(Batch(pb.ImportAccountsRequest(placements=some.values()), some))
    return batches, repeats


def batches_of_payments(payments: Iterable[pb.ReceivedPayment]) -> list[Batch]:
    """An account's rows stay together, and its reversals go last, to find their payments."""
    by_account: dict[str, list[tuple[bool, str, int, bytes]]] = {}
    for place, each in enumerate(payments):
        row = (
            each.reversal or bool(each.reverses),
            each.date or "9",
            place,
            each.SerializeToString(),
        )
        by_account.setdefault(each.account_id.strip(), []).append(row)
    groups: list[dict[int, bytes]] = [{}]
    for rows in by_account.values():
        if groups[-1] and len(groups[-1]) + len(rows) > _BATCH_ROWS:
            groups.append({})
        for *_, place, content in sorted(rows):
            if len(groups[-1]) == _MOST_ROWS:
                groups.append({})
            groups[-1][place] = content
    read = pb.ReceivedPayment.FromString
    return [Batch(pb.ImportPaymentsRequest(payments=map(read, g.values())), g) for g in groups if g]


async def send_all(
    send: Callable[[Any], Awaitable[_Response]],
    batches: list[Batch],
    known: _Response,
    *,
    dry_run: bool,
    skip_rejected: bool,
) -> _Response:
    """`known` holds any rejections so far. Unless those may be skipped, every batch is judged
    before the first is stored."""

    async def one_pass(*, validate_only: bool) -> _Response:
        total = type(known)(rejections=known.rejections)
        for batch in batches:
            request = batch.kind.FromString(batch.content)
            request.validate_only, request.skip_rejected = validate_only, True
            _add(total, await send(request), batch.places)
        total.rejections.sort(key=lambda each: each.index)
        return total

    if dry_run or not skip_rejected:
        judged = await one_pass(validate_only=True)
        if judged.rejections and not skip_rejected:
            return type(known)(rejections=judged.rejections)
        if dry_run:
            return judged
    return await one_pass(validate_only=False)


def _add(total: Any, part: Any, places: list[int]) -> None:
    for rejection in part.rejections:
        rejection.index = places[rejection.index]
    total.rejections.extend(part.rejections)
    for field, value in part.ListFields():
        if isinstance(value, int):
            setattr(total, field.name, getattr(total, field.name) + value)
    for name, kind in (("stages", "stage"), ("missing", "missing")):
        for count in getattr(part, name, ()):
            counts = getattr(total, name)
            same = (each for each in counts if getattr(each, kind) == getattr(count, kind))
            (
                next(same, None) or counts.add(**{kind: getattr(count, kind)})
            ).accounts += count.accounts
