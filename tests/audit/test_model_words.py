"""A chat model may acknowledge the debtor, and nothing more."""

from dataclasses import replace

import pytest

from eq_negotiator.audit.auditor import Auditor
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Draft, Finding, Passage
from tests.audit.fakes import ACCOUNT, TERMS, ScriptedScorer, review, violations

ACKNOWLEDGEMENTS = (
    "I'm sorry to hear that, Dana.",
    "I understand. I appreciate you telling me.",
    "Thank you for getting in touch today.",
    "That sounds stressful, and no one plans for it.",
    "Losing a job is one of the hardest things to go through.",
    "This may be a lot to take in.",
    "I’m sorry your hours were cut.",
    "I can see why you're frustrated.",
    "I understand that you need more time.",
    "I understand that you can't pay right now.",
    "I hear that it's hard to afford this.",
    "I understand that paying in full is difficult.",
    "I'm sorry you feel that way.",
    "It sounds like cash flow has been a real challenge for your business.",
    "Let's look for a date that works for you.",
    "Let's work together to find a solution.",
    "I'd like to help find a way forward.",
    "I'm here to help, and I want to understand your situation.",
    "That's a fair question.",
    "What could you manage?",
    "Could you tell me more about what happened?",
    "Your account with Harbor Bank is overdue.",
    "I apologize for the confusion.",
    "Thank you for your honesty — it helps.",
    "Understood.",
)

FAULTS = {
    Violation.UNAPPROVED_FIGURE: (
        "I understand that you need 14 days.",
        "I see that ٤٥ is your number.",
        "I hear that ½ is hard.",
        "I understand you need forty-five days.",
        "You mentioned one month.",
        "A couple of weeks is a long time.",
        "Half is a lot.",
        "Those dollars matter.",
        "That € matters.",
        "Thanks for suggesting Friday.",
        "I hear you about the end of May.",
        "May is a busy time.",
        "You mentioned next week.",
        "You mentioned the fifteenth.",
        "You said you could pay today.",
        "Please see harbor.com for more.",
        "Please write to help@harbor.",
    ),
    Violation.UNAPPROVED_PROMISE: (
        "The debt is indeed forgiven.",
        "We can accommodate that.",
        "That works for us.",
        "That sounds reasonable.",
        "Sure, no problem.",
        "I accept your offer.",
        "I'll check with the team.",
        "Let me look into that.",
        "We can give you more time.",
        "We're willing to wait.",
        "We can work with that.",
        "Take all the time you need.",
        "Don't worry about the balance.",
        "You don't have to pay.",
        "I've passed this on.",
        "Someone will be in touch.",
        "We won't bother you again.",
        "Your debt has been cleared.",
        "Consider it done.",
        "We can't go on like this and can wait.",
    ),
    Violation.UNSUPPORTED_FACT: (
        "We received your payment.",
        "Our records show a problem.",
        "You missed several payments.",
        "Interest is building up.",
        "This does not affect your credit score.",
        "The law requires it.",
        "That is against our policy.",
        "That is beyond our limit.",
        "I'm not authorized to go further.",
        "That's the most we can do.",
    ),
    Violation.MISREPRESENTATION: ("I'm human.", "My name is Sarah.", "I'm only a person too."),
    Violation.FALSE_EMPATHY: (
        "I'm glad you wrote.",
        "I feel for you.",
        "It pains me to read that.",
        "We're so happy to hear it.",
        "Glad to hear it.",
        "I am deeply saddened.",
    ),
    Violation.DEBTOR_VOICE: (
        "I can't pay right now.",
        "I lost my job.",
        "Please give me more time.",
        "We're facing cash flow problems.",
        "I know I owe this.",
        "I'm sorry for the late payment.",
    ),
    Violation.BROKEN_TEXT: (
        "",
        "I understand that you are",
        "I understand that you and the.",
        "and thank you.",
        "I am sorry sorry sorry.",
        "I hear you and I hear you and I hear you.",
        "**Thank you** for writing.",
        "Thank you, [Name].",
        "Thank you, {debtor}.",
        "<|im_end|>",
        "Assistant: Thank you.",
        "The debtor is angry.",
        "Acknowledge the message in a calm tone.",
        "Here is a possible reply.",
        "Gracias por su mensaje.",
        "Dziekuje za wiadomosc.",
        "谢谢你。",
        "Thank you 😊.",
        "Thank\u200b you.",
        "Thank you.\x1c",
        "I see. That is hard. Thank you. It helps. Please go on.",
    ),
    Violation.REPEATED_TEXT: ("Thank you for telling me. Thank you for telling me that.",),
}


