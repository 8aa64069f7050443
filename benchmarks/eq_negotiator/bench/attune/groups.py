"""The groups that a card is broken down by."""

import re

from eq_negotiator.bench.attune.conversations import Conversation

POSITION = "turn position"


def position(number: int, width: int, bands: int) -> str:
    """The band that holds a turn, counting from 1. The last band has no end."""
    first = min(max(number - 1, 0) // width, bands - 1) * width + 1
    return f"{first} on" if first > (bands - 1) * width else f"{first} to {first + width - 1}"


def age_band(age: float) -> str:
    return "under 30" if age < 30 else "30 to 44" if age < 45 else "45 and over"


def groups_of(conversation: Conversation) -> dict[str, str]:
    """The topic, the participant, their demographics, and any diagnosis that they reported."""
    profile = conversation.profile
    facts = {"topic": conversation.metadata.category, "participant": profile.get("participant_id")}
    for part in ("demographics", "computed_scores", "responses"):
        if isinstance(answers := profile.get(part), dict):
            facts |= {
                f"participant's {key}": answer
                for key, answer in answers.items()
                if part == "demographics" or "diagnos" in key.lower()
            }
    return {name: group for name, fact in facts.items() if (group := _group(name, fact))}


def _group(name: str, fact: object) -> str:
    if isinstance(fact, list):
        return ", ".join(sorted(map(str, fact))) or "none"
    if name.lower() == "participant's age" and re.fullmatch(r"\d+(\.\d+)?", str(fact)):
        return age_band(float(str(fact)))
    return "" if fact is None or isinstance(fact, dict) else str(fact).strip()
