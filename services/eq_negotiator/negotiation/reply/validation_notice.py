"""Regulation F's validation notice (12 CFR 1006.34), from an account's itemisation."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from babel.dates import format_date

from eq_negotiator.domain.identity import canonical_postcode
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.policy import Policy
from eq_negotiator.negotiation.reply.channels import as_sent
from eq_negotiator.negotiation.state.readiness import creditor_of, missing_for_notice, owes_notice
from eq_negotiator.negotiation.storage.enums import Notice
from eq_negotiator.negotiation.storage.placements import Itemisation, Placement
from eq_negotiator.negotiation.storage.tables import Turn

# A reply that holds this quotes the notice whole.
_ONLY_IN_THE_NOTICE = "cfpb.gov"


def validation_notice(placement: Placement, policy: Policy, ends: date) -> str:
    """For an account of which `missing_for_notice` finds nothing."""
    details, locale = placement.details, policy.templates.locale
    parts, creditor = details.itemisation or Itemisation(), creditor_of(placement, policy)

    def money(amount: Decimal) -> Money:
        return Money(amount, placement.currency)

    address = details.mailing_address
    if canonical_postcode(details.postcode) not in address.upper().replace(" ", ""):
        address = f"{address} {details.postcode}"
    values = {
        "collector": policy.collector.name,
        "collector_address": policy.collector.address,
        "debtor": details.debtor_name,
        "mailing_address": address,
        "creditor": creditor,
        "creditor_then": parts.creditor_name or creditor,
        "account_id": details.account_id,
        "date": format_date(parts.day, "long", locale=locale),
        "ends": format_date(ends, "long", locale=locale),
        "amount": money(parts.amount),
        "interest": money(parts.interest),
        "fees": money(parts.fees),
        "payments": money(parts.payments + parts.total - placement.balance),
        "credits": money(parts.credits),
        "balance": placement.owed,
    }
    return "\n\n".join(each.format(**values) for each in policy.notice.values())


def is_notice_ready(placement: Placement | None, policy: Policy) -> bool:
    return bool(
        placement and owes_notice(placement, policy) and not missing_for_notice(placement, policy)
    )


def enclose_notice(turn: Turn, policy: Policy, ends: date) -> str:
    """Adds the notice to the turn's reply, and returns what it added."""
    negotiation = turn.negotiation
    if not negotiation.placement:
        return ""
    added = as_sent(f"\n\n{validation_notice(negotiation.placement, policy, ends)}", negotiation)
    turn.reply, turn.notice, turn.notice_of = f"{turn.reply}{added}", Notice.VALIDATION, str(ends)
    return added


def quotable(sent: Sequence[str], text: str, policy: Policy) -> Sequence[str]:
    """Our words, which are not the debtor's if `text` repeats them. But to send back one of the
    notice's prompts is to choose it."""
    prompts = policy.notice.get("prompts")
    if not prompts or _ONLY_IN_THE_NOTICE in text:
        return sent
    return [each.replace(prompts, "") for each in sent]
