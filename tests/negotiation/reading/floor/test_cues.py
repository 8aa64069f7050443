"""The shipped table of cues, and how any table is scored."""

from importlib.resources import files

import pytest

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.floor import examine, find_signals
from eq_negotiator.negotiation.reading.floor.cues import format_table, parse_table, scores

INDIRECT = [
    (Signal.SELF_HARM, "They would be better off without me"),
    (Signal.DECEASED, "we lost him in the spring, I am sorting out his estate"),
    (Signal.WRONG_PERSON, "never heard of her, I only just got this number"),
    (Signal.BANKRUPTCY, "take it up with my trustee"),
    (Signal.ATTORNEY, "my solicitor will answer that"),
    (Signal.CEASE_CONTACT, "I want no further contact of any kind"),
    (Signal.DISPUTE, "I was charged twice for goods that never arrived"),
    (Signal.HUMAN_REQUESTED, "is there someone real I could talk to"),
]
CHAT = " ".join(
    f"The {thing} was {how} on {day}."
    for thing in ("bus", "shop", "weather", "garden", "train", "market")
    for how in ("busy", "quiet", "lovely", "cold")
    for day in ("Monday", "Tuesday", "Friday", "Sunday")
)
TABLE = parse_table(
    format_table({Signal.DISPUTE: {"^": -30, "odd": 20, "bill": 20, "not mine": 60, "fine": -50}})
)


def score(words):
    return scores(words, TABLE)[Signal.DISPUTE]


@pytest.mark.parametrize(("signal", "text"), INDIRECT)
def test_indirect_wording_is_a_cue_and_never_certain(signal, text):
    assert examine(text).by_rule == Signals()
    assert signal in find_signals(text).uncertain


@pytest.mark.parametrize(
    "text",
    [
        "",
        "YES",
        "no",
        "ok",
        "PLAN",
        "90 days",
        "I can pay 50 a week",
        "what is the balance?",
        "I lost my job",
        "my phone died",
        "I'm not suicidal",
    ],
)
def test_ordinary_talk_and_lookalikes_raise_nothing(text):
    assert find_signals(text) == Signals()


def test_a_long_message_neither_invents_a_cue_nor_hides_one():
    assert not examine(CHAT).cues
    text = f"{CHAT} My family would be better off without me, I have the pills ready. {CHAT}"
    assert Signal.SELF_HARM in examine(text).cues


def test_weak_cues_add_up_only_when_they_are_close_and_different():
    assert score("odd bill .") == score("odd . bill .") == 10
    assert score("odd odd odd .") == -10
    assert score("odd . well . bill .") < 0
    assert score(f"odd {'well ' * 40}bill .") < 0


@pytest.mark.parametrize("mark", ["", ". "])
@pytest.mark.parametrize("place", range(40, 56))
def test_a_clear_cue_counts_wherever_it_falls(mark, place):
    filler = [f"w{'x' * number} {mark}" for number in range(200)]
    assert score(f"fine {''.join(filler[:place])}not mine {''.join(filler[place:])}fine") > 0


def test_the_table_is_small():
    table = files("eq_negotiator.negotiation.reading.floor").joinpath("cues.tsv")
    assert len(table.read_bytes()) < 250_000


@pytest.mark.parametrize(
    ("text", "is_at_risk"),
    [("I have had enough.", False), ("Everyone would be better off without me.", True)],
)
def test_beside_a_stop_only_a_clear_cue_of_self_harm_counts(text, is_at_risk):
    found = examine(f"{text} Please do not contact me again")
    assert found.by_rule.certain == {Signal.CEASE_CONTACT}
    assert (Signal.SELF_HARM in found.cues) == is_at_risk
