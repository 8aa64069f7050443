"""The messages that the ledger or the law calls for. Each goes once, and only while it is true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from eq_negotiator.domain.labels import Move
from eq_negotiator.negotiation.ledger.instalments import Instalment, matched
from eq_negotiator.negotiation.outbox.dispatch import dispatch
from eq_negotiator.negotiation.outbox.hours import next_outreach
from eq_negotiator.negotiation.outbox.validation_period import end_to_state
from eq_negotiator.negotiation.outreach.case import Case
from eq_negotiator.negotiation.reply.channels import wording_for
from eq_negotiator.negotiation.reply.fixed import fixed_reply
from eq_negotiator.negotiation.reply.ledger_facts import sum_on
from eq_negotiator.negotiation.reply.validation_notice import is_notice_ready, validation_notice
from eq_negotiator.negotiation.state.books import money_in
from eq_negotiator.negotiation.state.turns import add_turn
from eq_negotiator.negotiation.state.values import Override
from eq_negotiator.negotiation.storage.account_queries import postings_of
from eq_negotiator.negotiation.storage.enums import (
    Delivery,
    Notice,
    PostingKind,
    Promise,
    Status,
    Trigger,
)
from eq_negotiator.negotiation.storage.placements import Posting
from eq_negotiator.negotiation.storage.queries import asking_about_a_stop, limiting_contact
from eq_negotiator.negotiation.storage.tables import Negotiation, Turn
from eq_negotiator.negotiation.turn.commit import give_answer
from eq_negotiator.v1 import negotiation_service_pb2 as pb

_DAY, _WEEK, _MONTH = timedelta(1), timedelta(7), timedelta(30)
# A debtor who wrote more recently may still be answering our last message.
_MID_CONVERSATION = timedelta(hours=20)


class _Wanted(NamedTuple):
    notice: Notice
    # What tells it from others of its kind.
    subject: str
    starts: datetime
    expires: datetime
    words: str


def send_what_is_due(case: Case) -> datetime | None:
    """Sends at most one notice, and says when the next could go."""
    tx, negotiation = case.tx, _confirmed_reader(case)
    if not negotiation or case.is_busy:
        return None
    sent = {(t.notice, t.notice_of) for t in case.turns if t.delivery is Delivery.RELEASED}
    wanted = [
        each
        for each in _Notices(case, negotiation).by_urgency()
        if (each.notice, each.subject) not in sent and each.expires > tx.now
    ]
    if not wanted:
        return None
    if limiting_contact(tx, negotiation) or asking_about_a_stop(tx, negotiation):
        return tx.now + _DAY
    if not (current := [each for each in wanted if each.starts <= tx.now]):
        return min(each.starts for each in wanted)
    is_capped = current[0].notice is not Notice.VALIDATION
    moment = next_outreach(tx, negotiation, capped=is_capped, is_owed=True)
    is_deciding = negotiation.offer_stated and negotiation.last_heard
    if moment and is_deciding and negotiation.last_heard:
        moment = max(moment, negotiation.last_heard + _MID_CONVERSATION)
    if moment == tx.now:
        _send(case, negotiation, current[0])
        return None
    return moment or tx.now + _WEEK


def _confirmed_reader(case: Case) -> Negotiation | None:
    is_clear = case.placement.balance <= 0
    found = [
        each
        for each in case.negotiations
        if each.reader_is_debtor and not (each.checking or each.person or each.urgent)
        if each.status in (Status.OPEN, Status.AGREED)
        or (is_clear and each.status is not Status.STOPPED)
        if (each.introduced or each.agreement or is_clear) and case.may_write_in(each)
    ]
    return max(found, key=lambda n: (bool(n.agreement), n.last_heard or n.created), default=None)


def _send(case: Case, negotiation: Negotiation, wanted: _Wanted) -> None:
    tx = case.tx
    turn = Turn(trigger=Trigger.NOTICE, notice=wanted.notice, notice_of=wanted.subject)
    turn.expires = wanted.expires
    add_turn(tx, negotiation, turn)
    answer = Override(Move.ACKNOWLEDGE, f"A notice is due: {wanted.notice}.")
    reply = fixed_reply(negotiation, case.policy, answer, tx.now, wanted.words)
    # The models see a reply's lead, and the whole validation notice would only crowd them.
    reply = replace(reply, lead=wanted.words.partition("\n")[0])
    give_answer(tx, turn, answer, reply, pb.Insight(policy_version=case.policy.version))
    dispatch(tx, turn)
    del case.turns


class _Notices:
    def __init__(self, case: Case, negotiation: Negotiation) -> None:
        self._case, self._placement, self._negotiation = case, case.placement, negotiation
        self._wording = wording_for(negotiation, case.policy, negotiation.turn_count)
        self._money = money_in(postings_of(case.tx, case.placement))
        unpaid = [each for each in matched(case.placement) if each.unpaid]
        self._unpaid = unpaid if case.placement.live_plan else []
        self._overdue = [each for each in self._unpaid if each.due < case.today]

    def by_urgency(self) -> Iterator[_Wanted]:
        last = self._money[-1] if self._money else None
        if self._placement.balance <= 0:
            yield from self._confirmation()
            return
        yield from self._validation()
        if last and last.kind is PostingKind.REVERSAL:
            yield self._returned(last)
        if not self._placement.said_paid:
            yield from self._missed(last)
            yield from self._reminder()
        if last and last.kind is PostingKind.PAYMENT and self._case.today - last.day <= _MONTH:
            yield self._thanks(last)

    def _confirmation(self) -> Iterator[_Wanted]:
        """A balance that the lender only set to zero may have been sold, and not paid."""
        placement, day = self._placement, self._placement.cleared_on
        if day and (placement.collected > 0 or placement.promise is Promise.KEPT):
            notice = Notice.SETTLED if placement.forgiven else Notice.PAID
            values = sum_on(placement, self._wording, placement.collected, day)
            words = self._wording.say(
                "notices", notice, **values | {"date": self._wording.long_day(day)}
            )
            returns = sum(each.kind is PostingKind.REVERSAL for each in self._money)
            now = self._case.tx.now
            yield _Wanted(notice, f"{day} {returns}", now, now + _MONTH, words)

    def _validation(self) -> Iterator[_Wanted]:
        placement, case = self._placement, self._case
        if placement.introduced and is_notice_ready(placement, case.policy):
            ends = end_to_state(case.tx, self._negotiation)
            words = validation_notice(placement, case.policy, ends)
            yield _Wanted(
                Notice.VALIDATION,
                str(ends),
                placement.introduced + _MID_CONVERSATION,
                case.tx.now + _DAY,
                words,
            )

    def _returned(self, reversal: Posting) -> _Wanted:
        words = [self._say("returned", reversal.amount, reversal), *self._how_to_mend()]
        return self._about(Notice.RETURNED, reversal, words)

    def _thanks(self, payment: Posting) -> _Wanted:
        words = [self._say("thanks", -payment.amount, payment)]
        if self._overdue:
            words.append(self._say("still_due", _unpaid(self._overdue), self._overdue[0]))
        elif self._unpaid:
            words.append(self._say("next_payment", self._unpaid[0].unpaid, self._unpaid[0]))
        return self._about(Notice.THANKS, payment, words)

    def _missed(self, last: Posting | None) -> Iterator[_Wanted]:
        """For the latest instalment that is past its grace, and the next that will be."""
        case, grace = self._case, timedelta(self._case.policy.payments.grace_days)
        past = sum(each.due + grace < case.today for each in self._unpaid)
        for count in range(max(past, 1), min(past + 1, len(self._unpaid)) + 1):
            missed = self._unpaid[:count]
            starts = case.start_of(missed[-1].due + grace + _DAY)
            # Our thanks, or the news of a reversal, has just said what is overdue.
            starts = (
                max(starts, last.created + 2 * grace)
                if last and last.day >= missed[-1].due
                else starts
            )
            words = [self._say("missed", _unpaid(missed), missed[-1]), *self._how_to_mend()]
            expires = starts + timedelta(case.policy.payments.broken_days)
            yield _Wanted(
                Notice.MISSED, self._on_plan(missed[-1]), starts, expires, " ".join(words)
            )

    def _reminder(self) -> Iterator[_Wanted]:
        case, notice = self._case, timedelta(self._case.policy.payments.remind_days)
        for each in [each for each in self._unpaid if each.due >= case.today][:2]:
            starts, expires = case.start_of(each.due - notice), case.start_of(each.due + _DAY)
            # The agreement's own confirmation serves for a payment that is as near as this.
            if self._placement.plan and self._placement.plan.terms.stated_on >= each.due - notice:
                continue
            words = [self._say("reminder", each.unpaid, each), *self._how_to_pay()]
            words.append(self._wording.say("notices", "reminder_help"))
            yield _Wanted(Notice.REMINDER, self._on_plan(each), starts, expires, " ".join(words))

    def _how_to_mend(self) -> list[str]:
        mend = [self._wording.say("notices", "mend")] if self._unpaid else []
        return [*self._how_to_pay(), *mend]

    def _how_to_pay(self) -> list[str]:
        has_a_way = self._negotiation.payment_instructions
        return [self._wording.say("facts", "payment")] if has_a_way else []

    def _say(self, name: str, amount: Decimal, about: Posting | Instalment) -> str:
        day = about.day if isinstance(about, Posting) else about.due
        values = sum_on(self._placement, self._wording, amount, day)
        return self._wording.say("notices", name, **values)

    def _on_plan(self, instalment: Instalment) -> str:
        return f"{self._placement.plan and self._placement.plan.id} {instalment.due}"

    @staticmethod
    def _about(notice: Notice, posting: Posting, words: Sequence[str]) -> _Wanted:
        starts = posting.created
        return _Wanted(notice, str(posting.id), starts, starts + _WEEK, " ".join(words))


def _unpaid(instalments: Sequence[Instalment]) -> Decimal:
    return sum((each.unpaid for each in instalments), Decimal(0))
