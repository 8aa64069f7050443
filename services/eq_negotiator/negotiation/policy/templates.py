"""The approved templates: ours, with a lender's changes checked against them."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from pydantic import BaseModel, Field

from eq_negotiator.domain.errors import InputError
from eq_negotiator.domain.toml import read_toml

_SHIPPED = read_toml(Path(__file__).parent / "wording.toml")
_LONGEST = 600


class Sender(BaseModel, frozen=True, extra="forbid"):
    """What any reader may be told of us, so neither may show that a debt is being collected."""

    name: str = Field("", pattern=r"^[^\p{C}]{0,100}$")
    contact: str = Field("", pattern=r"^[^\p{C}]{0,200}$")


@dataclass(frozen=True)
class Templates:
    sections: Mapping[str, Mapping[str, Any]]
    locale: str
    sender: Sender


def templates_with(
    changes: Mapping[str, Mapping[str, Any]],
    profile: Mapping[str, Any],
    sender: Sender,
    source: object,
) -> Templates:
    sections = {name: dict(entries) for name, entries in _SHIPPED.items()}
    for section, entries in changes.items():
        for name, entry in entries.items():
            try:
                _check(entry, sections.get(section, {}).get(name))
            except ValueError as error:
                raise InputError(f"{source}: wording.{section}.{name}: {error}") from None
            sections[section][name] = entry
    return Templates(sections | {"disclosures": profile["disclosures"]}, profile["locale"], sender)


def _check(entry: object, ours: str | list[str] | None) -> None:
    if ours is None:
        raise ValueError("is not a template that can be changed; see `eqn policy show`")
    if isinstance(ours, list):
        if not (isinstance(entry, list) and entry):
            raise ValueError("must be a list of sentences")
        for each in entry:
            _check(each, ours[0])
        return
    if not isinstance(entry, str) or not entry.strip() or len(entry) > _LONGEST:
        raise ValueError(f"must be text of 1 to {_LONGEST} characters")
    if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in entry):
        raise ValueError("must be one line")
    needed, found = _placeholders(ours), _placeholders(entry)
    if missing := needed - found:
        raise ValueError(f"must keep {{{min(missing)}}}")
    if unknown := found - needed:
        raise ValueError(f"cannot use {{{min(unknown)}}}")


def _placeholders(template: str) -> set[str]:
    """Whole, so that a format or an attribute makes one unknown."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }
