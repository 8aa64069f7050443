"""The names of the encoder's outputs, and the words in which it is told a message's setting."""

from eq_negotiator.domain.labels import DialogueAct, Emotion, QuantityRole, Signal, Tactic, Topic
from eq_negotiator.domain.terms import Period
from eq_negotiator.domain.understanding import Asked, Setting, Shape

TACTICS = tuple(tactic for tactic in Tactic if tactic is not Tactic.NONE)
PERCEIVED = (*Emotion, *TACTICS, *Signal)

# These three follow from the other acts, the topics and the setting.
_DERIVED = {DialogueAct.NONE, DialogueAct.ASK, DialogueAct.REVISE}
ACTS = {f"act.{act}": act for act in DialogueAct if act not in _DERIVED}
TOPICS = {f"topic.{topic}": topic for topic in Topic}
FREQUENCIES: dict[str, Period | None] = {
    f"every.{each or 'other'}": each for each in (*Period, None)
}
SHAPES = {f"shape.{shape}": shape for shape in (Shape.IN_FULL, Shape.PLAN, Shape.SETTLEMENT)}
UNDERSTOOD = (*ACTS, *TOPICS, *FREQUENCIES, *SHAPES)
# These judge each quantity, and all the others a whole text.
ROLES = {f"role.{role}": role for role in QuantityRole}

LABELS = tuple(map(str, (*PERCEIVED, *UNDERSTOOD, *ROLES)))

# One token each, because every message pays for them.
_SHAPE_WORDS = {Shape.IN_FULL: "full", Shape.DOWN_PAYMENT: "deposit", Shape.PAYDAY: "day"}
_ASKED_WORDS = {Asked.PAYDAY: "wages", Asked.SAFETY: "concern", Asked.AGREED: "done"}


def setting_words(setting: Setting) -> str:
    """Empty at the start of a conversation, as for the public texts that teach the emotions."""
    if setting == Setting():
        return ""
    shapes = (_SHAPE_WORDS.get(each, each) for each in (setting.offered, setting.proposed))
    return " ".join([_ASKED_WORDS.get(setting.asked, setting.asked), *shapes])
