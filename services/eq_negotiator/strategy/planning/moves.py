"""The next step with a household that has agreed nothing yet.

An offer within the mandate is taken. Only what the debtor said decides the step, and never how
they felt, so distress cannot lead to worse terms.
"""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import Act, DialogueAct, Gap, Move, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.terms import Period, Terms, TermsKind
from eq_negotiator.strategy.bargaining import MAX_MESSAGES
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.past_offers import PastOffers, is_easier, is_on_other_days
from eq_negotiator.strategy.planning.schedules import described, described_offer
from eq_negotiator.strategy.planning.values import Heard, Progress, Step, Table
from eq_negotiator.strategy.shapes import Deal

MAX_IDLE = 5
# A second is for another shape, such as a plan after a settlement.
_MAX_NEAREST_OFFERS = 2
# Whoever asks these will not be paying in full.
_WORRIES = {Topic.DISCOUNT, Topic.CANNOT_PAY, Topic.LEGAL_ACTION}
# To ask this many times the figure of someone who has said that they cannot is not to listen.
_OUT_OF_REACH, _OUT_OF_REACH_AT_ONCE = Decimal("2.5"), Decimal("1.5")
_STRETCH = Decimal("1.2")


def next_step(deal: Deal, table: Table, heard: Heard | None, progress: Progress) -> Step:
    """`heard` is None when we speak first."""
    if table.terms is None:  # Any earlier offers were for another balance.
        waits = (each for each in progress.past.best if each.kind is TermsKind.PAYMENT_IN_FULL)
        past = PastOffers(
            tuple(deal.in_full(max(each.as_of(deal.today).days, 0)) for each in waits)
        )
        progress = Progress(progress.messages, progress.idle, past=past)
    if heard is None:
        # A date that the debtor chose must not come back, unprompted, as our demand.
        if table.terms and table.terms.starts_before(deal.earliest_due):
            return Step(Move.INVITE, None, "We ask what they could manage.", progress)
        return _Turn(deal, table, Heard(), progress).restate(Move.INVITE, "We follow up.")
    if heard.agrees and table.terms:
        return Step(Move.AGREE, table.terms, "A clear yes to the current offer.", Progress())
    turn = _Turn(deal, table, heard, progress).noting(messages=progress.messages + 1)
    if turn.progress.messages >= MAX_MESSAGES:
        return turn.hand_off(f"No agreement in {MAX_MESSAGES} messages.")
    if heard.has_shown_hardship and turn.is_at_the_opening:  # We have yet to answer it.
        turn = replace(turn, heard=replace(heard, shows_hardship=True))
    return (turn.after_a_refusal() if heard.refuses else turn).step()


