"""Chat models that follow a rule, and small data sets. All of it is model-written."""

import json
from pathlib import Path

from eq_negotiator.bench.attune.closed_questions import askers
from eq_negotiator.bench.attune.conditions import Sitting

EXAMPLES = Path(__file__).parents[3] / "examples" / "attune"


class FakeChat:
    """Answers in words by `write`, or by likelihood if it is given `score`."""

    name = "fake"

    def __init__(self, write=lambda prompt: "", score=None):
        self._write, self._score = write, score
        self.can_score = bool(score)
        self.prompts = []

    def _seen(self, messages):
        self.prompts.append("\n".join(message.text for message in messages))
        return self.prompts[-1]

    def write(self, messages, **_):
        return self._write(self._seen(messages))

    def score(self, messages, choices):
        prompt = self._seen(messages)
        return [self._score(prompt, choice) for choice in choices]


def sensible(prompt):
    """A readable answer to any question."""
    question = prompt.rpartition("\n")[2]
    for asked, answer in {
        "Yes or No": "Yes.",
        "1 or 2": "Reply 1",
        "one number": "**5**",
        "up to 3": "Nervous, other, it was too generic",
        "suit the person": "Mostly off-target or intrusive",
        "show their emotions": "implied or indirect",
    }.items():
        if asked in question:
            return answer
    return "That sounds hard."


def asker(chat, seed=0):
    return askers(chat, seed)()


def sitting(chat, **terms):
    return Sitting(asker(chat), **terms)


def example(name="missed_rent"):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def save(folder, **documents):
    folder.mkdir(exist_ok=True)
    for name, document in documents.items():
        (folder / f"{name}.json").write_text(json.dumps(document))
    return folder


def save_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def utterances(*dialogues):
    """From lists of texts with their emotions."""
    return [
        {"dialogue_id": id, "utterance_id": at, "speaker": "Kit", "text": text, "emotion": emotion}
        for id, dialogue in enumerate(dialogues)
        for at, (text, emotion) in enumerate(dialogue)
    ]


def negotiation(id, first, second):
    """Each side is its message, its points and its satisfaction."""
    sides = {"agent_1": first, "agent_2": second}
    deal = {"issue2youget": {"Water": "3", "Food": "0", "Firewood": "1"}}
    return {
        "dialogue_id": id,
        "chat_logs": [
            *({"id": name, "text": side[0], "task_data": {}} for name, side in sides.items()),
            {"id": "agent_1", "text": "Submit-Deal", "task_data": deal},
            {"id": "agent_2", "text": "Accept-Deal", "task_data": {"data": "accept_deal"}},
        ],
        "participant_info": {
            name: {"outcomes": {"points_scored": points, "satisfaction": satisfaction}}
            for name, (_, points, satisfaction) in sides.items()
        },
    }


def pair(id, chosen, rejected, **more):
    dialogue = [{"speaker": "debtor", "text": "I lost my job"}]
    row = {"format": 1, "id": id, "dialogue": dialogue, "chosen": chosen, "rejected": rejected}
    return row | {"source": "choice"} | more
