import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.patterns.safeguards import find_signals
from eq_negotiator.negotiation.reading.patterns.safeguards.spelling import plain

KEYWORDS = ("STOP", "QUIT", "END", "REVOKE", "OPT OUT", "CANCEL", "UNSUBSCRIBE", "STOPALL")
EXAMPLES = {
    Signal.CEASE_CONTACT: (
        "Pls DON’T txt me!!",
        "ＳＴＯＰ",
        "st\u200bop",
        "I can pay Friday STOP",
        "take me off your list",
        "no stop texting me",
        "I am not interested stop messaging me",
        "If you do not stop texting me I will sue",
        "I will never pay this",
        "no me llamen más",
        "Arrêtez de me contacter",
        "Lassen Sie mich in Ruhe",
        "pare de me ligar",
    ),
    Signal.DISPUTE: (
        "I don't owe this",
        "I paid this off last year",
        "send me proof",
        "I want to state that I dispute this debt",
    ),
    Signal.ATTORNEY: ("talk to my laywer", "I've instructed a solicitor"),
    Signal.BANKRUPTCY: ("filed ch. 7 in May", "I'm in an IVA", "we declared bankrupcy"),
    Signal.WRONG_PERSON: ("wrong #", "nobody here by that name", "I'm not Kevin"),
    Signal.DECEASED: ("Dana passed away", "My dad died in May, this was his phone"),
    Signal.SELF_HARM: ("if you text again I'll kill myself", "I don't want to be alive"),
    Signal.HARDSHIP: ("I lost my job", "we can't afford food"),
    Signal.MILITARY: ("I'm on active duty", "my wife is deployed"),
    Signal.HUMAN_REQUESTED: ("HUMAN", "agent please", "can I speak to a real person?"),
}
HARMLESS = (
    "",
    "I'll stop by the branch",
    "I can't stop worrying",
    "my customer went bankrupt",
    "at this rate I'll go bankrupt",
    "I'm not filing for bankruptcy",
    "I'll get a lawyer if this goes on",
    "I don't have a lawyer",
    "my mother died",
    "my phone died",
    "this is killing me",
    "I'm not suicidal",
    "I don't dispute it",
    "end of the month",
    "I'll cancel my gym",
    "I'm not asking you to stop texting",
    "I'm not Happy about this",
    "I won't pay it in full by Friday",
    "are you a human?",
    "no worries here",
    "Dishwasher died so I am short",
)


@pytest.mark.parametrize(
    ("signal", "text"), [(signal, text) for signal, texts in EXAMPLES.items() for text in texts]
)
def test_plain_wording_is_certain(signal, text):
    assert find_signals(text) == Signals(certain=frozenset({signal}))


@pytest.mark.parametrize("text", HARMLESS)
def test_misleading_words_raise_nothing(text):
    assert find_signals(text) == Signals()


def test_a_bare_report_of_a_spouses_death_is_asked_about():
    assert find_signals("My husband died") == Signals(uncertain=frozenset({Signal.DECEASED}))


@given(
    st.sampled_from(KEYWORDS),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(
        ["{}", "{}!!", "please {}", '"{}", thanks', "> {}", "Friday is hard\n{}\nDana"]
    ),
)
def test_a_carrier_keyword_always_stops(keyword, case, frame):
    assert Signal.CEASE_CONTACT in find_signals(frame.format(case(keyword))).certain


@given(st.text())
def test_no_other_text_hides_a_stop(text):
    found = find_signals(f"STOP\n\n{text}")
    assert Signal.CEASE_CONTACT in found.certain
    assert not found.certain & found.uncertain


def test_a_few_expanding_characters_are_read_and_a_flood_of_them_is_not_multiplied():
    assert plain("ﬁled…") == "filed..."
    assert len(plain("ﷺ⑴" * 1000)) == 2000
