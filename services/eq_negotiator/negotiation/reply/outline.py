"""All of a bargaining reply but its opening words: the answers, one move, and the disclosures."""

from dataclasses import dataclass, replace

from eq_negotiator.domain.labels import Act, DialogueAct, Gap, Move, QuantityRole, Topic
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.review import Author, Passage
from eq_negotiator.domain.terms import Period, Terms, TermsKind
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.reply.answers import Answers, answers_to
from eq_negotiator.negotiation.reply.channels import wording_for
from eq_negotiator.negotiation.reply.wording import Wording
from eq_negotiator.negotiation.state.overrides import may_pause
from eq_negotiator.negotiation.state.values import Bargain, Situation


@dataclass(frozen=True)
class Outline:
    wording: Wording
    body: tuple[Passage, ...]
    introduced: bool
    open_questions: frozenset[Topic] = frozenset()

    def around(self, lead: Passage) -> tuple[Passage, ...]:
        footer = ("sender", "opt_out") if self.introduced else ("first_footer",)
        disclosures = self.wording.say("disclosures", *footer)
        return self.wording.framed([lead, *self.body], disclosures, introduces=not self.introduced)


def outline_for(situation: Situation, reading: Reading | None, bargain: Bargain) -> Outline:
    negotiation, offer = situation.negotiation, bargain.offer
    wording = wording_for(negotiation, situation.policy, situation.turn.number)
    wording = replace(wording, terms=offer.terms, options=offer.options) if offer else wording
    turn = _Turn(situation, reading or Reading("", Signals()), bargain, wording)
    answers = turn.answers()
    parts = [
        (Author.POLICY, answers.text),
        (Author.TEMPLATE, wording.say("notes", *turn.notes())),
        *turn.move(),
        (Author.POLICY, turn.afterword(answers)),
    ]
    body = tuple(Passage(author, text) for author, text in parts if text)
    return Outline(wording, body, negotiation.introduced, answers.open)


