"""Column types that behave alike on SQLite and PostgreSQL.

Structured values are JSON rather than bytes, so that an auditor can read them with SQL alone.
"""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message
from pydantic import TypeAdapter
from sqlalchemy import JSON, BigInteger, DateTime, Integer, Text, TypeDecorator

from eq_negotiator.domain import wire
from eq_negotiator.domain.dialogue import Speaker, Utterance
from eq_negotiator.domain.terms import Mandate, Terms
from eq_negotiator.v1 import negotiation_service_pb2 as pb

# SQLite numbers rows by itself only in a column of this very type, which has 64 bits there.
WHOLE_NUMBER = BigInteger().with_variant(Integer, "sqlite")


@dataclass(frozen=True)
class Offer:
    id: str
    terms: Terms
    expires: datetime
    alternative: Terms | None = None
    person: str = ""
    # Outlined, and not stated in full. The last is `terms`.
    options: tuple[Terms, ...] = ()

    @property
    def others(self) -> tuple[Terms, ...]:
        """All that the debtor could pick besides `terms`."""
        return (self.alternative,) if self.alternative else self.options[:-1]

    def message(self) -> pb.Offer:
        terms, expires = wire.write_terms(self.terms), wire.write_time(self.expires)
        alternative = wire.write_terms(self.alternative)
        return pb.Offer(
            id=self.id,
            terms=terms,
            expire_time=expires,
            alternative=alternative,
            person=self.person,
            options=wire.write_options(self.options),
        )


def as_json(message: Message) -> dict[str, Any]:
    return json_format.MessageToDict(message, preserving_proto_field_name=True)


class UtcTime(TypeDecorator[datetime]):
    """SQLite forgets time zones, so every time is stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Any) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class ExactDecimal(TypeDecorator[Decimal]):
    """Text, since SQLite would turn a numeric column into a float."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Any) -> str | None:
        return None if value is None else f"{value:f}"

    def process_result_value(self, value: str | None, dialect: Any) -> Decimal | None:
        return None if value is None else Decimal(value)


class LabelSet(TypeDecorator[frozenset[StrEnum]]):
    impl = JSON
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: frozenset[StrEnum] | None, dialect: Any) -> list[StrEnum]:
        return sorted(value or ())

    def process_result_value(self, value: Any, dialect: Any) -> frozenset[StrEnum]:
        return frozenset(map(self.kind, value or ()))


class DialogueJson(TypeDecorator[tuple[Utterance, ...]]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: tuple[Utterance, ...] | None, dialect: Any) -> Any:
        return [asdict(line) for line in value or ()]

    def process_result_value(self, value: Any, dialect: Any) -> tuple[Utterance, ...]:
        return tuple(Utterance(Speaker(line["speaker"]), line["text"]) for line in value or ())


class MandateJson(TypeDecorator[Mandate]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: Mandate | None, dialect: Any) -> Any:
        return value and asdict(value)

    def process_result_value(self, value: Any, dialect: Any) -> Mandate | None:
        return Mandate(**value) if value else None


class OfferJson(TypeDecorator[Offer]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Offer | None, dialect: Any) -> Any:
        return value and as_json(value.message())

    def process_result_value(self, value: Any, dialect: Any) -> Offer | None:
        if value is None:
            return None
        offer = json_format.ParseDict(value, pb.Offer(), ignore_unknown_fields=True)
        expires = wire.read_time(offer.expire_time, "expire_time")
        other = (
            wire.read_terms(offer.alternative, "alternative") if "alternative" in value else None
        )
        terms = wire.read_terms(offer.terms, "terms")
        options = wire.read_options(offer.options, "options")
        return Offer(offer.id, terms, expires, other, offer.person, options)


class DataclassJson(TypeDecorator[Any]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, kind: type) -> None:
        super().__init__()
        self.kind, self._adapter = kind, TypeAdapter[Any](kind)

    def process_bind_param(self, value: Any, dialect: Any) -> Any:
        return value and self._adapter.dump_python(value, mode="json", exclude_defaults=True)

    def process_result_value(self, value: Any, dialect: Any) -> Any:
        return None if value is None else self._adapter.validate_python(value)


class InsightJson(TypeDecorator[pb.Insight]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: pb.Insight | None, dialect: Any) -> Any:
        return None if value is None else as_json(value)

    def process_result_value(self, value: Any, dialect: Any) -> pb.Insight | None:
        if value is None:
            return None
        return json_format.ParseDict(value, pb.Insight(), ignore_unknown_fields=True)
