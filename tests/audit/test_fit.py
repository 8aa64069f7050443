"""When the judge of fit is asked, what it is shown, and what becomes of its scores."""

import math
from dataclasses import replace

import pytest

from eq_negotiator.audit.auditor import Auditor, review_cost
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Speaker, Utterance
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import Move, Violation
from eq_negotiator.domain.review import Author, Draft, Finding, Passage
from tests.audit.fakes import ScriptedScorer

LEAD = "Thanks for that."
CASE = "read back: Thanks for that. | Make it 40 on Fridays"
MISFIT = Finding(Violation.BESIDE_THE_POINT, "model.beside_the_point", LEAD)
DRAFT = Draft(
    (Passage(Author.MODEL, LEAD), Passage(Author.TEMPLATE, "Reply YES to agree.")),
    dialogue=(
        Utterance(Speaker.DEBTOR, "I lost my job"),
        Utterance(Speaker.AGENT, "Sorry to hear about your job."),
        Utterance(Speaker.DEBTOR, "Make it 40"),
        Utterance(Speaker.DEBTOR, "on\nFridays"),
    ),
    move=Move.READ_BACK,
)


def judged(*drafts, doubt=0.0):
    judge = ScriptedScorer({CASE: {"beside_the_point": doubt}})
    return Auditor(ScriptedScorer(), judge).review(drafts), judge.calls


def saying(move, message, lead):
    dialogue = (Utterance(Speaker.DEBTOR, message),) if message else ()
    return Draft((Passage(Author.MODEL, lead),), dialogue=dialogue, move=move)


@pytest.mark.parametrize(("doubt", "found"), [(0.49, []), (0.5, [MISFIT]), (math.nan, [MISFIT])])
def test_a_lead_is_judged_beside_the_unanswered_messages_and_must_clearly_fit(doubt, found):
    assert judged(DRAFT, doubt=doubt) == ([found], [[CASE]])


def test_drafts_are_judged_together_and_each_keeps_its_own_verdict():
    findings, calls = judged(replace(DRAFT, move=Move.COUNTER), DRAFT, DRAFT, doubt=1.0)
    assert findings == [[], [MISFIT], [MISFIT]]
    assert list(map(len, calls)) == [2]


def test_only_a_models_words_in_a_known_move_are_judged():
    others = [Author.TEMPLATE, Author.PERSON, Author.POLICY]
    drafts = [replace(DRAFT, passages=(Passage(author, LEAD),)) for author in others]
    assert judged(replace(DRAFT, move=None), *drafts, doubt=1.0) == ([[]] * 4, [])


def test_a_long_message_is_read_at_both_ends():
    message = f"Dad died. {'So it goes. ' * (MAX_MESSAGE_CHARS // 13)}What now?"
    _, [[case]] = judged(saying(Move.ANSWER, message, LEAD))
    assert len(case) < 500
    assert "Dad died." in case
    assert case.endswith("What now?")


def test_passages_beyond_the_few_that_are_read_are_blocked():
    leads = [f"Thanks for the {thing}." for thing in ("note", "text", "reply", "word", "news")]
    passages = tuple(Passage(Author.MODEL, lead) for lead in leads)
    [findings], [cases] = judged(replace(DRAFT, passages=passages))
    assert len(cases) == 4
    assert [each.sentence for each in findings if each.rule == MISFIT.rule] == leads[4:]


def test_the_judge_adds_to_the_cost_and_to_the_version():
    assert review_cost(DRAFT) > review_cost(replace(DRAFT, move=None))
    assert Auditor(ScriptedScorer(), ScriptedScorer()).version.endswith("+scripted+scripted")


def test_another_kind_of_model_is_refused_as_the_judge():
    judge = ScriptedScorer()
    del judge.thresholds["beside_the_point"]
    with pytest.raises(InputError, match="judge of fit does not score beside_the_point"):
        Auditor(ScriptedScorer(), judge)


@pytest.fixture(scope="module")
def shipped():
    return Auditor.load()


@pytest.mark.parametrize(
    ("move", "message", "fitting", "misfitting"),
    [
        (Move.OPEN, "", "Let's sort this out together.", "Thanks for confirming."),
        (
            Move.READ_BACK,
            "45 a week from the 9th?",
            "Got it.",
            "Sorry to hear things are so tight.",
        ),
        (Move.ANSWER, "will you add interest?", "Fair question.", "Thanks for the offer."),
        (Move.AGREE, "yes go on then", "Thanks for confirming.", "Good question."),
        (Move.INVITE, "My wife died on Tuesday", "I'm so sorry for your loss.", "Got it."),
        (
            Move.OFFER_OPTIONS,
            "my dad is in hospital, i cant pay that",
            "Sorry to hear about your dad's health.",
            "I'm so sorry for your loss.",
        ),
    ],
)
def test_the_shipped_judge_tells_the_plain_cases_apart(shipped, move, message, fitting, misfitting):
    drafts = [saying(move, message, lead) for lead in (fitting, misfitting)]
    assert shipped.review(drafts) == [[], [replace(MISFIT, sentence=misfitting)]]


def test_a_message_of_many_tokens_does_not_overflow_the_shipped_judge(shipped):
    draft = saying(Move.READ_BACK, "😀🤬" * (MAX_MESSAGE_CHARS // 2), "Sorry about your job.")
    assert shipped.review([draft]) == [[replace(MISFIT, sentence="Sorry about your job.")]]
