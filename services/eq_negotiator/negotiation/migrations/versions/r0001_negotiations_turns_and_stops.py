"""Negotiations, their turns, and stops."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_LABEL = sa.String(32)


def upgrade() -> None:
    op.create_table(
        "negotiations",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("public_id", sa.Text, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("request_digest", sa.Text, nullable=False),
        sa.Column("debtor_id", sa.Text, nullable=False),
        sa.Column("account_id", sa.Text, nullable=False),
        sa.Column("channel", _LABEL),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("address_key", sa.Text, nullable=False),
        sa.Column("time_zone", sa.Text, nullable=False),
        sa.Column("identity_confirmed", sa.Boolean, nullable=False),
        sa.Column("creditor_name", sa.Text, nullable=False),
        sa.Column("debtor_name", sa.Text, nullable=False),
        sa.Column("balance", sa.Text, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("payment_instructions", sa.Text, nullable=False),
        sa.Column("target_days", sa.Integer, nullable=False),
        sa.Column("max_days", sa.Integer, nullable=False),
        sa.Column("status", _LABEL, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("offer", sa.JSON),
        sa.Column("offer_stated", sa.Boolean, nullable=False),
        sa.Column("agreement", sa.JSON),
        sa.Column("introduced", sa.Boolean, nullable=False),
        sa.Column("signals", sa.JSON, nullable=False),
        sa.Column("answered_signals", sa.JSON, nullable=False),
        sa.Column("checking", _LABEL),
        sa.Column("checks", sa.Integer, nullable=False),
        sa.Column("empty_replies", sa.Integer, nullable=False),
        sa.Column("strategy_memory", sa.LargeBinary, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("updated", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_negotiations"),
        sa.UniqueConstraint("public_id", name="uq_negotiations_public_id"),
        sa.UniqueConstraint(
            "tenant", "idempotency_key", name="uq_negotiations_tenant_idempotency_key"
        ),
    )
    for columns in (
        ["tenant", "id"],
        ["tenant", "status", "id"],
        ["tenant", "debtor_id", "id"],
        ["tenant", "account_id", "id"],
        ["tenant", "address_key"],
    ):
        op.create_index(f"ix_negotiations_{'_'.join(columns)}", "negotiations", columns)

    op.create_table(
        "turns",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("negotiation_id", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("trigger", _LABEL, nullable=False),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("debtor_text", sa.Text),
        sa.Column("own_words", sa.Text),
        sa.Column("answered_offer_id", sa.Text),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", _LABEL, nullable=False),
        sa.Column("lease_expires", sa.DateTime),
        sa.Column("unread", sa.Boolean, nullable=False),
        sa.Column("move", _LABEL),
        sa.Column("reply", sa.Text),
        sa.Column("lead", sa.Text),
        sa.Column("status", _LABEL, nullable=False),
        sa.Column("offer", sa.JSON),
        sa.Column("insight", sa.JSON),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
        sa.ForeignKeyConstraint(
            ["negotiation_id"], ["negotiations.id"], name="fk_turns_negotiation_id"
        ),
        sa.UniqueConstraint("negotiation_id", "number", name="uq_turns_negotiation_id_number"),
        sa.UniqueConstraint(
            "negotiation_id", "idempotency_key", name="uq_turns_negotiation_id_idempotency_key"
        ),
    )
    op.create_index("ix_turns_lease_expires", "turns", ["lease_expires"])
    op.create_index("ix_turns_unread", "turns", ["unread"])

    op.create_table(
        "stops",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("tenant", sa.Text, nullable=False),
        sa.Column("scope", _LABEL, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("reason", _LABEL, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stops"),
        sa.UniqueConstraint(
            "tenant", "scope", "subject", "reason", name="uq_stops_tenant_scope_subject_reason"
        ),
    )
