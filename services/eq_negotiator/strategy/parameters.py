"""Everything about the strategy that can be fitted or chosen, and its file."""

import hashlib
import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.files import read_small_file
from eq_negotiator.domain.toml import checked
from eq_negotiator.strategy import hmm
from eq_negotiator.strategy.anticipation import Aims
from eq_negotiator.strategy.belief import PACES, SHARES, Priors


@dataclass(frozen=True, eq=False)
class Parameters:
    # Recorded with every decision.
    version: str
    hmm: hmm.Parameters
    debtors: Priors
    aims: Aims


_Number = Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)]
_Chance = Annotated[float, Field(gt=0, lt=1)]
_Share = Annotated[float, Field(ge=0, le=10)]


class _Hmm(BaseModel, extra="forbid", strict=True):
    start: list[_Chance]
    transition: list[list[_Chance]]
    emission: list[list[list[_Chance]]]
    payoff: list[list[list[_Number]]]
    prior_weight: float = Field(gt=0, le=1e9)
    discount: _Share


class _Debtors(BaseModel, extra="forbid", strict=True):
    kinds: list[list[_Chance]]
    first_ask_days: float = Field(ge=1, le=36_500)
    first_ask_spread: float = Field(gt=0, le=10)
    leaving: list[_Chance] = Field(min_length=1)


class _Aims(BaseModel, extra="forbid", strict=True):
    margin: _Share
    lost_deal_cost: _Share
    round_cost: _Share


class _File(BaseModel, extra="forbid"):
    format: Literal[1]
    name: str = Field(pattern=r"^[\w.+-]{1,60}$")
    # What it was fitted to, for people to read.
    fitted_to: dict[str, Any] = {}
    aims: _Aims
    hmm: _Hmm
    debtors: _Debtors


_SHAPES = {
    "start": (len(hmm.MODES),),
    "transition": hmm.TRANSITION_SHAPE,
    "emission": hmm.EMISSION_SHAPE,
    "payoff": (len(hmm.MODES), len(hmm.EMOTIONS), len(hmm.TONES)),
    "kinds": (len(SHARES), len(PACES)),
}
# The axes over which each table of chances adds up to one.
_SUMS = {"start": -1, "transition": -1, "emission": -1, "kinds": None}


def read_parameters(path: Path) -> Parameters:
    try:
        file = checked(_File, json.loads(read_small_file(path)), path)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not JSON: {error}") from error
    digest = hashlib.sha256(file.model_dump_json().encode()).hexdigest()[:8]
    return Parameters(
        f"{file.name}-{digest}",
        hmm.Parameters(**_with_arrays(file.hmm, f"{path}: hmm")),
        Priors(**_with_arrays(file.debtors, f"{path}: debtors")),
        Aims(**dict(file.aims)),
    )


def _with_arrays(section: BaseModel, where: str) -> dict[str, Any]:
    values = dict(section)
    for name, value in values.items():
        if not isinstance(value, list):
            continue
        shape = _SHAPES.get(name, (len(value),))
        if np.array(value, dtype=object).shape != shape:
            raise InputError(f"{where}.{name}: must have the shape {shape}")
        values[name] = table = np.array(value, dtype=float)
        if name in _SUMS and not np.allclose(table.sum(_SUMS[name]), 1, atol=1e-3):
            raise InputError(f"{where}.{name}: the chances must add up to 1")
    return values


def parameters_as_json(parameters: Parameters, name: str, fitted_to: dict[str, Any]) -> str:
    def plain(section: Any) -> dict[str, Any]:
        return {
            each.name: np.asarray(getattr(section, each.name)).tolist() for each in fields(section)
        }

    sections = {key: plain(getattr(parameters, key)) for key in ("aims", "hmm", "debtors")}
    file = checked(
        _File, {"format": 1, "name": name, "fitted_to": fitted_to} | sections, "the file"
    )
    return file.model_dump_json(indent=1) + "\n"
