"""What each message is taken to say. Code overrules the model on a few forms."""

from dataclasses import replace

from eq_negotiator.domain.dialogue import Speaker
from eq_negotiator.domain.labels import DialogueAct, QuantityRole
from eq_negotiator.domain.quotes import split_trailer, visible_text
from eq_negotiator.domain.understanding import Asked, Mention, Setting, Shape, Understanding
from eq_negotiator.negotiation.reading.plain_answers import is_plain_assent, plain_answer
from eq_negotiator.negotiation.reading.values import Context, Message

_AUTOMATIC = Understanding({DialogueAct.AUTOMATIC: 1})
_FIRST_ANSWER = Setting(Asked.OFFER, Shape.IN_FULL, Shape.NONE)
_SENTENCE_WORDS = 5
# All that a missed out-of-office reply is heard to do.
_IDLE_ACTS = {DialogueAct.THINK, DialogueAct.GREET, DialogueAct.AUTOMATIC}


def heard_in(
    message: Message, by_model: Understanding | None, context: Context
) -> Understanding | None:
    """None if it takes the model to tell, and the model did not answer."""
    words = message.own_words.strip()
    if message.text.strip() and not (words or is_wordless(message)):  # It only quotes us.
        return _AUTOMATIC
    if words.isdecimal() and (number := _lone_number(words, context)):
        return number
    heard = plain_answer(words) or by_model
    if heard and heard.does(DialogueAct.ACCEPT) and is_plain_assent(split_trailer(words)[0]):
        # It is as sure as a yes can be, signed or not. Second thoughts still count.
        terms = tuple(each for each in heard.mentions if each.role is not QuantityRole.IRRELEVANT)
        heard = replace(heard, mentions=terms) | Understanding({DialogueAct.ACCEPT: 1})
    return _AUTOMATIC if heard and _is_an_echo(words, heard, context) else heard


def _lone_number(words: str, context: Context) -> Understanding | None:
    """Our last message says what it is, where the model could only guess."""
    options, budget = context.offer.options if context.offer else (), context.budget
    if len(options) > 1 and words in [str(place + 1) for place in range(len(options))]:
        return Understanding(
            {DialogueAct.ACCEPT: 1}, mentions=(Mention(words, QuantityRole.OPTION),)
        )
    if budget and (budget.income is None) != (budget.outgoings is None):
        role = QuantityRole.INCOME if budget.income is None else QuantityRole.OUTGOING
        return Understanding(mentions=(Mention(words, role),))
    if budget or context.setting == _FIRST_ANSWER:  # It could be days or money.
        return Understanding({DialogueAct.PROPOSE: 1}, mentions=(Mention(words, QuantityRole.SUM),))
    return None


def is_wordless(message: Message) -> bool:
    """Markup with no text, such as a picture of a letter."""
    return bool(
        message.text.strip() and not message.own_words and not visible_text(message.text).strip()
    )


def _is_an_echo(words: str, heard: Understanding, context: Context) -> bool:
    """The same sentence for the third time is a responder's, even one that the model missed."""
    written = [line.text.strip() for line in context.dialogue if line.speaker is Speaker.DEBTOR]
    insists = heard.asks or heard.does(*set(DialogueAct) - _IDLE_ACTS)
    return written[-2:] == [words] * 2 and len(words.split()) >= _SENTENCE_WORDS and not insists
