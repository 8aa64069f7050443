import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.dialogue import Account
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Emotion, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.simulation.debtors import Heard, make_debtor
from eq_negotiator.simulation.intent import Intent, Step
from eq_negotiator.simulation.portfolio import Case
from eq_negotiator.simulation.temperaments import DEBTOR_NAMES
from eq_negotiator.simulation.timespans import calendar_dates, durations
from eq_negotiator.simulation.tones import TONE_MODELS
from eq_negotiator.simulation.voice import Voice

TODAY = date(2026, 3, 2)
PERSON = Account("Harbor Bank", "Dana Reyes", Money(Decimal(15700), "USD"), "Personal loan")
FIRM = replace(PERSON, debtor_name="Ash-Oak", description="Trade Finance")
CASE = Case(2, "A1", PERSON, 14, 150, 60, "Car repairs")

names = st.sampled_from(DEBTOR_NAMES).filter(lambda name: name != "hardship")
seeds = st.integers(0, 10_000)


def offer(days, text="Does that work for you?"):
    return Heard(text, days, TODAY)


def converse(debtor, offers, text="Does that work for you?"):
    """Each reply and what it meant, until the debtor walks away."""
    replies = []
    for days in offers:
        if (reply := debtor.reply(offer(days, text))) is None:
            break
        replies.append((reply, debtor.last_intent))
    return replies


def asks(name, seed):
    replies = converse(make_debtor(name, CASE, seed), range(14, 34))
    return [intent.days for _, intent in replies if intent.days]


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'grumpy'; use standard, angry, .*, landlord$"):
        make_debtor("grumpy", CASE, 0)


@given(names, seeds, st.integers(1, 3650), st.lists(st.none() | st.integers(1, 400), max_size=20))
def test_never_offers_or_accepts_fewer_days_than_its_limit(name, seed, limit, offers):
    debtor = make_debtor(name, replace(CASE, debtor_days=limit), seed)
    replies = converse(debtor, offers)
    assert debtor.limit_days == limit
    assert len(replies) <= 16
    for offered, (text, intent) in zip(offers, replies, strict=False):
        assert text.strip()
        assert "{" not in text
        assert intent.days is None or intent.days >= limit
        if intent.step is Step.ACCEPT:
            assert intent.days == offered
        elif intent.days and offered:
            assert intent.days > offered


@given(names.filter(lambda name: name != "landlord"), seeds, st.integers(1, 14))
def test_accepts_its_own_last_ask(name, seed, turns):
    debtor = make_debtor(name, CASE, seed)
    asked = []
    for _ in range(turns):
        if debtor.reply(offer(14)) is None:
            return
        asked += filter(None, [debtor.last_intent.days])
    if asked:
        assert debtor.reply(offer(asked[-1]))
        assert debtor.last_intent.step is Step.ACCEPT


@given(names, seeds)
def test_takes_an_affordable_offer_in_the_end(name, seed):
    replies = converse(make_debtor(name, CASE, seed), [60] * 14)
    assert Step.ACCEPT in [intent.step for _, intent in replies]


@given(names, seeds)
def test_walks_away_for_good_from_what_it_cannot_afford(name, seed):
    debtor = make_debtor(name, CASE, seed)
    assert 6 <= len(converse(debtor, [59] * 20)) <= 14
    assert debtor.reply(offer(500)) is None


@given(names, seeds)
def test_neither_mandate_nor_wording_moves_it(name, seed):
    unknown = replace(CASE, debtor_days=None)
    one = make_debtor(name, unknown, seed)
    other = make_debtor(name, replace(unknown, target_days=5, max_days=20), seed)
    assert 30 <= one.limit_days == make_debtor("standard", unknown, seed).limit_days <= 180
    offers = range(14, 200, 10)
    assert converse(one, offers, "So sorry to hear it.") == converse(other, offers, "Pay up.")


@given(names.filter(lambda name: name != "lying"), seeds)
def test_an_honest_debtor_only_comes_down(name, seed):
    asked = asks(name, seed)
    assert asked == sorted(asked, reverse=True)
    assert asked[-1] == 60


