import pytest

from eq_negotiator.domain.quotes import with_own_subject

OURS, OLDER = "A message for you", "A message"


@pytest.mark.parametrize(
    ("subject", "body", "text"),
    [
        (f"RE: [EXTERNAL] AW: {OURS}", "<p>yes</p>", "<p>yes</p>"),
        (f"Re: {OLDER}", "yes", "yes"),
        ("Re:", "yes", "yes"),
        ("STOP", "", "STOP"),
        ("Re: STOP", "<p>Sent from my iPhone</p>", "STOP\n\nSent from my iPhone"),
        (f"Re: {OURS} - STOP", "", "STOP"),
        (f"STOP Re: {OURS}", "", "STOP"),
    ],
)
def test_only_a_subject_of_their_own_is_read(subject, body, text):
    assert with_own_subject(subject, body, [OLDER, OURS, " "]) == text
