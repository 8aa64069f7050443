"""What a message answers: our offer, or our question. This is the one place that decides a yes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from enum import Enum, auto
from functools import reduce
from itertools import dropwhile
from operator import or_

from eq_negotiator.domain.labels import (
    EASING_SIGNALS,
    SECOND_THOUGHTS,
    DialogueAct,
    QuantityRole,
    Signal,
    Topic,
)
from eq_negotiator.domain.paydays import LAST
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.quantities import as_length
from eq_negotiator.domain.terms import Terms, TermsKind
from eq_negotiator.domain.understanding import Mention, Shape, Understanding
from eq_negotiator.negotiation.reading.echoes import (
    describes_our_plan,
    is_our_sum,
    names_a_stray_figure,
    with_echoes_resolved,
)
from eq_negotiator.negotiation.reading.mentions import Said, terms_in
from eq_negotiator.negotiation.reading.parts import is_unfinished
from eq_negotiator.negotiation.reading.plain_answers import is_a_nod, opens_with_a_no, plain_answer
from eq_negotiator.negotiation.reading.values import Context, Message
from eq_negotiator.negotiation.reading.wages import speaks_of_wages

# A yes binds the debtor, so one that is less sure than this is asked for again.
_SURE_YES = 0.95
# "Alright, understood" may only acknowledge a demand of ours.
_SURE_OF_AN_IMPLIED_YES = 0.99
# The model need be less sure where sarcasm is unlikely: of a yes in so many words, either to terms
# that they asked for, or beside a question about carrying the terms out.
_SURE_OF_A_LIKELY_YES = 0.75
_NEXT_STEPS = {Topic.HOW_TO_PAY, Topic.AUTOPAY, Topic.RECEIPT, Topic.REMINDERS}
_SAYS_YES = re.compile(r"\b(?:yes|yeah|yep|ok|okay|sure|fine|agreed?|accept|deal|works)\b", re.I)
# We ask for this very word. Standing apart, and said of their own terms, it needs little support.
_OUR_WORD = re.compile(r"^\W*yes *[,.!]|[.!?]\s+yes(?:, i agree)?[.!]*\s*$", re.I)
_SURE_OF_OUR_WORD = 0.5
# The yes in "before I say yes" has not been given, however willing the rest may sound.
_PUTS_IT_OFF = re.compile(
    r"\b(?:before|b4|until|till?|if|unless) (?:i|we) (?:\w+ ){0,2}"
    r"(?:yes|ok|agree|accept|commit|sign|confirm)\b|\bbefore (?:\w+ing yes|agreeing|committing)\b",
    re.I,
)
_SURE_NO = 0.8
# Any real chance of a second thought leaves a yes in doubt.
_SECOND_THOUGHT = 0.2
# Nobody who still asks these knows what they are agreeing to.
_FIRST_QUESTIONS = {
    Topic.SENDER,
    Topic.DEBT,
    Topic.SCAM,
    Topic.BALANCE,
    Topic.OPTIONS,
    Topic.DISCOUNT,
}


class Yes(Enum):
    STANDS = auto()
    # We state the offer and ask for a plain YES.
    IN_DOUBT = auto()
    # It may be for other terms than the live ones.
    TO_BE_READ_BACK = auto()
    # No offer was stated, or the message carries a signal.
    VOID = auto()


def weigh_yes(
    burst: Sequence[Understanding],
    text: str,
    signals: Signals,
    messages: Sequence[Message],
    context: Context,
) -> Yes:
    """A yes stands only for the live offer, and only if it leaves no doubt of which terms it is
    for."""
    if context.last_offer_days is None or (signals.certain | signals.uncertain) - EASING_SIGNALS:
        return Yes.VOID
    if context.offer and context.offer.options:
        wants_less = any(Topic.DISCOUNT in each.asks for each in burst)
        return Yes.VOID if wants_less else Yes.TO_BE_READ_BACK
    # A later message that was not understood, or is yet to come, may take the yes back.
    since = dropwhile(lambda each: not each.does(DialogueAct.ACCEPT), burst)
    is_understood = all(each.does(*DialogueAct) or each.asks for each in since)
    if not (is_understood and _leaves_no_doubt(reduce(or_, burst), text, context)) or is_unfinished(
        messages[-1].own_words
    ):
        return Yes.IN_DOUBT
    if offer := context.offer:
        roles = {mention.role for each in burst for mention in each.mentions}
        if QuantityRole.OPTION in roles and not offer.alternative:
            return Yes.IN_DOUBT  # It may be one that we outlined before this offer.
        # Whatever they quoted or added might show which of two they meant.
        is_bare = text == messages[-1].text.strip() and plain_answer(text)
        is_stale = (
            offer.has_expired or offer.was_set_aside or _answered_offers(messages) - {offer.id}
        )
        if is_stale or (offer.alternative and not is_bare):
            return Yes.TO_BE_READ_BACK
    return Yes.STANDS


def is_surely_a_yes(heard: Understanding, text: str, context: Context) -> bool:
    is_theirs, is_our_word = _are_their_terms(context), _OUR_WORD.search(text)
    names_our_sum = any(is_our_sum(each.words, context) for each in heard.mentions)
    says_yes = _SAYS_YES.search(text)
    if is_theirs and is_our_word:
        bar = _SURE_OF_OUR_WORD
        # A date in a story, such as "I move next year", is then no second thought.
        terms = (each for each in heard.mentions if not _is_surely_an_aside(each, heard))
        heard = replace(heard, mentions=tuple(terms))
    elif says_yes and (is_theirs or heard.asks & _NEXT_STEPS or (is_our_word and names_our_sum)):
        bar = _SURE_OF_A_LIKELY_YES
    elif is_theirs or says_yes or "pay" in text.casefold():
        bar = _SURE_YES
    else:
        bar = _SURE_OF_AN_IMPLIED_YES
    return heard.does(DialogueAct.ACCEPT, at_least=bar) and not names_a_stray_figure(heard, context)


def _is_surely_an_aside(mention: Mention, heard: Understanding) -> bool:
    """A bare number, as in "6 minutes left", is one only beside a sure yes."""
    is_sure = mention.role is QuantityRole.IRRELEVANT and mention.confidence >= _SURE_YES
    if mention.words.isdecimal():
        return is_sure and heard.does(DialogueAct.ACCEPT, at_least=_SURE_YES)
    return is_sure and not any(map(str.isdigit, mention.words))


def _are_their_terms(context: Context) -> bool:
    theirs, terms = context.standing, context.terms
    if context.read_back or not (terms and theirs.has_terms):
        return bool(context.read_back)
    if theirs.paydays:  # A start that came with our option has moved to their payday.
        theirs = replace(theirs, first_date=None)
    return repeats(Said(theirs), Understanding(), terms, context.today)


def with_its_yes_cleared(heard: Understanding, context: Context) -> Understanding:
    """The model sees no figures, so it may take those in a yes for a proposal."""
    if not (heard.does(DialogueAct.ACCEPT) and context.terms) or heard.does(DialogueAct.ACCEPT_IF):
        return heard
    resolved = with_echoes_resolved(heard, context)
    said = terms_in(resolved, context.balance, context.today, context.standing.wait_unit_days)
    if said.is_empty or (context.offer and (context.offer.options or context.offer.alternative)):
        return heard
    if repeats(said, resolved, context.terms, context.today):
        acts = {**heard.acts, DialogueAct.PROPOSE: 0}
        return replace(heard, acts=acts) if _are_their_terms(context) else heard
    if heard.does(DialogueAct.PROPOSE, at_least=_SECOND_THOUGHT):
        return heard
    # A sum that is probably only a remark leaves the yes in doubt, and makes no new plan.
    return replace(heard, mentions=tuple(map(_unless_a_remark, heard.mentions)))


def _unless_a_remark(mention: Mention) -> Mention:
    is_unsure = mention.role is QuantityRole.INSTALMENT and mention.confidence < 1 - _SECOND_THOUGHT
    return replace(mention, role=QuantityRole.IRRELEVANT, confidence=0) if is_unsure else mention


def _leaves_no_doubt(heard: Understanding, text: str, context: Context) -> bool:
    # Their own terms were read back with the total, so to ask for it again is only to forget.
    known = {Topic.BALANCE} if _are_their_terms(context) else set()
    # "That's cool, but what if I come up short?" likes the terms, and has not taken them.
    asks_more = heard.asks - _NEXT_STEPS - {Topic.PAYMENT_METHOD, Topic.IN_WRITING}
    is_still_weighing = asks_more and not _SAYS_YES.search(text)
    return (
        is_surely_a_yes(heard, text, context)
        and not (_PUTS_IT_OFF.search(text) or is_still_weighing)
        and not heard.does(*SECOND_THOUGHTS, at_least=_SECOND_THOUGHT)
        and all(heard.topics.get(topic, 0) < _SECOND_THOUGHT for topic in _FIRST_QUESTIONS - known)
        and all(
            each.confidence >= 1 - _SECOND_THOUGHT
            or is_our_sum(each.words, context)
            or describes_our_plan(each.words, context)
            for each in heard.mentions
            if each.role is QuantityRole.IRRELEVANT
        )
    )


def named_option(heard: Understanding, said: Said, context: Context, text: str) -> Terms | None:
    """The option that the message picks by its place or its figures, with changes or without."""
    options, named = context.offer.options if context.offer else (), said.terms
    if said.option and not options:  # They think again about the one that they picked.
        options = context.outlined
    says_yes = heard.does(DialogueAct.ACCEPT, DialogueAct.ACCEPT_IF)
    # "The 90 one, but not out of one check" refuses only the timing.
    wants_it_split = named.instalment and named.every and speaks_of_wages(text)
    is_a_refusal = heard.does(DialogueAct.REJECT) and not (says_yes or wants_it_split)
    if not options or (is_a_refusal and not said.option):
        return None
    if said.option and said.option in (LAST, *range(1, len(options) + 1)):
        return options[-1 if said.option == LAST else said.option - 1]

    def is_meant(option: Terms) -> bool:
        if amount := named.instalment or named.bare_sum:
            is_its_rate = named.every in (None, option.every) or speaks_of_wages(text)
            return amount == option.regular[0].amount.amount and is_its_rate
        if named.has_plan:
            return says_yes and named.payments == len(option.regular)
        return says_yes and named.every is not None and named.every is option.every

    meant = [each for each in options if is_meant(each)]
    return meant[0] if len(meant) == 1 else None


def chosen(heard: Understanding, said: Said, context: Context) -> Terms | None:
    """The alternative, if the message picks it by its number, its shape or its figures."""
    other = context.offer and context.offer.alternative
    if not other or (
        heard.does(DialogueAct.REJECT)
        and not heard.does(DialogueAct.ACCEPT)
        and heard.shape is not Shape.PLAN
    ):
        return None
    wants_a_plan = heard.shape is Shape.PLAN or (
        Topic.OPTIONS in heard.asks and heard.shape is Shape.NONE
    )
    is_named = said.option in (2, LAST) or (
        said.option is None and (wants_a_plan or not said.is_empty)
    )
    return other if is_named and repeats(said, heard, other, context.today) else None


def repeats(said: Said, heard: Understanding, terms: Terms, today: date) -> bool:
    """Whether every figure that they name is one of `terms`."""
    named, regular = said.terms, terms.regular
    first, total = terms.payments[0], terms.total.amount
    dues = {None, terms.due}
    # "14 days" is still our offer on the day after we made it, but a later date is not.
    if any(each.role is QuantityRole.WAIT and as_length(each.words) for each in heard.mentions):
        dues.add(today + timedelta(terms.days))
    shapes = {
        Shape.NONE: True,
        Shape.PLAN: len(terms.payments) > 1,
        Shape.IN_FULL: terms.kind is TermsKind.PAYMENT_IN_FULL,
        Shape.SETTLEMENT: terms.kind is TermsKind.SETTLEMENT,
    }
    return (
        shapes[heard.shape]
        and not (named.doubt or said.more_money or said.more_days)
        and named.instalment in (None, terms.every and regular[0].amount.amount)
        and named.every in (None, terms.every)
        and named.count in (None, len(regular))
        and (not named.spread_days or abs(named.spread_days - terms.days) <= 31)
        and named.settlement in (None, total)
        and {named.down_payment, named.bare_sum} <= {None, first.amount.amount}
        and said.remainder in (None, total - first.amount.amount)
        and named.first_date in (None, regular[0].due)
        and named.down_payment_date in (None, first.due)
        and named.due in dues
        and all(
            any(day.on_or_after(each.due) == each.due for each in regular[:2])
            for day in named.paydays
        )
    )


def answer_about(
    signal: Signal,
    heard: Understanding,
    proposes: bool,
    signals: Signals,
    messages: Sequence[Message],
) -> Signals:
    """Reads the reply to our question whether `signal` applies. Unless it settles that, the
    signal stays uncertain."""
    says_yes = heard.does(DialogueAct.ACCEPT, DialogueAct.ACCEPT_IF, at_least=_SECOND_THOUGHT)
    says_no = heard.does(DialogueAct.REJECT, at_least=_SURE_NO) and not says_yes
    # "Yes, wrong person" says it twice, so neither part need be as sure.
    sure = 0.5 if signal in signals.uncertain else _SURE_NO
    is_clear_yes = heard.does(DialogueAct.ACCEPT, at_least=sure) and not heard.does(
        DialogueAct.REJECT
    )
    only_nods = all(is_a_nod(each.own_words) for each in messages)
    if is_clear_yes and not (proposes or only_nods or _answered_offers(messages)):
        return signals | Signals(certain=frozenset({signal}))
    if signal is Signal.SELF_HARM:  # "No way out" starts like a denial.
        denies = says_no and signal not in signals.uncertain
    elif signal in signals.uncertain:  # "No, I have no lawyer" raises the doubt that it settles.
        # Of these, only a request to stop can itself open with "no".
        opens_with_no = signal is not Signal.CEASE_CONTACT and opens_with_a_no(
            messages[0].own_words
        )
        denies = (says_no or opens_with_no) and len(messages) == 1
    else:
        denies = says_no or (proposes and not says_yes)
    if denies:
        return replace(signals, uncertain=signals.uncertain - {signal})
    return signals | Signals(uncertain=frozenset({signal}))


def _answered_offers(messages: Sequence[Message]) -> set[str]:
    return {each.answered_offer_id for each in messages if each.answered_offer_id}
