"""The dialogues that teach a chat model to write leads, and the files that they come from."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from eq_negotiator.domain.dialogue import MAX_MESSAGE_CHARS, Account, Speaker, Utterance
from eq_negotiator.domain.labels import Fact, Move, Tone
from eq_negotiator.domain.money import Money
from eq_negotiator.generation.brief import Brief
from eq_negotiator.generation.prompt import LEAD_MOVES, Lead, format_reply, parse_reply
from eq_negotiator.training.models.examples import read_rows

BUNDLED = Path(__file__).parent / "data" / "leads"

_MAX_LEAD_CHARS = 200
_MAX_TURNS = 40
# A brief needs a balance, but no prompt shows it.
_ANY_BALANCE = Money(Decimal(1), "USD")


def account_of(creditor: str, description: str) -> Account:
    return Account(creditor, "", _ANY_BALANCE, description)


def is_a_lead(text: str) -> bool:
    """Whether it would be read back whole if the model wrote it."""
    is_whole = parse_reply(format_reply(text)) == Lead(text, (), complete=True)
    return is_whole and len(text) <= _MAX_LEAD_CHARS


class Turn(BaseModel):
    """One without a move and a tone is only history for the turns after it."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    debtor: str = Field("", max_length=MAX_MESSAGE_CHARS)
    move: Move | None = None
    tone: Tone | None = None
    facts: tuple[Fact, ...] = ()
    lead: str = Field(max_length=_MAX_LEAD_CHARS)

    @field_validator("lead")
    @classmethod
    def _is_read_back_whole(cls, lead: str) -> str:
        if not is_a_lead(lead):
            raise ValueError("expected one finished sentence, without square brackets")
        return lead

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        if (self.move is None) != (self.tone is None):
            raise ValueError("give both a move and a tone, or neither")
        if self.move and self.move not in LEAD_MOVES:
            raise ValueError(f"the move must be one of {', '.join(LEAD_MOVES)}")
        return self


class Dialogue(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    creditor: str = Field(min_length=1)
    description: str = ""
    turns: tuple[Turn, ...] = Field(max_length=_MAX_TURNS)

    @field_validator("turns")
    @classmethod
    def _teaches_something(cls, turns: tuple[Turn, ...]) -> tuple[Turn, ...]:
        if not any(turn.move for turn in turns):
            raise ValueError("expected at least one turn with a move and a tone")
        return turns

    def debtor_messages(self) -> list[str]:
        return [turn.debtor for turn in self.turns]

    def lessons(self) -> Iterator[tuple[Brief, Turn]]:
        """Each turn to learn from, with the brief that a live negotiation would give for it."""
        account = account_of(self.creditor, self.description)
        said: list[Utterance] = []
        for turn in self.turns:
            if turn.debtor:
                said.append(Utterance(Speaker.DEBTOR, turn.debtor))
            if turn.move and turn.tone:
                yield Brief(account, tuple(said), turn.move, turn.tone), turn
            said.append(Utterance(Speaker.AGENT, turn.lead))


def read_dialogues(paths: Sequence[Path]) -> list[Dialogue]:
    return read_rows(paths, Dialogue.model_validate)
