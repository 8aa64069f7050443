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
_IN_ANY_ANSWER = {
    "creditor",
    "balance",
    "description",
    "payment_instructions",
    "contact",
    "asked",
    "debt_advice",
}


class Sender(BaseModel, frozen=True, extra="forbid"):
    """What any reader may be told of us, so neither may show that a debt is being collected."""

    name: str = Field(default="", pattern=r"^[^\p{C}]{0,100}$")
    contact: str = Field(default="", pattern=r"^[^\p{C}]{0,200}$")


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
    sections = {
        name: entries | profile.get("wording", {}).get(name, {})
        for name, entries in _SHIPPED.items()
    }
    for section, entries in changes.items():
        for name, entry in entries.items():
            try:
                _check(entry, sections.get(section, {}).get(name), section)
            except ValueError as error:
                raise InputError(f"{source}: wording.{section}.{name}: {error}") from None
            sections[section][name] = entry
    return Templates(sections | {"disclosures": profile["disclosures"]}, profile["locale"], sender)


def variants(entry: str | list[str]) -> list[str]:
    return [entry] if isinstance(entry, str) else entry


def _check(entry: object, ours: str | list[str] | None, section: str) -> None:
    if ours is None:
        raise ValueError("is not a template that can be changed; see `eqn policy show`")
    may_vary = section not in ("terms", "letter") and isinstance(entry, list) and entry
    for each in entry if may_vary and isinstance(entry, list) else [entry]:
        if not isinstance(each, str) or not each.strip() or len(each) > _LONGEST:
            raise ValueError(f"must be text of 1 to {_LONGEST} characters")
        if any(unicodedata.category(character) in ("Cc", "Zl", "Zp") for character in each):
            raise ValueError("must be one line")
        needed = set() if section == "answers" else placeholders(variants(ours)[0])
        found = placeholders(each)
        if missing := needed - found:
            raise ValueError(f"must keep {{{min(missing)}}}")
        if unknown := found - (_IN_ANY_ANSWER if section == "answers" else needed):
            raise ValueError(f"cannot use {{{min(unknown)}}}")


def placeholders(template: str) -> set[str]:
    """Whole, so that a format or an attribute makes one unknown."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }
