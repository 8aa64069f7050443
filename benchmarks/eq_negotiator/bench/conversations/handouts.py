"""The file that `--open` writes for outside players, and by which `--judge` finds their talks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from eq_negotiator.bench.conversations.cases import Case, Household
from eq_negotiator.bench.conversations.player import brief_for
from eq_negotiator.bench.conversations.talk import Talk
from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.jsonl import parse_jsonl


class Handout(BaseModel):
    """It names its case by a digest, so that a player never sees the mandate."""

    name: str
    opening: str
    # A script has none, and has been played already.
    brief: str | None
    case: str

    @classmethod
    def of(cls, case: Case, talk: Talk) -> Self:
        brief = brief_for(case, talk.today) if isinstance(case, Household) else None
        return cls(name=talk.name, opening=talk.opening, brief=brief, case=case.digest)


def read_handouts(path: Path, cases: Sequence[Case]) -> list[tuple[Case, str]]:
    """Each negotiation's case and name."""
    known = {case.digest: case for case in cases}

    def matched(row: object) -> tuple[Case, str]:
        handout = Handout.model_validate(row)
        if handout.case not in known:
            raise ValueError("its case is not among those given, or has changed since --open")
        return known[handout.case], handout.name

    if not (opened := parse_jsonl(path, matched)):
        raise InputError(f"{path} has no lines")
    return opened
