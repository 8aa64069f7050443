"""What every table is declared with."""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import JSON, Enum, MetaData, Text
from sqlalchemy.orm import DeclarativeBase

from eq_negotiator.domain.budget import Budget
from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.labels import Signal, Topic
from eq_negotiator.domain.standing import Standing
from eq_negotiator.domain.terms import Mandate
from eq_negotiator.negotiation.storage import columns
from eq_negotiator.v1 import negotiation_service_pb2 as pb


class Base(DeclarativeBase):
    # Named constraints can be altered by a later migration.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        int: columns.WHOLE_NUMBER,
        datetime: columns.UtcTime,
        Decimal: columns.ExactDecimal,
        list[str]: JSON,
        frozenset[Signal]: columns.LabelSet(Signal),
        frozenset[Topic]: columns.LabelSet(Topic),
        tuple[Utterance, ...]: columns.DialogueJson,
        Mandate: columns.MandateJson,
        Standing: columns.DataclassJson(Standing),
        Budget: columns.DataclassJson(Budget),
        columns.Offer: columns.OfferJson,
        pb.Insight: columns.InsightJson,
        StrEnum: Enum(StrEnum, native_enum=False, length=32),
    }
