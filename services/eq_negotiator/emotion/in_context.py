"""The paper's method: definitions, examples and the dialogue go in a chat model's prompt.

The model scores the seven labels, so there is no prose to parse and no answer can be malformed.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.labels import Emotion
from eq_negotiator.domain.perception import Perception
from eq_negotiator.inference.shortening import prompt_line
from eq_negotiator.v1 import generation_service_pb2 as generation

_DEFINITIONS = {
    Emotion.JOY: "pleased, grateful, relieved or hopeful",
    Emotion.SADNESS: "unhappy, grieving, sorry or defeated",
    Emotion.ANGER: "furious, annoyed or hostile",
    Emotion.FEAR: "scared, anxious or panicking",
    Emotion.SURPRISE: "shocked, amazed or confused",
    Emotion.DISGUST: "revolted or contemptuous",
    Emotion.NEUTRAL: "stating facts, with no marked feeling",
}
_EXAMPLES = [
    ("I can make the payment at the end of next month.", Emotion.NEUTRAL),
    ("I'm terrified of what happens if I can't find the money.", Emotion.FEAR),
    ("Oh that's such a relief, thank you so much!", Emotion.JOY),
    ("How dare you chase me like this. I've had enough of you!", Emotion.ANGER),
    ("We had to close the shop. I feel like I've let everyone down.", Emotion.SADNESS),
    ("Wait, what? I had no idea it was that much!", Emotion.SURPRISE),
    ("Feeding off people's bad luck. You lot make me sick.", Emotion.DISGUST),
    ("The invoice went to our other office.", Emotion.NEUTRAL),
]
_EARLIER_MESSAGES = 2
_EARLIER_CHARS = 200
_MESSAGE_CHARS = 1000


def scoring_request(text: str, dialogue: Sequence[Utterance]) -> generation.ScoreChoicesRequest:
    definitions = "\n".join(f"{emotion}: {meaning}" for emotion, meaning in _DEFINITIONS.items())
    instruction = f"Name the emotion that the message shows, in one word.\n{definitions}"
    chat = [(generation.ROLE_SYSTEM, instruction)]
    for example, emotion in _EXAMPLES:
        chat += [
            (generation.ROLE_USER, f"Message: {example}"),
            (generation.ROLE_ASSISTANT, emotion),
        ]
    lines = [
        f"Earlier, {'we' if line.speaker is Speaker.AGENT else 'they'} wrote:"
        f" {_one_line(line.text, _EARLIER_CHARS)}"
        for line in dialogue[-_EARLIER_MESSAGES:]
    ]
    lines.append(f"Message: {_one_line(text, _MESSAGE_CHARS)}")
    chat.append((generation.ROLE_USER, "\n".join(lines)))
    return generation.ScoreChoicesRequest(
        messages=[generation.ChatMessage(role=role, text=content) for role, content in chat],
        choices=list(Emotion),
    )


def with_scored_emotions(perception: Perception, log_probabilities: Sequence[float]) -> Perception:
    peak = max(log_probabilities)
    weights = [math.exp(value - peak) for value in log_probabilities]
    scores = {emotion: w / sum(weights) for emotion, w in zip(Emotion, weights, strict=True)}
    emotion = max(scores, key=scores.__getitem__)
    return replace(perception, emotion=emotion, emotions=(emotion,), scores=scores)


def _one_line(text: str, limit: int) -> str:
    """Keeps both ends of a long message, and stops it from forging a line of the prompt."""
    return prompt_line(text, limit, " … ")
