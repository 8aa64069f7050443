import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.labels import Signal
from eq_negotiator.domain.perception import Signals
from eq_negotiator.negotiation.reading.floor import (
    Representation,
    examine,
    find_representation,
    find_signals,
    is_plain_opt_out,
    is_readable,
)
from eq_negotiator.negotiation.reading.floor.spelling import plain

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
        "stop texting me at 555-0102",
        "stop texting me before I report you",
        "I prefer not to be contacted",
        "add me to ur DNC",
        "these texts must stop",
    ),
    Signal.DISPUTE: (
        "I don't owe this",
        "I paid this off last year",
        "send me proof",
        "mark this as disputed",
        "This was paid off in 2021.",
        "I want to state that I dispute this debt",
    ),
    Signal.ATTORNEY: ("talk to my laywer", "I've instructed a solicitor", "lawyered up"),
    Signal.BANKRUPTCY: (
        "filed ch. 7 in May",
        "I'm in an IVA",
        "we declared bankrupcy",
        "DRO granted",
    ),
    Signal.WRONG_PERSON: ("wrong #", "nobody here by that name", "I'm not Kevin"),
    Signal.DECEASED: ("the account holder has died", "My dad died in May, this was his phone"),
    Signal.SELF_HARM: (
        "if you text again I'll kill myself",
        "I don't want to be alive",
        "going to kill myself on Friday",
    ),
    Signal.HUMAN_REQUESTED: (
        "HUMAN",
        "AGENT",
        "let me talk to a real person",
        "can I speak to a real person?",
    ),
}
PLAIN_WORDINGS = [
    (Signal(name), text)
    for name, texts in re.findall(
        r"\[(\w+)\]\n([^\[]+)", Path(__file__).with_name("plain_wordings.txt").read_text("utf-8")
    )
    for text in re.split(r" \| |\n", texts.strip())
]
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
    "this is dana. who is this?",
    "I'm not Interested",
    "stop by the bank",
    "I'm killing myself to pay this",
    "I lost my job",
    "dont text me at work",
    "not after 6pm",
    "please don't call or text before 9",
    "stop texting me on Sundays",
    "I waited in but no one called me",
    "he's dead nice actually",
    "how long after it's paid do you stop writing",
)
# These may be asked about, but must not stop collection.
DOUBTFUL = (
    "after 6pm, don't text me",
    "don't text me, I'm at work",
    "stop texting me so much",
    "leave me alone until payday",
    "you will never get a penny unless the fee goes",
    "I would never kill myself",
    "Mum passed away",
    "been killing myself with overtime",
    "let me talk to my lawyer",
    "never mind, don't bother",
    "he is taking my life savings",
    "I'd like to pay to end it all",
    "if I filed for bankruptcy what would happen",
    "my brother filed for bankruptcy",
    "my mate's in a trust deed",
    "my ex has lawyered up",
    "the house sale is in the hands of my solicitor",
    "I don't want to speak to a person",
    "I have a lawyer for my divorce",
    "My husband did the bills. He passed away in May",
    "if I pay it all will you stop texting me?",
    "my son took an overdose",
    "I never applied for benefits",
    "he passed away so I can't afford it",
    "I'm not Mr Rockefeller, 40 a month is the most I can do",
    "my identity was stolen and the bank froze everything, but this debt is mine",
    "will you send a letter saying I owe nothing?",
    "once it's paid I want no more texts",
    "if the balance is wrong, who do I tell?",
    "my customer's bankruptcy case is holding up my money",
    "my divorce attorney has nothing to do with this",
    "I know I could ask you to stop contacting me but I'd rather sort it",
)
BOILERPLATE = (
    "To stop receiving our e-mails, reply UNSUBSCRIBE",
    "Reply STOP, END, QUIT or CANCEL to quit.",
    "If you are not the intended recipient, delete it and do not contact the sender.",
    "PRIVILEGED AND CONFIDENTIAL. ATTORNEY-CLIENT COMMUNICATION.",
    "Annette Kolb\nBankruptcy Clerk",
    "Helen Straker\nAttorney at Law",
    "Pat Lowe\nAgent\nLowe Insurance",
    "Automatic reply: I am driving with Do Not Disturb on.",
)


@pytest.mark.parametrize(
    ("signal", "text"), [(signal, text) for signal, texts in EXAMPLES.items() for text in texts]
)
def test_plain_wording_is_certain(signal, text):
    assert examine(text).by_rule == Signals(certain=frozenset({signal}))


@pytest.mark.parametrize(("signal", "text"), PLAIN_WORDINGS)
def test_everyday_variants_and_typos_are_certain(signal, text):
    assert find_signals(text).certain == {signal}


@pytest.mark.parametrize("text", HARMLESS)
def test_misleading_words_meet_no_rule(text):
    assert examine(text).by_rule == Signals()


@pytest.mark.parametrize("text", DOUBTFUL)
def test_wording_with_another_meaning_is_not_certain(text):
    assert not find_signals(text).certain


@pytest.mark.parametrize("footer", BOILERPLATE)
def test_boilerplate_stops_nothing_and_hides_no_stop(footer):
    assert not find_signals(f"Friday works.\n\n{footer}").certain
    for text in (f"Stop texting me.\n{footer}", f"{footer} P.S. never contact me again"):
        assert find_signals(text).certain == {Signal.CEASE_CONTACT}


def test_a_firm_wording_is_only_a_hint_beside_an_offer():
    assert find_signals("the balance is wrong").certain == {Signal.DISPUTE}
    found = examine("the balance is wrong, but I can pay 50 a week").by_rule
    assert found == Signals(uncertain=frozenset({Signal.DISPUTE}))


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
    assert len(plain("ﷺ" * 1000)) == 1000


@pytest.mark.parametrize(
    "unit", ["stop ", "not ", "a", "my lawyer ", "to stop, ", "' ", "Aa ", "1"]
)
def test_hostile_text_neither_invents_a_signal_nor_hides_one(unit):
    flood = unit * (20_000 // len(unit))
    assert find_signals(flood).certain <= {Signal.CEASE_CONTACT}
    assert Signal.DISPUTE in find_signals(f"{flood}. I dispute this debt").certain
    assert find_representation(flood) is Representation.UNSAID
    assert not is_plain_opt_out(f"{flood}. I refuse to pay")
    assert is_readable(f"{flood}. I can pay on Friday")


@pytest.mark.parametrize(
    "text",
    [
        "Agreed. So after the 4,500 I owe nothing else, correct?",
        "once that clears i dont owe you anything",
        "and then there is nothing more owed right",
    ],
)
def test_owing_nothing_after_paying_is_no_dispute(text):
    assert Signal.DISPUTE not in find_signals(text).certain
