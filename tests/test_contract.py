"""The protos, their generated stubs and the domain's labels agree."""

import subprocess
from pathlib import Path

import pytest

from eq_negotiator.domain import labels, wire
from eq_negotiator.domain.dialogue import Speaker
from eq_negotiator.domain.review import Author
from eq_negotiator.domain.terms import Period, TermsKind
from eq_negotiator.negotiation.delivery.outcomes import DeliveryOutcome
from eq_negotiator.negotiation.ledger.instalments import InstalmentState
from eq_negotiator.negotiation.ledger.report import ReportPeriod
from eq_negotiator.negotiation.peers import Stage
from eq_negotiator.negotiation.storage import enums
from eq_negotiator.strategy.tone import TonePolicy
from eq_negotiator.v1 import portfolio_service_pb2, supervision_service_pb2

ROOT = Path(__file__).parent.parent


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_the_stubs_are_fresh(tmp_path):
    subprocess.run(["make", "--silent", ".venv/stubgen/installed"], cwd=ROOT, check=True)
    generator = [ROOT / ".venv/stubgen/bin/python", ROOT / "scripts/generate_stubs.py"]
    subprocess.run([*generator, tmp_path], check=True, capture_output=True)
    committed = files(ROOT / "clients/eq_negotiator/v1")
    assert committed == files(tmp_path / "eq_negotiator/v1"), "run `make stubs`"


@pytest.mark.parametrize(
    "enum",
    [
        *(labels.Act, labels.Emotion, labels.Fact, labels.Mode, labels.Move, labels.Signal),
        *(labels.Tactic, labels.Tone, labels.Violation, Author, Period, Speaker, Stage),
        *(TermsKind, TonePolicy, enums.Channel, enums.Delivery, enums.EventKind, enums.Privacy),
        *(enums.Promise, enums.Scope, enums.Status, enums.TurnState),
        *(enums.AccountStage, enums.Arm, enums.Missing, enums.Notice, enums.PostingKind),
        *(InstalmentState, ReportPeriod, DeliveryOutcome, enums.MessageState),
    ],
)
def test_each_label_set_has_the_wires_members_in_its_order(enum):
    pool = supervision_service_pb2.DESCRIPTOR.pool
    assert pool is portfolio_service_pb2.DESCRIPTOR.pool
    on_the_wire = pool.FindEnumTypeByName(f"eq_negotiator.v1.{enum.__name__}")
    assert [wire.read_label(enum, value.number) for value in on_the_wire.values[1:]] == list(enum)