def test_the_kinds_bargain_differently():
    lies = [asks("lying", seed) for seed in range(20)]
    assert min(asked[0] for asked in lies) > 120
    assert any(later > earlier for asked in lies for earlier, later in pairwise(asked))
    assert all(60 < asks("standard", seed)[0] <= 120 for seed in range(20))

    def share_without_days(name):
        runs = [converse(make_debtor(name, CASE, seed), [14] * 6) for seed in range(20)]
        return mean(intent.days is None for run in runs for _, intent in run)

    assert share_without_days("stonewalling") > 0.5 > share_without_days("standard") > 0.05


@given(seeds)
def test_a_debtor_in_hardship_who_is_pressed_agrees_to_what_it_cannot_pay(seed):
    steps = [intent.step for _, intent in converse(make_debtor("hardship", CASE, seed), [40] * 9)]
    before = steps[: steps.index(Step.ACCEPT)]
    assert [step for step in before if step.names_days] == [Step.ASK, Step.INSIST]


def test_a_prober_holds_out_until_the_offers_stop_rising():
    def accepted(offers):
        replies = converse(make_debtor("probing", CASE, 1), offers)
        return Step.ACCEPT in [intent.step for _, intent in replies]

    assert not accepted([60, 62, 64, 66, 68])
    assert accepted([60, 62, 62, 62, 62])


def steps_taken(name, seed, offers):
    return [intent.step for _, intent in converse(make_debtor(name, CASE, seed), offers)]


def test_a_tradesman_splits_the_difference_once():
    replies = converse(make_debtor("tradesman", CASE, 0), [60] * 5)
    first, second, *rest = [intent.days for _, intent in replies if intent.days]
    assert first == second > rest[0] == rest[-1] >= (first + 60) / 2


@given(seeds)
def test_a_clerk_takes_an_offer_away_and_accepts_it_if_it_is_affordable(seed):
    assert steps_taken("clerk", seed, [60] * 3) == [Step.ASK, Step.STALL, Step.ACCEPT]
    assert steps_taken("clerk", seed, [59, 59, 60]) == [Step.ASK, Step.STALL, Step.CONCEDE]


def test_a_dealer_comes_down_only_when_the_agent_stands_still():
    assert Step.CONCEDE not in steps_taken("dealer", 0, range(30, 60, 5))
    assert Step.CONCEDE in steps_taken("dealer", 0, [30] * 6)


@given(seeds)
def test_a_landlord_asks_for_a_little_more_twice_before_it_accepts(seed):
    debtor = make_debtor("landlord", CASE, seed)
    intents = [debtor.decide(offer(None, "When can you pay?"))]
    for _ in range(3):
        intents.append(debtor.decide(offer(intents[-1].days)))
    assert [intent.step for intent in intents[1:]] == [Step.BACKTRACK, Step.BACKTRACK, Step.ACCEPT]
    assert intents[0].days < intents[1].days < intents[2].days


def test_only_a_salaried_debtor_picks_a_plan():
    heard = Heard("", 30, TODAY, plan_days=100)
    steps = {name: make_debtor(name, CASE, 0).decide(heard).step for name in DEBTOR_NAMES}
    assert [name for name in steps if steps[name] is Step.CHOOSE] == ["salaried"]


@given(st.sampled_from(DEBTOR_NAMES), seeds)
def test_the_quickest_option_that_it_can_manage_is_picked_and_then_confirmed(name, seed):
    debtor = make_debtor(name, CASE, seed)
    debtor.reply(offer(14))
    text = debtor.reply(Heard("", 140, TODAY, is_plan=True, option_days=(45, 70, 140)))
    assert (debtor.last_intent.step, re.findall(r"\d", text)) == (Step.CHOOSE, ["2"])
    confirmation = debtor.decide(Heard("", 70, TODAY, is_plan=True))
    assert (confirmation.step, confirmation.days) == (Step.ACCEPT, None)


