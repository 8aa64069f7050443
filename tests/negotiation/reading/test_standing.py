"""How what the model hears becomes a standing proposal, and when it is a yes."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Act, DialogueAct, Gap, QuantityRole, Signal
from eq_negotiator.domain.money import Money
from eq_negotiator.domain.paydays import Payday
from eq_negotiator.domain.perception import Signals
from eq_negotiator.domain.proposal import Proposal
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import Instalments, Period, Terms
from eq_negotiator.domain.understanding import Asked, Mention, Setting, Shape, Understanding
from eq_negotiator.negotiation.reading import Context, Message, OpenOffer, Reading
from eq_negotiator.negotiation.reading.interpretation import interpreted
from eq_negotiator.negotiation.reading.parts import joined
from eq_negotiator.negotiation.storage.columns import DataclassJson
from tests.hearing import heard

TODAY = date(2027, 3, 1)  # A Monday.
BALANCE = Money(Decimal(1200), "USD")
IN_FULL = Terms.in_full(BALANCE, 14, TODAY)
PLAN = Terms.plan(BALANCE, Instalments(Decimal(200), Period.MONTH), date(2027, 3, 15), TODAY, None)
FRIDAY = (Payday(weekday=4),)
FORTNIGHTLY = heard("propose", "fortnight", "plan", instalment="75", payday="friday")
MONTHLY = heard("propose", "month", instalment="$150", payday="the 5th")


def context(terms=IN_FULL, alternative=None, **changes):
    offer = OpenOffer("offer", terms, alternative, has_expired=False)
    return Context(TODAY, BALANCE, terms.days, offer, **changes)


def after(*turns, now=None, text="some words"):
    now = now or context()
    for each in turns:
        burst = each if isinstance(each, list) else [each]
        reading = interpreted(Reading(text, Signals()), burst, [Message(text, text)], now)
        now = replace(now, standing=reading.standing)
    return reading


def plan(amount, every, **terms):
    return Proposal(Act.OFFER, instalments=Instalments(Decimal(amount), Period(every)), **terms)


def offer(**terms):
    return Proposal(Act.OFFER, **terms)


@pytest.mark.parametrize(
    ("turns", "proposal"),
    [
        ([FORTNIGHTLY], plan(75, "fortnight", paydays=FRIDAY)),
        ([FORTNIGHTLY, heard("propose", instalment="85")], plan(85, "fortnight", paydays=FRIDAY)),
        ([FORTNIGHTLY, heard("propose", sum="85")], plan(85, "fortnight", paydays=FRIDAY)),
        ([FORTNIGHTLY, heard("propose", increase="10")], plan(85, "fortnight", paydays=FRIDAY)),
        ([FORTNIGHTLY, heard("propose", "week")], plan(75, "week", paydays=FRIDAY)),
        ([FORTNIGHTLY, heard("propose", "month")], plan(75, "month")),
        ([FORTNIGHTLY, heard("limit")], plan(75, "fortnight", paydays=FRIDAY, at_limit=True)),
        (
            [FORTNIGHTLY, heard("limit"), heard("propose", instalment="80")],
            plan(80, "fortnight", paydays=FRIDAY),
        ),
        ([MONTHLY, heard("propose", payday="18th")], plan(150, "month", paydays=(Payday(18),))),
        (
            [MONTHLY, heard("propose", start="next month")],
            plan(150, "month", paydays=(Payday(5),), first_date=date(2027, 4, 1), days=241),
        ),
        (
            [MONTHLY, heard("propose", down_payment="300", down_payment_date="today")],
            plan(150, "month", paydays=(Payday(5),), lump_sum=300, lump_sum_date=TODAY),
        ),
        ([MONTHLY, heard("propose", count="4")], plan(300, "month", paydays=(Payday(5),), count=4)),
        ([MONTHLY, heard("propose", "in_full", wait="30 days")], offer(days=30)),
        (
            [MONTHLY, heard("propose", "settlement", settlement="60%")],
            offer(lump_sum=720, settles=True),
        ),
        (
            [heard("propose", "month", instalment="100", payday=["15th", "1st"])],
            plan(100, "half_month", paydays=(Payday(1), Payday(15))),
        ),
        (
            [heard("propose", instalment="100", payday="third wednesday")],
            plan(100, "month", paydays=(Payday(weekday=2, week=3),)),
        ),
        (
            [heard("propose", "fortnight", instalment="50", payday="second friday")],
            plan(50, "fortnight", paydays=FRIDAY),
        ),
        ([heard("propose", "plan", count="7")], plan("171.43", "month", count=7)),
        ([heard("propose", count="6 months")], plan(200, "month", count=6)),
        ([heard("propose", count="8 weeks")], plan(150, "week", count=8)),
        ([heard("propose", count="4"), heard("propose", instalment="250")], plan(250, "month")),
        (
            [heard("propose", "month", count="4", down_payment="a third")],
            plan(200, "month", count=4, lump_sum=400),
        ),
        (
            [heard("propose", "fortnight"), heard("propose", instalment="125")],
            plan(125, "fortnight"),
        ),
        ([heard("propose", sum="300"), heard("propose", "month")], plan(300, "month")),
        (
            [heard("propose", sum="900"), heard("propose", "settlement")],
            offer(lump_sum=900, settles=True),
        ),
        ([heard("propose", sum="300"), heard("propose")], offer(lump_sum=300, gap=Gap.REMAINDER)),
        (
            [
                heard("propose", down_payment="300", down_payment_date="the 15th"),
                heard("propose", "month"),
            ],
            plan(300, "month", first_date=date(2027, 3, 15), days=104),
        ),
        (
            [heard("propose", down_payment="half"), heard("propose", wait="april 1")],
            offer(lump_sum=600, days=31),
        ),
        ([heard("propose", down_payment="1200", down_payment_date="friday")], offer(days=4)),
        ([heard("propose", wait="30 days"), heard("propose", wait="45")], offer(days=45)),
        ([heard("propose", wait="six weeks"), heard("propose", wait="8")], offer(days=56)),
        (
            [heard("propose", wait="4 months"), heard("propose", "month")],
            plan(300, "month", count=4),
        ),
        ([heard("propose", wait="the 15th"), heard("propose", payday="the 18th")], offer(days=17)),
        ([MONTHLY, heard("withdraw", "propose", wait="march 5")], offer(days=4)),
        ([heard("propose", "month", instalment=[("250", 0.45), ("200", 0.6)])], plan(200, "month")),
        (
            [heard("propose", "half_month", instalment="90", payday=["15", ("30", 0.7)])],
            plan(90, "half_month", paydays=(Payday(15), Payday(30))),
        ),
        ([heard("propose", increase="another week")], offer(days=21)),
        (
            [heard("propose", settlement="800", wait="friday"), heard("propose", settlement="850")],
            offer(lump_sum=850, settles=True, days=4),
        ),
        (
            [heard("propose", "week", instalment="40", irrelevant=["900", "the 3rd"])],
            plan(40, "week"),
        ),
        ([[heard("propose", sum="300"), heard("propose", "month")]], plan(300, "month")),
    ],
)
def test_a_message_changes_the_terms_that_it_names_and_keeps_the_rest(turns, proposal):
    assert after(*turns).proposal == proposal


@pytest.mark.parametrize(
    ("message", "gap"),
    [
        (heard("propose", "week", instalment=["50", "60"]), Gap.AMOUNT),
        (heard("propose", "week", instalment=("50", 0.3)), Gap.AMOUNT),
        (heard("propose", "week", instalment="50 euros"), Gap.AMOUNT),
        (heard("propose", instalment="50"), Gap.FREQUENCY),
        (heard("propose", "odd", instalment="50"), Gap.FREQUENCY),
        (heard("propose", "in_full", wait="03/04"), Gap.DATE),
        (heard("propose", "in_full"), Gap.DATE),
        (heard("propose", decrease="3 weeks"), Gap.DATE),
        (heard("propose", "week", instalment="50", payday=["monday", "friday"]), Gap.PAYDAY),
        (heard("propose", "month", instalment="50", payday=["25th", "26th"]), Gap.PAYDAY),
        (heard("propose", "month", instalment="100", count="3"), Gap.REMAINDER),
        (heard("propose", down_payment="100", remainder="200", wait="friday"), Gap.REMAINDER),
    ],
)
def test_a_doubtful_part_is_asked_about_and_never_guessed(message, gap):
    proposal = after(message).proposal
    assert (proposal.gap, proposal.ambiguous) == (gap, True)
    assert (proposal.days, proposal.instalments, proposal.lump_sum) == (None, None, None)


def test_the_answer_to_our_question_completes_the_rest():
    unsure = heard("propose", "week", instalment=["50", "60"], payday="fridays")
    asking = Context(TODAY, BALANCE, standing=after(unsure).standing)
    assert asking.setting == Setting(Asked.AMOUNT, Shape.NONE, Shape.PAYDAY)
    assert after(heard("propose", sum="60"), now=asking).proposal == plan(
        60, "week", paydays=FRIDAY
    )


@pytest.mark.parametrize(
    ("message", "act"),
    [
        (heard("credit_report"), Act.QUESTION),
        (heard("pause", until="two months"), Act.NONE),
        (heard("paid", paid="500"), Act.NONE),
        (heard("reject", irrelevant="200"), Act.REJECT),
        (heard("automatic", "propose", wait="3 days"), Act.NONE),
    ],
)
def test_a_message_that_proposes_nothing_leaves_the_proposal_standing(message, act):
    assert after(message).proposal == Proposal(act)
    assert after(FORTNIGHTLY, message).proposal == replace(after(FORTNIGHTLY).proposal, act=act)


def test_a_change_is_reported_as_a_revision():
    assert after(MONTHLY).acts == {DialogueAct.PROPOSE}
    assert after(MONTHLY, heard("propose", "balance", sum="9")).acts == {"revise", "ask"}


def test_a_yes_with_a_change_builds_on_our_terms_and_agrees_nothing():
    now = context(PLAN, standing=after(MONTHLY).standing)
    reading = after(heard("accept_if", "propose", payday="the 20th"), now=now)
    assert reading.proposal == plan(200, "month", paydays=(Payday(20),))


def test_they_can_take_back_the_down_payment_or_everything():
    both = heard("propose", "week", down_payment="100", instalment="50")
    assert after(both, heard("withdraw", "propose", "plan")).proposal == plan(50, "week")
    assert after(both, heard("withdraw")).proposal == Proposal(Act.REJECT)


def test_a_yes_that_names_the_difference_is_not_added_to_our_offer():
    now = context(PLAN, standing=after(MONTHLY).standing)
    assert after(heard("accept", increase="50"), now=now).proposal.instalments.amount == 200


def test_a_condition_that_is_no_term_gets_an_answer():
    assert after(heard("accept_if"), now=context(PLAN)).proposal.act is Act.QUESTION


def test_a_sure_due_date_leaves_a_plan_and_an_unsure_one_starts_it():
    assert after(MONTHLY, heard("propose", wait="90 days")).proposal == offer(days=90)
    assert after(MONTHLY, heard("propose", wait=("april 5", 0.6))).proposal.instalments


def test_a_last_word_on_a_date_is_no_limit_of_means():
    assert after(heard("propose", "limit", wait="90 days")).proposal == offer(days=90)


def test_a_rise_beyond_the_balance_is_asked_about():
    assert after(MONTHLY, heard("propose", increase="999999999999999")).proposal.gap is Gap.AMOUNT


def test_a_date_that_has_passed_is_forgotten():
    standing = after(heard("propose", wait="friday")).standing
    later = replace(context(standing=standing), today=date(2027, 3, 9))
    assert after(heard("greet"), now=later).proposal == Proposal()


@pytest.mark.parametrize(
    "message",
    [
        heard("accept"),
        heard("accept", "greet", "how_to_pay"),
        heard("accept", "month", "plan", instalment="$200", payday="15th"),
    ],
)
def test_a_sure_yes_to_our_terms_accepts(message):
    assert after(message, now=context(PLAN)).proposal.act is Act.ACCEPT


@pytest.mark.parametrize(
    "message",
    [
        heard(("accept", 0.8)),
        heard("accept", ("reject", 0.3)),
        heard("accept", "think"),
        heard("accept", "debt"),
        heard("accept", "automatic"),
        heard("accept_if"),
        heard("accept", instalment="150"),
        heard("accept", "week"),
        heard("accept", "in_full"),
        heard("accept", payday="the 20th"),
        heard("accept", start="june"),
        heard("accept", wait="03/04"),
        heard("accept", start="april 15"),
        heard("accept", irrelevant=("150", 0.5)),
        [heard("accept"), heard("reject")],
        [heard("accept"), heard(), heard("greet")],
        [heard("accept"), None],
        [heard("accept"), heard("automatic")],
    ],
)
def test_any_other_yes_agrees_nothing(message):
    assert after(message, now=context(PLAN)).proposal.act is not Act.ACCEPT


@pytest.mark.parametrize(
    ("message", "picked"),
    [
        (heard("accept", option="second"), PLAN),
        (heard("accept", "plan"), PLAN),
        (heard("accept", instalment="200"), PLAN),
        (heard("accept", option="1"), IN_FULL),
        (heard("accept"), IN_FULL),
    ],
)
def test_a_choice_in_any_words_is_read_back(message, picked):
    assert after(message, now=context(alternative=PLAN)).proposal == Proposal.of(picked)


@pytest.mark.parametrize(
    ("question", "message", "signals"),
    [
        (Signal.DISPUTE, heard("accept"), Signals(certain={Signal.DISPUTE})),
        (Signal.DISPUTE, heard("reject"), Signals()),
        (Signal.DISPUTE, MONTHLY, Signals()),
        (Signal.DISPUTE, heard("greet"), Signals(uncertain={Signal.DISPUTE})),
        (Signal.SELF_HARM, MONTHLY, Signals(uncertain={Signal.SELF_HARM})),
        (Signal.SELF_HARM, heard(("reject", 0.6)), Signals(uncertain={Signal.SELF_HARM})),
    ],
)
def test_an_answer_to_a_check_is_no_answer_to_our_offer(question, message, signals):
    reading = after(message, now=context(question=question))
    assert reading.signals == signals
    assert reading.proposal.act not in (Act.ACCEPT, Act.REJECT)


@pytest.mark.parametrize(
    ("before", "text", "whole"),
    [
        (["(1/2) please st"], "(2/2) op texting", ["please st op texting", "please stop texting"]),
        (["hi", "a (1 of 3)", "b (2 of 3)"], "c (3 of 3)", ["a b c", "abc"]),
        (["how much"], "2/2 thanks", ["thanks"]),
        (["(1/3) a"], "(3/3) c", ["c"]),
        ([], "1/2 now and the rest later", ["1/2 now and the rest later"]),
    ],
)
def test_numbered_parts_are_joined_only_when_all_are_there(before, text, whole):
    assert joined(text, before) == whole


WORDS = (
    "0|1|3|75|$1200|99999999999|half|0.001%|last"
    "|friday|15th|31st|last friday|today|2 weeks|900 years|june|03/04"
)
ANYTHING = st.builds(
    Understanding,
    st.dictionaries(st.sampled_from(DialogueAct), st.floats(0.05, 1), max_size=2).map(
        lambda acts: {DialogueAct.PROPOSE: 0.9} | acts
    ),
    mentions=st.lists(
        st.builds(Mention, st.sampled_from(WORDS.split("|")), st.sampled_from(QuantityRole)),
        max_size=4,
    ).map(tuple),
    frequencies=st.dictionaries(st.sampled_from([None, *Period]), st.floats(0.05, 1), max_size=1),
    shape=st.sampled_from([Shape.NONE, Shape.IN_FULL, Shape.PLAN, Shape.SETTLEMENT]),
)


@given(st.lists(ANYTHING, min_size=1, max_size=4), st.sampled_from([IN_FULL, PLAN]))
def test_whatever_is_heard_gives_a_proposal_that_can_be_sent_and_stored(turns, terms):
    reading = after(*turns, now=context(terms))
    proposal, column = reading.proposal, DataclassJson(Standing)
    assert wire.read_proposal(wire.write_proposal(proposal, "USD"), "proposal") == proposal
    assert (
        column.process_result_value(column.process_bind_param(reading.standing, None), None)
        == reading.standing
    )
    assert not (proposal.instalments and proposal.settles)
    assert not proposal.instalments or proposal.instalments.amount > 0
    if proposal.act is Act.OFFER and not (proposal.gap or proposal.ambiguous):
        assert proposal.instalments or proposal.settles or proposal.days is not None


@pytest.mark.parametrize(("confidence", "paydays"), [(0.6, FRIDAY), (0.95, ())])
def test_a_half_dismissed_day_beside_wages_is_the_payday(confidence, paydays):
    said = heard("propose", "week", instalment="40", irrelevant=("friday", confidence))
    reading = after(said, text="40 a week, my check lands friday")
    assert reading.proposal == plan(40, "week", paydays=paydays)


def test_a_half_dismissed_date_that_is_all_of_a_revision_is_asked_about():
    reading = after(MONTHLY, heard("propose", irrelevant=("April 9", 0.5)))
    assert (reading.proposal.ambiguous, reading.proposal.gap) == (True, Gap.DATE)


def test_a_day_of_the_month_corrects_the_start_of_a_plan_in_weeks():
    first = heard("propose", "fortnight", instalment="80", start="the 12th")
    proposal = after(first, heard("propose", payday="the 19th")).proposal
    assert (proposal.first_date, proposal.paydays) == (date(2027, 3, 19), ())


def test_a_refused_down_payment_is_not_replaced_by_the_instalment():
    first = heard("propose", "week", instalment="75", down_payment="200")
    assert after(first, heard("propose", "reject", down_payment="75")).proposal == plan(75, "week")
