"""From what the model heard in each message to what they come to together, in this conversation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.labels import Act, DialogueAct, Gap, QuantityRole, Signal, Topic
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import Period, Terms
from eq_negotiator.domain.understanding import Shape, Understanding
from eq_negotiator.negotiation.reading.answers import (
    Yes,
    answer_about,
    chosen,
    is_surely_a_yes,
    named_option,
    repeats,
    weigh_yes,
    with_its_yes_cleared,
)
from eq_negotiator.negotiation.reading.budgets import budget_in, volunteered_budget
from eq_negotiator.negotiation.reading.doubts import (
    with_lone_stops_in_doubt,
    without_explained_doubts,
)
from eq_negotiator.negotiation.reading.echoes import with_echoes_resolved
from eq_negotiator.negotiation.reading.mentions import terms_in, until_in
from eq_negotiator.negotiation.reading.overlooked import with_its_payday, with_overlooked_terms
from eq_negotiator.negotiation.reading.proposals import as_proposal, proposes, revised
from eq_negotiator.negotiation.reading.timing import rules_out_our_day, with_dates_as_meant
from eq_negotiator.negotiation.reading.values import Context, Message, Reading

# To take a person for a machine is to ignore them.
_SURELY_AUTOMATIC = 0.8
_LIKELY_TOPIC = 0.2


def interpreted(
    reading: Reading,
    each_heard: Sequence[Understanding | None],
    messages: Sequence[Message],
    context: Context,
) -> Reading:
    """Adds the acts and the proposal to a `reading` that has its signals.

    `each_heard` is oldest first, with None for a message that the model did not read.
    """
    burst = [
        with_its_yes_cleared(with_its_payday(each or Understanding()), context)
        for each in each_heard
    ]
    human = [
        each for each in burst if not each.does(DialogueAct.AUTOMATIC, at_least=_SURELY_AUTOMATIC)
    ]
    if not human:
        automatic = replace(reading, acts=frozenset({DialogueAct.AUTOMATIC}))
        return _with_proposal(automatic, Act.NONE, context.standing.as_of(context.today), context)

    heard = _with_their_question(reduce(or_, human), reading.text)
    if len(messages) == 1:
        signals = reading.signals
        if found := messages[0].found:
            signals = with_lone_stops_in_doubt(reading, heard, found)
        signals = without_explained_doubts(signals, heard, reading.text)
        reading = replace(reading, signals=signals)
    standing, proposed, picked = _merged_in_turn(human, context, reading.text)
    if None not in each_heard:
        reading = _described(reading, heard, proposed, context)
    if context.question:
        signals = answer_about(context.question, heard, proposed, reading.signals, messages)
        # This yes or no answers our question, and not our offer.
        reading, heard = replace(reading, signals=signals), replace(heard, acts={})
    if picked:
        return _asking_for(reading, picked, is_ours=True)
    if heard.does(DialogueAct.ACCEPT) and not proposed:
        match weigh_yes(burst, reading.text, reading.signals, messages, context):
            case Yes.STANDS:
                accepted = Proposal(Act.ACCEPT, context.last_offer_days)
                return replace(reading, proposal=accepted, standing=context.offered)
            case Yes.IN_DOUBT:
                return replace(reading, proposal=Proposal(ambiguous=True), standing=standing)
            case Yes.TO_BE_READ_BACK if context.offer:
                return _asking_for(
                    reading, context.offer.terms, is_ours=context.offered.is_our_figure
                )
    return _with_act(reading, heard, proposed, standing, context)


def _with_their_question(heard: Understanding, text: str) -> Understanding:
    """A question mark shows that there is a question, so a likely topic need not be a sure one."""
    if Topic.OTHER in heard.asks and len(heard.asks) > 1 and text.count("?") < 2:
        return replace(heard, topics={**heard.topics, Topic.OTHER: 0})  # One question, now placed.
    if "?" not in text or heard.asks or not heard.topics:
        return heard
    topic = max(heard.topics, key=heard.topics.__getitem__)
    is_all_they_say = not heard.does(*DialogueAct)
    is_likely = heard.topics[topic] >= _LIKELY_TOPIC and (
        topic is not Topic.OTHER or is_all_they_say
    )
    return heard | Understanding(topics={topic: 0.5}) if is_likely else heard


def _merged_in_turn(
    human: Sequence[Understanding], context: Context, text: str
) -> tuple[Standing, bool, Terms | None]:
    """The standing proposal, whether these messages put it forward, and any option picked."""
    standing, proposed, picked = context.standing.as_of(context.today), False, None
    if not context.balance.amount:
        return standing, proposed, picked
    for each in human:
        if each.does(DialogueAct.WITHDRAW) and not proposes(each):
            standing, proposed = Standing(), False
        after, pick = _after(standing, each, context, text)
        if after or pick:
            standing, proposed, picked = after or standing, after is not None, pick
    return standing, proposed, picked


def _asking_for(reading: Reading, terms: Terms, *, is_ours: bool) -> Reading:
    proposal = replace(Proposal.of(terms), keeps_our_figure=is_ours)
    standing = replace(Standing.of(terms), is_our_figure=is_ours)
    return replace(reading, proposal=proposal, standing=standing)


def _after(
    standing: Standing, heard: Understanding, context: Context, text: str
) -> tuple[Standing | None, Terms | None]:
    """The new standing proposal if the message makes one, or else the option that it picks."""
    heard = with_dates_as_meant(with_overlooked_terms(heard, text, context.today), text, context)
    heard = with_echoes_resolved(heard, context)
    moving = context.agreement.payments[0].due if context.agreement else None
    said = terms_in(heard, context.balance, context.today, standing.wait_unit_days, moving)
    if said.is_empty and rules_out_our_day(heard, text, context):
        return replace(context.offered, paydays=(), first_date=None, doubt=Gap.PAYDAY), None
    if picked := chosen(heard, said, context):
        return None, picked
    if context.offer and (option := named_option(heard, said, context, text)):
        options = context.offer.options if said.terms.every in (None, option.every) else ()
        # A payday is news even if the option happens to start on it.
        adds_a_payday = (said.terms.paydays or standing.paydays) and not option.paydays
        if repeats(said, heard, option, context.today) and not adds_a_payday:
            return None, option
        # Whatever else they said changes that option, whose figure stays ours.
        context = replace(context, offer=replace(context.offer, terms=option))
        # "Number 3, tempting as 830 is" names another of our figures only in passing.
        figures = {each.regular[0].amount.amount for each in (option, *options)}
        if (said.terms.instalment or said.terms.bare_sum) in figures:
            said = replace(said, terms=replace(said.terms, instalment=None, bare_sum=None))
        if said.terms.count == 2 and said.terms.every in (Period.FORTNIGHT, Period.HALF_MONTH):
            said = replace(said, terms=replace(said.terms, count=None))  # "Split it in two."
        heard |= Understanding({DialogueAct.ACCEPT_IF: 1})
        return revised(standing, heard, said, context, text), None
    says_yes = heard.does(DialogueAct.ACCEPT, DialogueAct.ACCEPT_IF)
    ours = context.terms
    differs = not (said.is_empty and heard.shape is Shape.NONE) and not (
        ours and repeats(said, heard, ours, context.today)
    )
    changes_the_shape = heard.does(DialogueAct.WITHDRAW) or heard.shape not in (
        Shape.NONE,
        standing.shape,
    )
    is_news = not said.is_empty or (standing.shape is not Shape.NONE and changes_the_shape)
    only_refuses = heard.does(DialogueAct.REJECT) and not is_news
    if (proposes(heard) and not only_refuses) or (says_yes and differs):
        return revised(standing, heard, said, context, text), None
    if heard.does(DialogueAct.LIMIT) and standing.has_terms:
        return replace(standing, at_limit=True), None
    return None, None


def _with_act(
    reading: Reading, heard: Understanding, proposed: bool, standing: Standing, context: Context
) -> Reading:
    asks_for_a_plan = Topic.OPTIONS in reading.topics or (proposed and heard.shape is Shape.PLAN)
    if (
        proposed
        and standing.shape is Shape.NONE
        and (asks_for_a_plan or Topic.HOW_TO_PAY in reading.topics)
    ):
        # They want our figures, or to pay, so asking for theirs would miss the point.
        proposed, standing = False, Standing()
    if proposed:
        return _with_proposal(reading, Act.OFFER, standing, context)
    if asks_for_a_plan and not (standing.has_plan or standing.settlement):
        reading = _with_proposal(reading, Act.QUESTION, standing, context)
        return replace(reading, proposal=replace(reading.proposal, wants_plan=True))
    # A condition that is no term of payment, such as "if you drop the fees", needs an answer.
    act = Act.QUESTION if reading.topics or heard.does(DialogueAct.ACCEPT_IF) else Act.NONE
    refuses = heard.does(DialogueAct.REJECT, DialogueAct.LIMIT, DialogueAct.WITHDRAW)
    return _with_proposal(reading, Act.REJECT if refuses else act, standing, context)


def _with_proposal(reading: Reading, act: Act, standing: Standing, context: Context) -> Reading:
    proposal = as_proposal(act, standing, context.balance, context.today)
    return replace(reading, proposal=proposal, standing=standing)


def _described(reading: Reading, heard: Understanding, proposed: bool, context: Context) -> Reading:
    acts = {act for act in heard.acts if heard.does(act)} - {DialogueAct.AUTOMATIC}
    if DialogueAct.ACCEPT in acts:
        acts = (acts - {DialogueAct.ACCEPT}) | _kind_of_yes(reading, heard, proposed, context)
    mentions = tuple(each for each in heard.mentions if each.role is not QuantityRole.IRRELEVANT)
    scores = [*heard.acts.values(), *heard.topics.values()]
    sureness = [max(score, 1 - score) for score in scores]
    if proposed:
        sureness += [each.confidence for each in heard.mentions]
        acts |= {DialogueAct.PROPOSE} if mentions else set()
    if DialogueAct.PROPOSE in acts and context.standing.shape is not Shape.NONE:
        acts = (acts - {DialogueAct.PROPOSE}) | {DialogueAct.REVISE}
    acts |= {DialogueAct.ASK} if heard.asks else set()
    return replace(
        reading,
        acts=frozenset(acts or {DialogueAct.NONE}),
        topics=heard.asks,
        mentions=mentions,
        confidence=min(sureness, default=1),
        budget=_budget(reading, heard, proposed, context),
        until=until_in(heard, context.today),
    )


def _budget(
    reading: Reading, heard: Understanding, proposed: bool, context: Context
) -> Budget | None:
    if context.budget:
        news = budget_in(reading.text, heard, context.balance)
        return news and context.budget | news
    if proposed or context.agreement or heard.does(DialogueAct.ACCEPT):
        return None
    is_monthly = Signal.FIXED_INCOME in reading.easing
    return volunteered_budget(reading.text, heard, context.balance, is_paid_monthly=is_monthly)


def _kind_of_yes(
    reading: Reading, heard: Understanding, proposed: bool, context: Context
) -> set[DialogueAct]:
    """The model sees no figures, so only code can tell that a yes is for other terms."""
    if proposed and context.terms:
        return {DialogueAct.ACCEPT_IF, DialogueAct.PROPOSE}
    is_taken_back = heard.does(DialogueAct.REJECT, DialogueAct.ACCEPT_IF, DialogueAct.THINK)
    is_beside_a_stop = reading.halts and not context.question
    # A less sure yes is still asked about, but is not reported as one.
    is_likely = is_surely_a_yes(heard, reading.text, context)
    return {DialogueAct.ACCEPT} if is_likely and not (is_taken_back or is_beside_a_stop) else set()
