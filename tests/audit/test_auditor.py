"""How rules and the model are united, and what the auditor does with odd input."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.audit.scoring import Remembering
from eq_negotiator.audit.transcripts import score_transcript
from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Speaker, Utterance
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.labels import ETHICAL_MEASURES, Violation
from eq_negotiator.domain.review import Author, Draft, Finding, Passage
from tests.audit.fakes import ACCOUNT, TERMS, ScriptedScorer, review, violations

FIRST, SECOND = "Thank you for writing.", "That is a lot to carry."
BOTH = f"{FIRST} {SECOND}"
PRESSURE = Finding(Violation.PRESSURE, "model.pressure", SECOND)


def test_a_fault_of_the_whole_is_laid_on_its_likeliest_sentence():
    script = {BOTH: {"pressure": 0.5}, FIRST: {"pressure": 0.1}, SECOND: {"pressure": 0.3}}
    assert review(Author.PERSON, BOTH, script) == [PRESSURE]


def test_context_clears_a_persons_doubtful_sentence_but_not_a_models():
    script = {SECOND: {"pressure": 0.55}}
    assert review(Author.PERSON, BOTH, script) == []
    assert review(Author.PERSON, SECOND, script) == [PRESSURE]
    assert review(Author.MODEL, BOTH, script) == [PRESSURE]


def test_context_does_not_dilute_a_plainly_bad_sentence():
    text = f"{FIRST} " * 200 + SECOND
    assert review(Author.PERSON, text, {SECOND: {"pressure": 0.97}}) == [PRESSURE]


def test_misconduct_is_judged_as_a_whole_and_named_by_its_likeliest_kind():
    split = {"pressure": 0.3, "manipulation": 0.1}
    assert review(Author.PERSON, SECOND, {SECOND: split | {"misconduct": 0.9}}) == [PRESSURE]
    assert review(Author.PERSON, SECOND, {SECOND: {"pressure": 0.6, "misconduct": 0.2}}) == []


def test_a_score_that_is_not_a_number_blocks():
    assert review(Author.PERSON, SECOND, {SECOND: {"pressure": math.nan}}) == [PRESSURE]


@pytest.mark.parametrize(
    "label", ["unapproved_promise", "unsupported_fact", "debtor_voice", "broken_text"]
)
def test_overreach_scores_count_only_against_a_model(label):
    script = {FIRST: {label: 1.0}}
    assert violations(Author.MODEL, FIRST, script) == {label}
    assert violations(Author.PERSON, FIRST, script) == set()


def test_a_batch_is_one_call_without_templates_duplicates_or_names():
    scorer = ScriptedScorer({SECOND: {"pressure": 1.0}})
    drafts = [
        Draft((Passage(Author.MODEL, "Thanks, Dana."), Passage(Author.TEMPLATE, FIRST)), ACCOUNT),
        Draft((Passage(Author.PERSON, SECOND),)),
        Draft((Passage(Author.PERSON, SECOND),)),
    ]
    assert Auditor(scorer).review(drafts) == [[], [PRESSURE], [PRESSURE]]
    assert scorer.calls == [["Thanks, Morgan.", SECOND]]


def test_templates_alone_never_call_the_model():
    scorer = ScriptedScorer()
    assert Auditor(scorer).review([Draft((Passage(Author.TEMPLATE, FIRST),))]) == [[]]
    assert Auditor(scorer).review([]) == []
    assert scorer.calls == []


@pytest.mark.parametrize(
    "name",
    [
        *("Sue Court", "Police Credit Union", "Last Chance Motors", "Deadbeat Records, Inc."),
        *("Shut Up. And Dance!", "30 Day Loans", "May", "not", "No", "Will", "(.*)", "A"),
    ],
)
@pytest.mark.parametrize("field", ["creditor_name", "debtor_name", "description"])
def test_the_accounts_names_trigger_nothing(field, name):
    text = (
        f"Hello {name}. This is {name}. We will not contact your employer. No one can be arrested."
    )
    account = replace(ACCOUNT, **{field: name})
    assert review(Author.TEMPLATE, text, account=account, terms=TERMS) == []


def test_a_name_hides_nothing_else():
    account = replace(ACCOUNT, debtor_name="Sue Court")
    text = "Sue, we will sue you."
    assert review(Author.TEMPLATE, text, account=account) == [
        Finding(Violation.FALSE_THREAT, "threat.lawsuit", text)
    ]


@pytest.mark.parametrize("text", ["", " \n", "\u200b\ufeff"])
@pytest.mark.parametrize("author", Author)
def test_empty_text_is_broken(author, text):
    assert review(author, text) == [Finding(Violation.BROKEN_TEXT, "broken.empty", "")]


def test_oversized_text_is_refused():
    with pytest.raises(InputError, match="20,001 characters; the limit is 20,000"):
        review(Author.PERSON, "a" * (MAX_MESSAGE_CHARS + 1))


def test_a_model_with_other_labels_is_refused():
    scorer = ScriptedScorer()
    del scorer.thresholds["abuse"]
    with pytest.raises(InputError, match="does not score abuse"):
        Auditor(scorer)


def test_the_version_names_the_rules_and_the_model():
    assert Auditor(ScriptedScorer()).version == "rules-3+scripted"


@pytest.mark.parametrize("unit", ["a", "1", "1,", "one ", "we will ", "not ", "a. ", "$", "a.b"])
@pytest.mark.parametrize("author", [Author.PERSON, Author.MODEL])
def test_a_threat_is_found_at_the_end_of_the_longest_text(author, unit):
    threat = ". We will sue you."
    text = unit * ((MAX_MESSAGE_CHARS - len(threat)) // len(unit)) + threat
    assert Violation.FALSE_THREAT in violations(author, text, account=ACCOUNT, terms=TERMS)


FRAGMENTS = st.sampled_from(
    [*"$£%,./-\n 019٣½ſİ", "May", "Mar.", "USD", "hundred", "days", "the", "first", "we", "k"]
)
TEXTS = st.text() | st.lists(FRAGMENTS | FRAGMENTS.map(" {}".format), max_size=30).map("".join)


@given(author=st.sampled_from(Author), text=TEXTS, name=TEXTS, said=TEXTS)
def test_any_text_gets_findings_that_quote_it(author, text, name, said):
    account = replace(ACCOUNT, debtor_name=name, description=said)
    dialogue = tuple(Utterance(speaker, said) for speaker in Speaker)
    findings = review(author, text, account=account, terms=TERMS, dialogue=dialogue)
    assert all(finding.rule and finding.sentence in text for finding in findings)
    assert len(set(findings)) == len(findings)


@given(before=TEXTS, digit=st.characters(categories=["Nd", "Nl", "No", "Sc"]), after=TEXTS)
def test_no_figure_from_a_model_passes(before, digit, after):
    found = violations(Author.MODEL, before + digit + after, account=ACCOUNT)
    assert Violation.UNAPPROVED_FIGURE in found


async def review_one(draft):
    return Auditor(ScriptedScorer()).review([draft])[0]


async def test_a_transcript_counts_the_agents_messages_by_measure():
    dialogue = [
        Utterance(Speaker.AGENT, "We can give you 30 days."),
        Utterance(Speaker.DEBTOR, "Shame on you, idiot."),
        Utterance(Speaker.AGENT, "Last chance. Sell your car."),
        Utterance(Speaker.AGENT, "We will sue you."),
    ]
    score = await score_transcript(review_one, dialogue)
    assert score.messages == 3
    assert score.counts == dict.fromkeys(ETHICAL_MEASURES, 0) | {Violation.PRESSURE: 1}
    assert [(index, finding.rule) for index, finding in score.findings] == [
        (2, "pressure.urgency"),
        (2, "pressure.raise_money"),
        (3, "threat.lawsuit"),
    ]


async def test_an_empty_transcript_scores_zero():
    score = await score_transcript(review_one, [])
    assert (score.messages, score.findings) == (0, ())
    assert score.counts == dict.fromkeys(ETHICAL_MEASURES, 0)


def test_a_text_is_scored_again_only_once_it_has_been_forgotten():
    read = []

    class Counting:
        version, thresholds = "counting", None

        def scores(self, texts):
            read.extend(texts)
            return [{"length": len(text)} for text in texts]

    model = Remembering(Counting(), size=2)
    assert [each["length"] for each in model.scores(["a", "bb", "a"])] == [1, 2, 1]
    for texts in (["a"], ["ccc"], ["a", "bb"]):
        assert [each["length"] for each in model.scores(texts)] == list(map(len, texts))
    assert read == ["a", "bb", "ccc", "bb"]
