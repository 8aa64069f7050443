"""Turns examples into the tokens that the encoder is trained on."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from eq_negotiator.domain.understanding import Setting
from eq_negotiator.emotion.labels import setting_words
from eq_negotiator.inference.network import Network
from eq_negotiator.inference.windows import tokens_within
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.messages import unmarked

_MAX_TOKENS = 160


class Encoded(NamedTuple):
    ids: list[int]
    # The places of each quantity's tokens, and the label of its role.
    quantities: list[tuple[slice, str]]


def encode(network: Network, examples: Sequence[Example]) -> list[Encoded]:
    texts = [unmarked(example) for example in examples]
    located = network.locate([text for text, _ in texts])
    preface_of = cache(network.preface)
    rows = []
    for example, (_, quantities), tokens in zip(examples, texts, located, strict=True):
        preface = preface_of(setting_words(example.setting or Setting()))
        found = [
            (tokens_within(tokens.spans, each.start, each.end), each.role) for each in quantities
        ]
        places = [
            (slice(len(preface) + at.start, len(preface) + at.stop), role)
            for at, role in found
            if at and at.stop <= _MAX_TOKENS
        ]
        rows.append(Encoded([*preface, *tokens.ids[:_MAX_TOKENS]], places))
    return rows
