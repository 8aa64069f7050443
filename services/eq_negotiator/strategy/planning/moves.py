"""The next step with a household that has agreed nothing yet.

An offer within the mandate is taken. Only what the debtor said decides the step, and never how
they felt, so distress cannot lead to worse terms.
"""

from dataclasses import dataclass, replace
from decimal import Decimal

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import Act, DialogueAct, Gap, Move, Topic
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.terms import Proposal, Terms, TermsKind
from eq_negotiator.strategy.bargaining import MAX_MESSAGES
from eq_negotiator.strategy.planning import schedules
from eq_negotiator.strategy.planning.schedules import described, described_offer, is_easier
from eq_negotiator.strategy.planning.values import Heard, Progress, Step, Table
from eq_negotiator.strategy.shapes import Deal

MAX_IDLE = 5
# A second is for another shape, such as a plan after a settlement.
_MAX_NEAREST_OFFERS = 2


def next_step(deal: Deal, table: Table, heard: Heard | None, progress: Progress) -> Step:
    """`heard` is None when we speak first."""
    if heard is None:
        # A date that the debtor chose must not come back, unprompted, as our demand.
        if table.terms and table.terms.starts_before(deal.earliest_due):
            return Step(Move.INVITE, None, "We ask what they could manage.", progress)
        return _Turn(deal, table, Heard(), progress).restate(Move.INVITE, "We follow up.")
    progress = progress._replace(messages=progress.messages + 1)
    if heard.agrees and table.terms:
        return Step(Move.AGREE, table.terms, "A clear yes to the current offer.", progress)
    if progress.messages >= MAX_MESSAGES:
        return Step(Move.HAND_OFF, None, f"No agreement in {MAX_MESSAGES} messages.", progress)
    return _Turn(deal, table, heard, progress).step()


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
        if heard.may_agree:
            return self.restate(Move.CLARIFY, "That may be a yes, but not a clear one.")
        if Topic.DISCOUNT in heard.topics and (step := self._discount()):
            return step
        names_no_amount = proposal.open_question is Gap.AMOUNT and not proposal.ambiguous
        if proposal.leaves_the_plan_to_us or names_no_amount or Topic.OPTIONS in heard.topics:
            return self._easier("They want to know what is possible.")
        if proposal.open_question or proposal.ambiguous:
            return self._idle(
                Step(Move.CLARIFY, None, "Their offer leaves a part open.", self.progress)
            )
        if heard.refuses:
            return self._easier("They cannot manage our offer.")
        if not self._has_shown_a_plan and (heard.shows_hardship or Topic.DISCOUNT in heard.topics):
            return self._easier("Payment in full is not what they need.")
        if proposal.act is Act.QUESTION:
            return self.restate(Move.ANSWER, "A question earns an answer.")
        if self._has_shown_a_plan or not self.table.terms or DialogueAct.GREET in heard.acts:
            return self._idle(self.restate(Move.INVITE, "They named no terms."))
        return self._idle(self._easier("They named no terms, so we show what is possible."))

    def restate(self, move: Move, reason: str) -> Step:
        deal, current = self.deal, self.table.terms
        if current is None:
            return self._offer(Move.OPEN, deal.in_full(deal.target_days), "Opening at the target.")
        again = (current.redated if current.starts_before(deal.today) else current.as_of)(
            deal.today
        )
        if self.progress.is_refused or not deal.allows(again):
            return Step(
                Move.ANSWER if move is Move.ANSWER else Move.INVITE, None, reason, self.progress
            )
        if self.table.options:
            options = tuple(each.as_of(deal.today) for each in self.table.options)
            if not all(map(deal.may_propose, options)):
                return self._outline(self._options(), reason)
            return Step(move, again, reason, self.progress, options)
        # Only a read-back may state an early date that the debtor chose.
        return Step(
            move if deal.may_propose(again) else Move.READ_BACK, again, reason, self.progress
        )

    @property
    def _has_shown_a_plan(self) -> bool:
        current = self.table.terms
        is_opening = not current or (
            current.kind is TermsKind.PAYMENT_IN_FULL and not self.heard.proposal.days
        )
        return self.progress.has_outlined or not is_opening

    def _picked(self) -> Terms | None:
        """Exactly as we offered it, if they ask for one of our own schedules."""
        offered = filter(None, (self.table.terms, *self.table.options))
        found = (each for each in offered if Proposal.of(each) == self.heard.proposal)
        terms = next(found, None)
        return (
            terms.as_of(self.deal.today)
            if terms and not terms.starts_before(self.deal.today)
            else None
        )

    def _options(self) -> list[Terms]:
        return schedules.options(self.deal, self.heard.proposal, self.table.terms)

    def _offer(self, move: Move, terms: Terms, reason: str) -> Step:
        return Step(move, terms, reason, self.progress._replace(idle=0, is_refused=False))

    def _outline(self, options: list[Terms], reason: str) -> Step:
        if not options:
            return self._dead_end()
        progress = self.progress._replace(idle=0, is_refused=False, has_outlined=True)
        if self.heard.shows_hardship and not progress.has_eased:
            reason = f"{reason} In hardship they get the easiest plan, and no demand."
            options, progress = options[-1:], progress._replace(has_eased=True)
        elif len(options) == 1:
            return Step(Move.COUNTER, options[0], reason, progress)
        return Step(Move.OFFER_OPTIONS, options[-1], reason, progress, tuple(options))

    def _easier(self, reason: str) -> Step:
        """Never offers again what has been refused, nor anything harder."""
        current, options = self.table.terms, self._options()
        is_new_pattern = (
            options and current and current.every and options[-1].every is not current.every
        )
        is_closed = self.heard.refuses or self.progress.is_refused
        if current and (is_closed or not is_new_pattern):
            options = [each for each in options if is_easier(each, current)]
        if options or is_closed:
            return self._outline(options, reason)
        return self._idle(
            Step(Move.INVITE, None, "We have no easier offer to make.", self.progress)
        )

    def _dead_end(self) -> Step:
        progress, current = self.progress, self.table.terms
        if progress.dead_ends or progress.nearest_offers:
            standing = replace(self.heard.proposal, act=Act.OFFER)
            asked = schedules.theirs(self.deal, standing)
            said = [
                asked and f"They offered {described_offer(self.deal, standing, asked)}.",
                current and f"They cannot manage {described(current)}.",
            ]
            return self._hand_off(" ".join(filter(None, [*said, "We have nothing easier."])))
        progress = progress._replace(dead_ends=1, is_refused=True)
        return Step(Move.INVITE, None, "We have nothing easier, so we ask for a figure.", progress)

    def _nearest(self, asked: Terms) -> Step:
        deal, current, proposal = self.deal, self.table.terms, self.heard.proposal
        beyond = f"They offer {described_offer(deal, proposal, asked)}, beyond the mandate."
        if not (near := schedules.nearest(deal, proposal, asked)):
            return self._hand_off(beyond) if self.progress.has_outlined else self._easier(beyond)
        is_alike = current and current.kind is near.kind
        if current and is_alike and is_easier(current, near):
            near = current.as_of(deal.today)  # We never go back on a better offer.
        reason = f"{beyond} The nearest within it is {described(near)}."
        is_repeat = current and is_alike and not is_easier(near, current)
        is_closed = self.heard.refuses or self.progress.is_refused or self.progress.nearest_offers
        # Our figure no longer fits their dates, which is no refusal of it.
        is_spent = is_repeat and is_closed and not proposal.keeps_our_figure
        if (
            is_spent
            or self.progress.nearest_offers >= _MAX_NEAREST_OFFERS
            or (proposal.at_limit and _costs_more(near, proposal))
            or not deal.may_propose(near)
        ):
            return self._hand_off(reason)
        step = self._offer(Move.COUNTER, near, reason)
        offers = self.progress.nearest_offers + 1
        return step._replace(progress=step.progress._replace(nearest_offers=offers))

    def _discount(self) -> Step | None:
        """Halfway to the smallest settlement, so that asking does not reveal it."""
        deal, current = self.deal, self.table.terms
        if current and current.kind is TermsKind.SETTLEMENT:
            return None
        percent = (deal.mandate.min_settlement_percent + 101) // 2
        terms = schedules.settlement(deal, percent, deal.target_days)
        reason = "They asked whether we would take less."
        return self._offer(Move.COUNTER, terms, reason) if terms else None

    def _within(self, budget: Budget) -> Step:
        if budget.left is None:
            return self._idle(Step(Move.CLARIFY, None, "Their budget is half told.", self.progress))
        left = Money(Decimal(int(budget.left)), self.deal.balance.currency)
        reason = f"Their budget leaves {left} a month."
        current, easiest = self.table.terms, next(reversed(self._options()), None)
        each = easiest and easiest.instalments
        is_refused = (
            easiest and current and self.progress.is_refused and not is_easier(easiest, current)
        )
        if easiest and each and each.a_month <= budget.affordable and not is_refused:
            return self._offer(Move.COUNTER, easiest, reason)
        nearest = f" Our easiest terms are {described(easiest)}." if easiest else ""
        return self._hand_off(reason + nearest)

    def _idle(self, step: Step) -> Step:
        idle = self.progress.idle + 1
        if idle >= MAX_IDLE:
            return self._hand_off(f"{MAX_IDLE} messages in a row led nowhere.")
        return step._replace(progress=step.progress._replace(idle=idle))

    def _hand_off(self, reason: str) -> Step:
        return Step(Move.HAND_OFF, None, reason, self.progress)


def _costs_more(terms: Terms, proposal: Proposal) -> bool:
    theirs = proposal.instalments.amount if proposal.instalments else proposal.lump_sum
    return terms.regular[0].amount.amount > (theirs or 0)
