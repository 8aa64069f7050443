"""One account, for a person to read."""

from decimal import Decimal

from eq_negotiator.cli.account_words import MISSING_WORDS, STAGE_WORDS
from eq_negotiator.cli.display import label, moment
from eq_negotiator.cli.results.export import next_instalment
from eq_negotiator.cli.results.tables import Table
from eq_negotiator.cli.results.words import (
    POSTING_WORDS,
    STOP_WORDS,
    TERMS_WORDS,
    counted,
    in_words,
    one_line,
    signed_sum,
    sum_of,
)
from eq_negotiator.client import Promise, Signal, TermsKind
from eq_negotiator.v1 import portfolio_service_pb2 as pb


def account_fields(account: pb.PlacedAccount) -> dict[str, str]:
    given, is_disputed = account.placement, Signal.SIGNAL_DISPUTE in account.stops
    stops = (in_words(label(Signal, each), STOP_WORDS) for each in account.stops)
    return {
        "account": given.account_id,
        "debtor": f"{given.debtor_name} ({given.debtor_id})",
        "stage": STAGE_WORDS[account.stage],
        **{f"missing {n}": MISSING_WORDS[each] for n, each in enumerate(account.missing, 1)},
        "TIME-BARRED": "the time to sue has run out, or may have" * account.time_barred,
        "stops": "; ".join(stops),
        "disputed": "earlier" * (account.was_disputed and not is_disputed),
        **money_fields(account),
        "validation": account.validation_end_date and f"until {account.validation_end_date}",
        "creditor": given.creditor_name,
        "segment": given.segment,
        "mobile": given.mobile,
        "e-mail": given.email,
        "time zones": ", ".join(account.time_zones),
        "trial": account.trial and f"{account.trial} ({label(pb.Arm, account.arm)})",
        "placed": moment(account.place_time),
        "next look": moment(account.review_time),
    }


def money_fields(account: pb.PlacedAccount) -> dict[str, str]:
    """Unlike the stage, these are true as soon as a payment is recorded."""
    is_overpaid = Decimal(account.balance.amount) < 0
    return {
        "account": account.placement.account_id,
        "balance": sum_of(account.balance) + " (paid too much)" * is_overpaid,
        "collected": sum_of(account.collected),
        "agreement": _agreement(account),
        "next due": _next_due(account),
    }


def instalments(account: pb.PlacedAccount) -> Table:
    rows = [
        [
            each.due_date,
            sum_of(each.amount),
            sum_of(each.paid),
            label(pb.InstalmentState, each.state).replace("_", " "),
            each.paid_date,
        ]
        for each in account.instalments
    ]
    return Table(["Instalments", "Due", "Paid", "State", "Paid on"], rows)


def ledger(found: pb.GetAccountResponse) -> Table:
    rows, balance = [], Decimal(0)
    for each in found.postings:
        balance += Decimal(each.amount.amount)
        what = in_words(label(pb.PostingKind, each.kind), POSTING_WORDS)
        line = f"{each.date}  {what} {one_line(each.payment_id)}".rstrip()
        rows.append([line, sum_of(each.amount), signed_sum(balance, each.amount.currency_code)])
    return Table(["Ledger", "Amount", "Balance"], rows)


def _agreement(account: pb.PlacedAccount) -> str:
    if not account.HasField("agreement"):
        return ""
    terms = account.agreement.terms
    kind = in_words(label(TermsKind, terms.kind), TERMS_WORDS).lower()
    outcome = f", {label(Promise, account.promise)}" if account.promise else ""
    return f"{kind}, {sum_of(terms.total)} in {counted(len(terms.payments), 'payment')}{outcome}"


def _next_due(account: pb.PlacedAccount) -> str:
    if not (due := next_instalment(account)):
        return ""
    left = signed_sum(
        Decimal(due.amount.amount) - Decimal(due.paid.amount), due.amount.currency_code
    )
    return f"{left} by {due.due_date}" + ", overdue" * (due.state == pb.INSTALMENT_STATE_OVERDUE)
