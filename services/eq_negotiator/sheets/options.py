"""What a lender says about a file, by a mapping file or by flags."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from eq_negotiator.domain.toml import checked, read_toml
from eq_negotiator.sheets.dates import Order

Negative = Literal["reversals", "payments"]


def _as_list(value: object) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if not all(type(each) in (str, int) for each in values):
        raise ValueError("must be a heading in quotes, a column's number, or a list of them")
    return values


class Mapping(BaseModel, frozen=True, extra="forbid"):
    """docs/importing.md explains each key."""

    columns: dict[str, Annotated[tuple[str | int, ...], BeforeValidator(_as_list)]] = {}
    dates: Order | None = None
    decimal: Literal[".", ","] | None = None
    negative: Negative | None = None
    returned: Literal["this-payment", "earlier-payment"] | None = None


@dataclass(frozen=True)
class Options:
    mapping: Mapping = field(default_factory=Mapping)
    sheet: str = ""
    # Of amounts that name none, or that have a sign which several currencies share.
    currency: str = ""
    today: date = field(default_factory=lambda: datetime.now(UTC).date())


def read_mapping(path: Path) -> Mapping:
    return checked(Mapping, read_toml(path), path)
