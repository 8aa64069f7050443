"""What only an account with a ledger can be told."""

from datetime import date
from decimal import Decimal

from eq_negotiator.domain.labels import Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.negotiation.policy import Policy, variants
from eq_negotiator.negotiation.reply.schedules import short_date
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.storage.placements import Placement
from eq_negotiator.negotiation.storage.tables import Negotiation

_ENDING_CHARS = 4


def ledger_answers(negotiation: Negotiation, wording: Wording) -> dict[Topic, str]:
    if not (placement := negotiation.placement):
        return {}
    answers = {Topic.PAYMENT_RECEIVED: wording.say("ledger", "nothing_received")}
    if placement.last_paid:
        values = last_payment(placement, wording)
        answers[Topic.PAYMENT_RECEIVED] = wording.say("ledger", "payment_received", **values)
    if negotiation.outreach:
        answers[Topic.REMINDERS] = wording.say("ledger", "reminders")
        answers[Topic.RECEIPT] = wording.say("ledger", "receipt")
    parts = placement.details.itemisation
    if parts and parts.day and 0 <= parts.total - placement.balance <= placement.collected:
        added = parts.interest + parts.fees
        answers[Topic.BREAKDOWN] = wording.say(
            "ledger",
            "breakdown",
            amount=Money(parts.amount, placement.currency),
            date=wording.long_day(parts.day),
            added=Money(added, placement.currency),
            taken_off=Money(parts.amount + added - placement.balance, placement.currency),
        )
    return answers


def last_payment(placement: Placement, wording: Wording) -> dict[str, str]:
    if not (placement.last_paid and placement.last_paid_on):
        return {}
    return sum_on(placement, wording, placement.last_paid, placement.last_paid_on)


def sum_on(placement: Placement, wording: Wording, amount: Decimal, day: date) -> dict[str, str]:
    """The values of a template about one payment."""
    return {
        "amount": Money(amount, placement.currency).in_brief,
        "date": short_date(day, day, wording.templates.locale),
        "ending": placement.details.account_id[-_ENDING_CHARS:].lstrip("-/ "),
    }


def how_to_pay(policy: Policy, account_id: str, debtor_id: str, own_link: str = "") -> str:
    link = own_link or policy.payments.link_for(account_id, debtor_id)
    return link and variants(policy.templates.sections["ledger"]["link"])[0].format(link=link)
