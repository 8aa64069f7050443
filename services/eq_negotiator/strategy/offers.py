"""Bargaining over terms of any shape.

Every schedule is valued as the wait for payment in full that has the same present value. The
concessions are worked out in those days, and then put in the shape that the debtor asked for.
"""

from dataclasses import dataclass

from eq_negotiator.domain.labels import Act, Move
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import FOREVER_DAYS, Terms
from eq_negotiator.strategy.bargaining import (
    MAX_IDLE,
    MAX_MESSAGES,
    Concede,
    Ledger,
    Room,
    Step,
    bargain,
)
from eq_negotiator.strategy.plans import (
    keeps_their_days,
    middling,
    moved,
    plans_on_their_days,
    plans_requested,
)
from eq_negotiator.strategy.shapes import Deal, Ladder


@dataclass(frozen=True)
class Answer:
    move: Move
    terms: Terms | None
    reason: str
    ledger: Ledger


def answer(
    concede: Concede,
    deal: Deal,
    current: Terms | None,
    proposal: Proposal,
    hardship: bool,
    ledger: Ledger,
) -> Answer:
    """What to say to `proposal`, when `current` is our offer."""
    asked = deal.asked(proposal)
    if deal.wait_days > deal.mandate.max_days:
        return _without_an_offer(deal, current, proposal, asked, ledger)
    their_plans = plans_on_their_days(deal, proposal)
    like = asked or current or deal.in_full(0)
    ladder = their_plans or deal.ladder(like, keeps_down_date=bool(proposal.lump_sum_date))
    limit = max(deal.worth(deal.nearest(ladder, FOREVER_DAYS)), deal.target_days)
    ask = None
    if asked and deal.allows(asked):
        ask = _worth_of_ask(deal, proposal, asked)
        limit = max(limit, ask)
    elif asked:
        ask = max(deal.worth(asked), limit + 1)
    offered = deal.worth(current) if current else None

    room = Room(deal.target_days, limit)
    step = bargain(concede, room, offered, proposal, ask, hardship, ledger)
    on_their_days = None
    if (
        their_plans
        and current
        and current.every
        and not keeps_their_days(current, ladder, proposal)
    ):
        on_their_days = moved(deal, current, ladder, deal.worth(current))
    step, terms = _in_terms(deal, ladder, step, current, asked, on_their_days)
    # One shape's limit must not erase what we have offered in another.
    best = max(ledger.best_offer_days, step.ledger.best_offer_days)
    if terms and step.move is Move.COUNTER:
        best = max(best, deal.worth(terms))
    ledger = step.ledger._replace(best_offer_days=best)
    if step.move in (Move.OPEN, Move.COUNTER, Move.READ_BACK):
        ledger = ledger._replace(requested_plan_days=0)
    said = Answer(step.move, terms, step.reason, ledger)
    if proposal.leaves_the_plan_to_us and step.move is not Move.HAND_OFF:
        return _with_a_plan(deal, current, proposal, ledger) or said
    return said


def _with_a_plan(
    deal: Deal, current: Terms | None, proposal: Proposal, ledger: Ledger
) -> Answer | None:
    """A plan for a debtor who leaves the amount to us. None if we have none that would help."""
    if not (ladder := plans_requested(deal, proposal, current)):
        return None
    offered = max(ledger.best_offer_days, deal.worth(current) if current else 0)
    if current and current.every:
        if keeps_their_days(current, ladder, proposal):
            reason = "They have our plan already, and asking again earns nothing."
            return Answer(Move.INVITE, _restated(deal, current), reason, ledger)
        # Measured from the first plan, so that rounding up to whole payments cannot add up.
        days = ledger.requested_plan_days or offered
        plan, reason = moved(deal, current, ladder, days), "Our plan moves to their days."
    else:
        middle = deal.worth(middling(deal, ladder))
        plan = deal.nearest(ladder, max(middle, offered))
        if (days := deal.worth(plan)) < offered:
            return None
        reason = "They left the amount to us, so we offer a plan of middling length."
        ledger = ledger._replace(planned_days=max(ledger.planned_days, middle))
    best = max(offered, deal.worth(plan))
    ledger = ledger._replace(best_offer_days=best, requested_plan_days=days)
    return Answer(Move.COUNTER if current else Move.OPEN, plan, reason, ledger)


def _worth_of_ask(deal: Deal, proposal: Proposal, asked: Terms) -> int:
    """An offer that meets the target is not countered because we put off its start."""
    if not deal.wait_days:
        return deal.worth(asked)
    prompt = deal.worth(deal.without_waiting().asked(proposal) or asked)
    return prompt if prompt <= deal.mandate.target_days else deal.worth(asked)


def _without_an_offer(
    deal: Deal, current: Terms | None, proposal: Proposal, asked: Terms | None, ledger: Ledger
) -> Answer:
    """The mandate allows no date that we may propose yet, so only the debtor can name terms."""
    is_first = not ledger.messages
    ledger = ledger._replace(messages=ledger.messages + 1, idle=0 if asked else ledger.idle + 1)
    if current and proposal.act is Act.ACCEPT and not proposal.ambiguous:
        return Answer(Move.AGREE, current, "A clear yes to the current offer.", ledger)
    if ledger.idle > MAX_IDLE or ledger.messages > MAX_MESSAGES:
        return Answer(Move.HAND_OFF, None, "The messages have led nowhere.", ledger)
    if asked and deal.allows(asked):
        return Answer(Move.READ_BACK, asked, "Their own terms are within the mandate.", ledger)
    if asked:
        return Answer(Move.HAND_OFF, None, "What they ask for is beyond the mandate.", ledger)
    if gap := proposal.open_question:
        return Answer(Move.CLARIFY, None, f"Their offer leaves the {gap} open.", ledger)
    move = Move.ANSWER if proposal.act is Act.QUESTION else Move.OPEN if is_first else Move.INVITE
    return Answer(move, None, "The mandate allows no date after the validation period.", ledger)


def _in_terms(
    deal: Deal,
    ladder: Ladder,
    step: Step,
    current: Terms | None,
    asked: Terms | None,
    on_their_days: Terms | None,
) -> tuple[Step, Terms | None]:
    """`on_their_days` replaces `current`, if that is a plan on days that do not suit them."""
    if (days := step.days) is None:
        return step, None
    if step.move is Move.READ_BACK:
        return step, asked
    if current is None:
        return step, deal.in_full(min(days, deal.mandate.max_days))
    if on_their_days and step.move is Move.HOLD:
        step = step._replace(move=Move.COUNTER, reason=f"{step.reason} Only the days move.")
    if step.move is Move.COUNTER:
        terms = deal.nearest(ladder, days)
        terms = max(terms, on_their_days, key=deal.worth) if on_their_days else terms
        if asked and deal.allows(asked) and deal.worth(terms) >= deal.worth(asked):
            reason = "Our next offer would be no better for us than theirs."
            return step._replace(move=Move.READ_BACK, reason=reason), asked
        if on_their_days or deal.worth(terms) > deal.worth(current):
            return step, terms
        step = step._replace(move=Move.HOLD, reason="There is no room left to move.")
    return step, _restated(deal, current)


def _restated(deal: Deal, current: Terms) -> Terms:
    # A plan's months can be longer when it starts on another day.
    again = current.redated(deal.today)
    if deal.may_propose(again):
        return again
    return deal.nearest(deal.ladder(current), deal.worth(current))
