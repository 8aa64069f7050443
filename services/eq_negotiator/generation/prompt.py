"""What the model reads, and how its reply is read back.

A raw reply is the facts that were asked for, or a dash for none, and then one sentence:

    [sender balance] It makes sense to check the details first.
    - Losing your hours without warning is a real blow.

For a brief with a guide, it is instead the whole message, with a mark for each slot:

    Sorry about your hours. [A] Which is easier for you?
"""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_uppercase

from eq_negotiator.domain.dialogue import Account, Speaker, Utterance
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.generation.brief import MARK, Brief, ChatMessage, Guide, Role
from eq_negotiator.inference.revisions import CPU_MODEL
from eq_negotiator.inference.shortening import both_ends, prompt_line

_FOLDER = Path(__file__).parent
_WORDING = tomllib.loads((_FOLDER / "examples.toml").read_text("utf-8"))
_MESSAGES = tomllib.loads((_FOLDER / "messages.toml").read_text("utf-8"))

# The moves whose reply opens with a lead.
LEAD_MOVES = tuple(map(Move, _WORDING["moves"]))

# An adapter learns the tuned prompt to the letter: retrain it after any change to its form.
_TUNED_INSTRUCTIONS = "Acknowledge the customer in one courteous sentence."
_MAX_MESSAGE_CHARS = 400
_MAX_FIELD_CHARS = 80
_MAX_UTTERANCES = 12
# Dropping old messages singly would change the start of the prompt, and miss the cache, every turn.
_DROPPED_TOGETHER = 6
# The characters of tags, quotations and chat templates.
_DEFUSED = str.maketrans('[]<>"“”|', "()()''' ")

# Each is one token, and so one choice.
_TAGS = {fact: fact.removesuffix("_date") for fact in Fact}
_HEAD = re.compile(r'(?:[\s"“*-]|\[[^\]\n]*+\])*+')
_FULL_STOP = r"(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)(?<!\bSt)\."
_END = re.compile(rf"(?<=[!?])|(?<={_FULL_STOP})|(?=[\n\[\]])")


@dataclass(frozen=True)
class Lead:
    text: str
    facts: tuple[Fact, ...]
    # Nothing that the model writes next can change the lead.
    complete: bool


def build_prompt(brief: Brief, *, tuned: bool) -> list[ChatMessage]:
    """`tuned` is for a model with an adapter, which needs no instructions or examples."""
    lines = [_account_line(brief.account), *map(_dialogue_line, _recent(brief.dialogue))]
    fixed: Sequence[ChatMessage]
    if brief.guide:
        fixed = _message_instructions_and_examples()
        lines += _guide_lines(brief.guide)
    elif tuned:
        fixed = [ChatMessage(Role.SYSTEM, _TUNED_INSTRUCTIONS)]
        lines.append(f"Move: {brief.move.replace('_', ' ')} {brief.tone}")
    else:
        fixed = _instructions_and_examples()
        lines.append(_guidance(brief.move, brief.tone))
    return [*fixed, ChatMessage(Role.USER, "\n".join(lines))]


def format_reply(text: str, facts: Iterable[Fact] = ()) -> str:
    tags = " ".join(_TAGS[fact] for fact in facts)
    return f"[{tags}] {text}" if tags else f"- {text}"


def parse_reply(raw: str) -> Lead:
    """Reads a whole reply or the start of one. As `raw` grows, the text only grows."""
    head, rest = _split(raw)
    named = re.findall("[a-z]+", head.lower())
    facts = tuple(fact for fact, tag in _TAGS.items() if tag in named)
    if rest.startswith("["):
        return Lead("", facts, complete="\n" in rest)
    end = _END.search(rest)
    return Lead(rest[: end.start() if end else None].rstrip(), facts, complete=bool(end))


def read_written(brief: Brief, raw: str) -> Lead:
    """As `parse_reply`, but a whole message goes on until the model ends it."""
    return Lead(raw.strip(), (), complete=False) if brief.guide else parse_reply(raw)


