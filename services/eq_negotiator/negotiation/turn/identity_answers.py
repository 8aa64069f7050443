"""Takes answers to the identity check out of a message, before it is stored or read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from eq_negotiator.domain.identity import Answer, IdentityFact, find_answers, says_only_answers
from eq_negotiator.domain.quotes import own_words, split_trailer
from eq_negotiator.negotiation.state.identity import is_right
from eq_negotiator.negotiation.state.readiness import facts_to_check, has_lapsed
from eq_negotiator.negotiation.state.turns import turn_with_key
from eq_negotiator.negotiation.storage.enums import Trigger
from eq_negotiator.negotiation.storage.store import Transaction

_MASKS = {IdentityFact.DATE_OF_BIRTH: "[date of birth]", IdentityFact.POSTCODE: "[postcode]"}


@dataclass(frozen=True)
class Answered:
    # The message, with a mask for each answer.
    text: str
    # None unless the reader had yet to prove who they are.
    answers: Sequence[Answer] | None = None
    # It says nothing else, so no model need read it.
    is_bare: bool = False


@dataclass(frozen=True)
class Examiner:
    """All that it takes from the database, so that a long message holds no connection."""

    today: date
    debtor_name: str
    # Empty once the reader is confirmed.
    asked: Sequence[IdentityFact]
    is_right: Callable[[Answer], bool]

    def take_answers(self, text: str, sent: Sequence[str]) -> Answered:
        """Once the reader is confirmed, only their true date of birth is masked."""
        found = find_answers(text, self.today)
        if not self.asked:
            births = _of(IdentityFact.DATE_OF_BIRTH, found)
            return Answered(_masked(text, list(filter(self.is_right, births))))
        # Quoted history holds no answer, and nor does the address in a signature.
        words = own_words(text, sent)
        answers = found if words == text else find_answers(words, self.today)
        if answers and says_only_answers(words, answers, self.debtor_name):
            return Answered(_masked(text, found), answers, is_bare=True)
        in_the_body = find_answers(split_trailer(words)[0], self.today)
        whole = _of(IdentityFact.DATE_OF_BIRTH, answers) + _of(IdentityFact.POSTCODE, in_the_body)
        return Answered(_masked(text, list(filter(self._is_secret, found))), whole)

    def _is_secret(self, answer: Answer) -> bool:
        """Five digits that nobody asked for are likelier to be money."""
        is_meant = answer.fact in (IdentityFact.DATE_OF_BIRTH, *self.asked) or self.is_right(answer)
        return bool(answer.readings) and is_meant


def examiner_for(tx: Transaction, name: str, key: str) -> Examiner | None:
    negotiation = tx.negotiation(name)
    placement, today = negotiation.placement, negotiation.local_date(tx.now)
    if negotiation.is_stray:  # Any date of birth may be a debtor's.
        return Examiner(today, "", (), lambda _: True)
    if not (placement and (facts := facts_to_check(placement, tx.policy))):
        return None
    # A retry must be masked as it was the first time.
    earlier = turn_with_key(tx, negotiation, key, Trigger.MESSAGE)
    is_known = negotiation.identity_confirmed and not has_lapsed(negotiation, tx.policy, tx.now)
    is_asking = earlier.proof is not None if earlier else not is_known
    asked = facts if is_asking else ()
    return Examiner(today, negotiation.debtor_name, asked, partial(is_right, tx, placement))


def _of(fact: IdentityFact, answers: Sequence[Answer]) -> list[Answer]:
    return [each for each in answers if each.fact is fact and each.readings]


def _masked(text: str, answers: Sequence[Answer]) -> str:
    for answer in reversed(answers):
        text = text[: answer.start] + _MASKS[answer.fact] + text[answer.end :]
    return text