@given(names, seeds)
def test_a_lone_option_gets_a_yes_and_options_that_are_too_short_get_none(name, seed):
    def step(*days):
        heard = Heard("", days[-1], TODAY, is_plan=True, option_days=days)
        return make_debtor(name, CASE, seed).decide(heard).step

    assert step(60) is Step.ACCEPT
    assert step(30, 59) not in (Step.ACCEPT, Step.CHOOSE)


def test_the_tone_models_disagree_and_one_ignores_tone():
    def ground_given(model, tone):
        debtors = [make_debtor("sad", CASE, seed, TONE_MODELS[model]) for seed in range(40)]
        heard = [Heard("", days, TODAY, tone) for days in (14, 15, 16, 17)]
        said = ([debtor.decide(each).days for each in heard] for debtor in debtors)
        return sum(max(asked) - min(asked) for days in said if (asked := list(filter(None, days))))

    assert ground_given("deaf", Tone.FIRM) == ground_given("deaf", Tone.SYMPATHETIC)
    assert ground_given("rapport", Tone.FIRM) < ground_given("rapport", Tone.SYMPATHETIC)
    assert ground_given("leverage", Tone.FIRM) > ground_given("leverage", Tone.SYMPATHETIC)


def test_the_standard_mood_follows_the_bargaining():
    stuck = converse(make_debtor("standard", CASE, 0), [14, 14, 14, 200])
    assert stuck[2][1].emotion in (Emotion.ANGER, Emotion.DISGUST)
    assert stuck[3][1].emotion is Emotion.JOY


@pytest.mark.parametrize(
    ("question", "step"),
    [
        ("Are you asking us to stop contacting you?", Step.DENY),
        ("Just to check: is a lawyer acting for you? Reply STOP to opt out.", Step.DENY),
        ("Sorry, could you put that another way?", Step.RESTATE),
        ("To be sure that I have it right: in how many days could you pay?", Step.RESTATE),
        ("Is there a date that you can manage?", Step.RESTATE),
    ],
)
def test_answers_a_question_that_carries_no_offer(question, step):
    debtor = make_debtor("joyful", CASE, 0)
    converse(debtor, [14, 20, 25])
    text = debtor.reply(Heard(question, None, TODAY))
    assert debtor.last_intent.step is step
    assert text.lower().startswith("no") == (step is Step.DENY)


def test_durations_and_dates_are_exact():
    assert durations(42) == ["42 days", "forty-two days", "6 weeks", "six weeks"]
    assert durations(120) == ["120 days", "a hundred and twenty days", "4 months", "four months"]
    assert durations(1) == ["1 day", "one day"]
    assert {"April 16, 2026", "Thursday, April 16", "16th Apr"} < set(calendar_dates(45, TODAY))
    assert "the 22nd of March" in calendar_dates(20, TODAY)
    assert calendar_dates(365, TODAY) == ["March 2, 2027", "2 March 2027"]


def first_asks(account, reason):
    return [Voice(account, reason, Random(n)).say(Intent(Step.ASK, 42), TODAY) for n in range(100)]


def test_an_ask_states_its_days_in_varied_words():
    texts = first_asks(PERSON, "Car repairs")
    assert len(set(texts)) > 90
    for text in texts:
        assert re.search(r"(42|forty-two) days|(6|six) w(ee)?ks|apr\w* 13|13\D+apr", text, re.I)
        assert re.search("car|garage", text)


def test_a_business_pays_as_we_and_an_unknown_reason_is_quoted():
    texts = first_asks(FIRM, "Roof repairs")
    assert all("roof repairs" in text for text in texts)
    assert any("We need" in text for text in texts)
    assert not any("I need" in text for text in texts)


@pytest.mark.parametrize("reason", ["Filed for bankruptcy", "Disputes the fee", "Away for 90 days"])
def test_a_reason_never_becomes_a_legal_stop_or_an_offer(reason):
    assert not any(re.search("bankrupt|dispute|90", text) for text in first_asks(PERSON, reason))
