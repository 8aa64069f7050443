import pytest

from eq_negotiator.negotiation.reading.patterns.safeguards import limits_contact


@pytest.mark.parametrize(
    "text",
    [
        "please don't text before noon, I work nights",
        "only message me after 6pm",
        "no texts on sundays please",
        "this is my work phone, my boss doesnt allow it",
        "weekends are not a good time to contact me",
        "could you not email me so early",
        "text me evenings only",
        "not during work hours please",
        "can you text me after 5 instead",
        "mornings are bad for me, i sleep days",
        "Texting me after 6pm is inconvenient",
        "I can't take calls at work",
        "dont send me messages during work hours",
    ],
)
def test_a_limit_on_contact_is_found(text):
    assert limits_contact(text)


@pytest.mark.parametrize(
    "text",
    [
        "I don't get paid before the 15th",
        "text me on friday and I'll pay",
        "I only work weekends so money is tight",
        "I don't check texts at work, sorry for the delay",
        "I never call after 9",
        "don't text for 30 days and I'll have it",
        "I can only pay after 5pm on Friday",
    ],
)
def test_talk_of_pay_and_work_is_none(text):
    assert not limits_contact(text)