@dataclass(frozen=True)
class _Turn:
    deal: Deal
    table: Table
    heard: Heard
    progress: Progress

    def step(self) -> Step:
        heard, proposal = self.heard, self.heard.proposal
        if asked := self._picked() or schedules.theirs(self.deal, proposal):
            if self.deal.allows(asked):
                return self._offer(Move.READ_BACK, asked, "Their terms are within the mandate.")
            return self._nearest(asked)
        if heard.budget:
            return self._within(heard.budget)
        has_no_more = proposal.act in (Act.NONE, Act.ACCEPT) and not proposal.open_question
        was_asked_their_most = self.progress.nearest_offers and self.progress.dead_ends
        if has_no_more and self._is_refused and was_asked_their_most:
            return self._dead_end()  # We said that a person would take it from here.
        if heard.may_agree and not self._must_ease:
            return self.restate(Move.CLARIFY, "That may be a yes, but not a clear one.")
        if Topic.DISCOUNT in heard.topics and (settlement := self._discount()):
            return self._propose([settlement], "They asked whether we would take less.")
        names_no_amount = proposal.open_question is Gap.AMOUNT and not proposal.ambiguous
        if proposal.leaves_the_plan_to_us or names_no_amount or Topic.OPTIONS in heard.topics:
            return self._easier("They want to know what is possible.")
        if proposal.open_question or (proposal.ambiguous and not heard.may_agree):
            return self._ask(Move.CLARIFY, "Their offer leaves a part open.")
        if heard.refuses:
            return self._easier("They cannot manage our offer.")
        if self._must_ease or (heard.topics & _WORRIES and self.is_at_the_opening):
            return self._easier("Our offer is not what they need.")
        if proposal.act is Act.QUESTION:
            return self.restate(Move.ANSWER, "A question earns an answer.")
        if self.is_at_the_opening and self.table.terms and DialogueAct.GREET not in heard.acts:
            return self._easier("They named no terms, so we show what is possible.")
        return self._idle(self.restate(Move.INVITE, "They named no terms."))

    def restate(self, move: Move, reason: str) -> Step:
        deal, current = self.deal, self.table.terms
        if current is None:
            opening = self.progress.past.best_like(deal.in_full(deal.target_days), deal)
            if not deal.is_affordable(opening):
                return self._open_within_their_means()
            return self._offer(Move.OPEN, opening, "Opening at the target, or as we last offered.")
        again = schedules.up_to_date(current, deal.today)
        if self._is_refused or not (deal.allows(again) and again.is_regular):
            return Step(move if move is Move.ANSWER else Move.INVITE, None, reason, self.progress)
        if options := tuple(each.as_of(deal.today) for each in self.table.options):
            if not all(map(deal.may_propose, options)):
                return self._propose(self._options(), reason)
            return Step(move, again, reason, self.progress, options)
        # Only a read-back may state an early date that the debtor chose.
        move = move if deal.may_propose(again) else Move.READ_BACK
        return Step(move, again, reason, self.progress)

    def _open_within_their_means(self) -> Step:
        reason = "They have told us what they can afford over all their accounts."
        if options := self._options():
            return self._offer(Move.OPEN, options[-1], reason)
        return Step(Move.INVITE, None, reason, self.progress)

    def noting(self, **changes: Any) -> Self:
        return replace(self, progress=replace(self.progress, **changes))

    def after_a_refusal(self) -> Self:
        current = self.table.terms
        return self.noting(past=self.progress.past.after_refusal_of(current)) if current else self

    def hand_off(self, reason: str) -> Step:
        return Step(Move.HAND_OFF, None, reason, self.progress)

    @property
    def _is_refused(self) -> bool:
        return bool(self.table.terms and self.progress.past.rule_out(self.table.terms))

    @property
    def is_at_the_opening(self) -> bool:
        """Neither side has yet put anything but our first offer."""
        current = self.table.terms
        is_ours = not current or (
            current.kind is TermsKind.PAYMENT_IN_FULL and not self.heard.proposal.days
        )
        return is_ours and not self.progress.has_outlined

    @property
    def _must_ease(self) -> bool:
        """Later mentions of the same hardship must not keep a plan from being made."""
        return self.heard.shows_hardship and not self.progress.has_eased

    def _picked(self) -> Terms | None:
        """Exactly as we offered it, if they ask for one of our own schedules."""
        today = self.deal.today
        for each in filter(None, (self.table.terms, *self.table.options)):
            if Proposal.of(each) == self.heard.proposal and not each.starts_before(today):
                return each.as_of(today)
        return None

    def _options(self) -> list[Terms]:
        options = schedules.options(self.deal, self.heard.proposal, self.table.terms)
        options = list(filter(self.deal.is_affordable, options))
        return [each for each in options if not self.progress.past.rule_out(each)]

    def _offer(self, move: Move, terms: Terms, reason: str, *options: Terms) -> Step:
        progress = replace(self.progress, idle=0, past=self.progress.past.after_offer_of(terms))
        return Step(move, terms, reason, progress, options)

    def _propose(self, options: list[Terms], reason: str) -> Step:
        """Terms of our own, the easiest last."""
        if not options:
            return self._dead_end()
        easiest = self.progress.past.best_like(options[-1], self.deal)
        turn = self.noting(has_outlined=True) if easiest.every or len(options) > 1 else self
        if self._must_ease:
            reason = f"{reason} In hardship they get the easiest terms, and no demand."
            return turn.noting(has_eased=True)._offer(Move.OFFER_OPTIONS, easiest, reason, easiest)
        if len(options) == 1:
            return turn._offer(Move.COUNTER, easiest, reason)
        return turn._offer(Move.OFFER_OPTIONS, easiest, reason, *options[:-1], easiest)

    def _easier(self, reason: str) -> Step:
        current, options = self.table.terms, self._options()
        wants_another_rate = (
            current and current.every and options and options[-1].every is not current.every
        )
        if current and not wants_another_rate:
            options = [each for each in options if is_easier(each, current)]
        if not options and current and current.every and self._must_ease and not self._is_refused:
            options = list(filter(self.deal.may_propose, [current.as_of(self.deal.today)]))
        if options or self._is_refused:
            return self.noting(has_outlined=True)._propose(options, reason)
        return self._ask(Move.INVITE, "We have no easier offer to make.")

    def _dead_end(self) -> Step:
        progress, current = self.progress, self.table.terms
        if not (progress.dead_ends or progress.nearest_offers):
            reason = "We have nothing easier, so we ask for a figure."
            return self.noting(dead_ends=1)._ask(Move.INVITE, reason)
        standing = replace(self.heard.proposal, act=Act.OFFER)
        asked = not standing.keeps_our_figure and schedules.theirs(self.deal, standing)
        said = [
            f"They offered {described_offer(self.deal, standing, asked)}." if asked else "",
            f"They cannot manage {described(current)}." if current else "",
            "We have nothing easier.",
        ]
        return self.hand_off(" ".join(filter(None, said)))

    def _nearest(self, asked: Terms) -> Step:
        deal, current, proposal = self.deal, self.table.terms, self.heard.proposal
        beyond = f"They offer {described_offer(deal, proposal, asked)}, beyond the mandate."
        if not (near := schedules.nearest(deal, proposal, asked)):
            return self.hand_off(beyond) if self.progress.has_outlined else self._easier(beyond)
        near = self.progress.past.best_like(near, deal)
        reason = f"{beyond} The nearest within it is {described(near)}."
        # A lump sum is often borrowed, so even a final one can stretch a little.
        stretch = _STRETCH if proposal.settles and not self.progress.nearest_offers else 1
        if not deal.may_propose(near) or (
            proposal.at_limit and _costs_more(near, proposal, stretch)
        ):
            return self.hand_off(reason)
        cannot = self.heard.shows_hardship or any(each.every for each in self.progress.past.refused)
        theirs = proposal.instalments
        is_far = theirs and near.a_month > _OUT_OF_REACH * theirs.a_month
        if proposal.settles and self.heard.shows_hardship:
            is_far = near.total.amount > _OUT_OF_REACH_AT_ONCE * asked.total.amount
        if cannot and is_far and (self.heard.shows_hardship or not self.progress.nearest_offers):
            return self.hand_off(reason)

        # To fit our offer to their paydays is to go on with it, and not to make another.
        offers = self.progress.nearest_offers
        only_moves = current and is_on_other_days(near, current) and not self._is_refused
        if proposal.keeps_our_figure or (offers and only_moves and not is_far):
            return self._offer(Move.COUNTER, near, reason)
        # To haggle with our nearest is not yet to refuse it, so we say once that it is our lowest.
        is_turned_down = self._is_refused and not proposal.settles
        if (
            offers == 1
            and current
            and near.payments == current.payments
            and not (is_turned_down or self.progress.dead_ends)
        ):
            return self.noting(dead_ends=1)._offer(Move.HOLD, near, reason)
        turn = self.after_a_refusal() if offers else self
        if offers >= _MAX_NEAREST_OFFERS or turn.progress.past.rule_out(near):
            return turn._last_try(near, reason)
        return turn.noting(nearest_offers=offers + 1)._propose([near], reason)

    def _last_try(self, near: Terms, reason: str) -> Step:
        """Many open with less than they can pay, so there is one more question before a person."""
        if not (near.every or self.progress.has_outlined):
            return self._easier(reason)
        if self.progress.dead_ends or self.heard.shows_hardship:
            return self.hand_off(reason)
        return self.noting(dead_ends=1)._ask(Move.INVITE, reason)

    def _discount(self) -> Terms | None:
        """Halfway to the smallest settlement, so that asking does not reveal it."""
        deal, past = self.deal, self.progress.past
        percent = (deal.mandate.min_settlement_percent + 101) // 2
        terms = schedules.settlement(deal, percent, deal.target_days)
        terms = terms and past.best_like(terms, deal)
        return terms if terms and deal.is_affordable(terms) and not past.rule_out(terms) else None

    def _within(self, budget: Budget) -> Step:
        if budget.left is None:
            return self._ask(Move.CLARIFY, "Their budget is half told.")
        deal, proposal, current = self.deal, self.heard.proposal, self.table.terms
        left = Money(Decimal(int(budget.left)), deal.balance.currency)
        reason = f"Their budget leaves {left} a month."
        every = (current and current.every) or Period.MONTH
        ours = filter(None, [*self._options()[-1:], schedules.longest(deal, proposal, every)])
        easiest = None
        for each in ours:
            easiest = self.progress.past.best_like(each, deal)
            is_affordable = easiest.a_month <= budget.affordable and deal.is_affordable(easiest)
            if is_affordable and not self.progress.past.rule_out(easiest):
                return self._offer(Move.COUNTER, easiest, reason)
        nearest = f" Our easiest terms are {described(easiest)}." if easiest else ""
        return self.hand_off(reason + nearest)

    def _ask(self, move: Move, reason: str) -> Step:
        return self._idle(Step(move, None, reason, self.progress))

    def _idle(self, step: Step) -> Step:
        idle = self.progress.idle + 1
        if idle >= MAX_IDLE:
            return self.hand_off(f"{MAX_IDLE} messages in a row led nowhere.")
        return step._replace(progress=replace(step.progress, idle=idle))


def _costs_more(terms: Terms, proposal: Proposal, stretch: Decimal | int) -> bool:
    theirs = proposal.instalments.amount if proposal.instalments else proposal.lump_sum
    return terms.regular[0].amount.amount > (theirs or 0) * stretch
