"""Turns examples into the tokens that the encoder is trained on."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from eq_negotiator.domain.understanding import Setting
from eq_negotiator.emotion.labels import ROLES, setting_words
from eq_negotiator.inference.network import Network
from eq_negotiator.inference.windows import tokens_within
from eq_negotiator.training.models.examples import Example
from eq_negotiator.training.models.messages import unmarked

_MAX_TOKENS = 160


class Encoded(NamedTuple):
    ids: list[int]
    # The places of each quantity's tokens, and the label of its role.
    quantities: list[tuple[slice, str]]


class Batch(NamedTuple):
    # By example and token.
    ids: Tensor
    mask: Tensor
    # By example and label.
    present: Tensor
    judged: Tensor
    # By quantity: its example, each token's share in it, and the place of its role among `ROLES`.
    rows: Tensor
    shares: Tensor
    roles: Tensor


def batch_of(network: Network, examples: Sequence[Example]) -> Batch:
    rows, labels = encode(network, examples), network.labels
    ids, mask = network.padded([row.ids for row in rows])
    found = [(at, places, role) for at, row in enumerate(rows) for places, role in row.quantities]
    shares = torch.zeros(len(found), ids.shape[1] - 1)
    for share, (_, places, _) in zip(shares, found, strict=True):
        share[places] = 1 / (places.stop - places.start)
    return Batch(
        ids,
        mask,
        torch.tensor([[float(label in row.labels) for label in labels] for row in examples]),
        torch.tensor(
            [[each in row.judged and each not in ROLES for each in labels] for row in examples]
        ),
        torch.tensor([at for at, _, _ in found]),
        shares,
        torch.tensor([list(ROLES).index(role) for *_, role in found]),
    )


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
