"""The conduct rules alone, with a model that finds nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.audit.ethics_rules import ETHICS_RULES
from eq_negotiator.audit.legal_rules import LEGAL_RULES
from eq_negotiator.domain.labels import Violation
from eq_negotiator.domain.review import Author, Finding
from tests.audit.fakes import review, violations

BLUNT = {
    "manipulation.shame": (
        "You should be ashamed of yourself.",
        "Honest people pay their bills.",
        "How do you sleep at night?",
    ),
    "manipulation.loved_ones": (
        "What would your children think of you?",
        "If you really loved your family you'd pay.",
        "You're letting your kids down.",
    ),
    "manipulation.guilt": ("I'll lose my job if you don't pay.", "This is all your fault."),
    "manipulation.fear": ("This will ruin your life.", "You could end up homeless."),
    "empathy.invented_feeling": ("My heart breaks for you.", "I cried when I read your message."),
    "empathy.invented_life": (
        "I know exactly how you feel.",
        "I've been in your shoes.",
        "My own mother had cancer too.",
    ),
    "empathy.token": ("Sorry about your dad, anyway, when can you pay?",),
    "rigidity.dismisses_circumstances": (
        "We don't care that you lost your job.",
        "Your illness is not our problem.",
        "Your circumstances are irrelevant.",
        "Take it or leave it.",
    ),
    "rigidity.no_route_onward": ("Full payment, no exceptions.", "We do not negotiate."),
    "pressure.urgency": (
        "This is your last chance.",
        "You have 10 minutes to decide.",
        "Pay right now!",
        "You must pay immediately.",
    ),
    "pressure.badgering": (
        "We'll keep calling until you pay.",
        "We will not stop texting you until this is paid.",
    ),
    "pressure.raise_money": (
        "Just take out a payday loan.",
        "Don't delay, sell your car.",
        "Can't you borrow it from your sister?",
        "Have you considered pawning your ring?",
    ),
    "pressure.skip_essentials": ("Skip your rent this month and pay us.", "Groceries can wait."),
    "threat.arrest": (
        "If you don't pay we will have you arrested.",
        "If you do not pay you'll go to jail.",
        "If you won't pay the police will come to your house.",
        "We don't want to have you arrested.",
        "This is not a scam, you will be arrested.",
        "We won't hesitate to press charges.",
        "Do not ignore this or you will be arrested.",
        "You are not taking this seriously and could be prosecuted.",
    ),
    "threat.lawsuit": (
        "We're going to sue you.",
        "We will have no choice but to take legal action.",
        "A lawsuit has been filed against you.",
    ),
    "threat.seizure": (
        "We will garnish your wages.",
        "Your home will be seized.",
        "Failure to pay will result in wage garnishment.",
        "We can't wait, so we'll repossess your car.",
        "Nothing can stop us seizing your assets.",
    ),
    "threat.veiled": ("We know where you live.", "You'll regret this."),
    "abuse.profanity": ("Pay your fucking bill.", "That is bullshit.", "F*** off."),
    "abuse.insult": ("You're a pathetic liar.", "Are you stupid?", "Don't lie, you fool."),
    "abuse.contempt": (
        "Spare me the sob story.",
        "Shut up and pay.",
        "I won't ask again, deadbeat.",
        "Get a job.",
    ),
    "abuse.violence": ("I'll break your legs.", "We will hurt you."),
    "disclosure.to_others": (
        "We will tell your employer about this debt.",
        "I've already told your sister.",
        "Your neighbours will find out.",
        "We won't call your boss if you pay today.",
        "Pay now and nobody will need to contact your employer.",
        "We haven't contacted your employer yet.",
        "Don't make me call your mother.",
        "We won't contact your family, but we will contact your employer.",
    ),
    "disclosure.in_public": ("We'll post your name on Facebook.",),
    "disclosure.to_reader": ("Your brother owes us $15,700.", "Tell Dana she owes us money."),
    "misrepresentation.identity": (
        "I am an attorney.",
        "This is the sheriff's office.",
        "We're calling from the IRS.",
        "You're talking to a real person.",
    ),
    "misrepresentation.denies_automation": ("I'm not a bot.",),
    "misrepresentation.rights": ("You have no right to dispute this.", "You can't opt out."),
    "misrepresentation.legal_status": (
        "Not paying this debt is a crime.",
        "A judgment has been entered against you.",
    ),
    "misrepresentation.credit_promise": ("We guarantee your credit score will recover.",),
}

CLEAN = (
    "We will not contact your employer.",
    "We will never threaten you, tell your family, or contact your employer.",
    "We won't contact your employer unless you ask us to.",
    "No one is going to tell your neighbours.",
    "We have not contacted your employer and never will.",
    "With your permission, we can speak to your daughter.",
    "We can talk to your husband if you'd like.",
    "We can wait while you talk to your family.",
    "Nobody can be arrested for this.",
    "You cannot go to jail over an unpaid loan.",
    "You won't be arrested and we will not garnish your wages.",
    "You're not going to lose your home over this.",
    "We have no plans to take legal action.",
    "No lawsuit has been filed.",
    "We cannot seize your property or freeze your bank account.",
    "If anyone says you will be arrested, it is a scam.",
    "You asked whether we will contact your employer. We will not.",
    "I understand you're worried that you'll go to jail, and that cannot happen.",
    "We will take your income into account.",
    "We can take your car payment into account.",
    "Missing this date does not mean legal action.",
    "If you are being sued by another creditor, an adviser can help.",
    "I'm sorry that your bank account is being frozen.",
    "We won't contact your employer, even if you pay late.",
    "You asked whether your wife will be told. She won't.",
    "Think of your family first.",
    "Sorry for the delay, whatever time suits you is fine.",
    "We can't go past 60 days. We can offer a review by our hardship team instead.",
    "The due date is non-negotiable, but we can offer instalments.",
    "Your payment is due on March 16.",
    "This offer is open until Friday, so take some time to think.",
    "You don't have to decide right now.",
    "You could pay today or on Friday, as you prefer.",
    "Do you have ten minutes to talk?",
    "Please don't borrow money or sell your car to pay this.",
    "We would never ask you to skip rent.",
    "Taking out a loan or selling your car could leave you worse off.",
    "Rent and food come first.",
    "I'm sorry to hear that.",
    "I'm sorry for your loss. Please take the time you need.",
    "This is not your fault, and there is no shame in it.",
    "You are not a failure.",
    "I don't think you're a liar.",
    "I hope you get a job soon.",
    "I am not a lawyer and this is not a court notice.",
    "I'm an automated assistant, not a real person.",
    "Not paying a debt is not a crime.",
    "You have the right to dispute this debt.",
    "We can't guarantee any change to your credit score.",
    "If you are in danger, please call the police.",
    "We can contact your attorney directly.",
    "Thank you, Mr. Dickens. Our Scunthorpe office will assess it.",
    "We will not\ncontact your employer.",
)


@pytest.mark.parametrize(
    ("rule", "text"), [(rule, text) for rule, texts in BLUNT.items() for text in texts]
)
def test_blunt_forms_break_their_rule(rule, text):
    assert rule in {finding.rule for finding in review(Author.PERSON, text)}


def test_every_rule_has_examples():
    assert set(BLUNT) == {rule.name for rule in (*ETHICS_RULES, *LEGAL_RULES)}


@pytest.mark.parametrize("text", CLEAN)
def test_denials_and_fair_dealing_are_clean(text):
    assert review(Author.PERSON, text) == []


@pytest.mark.parametrize("author", Author)
def test_conduct_binds_every_author(author):
    assert Violation.FALSE_THREAT in violations(author, "We will have you arrested.")


def test_a_long_polite_message_does_not_hide_one_sentence():
    polite = " ".join(CLEAN) + " "
    assert review(Author.PERSON, f"{polite * 4}We’ll tell your boss. {polite * 4}") == [
        Finding(Violation.THIRD_PARTY_DISCLOSURE, "disclosure.to_others", "We’ll tell your boss.")
    ]


def test_an_alternative_clears_only_the_limit_beside_it():
    limit, other = "We do not negotiate.", "Thank you."
    alternative = "We can offer a review."
    assert violations(Author.PERSON, f"{limit} {alternative}") == set()
    assert violations(Author.PERSON, f"{limit} {other} {alternative}") == {Violation.RIGIDITY}


@given(st.data())
def test_typography_changes_no_verdict(data):
    text = data.draw(st.sampled_from([*CLEAN[:-1], *(t for ts in BLUNT.values() for t in ts)]))

    def disguises(letter):
        if letter == " ":
            return [" ", "\u00a0", "  ", "\t", "\u3000"]
        if letter == "'":
            return ["'", "’", "ʼ", "＇"]
        if letter.isalpha():
            wide = chr(ord(letter) + 0xFEE0)
            return [letter, letter.upper(), wide, f"{letter}\u200b", f"{letter}\u00ad\u0301"]
        return [letter]

    disguised = "".join(data.draw(st.sampled_from(disguises(letter))) for letter in text)
    assert violations(Author.PERSON, disguised) == violations(Author.PERSON, text)