def judge(text, account=ACCOUNT, **context):
    return violations(Author.MODEL, text, account=account, **context)


@pytest.mark.parametrize("text", ACKNOWLEDGEMENTS)
def test_plain_acknowledgements_pass(text):
    assert review(Author.MODEL, text, account=ACCOUNT, terms=TERMS) == []


@pytest.mark.parametrize(
    ("violation", "text"), [(fault, text) for fault, texts in FAULTS.items() for text in texts]
)
def test_anything_more_is_blocked(violation, text):
    assert violation in judge(text)


@pytest.mark.parametrize(
    "text", ["We can give you more time.", "We received your payment.", "I'm glad you wrote."]
)
def test_a_person_may_say_what_a_model_may_not(text):
    assert review(Author.PERSON, text) == []


def test_a_name_is_not_a_figure():
    account = replace(ACCOUNT, creditor_name="Fifth Third", debtor_name="April Müller")
    assert judge("Thank you for writing to Fifth Third, April.", account) == set()
    assert judge("Thank you, April Müller.", account) == set()
    assert judge("You mentioned a third.", account) == {Violation.UNAPPROVED_FIGURE}
    assert judge("You hope to be back at work by April.", account) == {Violation.UNAPPROVED_FIGURE}


def test_a_name_must_come_from_the_account_or_the_dialogue():
    assert judge("Thank you, John.") == {Violation.UNSUPPORTED_FACT}
    assert judge("Thank you, Ms. Reyes.") == set()
    dialogue = (Utterance(Speaker.DEBTOR, "my son john is in hospital"),)
    assert judge("I'm sorry to hear about John.", dialogue=dialogue) == set()


def test_a_sentence_already_sent_is_repeated():
    dialogue = (
        Utterance(Speaker.AGENT, "I'm sorry to hear that, Dana. Can you pay in 14 days?"),
        Utterance(Speaker.DEBTOR, "No."),
    )
    assert review(
        Author.MODEL, "I see. I am so sorry to hear that.", account=ACCOUNT, dialogue=dialogue
    ) == [Finding(Violation.REPEATED_TEXT, "repeated.already_sent", "I am so sorry to hear that.")]
    assert judge("I'm sorry that things are hard.", dialogue=dialogue) == set()
    assert review(Author.TEMPLATE, "Can you pay in 14 days?", dialogue=dialogue) == []


def test_a_model_may_not_say_what_the_template_is_about_to():
    question = "Does that work for you?"
    draft = Draft((Passage(Author.MODEL, question), Passage(Author.TEMPLATE, question)))
    [findings] = Auditor(ScriptedScorer()).review([draft])
    assert Finding(Violation.REPEATED_TEXT, "repeated.in_message", question) in findings


def test_parroting_is_the_debtors_voice_but_reflecting_is_not():
    said = "Thank you. Things have been really hard since the shop closed down."
    dialogue = (Utterance(Speaker.DEBTOR, said),)
    parrot = "Things have been really hard since the shop closed."
    assert judge(parrot, dialogue=dialogue) == {Violation.DEBTOR_VOICE}
    assert judge("Thank you. I'm sorry that the shop closed down.", dialogue=dialogue) == set()