def is_picking_facts(raw: str) -> bool:
    """Whether the next token decides the facts. Only the sentence should be left to chance."""
    return not raw.strip() or _split(raw)[1].startswith("[")


def likely_replies(brief: Brief) -> Sequence[str]:
    """Raw replies whose phrases the model may well use, likeliest first."""
    if brief.guide:
        return [_marked(brief.guide.text)]
    likely = _WORDING["likely"]
    return [*likely.get(brief.move, ()), *likely["any"]]


def shipped_adapter(model: str) -> Path | None:
    folder = _FOLDER / "weights"
    return folder if model == CPU_MODEL and folder.is_dir() else None


def _split(raw: str) -> tuple[str, str]:
    head = _HEAD.match(raw)
    length = head.end() if head else 0
    return raw[:length], raw[length:]


def _recent(dialogue: Sequence[Utterance]) -> Sequence[Utterance]:
    excess = max(len(dialogue) - _MAX_UTTERANCES, 0)
    return dialogue[excess + -excess % _DROPPED_TOGETHER :]


def _account_line(account: Account) -> str:
    fields = (account.creditor_name, account.description)
    return "Account: " + ", ".join(_as_data(field, _MAX_FIELD_CHARS) for field in fields if field)


def _dialogue_line(utterance: Utterance) -> str:
    text = _as_data(utterance.text, _MAX_MESSAGE_CHARS)
    return f'Customer: "{text}"' if utterance.speaker is Speaker.DEBTOR else f"Agent: {text}"


def _as_data(text: str, limit: int) -> str:
    # The first cut is only to keep the work on each character short.
    text = both_ends(" ".join(text.split()), 4 * limit, " ")
    printable = "".join(each if each.isprintable() else " " for each in text.translate(_DEFUSED))
    return prompt_line(printable, limit, " ... ")


def _guidance(move: Move, tone: Tone) -> str:
    aim = _WORDING["moves"].get(move) or _WORDING["moves"][Move.INVITE]
    return f"Move: {aim} Be {_WORDING['tones'][tone]}."


def _guide_lines(guide: Guide) -> list[str]:
    slots = (f"{mark} = {_as_data(text, _MAX_MESSAGE_CHARS)}" for mark, text in guide.slots)
    return [*slots, f"Guide: {_marked(guide.text)}"]


def _marked(text: str) -> str:
    """As data, but for its marks."""
    pieces = MARK.split(both_ends(text, _MAX_MESSAGE_CHARS, " ... "))
    kept = (each if MARK.fullmatch(each) else _as_data(each, _MAX_MESSAGE_CHARS) for each in pieces)
    return " ".join(filter(None, kept))


@cache
def _message_instructions_and_examples() -> tuple[ChatMessage, ...]:
    messages = [ChatMessage(Role.SYSTEM, _MESSAGES["instructions"].strip())]
    for example in _MESSAGES["examples"]:
        marks = (f"[{letter}]" for letter in ascii_uppercase)
        guide = Guide(example["guide"], tuple(zip(marks, example["slots"], strict=False)))
        said = _dialogue_line(Utterance(Speaker.DEBTOR, example["debtor"]))
        messages.append(ChatMessage(Role.USER, "\n".join([said, *_guide_lines(guide)])))
        messages.append(ChatMessage(Role.ASSISTANT, example["reply"]))
    return tuple(messages)


@cache
def _instructions_and_examples() -> tuple[ChatMessage, ...]:
    messages = [ChatMessage(Role.SYSTEM, _WORDING["instructions"].strip())]
    for example in _WORDING["examples"]:
        said = [Utterance(Speaker.DEBTOR, example["debtor"])] if "debtor" in example else []
        guidance = _guidance(Move(example["move"]), Tone(example["tone"]))
        messages.append(ChatMessage(Role.USER, "\n".join([*map(_dialogue_line, said), guidance])))
        messages.append(ChatMessage(Role.ASSISTANT, example["reply"]))
    return tuple(messages)
