"""How a chat model is asked for a line's emotion. The examples and controls are model-written."""

from eq_negotiator.bench.attune.closed_questions import Scene, listed
from eq_negotiator.domain.labels import Emotion

# Of MELD's training lines.
SHARES = {
    Emotion.JOY: 0.175,
    Emotion.SADNESS: 0.068,
    Emotion.ANGER: 0.111,
    Emotion.FEAR: 0.027,
    Emotion.SURPRISE: 0.121,
    Emotion.DISGUST: 0.027,
    Emotion.NEUTRAL: 0.471,
}

_INSTRUCTION = (
    f"Name the emotion of the last line of the dialogue, in one word: {listed(list(Emotion))}."
)
_EXAMPLES = (
    ("Ann: The train leaves at six.", Emotion.NEUTRAL),
    ("Ann: We got the flat!\nBo: That is wonderful news!", Emotion.JOY),
    ("Bo: Get your hands off my things!", Emotion.ANGER),
    ("Ann: I sold the car.\nBo: What? You did what?", Emotion.SURPRISE),
    ("Ann: I miss her so much.", Emotion.SADNESS),
    ("Bo: Ugh, that is revolting.", Emotion.DISGUST),
    ("Ann: What if he finds us in here?", Emotion.FEAR),
    ("Ann: I can't believe it!\nBo: Okay, I'll get my coat.", Emotion.NEUTRAL),
)
# Two for each emotion. An empty text would be no control here, since it really is neutral.
_ENDINGS = (
    *("Oh good, I love this place.", "We won! This is the best day ever!"),
    *("I just feel so alone.", "I'm sorry. It's over between us."),
    *("You had no right to do that!", "Stop it. I said stop!"),
    *("Please don't let go, it's so high.", "Oh no, she's going to kill me."),
    *("Wait, you two are married?", "Whoa! Where did that come from?"),
    *("Ew, what is that smell?", "You ate it off the floor? Gross."),
    *("It's on the second shelf.", "Yeah, I work on Tuesdays."),
)
_OPENINGS = ("So how was your day?", "Hey, come in.", "Listen, I need to tell you something.")


def scene_for(transcript: str) -> Scene:
    return Scene(_INSTRUCTION, _marked(transcript), _SHOWN, _CONTROLS)


def _marked(transcript: str) -> str:
    earlier, _, last = transcript.rpartition("\n")
    return f"{earlier}\n\nLast line, {last}".strip()


def _control(place: int) -> str:
    """Of one to four lines."""
    texts = (*_OPENINGS[: place % 4], _ENDINGS[place])
    return "\n".join(f"{('Kit', 'Sam')[turn % 2]}: {text}" for turn, text in enumerate(texts))


_SHOWN = tuple((_marked(text), emotion) for text, emotion in _EXAMPLES)
_CONTROLS = tuple(_marked(_control(place)) for place in range(len(_ENDINGS)))
