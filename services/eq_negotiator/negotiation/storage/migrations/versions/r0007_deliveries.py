"""Attempts to send, the ids of arriving messages, and alerts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("negotiations", sa.Column("carrier", sa.String(32)))
    op.add_column("negotiations", sa.Column("alerted", sa.DateTime()))
    for column in (
        sa.Column("inbound_key", sa.Text()),
        sa.Column("inbound_id", sa.Text()),
        sa.Column("inbound_time", sa.DateTime()),
        sa.Column(
            "is_answered_by_provider", sa.Boolean(), nullable=False, server_default=sa.false()
        ),
        sa.Column("attempts", _WHOLE_NUMBER, nullable=False, server_default="0"),
    ):
        op.add_column("turns", column)
    op.create_index("ix_turns_inbound_key", "turns", ["inbound_key"])
    op.create_table(
        "attempts",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("turn_id", _WHOLE_NUMBER, nullable=False),
        sa.Column("number", _WHOLE_NUMBER, nullable=False),
        sa.Column("reference", sa.Text(), nullable=False),
        sa.Column("claim_key", sa.Text(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("was_tried", sa.Boolean(), nullable=False),
        sa.Column("is_shown", sa.Boolean(), nullable=False),
        sa.Column("provider_id", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_attempts_turn_id"),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
        sa.UniqueConstraint("reference", name="uq_attempts_reference"),
        sa.UniqueConstraint("tenant", "claim_key", name="uq_attempts_tenant_claim_key"),
        sa.UniqueConstraint("turn_id", "number", name="uq_attempts_turn_id_number"),
    )
    op.create_index("ix_attempts_state", "attempts", ["state"])
    op.create_table(
        "erased_messages",
        sa.Column("inbound_key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("inbound_key", name="pk_erased_messages"),
    )
