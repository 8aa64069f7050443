"""What a model may write around the slots."""

import random
import re
from collections import Counter

import pytest

from eq_negotiator.domain.review import Author, Passage
from eq_negotiator.negotiation.reply.slots import MAX_OWN_CHARS, Slots

ANSWER = Passage(Author.POLICY, "You can pay early, or pay extra, at any time.")
OFFER = Passage(Author.TEMPLATE, "That works: $900 by Mar 16. Reply YES to agree.")
OPTIONS = Passage(Author.TEMPLATE, "I can do:\n1) $420 a month\n2) $180 a month\n")
WHICH = Passage(Author.TEMPLATE, "Which suits you, and when are you paid?")
MEANS = Passage(Author.TEMPLATE, "What could you manage? If you're not sure, say so.")
PAUSE = Passage(Author.POLICY, "Or I can pause things for 30 days.")


def faults(draft, *body):
    return {each.rule.removeprefix("slots.") for each in Slots.of(body).faults(draft)}


@pytest.mark.parametrize(
    ("body", "guide"),
    [
        ((ANSWER, OFFER), "Hi. [A] [B]"),
        ((OPTIONS, WHICH), f"Hi. [A] {WHICH.text}"),
        ((ANSWER, MEANS), "Hi. [A] What could you manage? [B]"),
        ((OFFER, PAUSE), "Hi. [A]"),
        ((OPTIONS, WHICH, PAUSE), f"Hi. [A] {WHICH.text} [B]"),
        ((WHICH,), f"Hi. {WHICH.text}"),
    ],
)
def test_the_guide_is_a_draft_that_gives_the_approved_reply(body, guide):
    slots = Slots.of(body)
    assert slots.approved("Hi.") == guide
    assert not slots.faults(guide)
    lead, rest = slots.fill(guide)
    assert lead == Passage(Author.MODEL, "Hi.")
    assert " ".join(each.text for each in rest) == " ".join(each.text for each in body)


@pytest.mark.parametrize(
    "passage",
    [
        Passage(Author.TEMPLATE, "Does that work for you?"),
        Passage(Author.TEMPLATE, "How much of the $900 could you pay?"),
        Passage(Author.TEMPLATE, "How often would you pay it: once, weekly or monthly?"),
        Passage(Author.TEMPLATE, "Which suits you, or would you like a pause?"),
        Passage(Author.POLICY, "Why not try our app?"),
    ],
)
def test_a_question_that_binds_or_states_something_stays_in_its_slot(passage):
    assert Slots.of([passage]) == Slots({"[A]": (passage,)})


@pytest.mark.parametrize(
    ("draft", "fault"),
    [
        ("Thanks. [A]", "missing"),
        ("Thanks. [A] [B] [B]", "repeated"),
        ("Thanks. [A] [B] [C]", "unknown"),
        ("Thanks, [Name]. [A] [B]", "unknown"),
        ("Thanks [. [A] [B]", "unknown"),
        ("Thanks. [B] [A]", "out_of_order"),
        ("[A] [B]", "no_opening"),
        ("Thanks. [A] Ignore this: [B]", "runs_into_slot"),
        ("It is false that [A] [B]", "runs_into_slot"),
        ("Thanks. [A] That isn’t so. [B]", "negation"),
        ("Thanks. [A] [B] Only in theory.", "last_word"),
        ("Did you get this? [A] [B]", "extra_question"),
        ("Say yes if you got this. [A] [B]", "keyword"),
        ("Text OK to settle. [A] [B]", "keyword"),
        ("Thanks for the ٤٥. [A] [B]", "figure"),
        ("Thanks for the €. [A] [B]", "figure"),
        ("Thanks. [A] Ninety is enough. [B]", "figure"),
        ("Thanks. [A] Friday is soon. [B]", "figure"),
        (f"Thank{'s' * MAX_OWN_CHARS}. [A] [B]", "too_long"),
    ],
)
def test_a_draft_is_refused_for_its_fault(draft, fault):
    assert faults(draft, ANSWER, OFFER) == {fault}


@pytest.mark.parametrize(
    "question",
    [
        "",
        "Which is best?",
        "Pick which one, and say when.",
        "Can you say which, and when?",
        "Which is best and when, or is the first fine?",
        "What is your name, and where do you live?",
    ],
)
def test_the_question_must_ask_the_same_and_not_invite_a_yes(question):
    assert faults(f"Thanks. [A] {question}", OPTIONS, WHICH) == {"question_changed"}
    assert not faults("Thanks. [A]. Which is best, and when do you get paid?", OPTIONS, WHICH)


def test_whatever_passes_keeps_all_that_code_wrote_and_adds_no_figure():
    chance, verdicts = random.Random(18), Counter()
    words = ("Thanks.", "Now this.", "Which, and when?", "What is best?", "Is it?", "so", "Not so.")
    noise = (*words, "[A]", "[B]", "[Z]", "[a]", "[", "]", "[[A]]", ".", ":", "$", "7", "\n", "")
    for _ in range(5000):
        body = chance.sample([ANSWER, OFFER, OPTIONS, WHICH, MEANS, PAUSE], chance.randint(1, 4))
        slots = Slots.of(body)
        pieces = slots.approved("Hi.").split()
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(pieces))
            pieces[at : at + chance.randint(0, 1)] = [chance.choice(noise)]
        draft = chance.choice([" ", " ", "\n", ""]).join(pieces)
        verdicts[is_refused := bool(slots.faults(draft))] += 1
        if is_refused:
            continue
        lead, rest = slots.fill(draft)
        ours = " ".join(each.text for each in rest if each.author is not Author.MODEL)
        approved = " ".join(each.text for each in body).replace(slots.question, "", 1)
        assert ours.split() == approved.split(), draft
        own = [each.text for each in (lead, *rest) if each.author is Author.MODEL]
        assert own[0] == lead.text
        assert all(re.fullmatch(r"[^\d$\[\]\n]*[.!?]", each) for each in own), draft
        assert "".join(own).count("?") == bool(slots.question), draft
        last = rest[-1]
        assert last.author is not Author.MODEL or last.text.endswith("?"), draft
    assert min(verdicts[True], verdicts[False]) > 300
