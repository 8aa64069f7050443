"""Which approved lines may open a reply, when the model's words are not used."""

import re

from eq_negotiator.domain.labels import Act, DialogueAct, Emotion, Move, Signal, Tone, Topic
from eq_negotiator.negotiation.reading import Reading
from eq_negotiator.negotiation.state.values import Bargain, Situation
from eq_negotiator.negotiation.storage.enums import Trigger

_BY_MOVE = {Move.OPEN, Move.AGREE, Move.CLOSE}
_FEELINGS = {
    Emotion.FEAR: "worried",
    Emotion.SADNESS: Tone.SYMPATHETIC,
    Emotion.ANGER: Tone.CALM,
    Emotion.DISGUST: Tone.CALM,
}
_APOLOGY = re.compile(r"\b(?:sorry|sry|apolog\w+|embarrass\w+)\b", re.I)
# To console someone who is not upset is worse than to miss that they are.
_PLAINLY_FELT = 0.7
_FEWEST_WORDS_OF_FEELING = 4


def lead_kind(situation: Situation, reading: Reading | None, bargain: Bargain) -> str:
    """A key of the templates' leads."""
    if situation.policy.conduct.haggle:
        is_listed = bargain.move in situation.policy.templates.sections["leads"]
        return bargain.move if is_listed else bargain.tone
    if reading is None:
        is_ours = situation.turn.trigger is Trigger.OUTREACH and situation.negotiation.introduced
        return "following_up" if is_ours else Move.OPEN
    news = reading.signals.certain - situation.negotiation.signals
    if Signal.HARDSHIP in news:
        return Tone.SYMPATHETIC
    if Signal.FIXED_INCOME in news and bargain.move is not Move.READ_BACK:
        return "fixed_income"
    if bargain.move in _BY_MOVE:
        return bargain.move
    if reading.is_a_reproach:
        return "reproach"
    return _for_a_feeling(reading) or _for_an_act(reading, bargain.move)


def _for_a_feeling(reading: Reading) -> str | None:
    felt = reading.perception
    if felt and felt.emotion is Emotion.SADNESS and _APOLOGY.search(reading.text):
        return "apology"  # The model hears remorse as sadness, but it needs no consoling.
    if not felt or len(reading.text.split()) < _FEWEST_WORDS_OF_FEELING:
        return None
    return (
        _FEELINGS.get(felt.emotion) if felt.scores.get(felt.emotion, 0) >= _PLAINLY_FELT else None
    )


def _for_an_act(reading: Reading, move: Move) -> str:
    act = reading.proposal.act
    if move is Move.HAND_OFF:
        return move
    if reading.topics - {Topic.OPTIONS} and act is not Act.OFFER:
        return Move.ANSWER
    if act is Act.REJECT:
        return "refused"
    if act is Act.NONE and move is Move.OFFER_OPTIONS:
        return "guiding"
    is_a_change = reading.acts & {DialogueAct.REVISE, DialogueAct.CHANGE, DialogueAct.ACCEPT_IF}
    is_granted = move in (Move.READ_BACK, Move.OFFER_OPTIONS)
    return "revised" if is_granted and (is_a_change or reading.proposal.wants_plan) else Tone.WARM
