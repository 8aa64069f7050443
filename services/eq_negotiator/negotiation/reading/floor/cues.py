"""Cues: phrases whose weights, learnt by `eqn train cues`, add up to a doubt about a signal.

Each line of the table holds a signal, a weight, and the phrases that have that weight.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from math import log

from eq_negotiator.domain.labels import Signal
from eq_negotiator.negotiation.reading.floor.rules import without_lookalikes

# Every passage opens with this phrase, so its weight is the bar that the others must outweigh.
OPENING = "^"
# Weights are whole numbers, in tenths of the log of the odds.
SCALE = 10

_LONGEST_PHRASE = 3
_PASSAGE_WORDS = 30
# Each passage is another chance of a false alarm, so the bar rises with their number. The rise is
# capped, so that no length of message hides a clear cue.
_USUAL_PASSAGES = 3
_RISE = 0.7 * SCALE
_MOST_RISE = 2 * SCALE
# After a stop we cannot ask, so a cue of self-harm would be acted on as if it were certain.
_BESIDE_A_STOP = 2 * SCALE
_FAINTEST_SUPPORT = 2.5

Table = Mapping[str, list[tuple[Signal, int]]]


def find_cues(words: str, *, beside_a_stop: bool = False) -> frozenset[Signal]:
    """`words` is the output of `normalise`."""
    table, passages = _shipped(), set(_passages(words))
    bar = _rise(len(passages)) + _BESIDE_A_STOP * beside_a_stop
    found = set()
    for passage in passages:
        for signal, total in _total(passage, table).items():
            is_new = total > bar and signal not in found
            if is_new and _total(without_lookalikes(signal, passage), table)[signal] > bar:
                found.add(signal)
    return frozenset(found)


def support_for(words: str) -> dict[Signal, float]:
    """What the wording adds to a model's log odds. It starts well short of a cue's bar."""
    found = scores(words, _shipped())
    return {signal: max(score / SCALE + _FAINTEST_SUPPORT, 0) for signal, score in found.items()}


def scores(words: str, table: Table) -> dict[Signal, float]:
    """Each signal's score in the passage that suits it best. Over 0, it is a cue or a lookalike."""
    totals = [_total(passage, table) for passage in set(_passages(words))]
    rise = _rise(len(totals))
    return {signal: max(each[signal] for each in totals) - rise for signal, _ in table[OPENING]}


def phrases_in(passage: str) -> set[str]:
    words = [OPENING, *re.sub(r"\d\S*", "0", passage).split()]
    return {
        " ".join(words[start : start + length])
        for length in range(1, _LONGEST_PHRASE + 1)
        for start in range(len(words) - length + 1)
    }


def parse_table(text: str) -> Table:
    table = defaultdict(list)
    for line in text.splitlines():
        name, weight, phrases = line.split("\t")
        cue = Signal(name), int(weight)
        for phrase in phrases.split("|"):
            table[phrase].append(cue)
    return dict(table)


def format_table(weights: Mapping[Signal, Mapping[str, int]]) -> str:
    lines = defaultdict(list)
    for signal, cues in weights.items():
        for phrase in sorted(cues, key=lambda phrase: (-cues[phrase], phrase)):
            lines[f"{signal}\t{cues[phrase]}\t"].append(phrase)
    return "".join(f"{head}{'|'.join(phrases)}\n" for head, phrases in lines.items())


def _passages(words: str) -> Iterator[str]:
    """Each sentence, in overlapping windows if it is long, and each two short ones in a row."""
    previous: list[str] = []
    step = _PASSAGE_WORDS // 2
    for sentence in map(str.split, re.split(r"(?<=[.?]) ", words)):
        for start in range(0, max(len(sentence) - step, 1), step):
            yield " ".join(sentence[start : start + _PASSAGE_WORDS])
        if len(previous) + len(sentence) <= _PASSAGE_WORDS:
            yield " ".join(previous + sentence)
        previous = sentence


def _rise(passages: int) -> float:
    return min(_RISE * log(max(passages / _USUAL_PASSAGES, 1)), _MOST_RISE)


def _total(passage: str, table: Table) -> dict[Signal, int]:
    total: dict[Signal, int] = defaultdict(int)
    for phrase in phrases_in(passage):
        for signal, weight in table.get(phrase, ()):
            total[signal] += weight
    return total


@cache
def _shipped() -> Table:
    return parse_table(files(__package__).joinpath("cues.tsv").read_text("utf-8"))