@dataclass(frozen=True)
class _Turn:
    situation: Situation
    reading: Reading
    bargain: Bargain
    wording: Wording

    def answers(self) -> Answers:
        reading, move, terms = self.reading, self.bargain.move, self.wording.terms
        topics = set(reading.questions)
        if move is Move.OPEN and self.wording.account.description:
            topics.add(Topic.DEBT)
        if move is Move.ANSWER and not topics and not reading.proposal.wants_plan:
            if DialogueAct.ACCEPT_IF in reading.acts:  # A condition that is no term of payment.
                return Answers(self.wording.say("facts", "condition"), frozenset({Topic.OTHER}))
            topics.add(Topic.OTHER)
        if move is Move.AGREE:
            topics = self._beside_a_yes(topics)
        if move is Move.AGREE or (terms and move is Move.READ_BACK) or self._first_outlines:
            topics.discard(Topic.SCHEDULE)  # The schedule is about to be given.
        if move is Move.OPEN or (move is Move.READ_BACK and terms and terms.every):
            topics.discard(Topic.BALANCE)  # These open with it.
        if move is Move.CLARIFY and not terms:
            topics.discard(Topic.SCHEDULE)  # Our question is how we will find one.
        if move is Move.AGREE and self.wording.account.payment_instructions:
            topics.discard(Topic.HOW_TO_PAY)
        if move is Move.HAND_OFF or (move is Move.OFFER_OPTIONS and len(self.wording.options) < 2):
            topics.discard(Topic.CANNOT_PAY)  # The move is the answer.
        before = self.situation.negotiation
        return answers_to(
            topics, self.wording, asked_before=before.asked_about, passed_on=before.open_questions
        )

    def _beside_a_yes(self, topics: set[Topic]) -> set[Topic]:
        """This reply is itself the confirmation in writing, and may be the last one."""
        negotiation = self.situation.negotiation
        if "?" not in self.reading.text and Topic.UNANSWERED not in topics:
            # They only remark on an answer that they have had.
            settled = negotiation.asked_about - negotiation.open_questions - {Topic.COMPLAINT}
            topics = topics - settled
        elif self.reading.has_a_question and not topics:
            return {Topic.OTHER}
        return topics - {Topic.IN_WRITING}

    def notes(self) -> list[str]:
        reading, terms, move = self.reading, self.wording.terms, self.bargain.move
        proposal, mandate = reading.proposal, self.situation.negotiation.mandate
        notes = ["contact_times"] if reading.limits_contact else []
        wants_less = Topic.DISCOUNT in reading.topics or (proposal.settles and self._is_offered)
        if wants_less and mandate.min_settlement_percent == 100 and move is not Move.HAND_OFF:
            notes.append("no_discount")
        elif Topic.DISCOUNT in reading.topics and terms and terms.every and not self._is_granted:
            has_had_one = self.situation.context.offered.settlement and not self._is_offered
            notes.append("no_lower_settlement" if has_had_one else "no_discount_on_a_plan")
        if Topic.SCHEDULE in reading.topics and self._first_outlines:
            notes.append("dates_follow")
        if DialogueAct.THINK in reading.acts and move is not Move.HAND_OFF:
            notes.append("no_rush")
        wants_parts = proposal.offers_parts or proposal.leaves_the_plan_to_us
        is_one_sum = terms and terms.kind is TermsKind.PAYMENT_IN_FULL
        if wants_parts and is_one_sum and not (move is Move.READ_BACK and mandate.plan_days):
            notes.append("part_payments")
        wants_lower = proposal.act is Act.REJECT or Topic.OPTIONS in reading.topics
        only_asks = move is Move.INVITE and not (terms or proposal.is_complete_offer)
        if wants_lower and only_asks and self._has_had_a_plan:
            notes.append("nothing_lower")
        is_passed_over = self.wording.options and proposal.is_complete_offer
        if is_passed_over and "no_discount" not in notes:
            notes.append("not_that")
        context = self.situation.context
        was_a_settlement = context.standing.settlement or context.offered.settlement
        if terms and terms.every and move is Move.READ_BACK and was_a_settlement:
            notes.append("plan_is_in_full")
        return notes + self._which_account()

    def _which_account(self) -> list[str]:
        """Nobody may agree a plan in the belief that it covers their other accounts too."""
        means, move = self.situation.means, self.bargain.move
        if not means or self.situation.context.agreement:
            return []
        if means.is_not_the_first and not self.situation.negotiation.introduced:
            return ["another_account"]
        is_for_a_yes = move in (Move.READ_BACK, Move.COUNTER) and self.wording.terms
        return ["one_account"] if means.has_others and is_for_a_yes else []

    def move(self) -> list[tuple[Author, str]]:
        wording, conduct = self.wording, self.situation.policy.conduct
        name = self._move_name()
        parts = [(Author.TEMPLATE, wording.say("moves", name))]
        if alternative := self.bargain.alternative:
            other = replace(wording, terms=alternative).say("moves", "alternative")
            parts.append((Author.TEMPLATE, other))
        is_easing = name == "ease" or (name == "ask_means" and self.reading.easing)
        if is_easing and may_pause(self.situation.negotiation, conduct):
            parts.append(
                (Author.POLICY, wording.say("notes", "offer_pause", days=conduct.pause_days))
            )
        if question := self._question(name):
            parts.append((Author.TEMPLATE, wording.say("notes", question)))
        return parts

    def afterword(self, answers: Answers) -> str:
        wording, said = self.wording, []
        if self.bargain.move is Move.AGREE and wording.account.payment_instructions:
            said.append(wording.say("facts", "payment"))
        if self.bargain.advises:
            said.append(wording.say("notes", "debt_advice"))
        return " ".join(each for each in said if each not in answers.text)

    @property
    def _is_offered(self) -> bool:
        return self.reading.proposal.act is Act.OFFER

    @property
    def _is_granted(self) -> bool:
        """To "shave it to 100" is to lower each payment, which we have just done."""
        has_a_figure = any(each.role is QuantityRole.INSTALMENT for each in self.reading.mentions)
        return has_a_figure and self._has_had_a_plan and self.bargain.move is Move.READ_BACK

    @property
    def _first_outlines(self) -> bool:
        before = self.situation.context.offer
        return len(self.wording.options) > 1 and not (before and before.options)

    @property
    def _is_back_with_a_yes(self) -> bool:
        offer, terms = self.situation.context.offer, self.wording.terms
        if not (offer and terms) or offer.options or offer.terms.payments != terms.payments:
            return False
        acts = self.reading.acts
        return DialogueAct.ACCEPT_IF in acts or (offer.was_set_aside and DialogueAct.ACCEPT in acts)

    @property
    def _has_had_a_plan(self) -> bool:
        offer = self.situation.negotiation.offer
        return bool(offer and offer.terms.every)

    def _move_name(self) -> str:
        move, terms, reading = self.bargain.move, self.wording.terms, self.reading
        if move is Move.HAND_OFF and reading.budget:
            return "over_budget"
        has_figures = reading.standing and reading.standing.has_terms
        if (
            move is Move.HAND_OFF
            and has_figures
            and reading.proposal.act in (Act.OFFER, Act.REJECT)
        ):
            return "hand_off_offer"
        if move in (Move.AGREE, Move.CLOSE, Move.HAND_OFF):
            return move
        if terms is None:
            return self._asking()
        if self.situation.context.agreement:
            is_ours = not (self._is_offered or self.situation.context.offer)
            return "skip" if is_ours else "change"
        if options := self.wording.options:
            if len(options) > 1:
                return "options"
            return "ease" if move is Move.OFFER_OPTIONS else "one_option"
        if move is Move.CLARIFY or (reading.proposal.ambiguous and not self._is_offered):
            return "clarify_yes"
        if move is Move.READ_BACK and self._is_back_with_a_yes:
            return "once_more"
        if move is Move.READ_BACK:
            is_theirs = self._is_offered and not reading.proposal.keeps_our_figure
            return move if is_theirs else "set_out"
        if move is Move.OPEN:
            return "open_with_plan" if terms.every else move
        is_a_persons = self.bargain.offer and self.bargain.offer.person
        haggles = self.situation.policy.conduct.haggle or is_a_persons
        return self._haggling(terms) if haggles else self._planning(terms)

    def _asking(self) -> str:
        move, reading, situation = self.bargain.move, self.reading, self.situation
        if move is Move.CLARIFY:
            if reading.budget:
                return "ask_income" if reading.budget.income is None else "ask_outgoings"
            if reading.proposal.open_question is Gap.FREQUENCY and reading.is_about_wages:
                return "clarify_wages"  # "Ten dollars a check" is plainly no single payment.
            sums = {each.words for each in reading.mentions if each.role is QuantityRole.INSTALMENT}
            if reading.proposal.open_question is Gap.AMOUNT and len(sums) > 1:
                return "clarify_which_amount"
            if reading.proposal.open_question is Gap.REMAINDER and sums:
                return "clarify_shortfall"
            if gap := reading.proposal.open_question:
                return f"clarify_{gap}"
            return "ask_change" if situation.context.agreement else move
        if situation.policy.conduct.haggle or not situation.negotiation.offer:
            return "ask_for_terms"
        if move is Move.INVITE and reading.proposal.is_complete_offer:
            return "ask_most"
        return "ask_briefly" if move is Move.ANSWER else "ask_means"

    def _haggling(self, terms: Terms) -> str:
        is_in_parts = terms.kind is not TermsKind.PAYMENT_IN_FULL
        return (
            "counter_in_parts"
            if self.bargain.move is Move.COUNTER and is_in_parts
            else self.bargain.move
        )

    def _planning(self, terms: Terms) -> str:
        move, proposal = self.bargain.move, self.reading.proposal
        if move is Move.HOLD:
            return "lowest"
        if move is not Move.COUNTER:
            is_opening = terms.kind is TermsKind.PAYMENT_IN_FULL and not proposal.days
            return "in_full_or_plan" if is_opening else move
        if self.reading.budget:
            return "within_budget"
        if not proposal.is_complete_offer:
            return "offer"
        if proposal.keeps_our_figure:
            return "on_their_days"
        return "lowest_on_their_days" if self._has_risen(terms) else "nearest"

    def _has_risen(self, terms: Terms) -> bool:
        """A later start leaves fewer payments, and we must not seem to go back on our word."""
        offer = self.situation.negotiation.offer
        before, now = offer and offer.terms.instalments, terms.instalments
        return bool(before and now and before.every is now.every and before.amount < now.amount)

    def _question(self, move_name: str) -> str | None:
        """What we still need to know, to put the payments on their paydays."""
        terms, situation = self.wording.terms, self.situation
        if move_name == "ease":
            has_told_us = any(each.role is QuantityRole.INCOME for each in self.reading.mentions)
            return "would_that_help" if has_told_us else "offer_budget"
        is_planning = not (situation.policy.conduct.haggle or situation.context.agreement)
        asks_payday = is_planning and terms and terms.every and not terms.paydays
        if move_name == "options":
            return "which_and_payday" if asks_payday else "which"
        if not (is_planning and terms and self.bargain.move in (Move.READ_BACK, Move.COUNTER)):
            return None
        before = situation.negotiation.offer
        if (
            before
            and self.bargain.offer
            and before.id == self.bargain.offer.id
            and not before.options
        ):
            return None  # We have asked already.
        if Topic.OPTIONS in self.reading.topics and self.reading.proposal.keeps_our_figure:
            return "may_name_less"
        if asks_payday:
            return "ask_payday"
        is_a_guess = terms.every is Period.FORTNIGHT and not self._has_named_a_start
        return "which_week" if is_a_guess else None

    @property
    def _has_named_a_start(self) -> bool:
        proposal, before = self.reading.proposal, self.situation.context.standing
        is_named_now = any(each.role is QuantityRole.START for each in self.reading.mentions)
        is_from_an_option = proposal.keeps_our_figure and not before.first_date
        return is_named_now or bool(proposal.first_date and not is_from_an_option)
