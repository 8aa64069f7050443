"""Negotiations, turns, preferences, holds and the record."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_LABEL = sa.String(32)


def upgrade() -> None:
    op.create_table(
        "entries",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("sequence", _WHOLE_NUMBER, autoincrement=False, nullable=False),
        sa.Column("chain", sa.Text(), nullable=False),
        sa.Column("position", _WHOLE_NUMBER, nullable=False),
        sa.Column("kind", _LABEL, nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.Column("chain_hash", sa.Text(), nullable=False),
        sa.Column("tenant_hash", sa.Text(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "sequence", name="pk_entries"),
        sa.UniqueConstraint("tenant", "chain", "position", name="uq_entries_tenant_chain_position"),
    )
    op.create_table(
        "holds",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("sequence", _WHOLE_NUMBER, nullable=False),
        sa.Column("scope", _LABEL, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("subject_key", sa.Text(), nullable=False),
        sa.Column("stop", _LABEL),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("expires", sa.DateTime()),
        sa.Column("lifted", sa.DateTime()),
        sa.Column("lift_note", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_holds"),
        sa.UniqueConstraint("public_id", name="uq_holds_public_id"),
        sa.UniqueConstraint("tenant", "sequence", name="uq_holds_tenant_sequence"),
    )
    op.create_index("ix_holds_tenant_subject_key", "holds", ["tenant", "subject_key"])
    op.create_table(
        "negotiations",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("sequence", _WHOLE_NUMBER, nullable=False),
        sa.Column("idempotency_key", sa.Text()),
        sa.Column("request_digest", sa.Text(), nullable=False),
        sa.Column("debtor_id", sa.Text(), nullable=False),
        sa.Column("account_id", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("debtor_key", sa.Text(), nullable=False),
        sa.Column("account_key", sa.Text(), nullable=False),
        sa.Column("address_key", sa.Text(), nullable=False),
        sa.Column("channel", _LABEL),
        sa.Column("time_zones", sa.JSON(), nullable=False),
        sa.Column("identity_confirmed", sa.Boolean(), nullable=False),
        sa.Column("suggest_only", sa.Boolean(), nullable=False),
        sa.Column("creditor_name", sa.Text(), nullable=False),
        sa.Column("debtor_name", sa.Text(), nullable=False),
        sa.Column("balance", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("payment_instructions", sa.Text(), nullable=False),
        sa.Column("mandate", sa.JSON(), nullable=False),
        sa.Column("status", _LABEL, nullable=False),
        sa.Column("turn_count", _WHOLE_NUMBER, nullable=False),
        sa.Column("version", _WHOLE_NUMBER, nullable=False),
        sa.Column("epoch", _WHOLE_NUMBER, nullable=False),
        sa.Column("held_until", sa.DateTime()),
        sa.Column("offer", sa.JSON()),
        sa.Column("offer_stated", sa.Boolean(), nullable=False),
        sa.Column("agreement", sa.JSON()),
        sa.Column("promise", _LABEL),
        sa.Column("introduced", sa.Boolean(), nullable=False),
        sa.Column("advised", sa.Boolean(), nullable=False),
        sa.Column("last_heard", sa.DateTime()),
        sa.Column("owes_reply", sa.Boolean(), nullable=False),
        sa.Column("signals", sa.JSON(), nullable=False),
        sa.Column("answered_signals", sa.JSON(), nullable=False),
        sa.Column("checking", _LABEL),
        sa.Column("checks", _WHOLE_NUMBER, nullable=False),
        sa.Column("empty_replies", _WHOLE_NUMBER, nullable=False),
        sa.Column("strategy_memory", sa.LargeBinary(), nullable=False),
        sa.Column("queue_place", _WHOLE_NUMBER),
        sa.Column("queued", sa.DateTime()),
        sa.Column("queue_reason", sa.Text(), nullable=False),
        sa.Column("urgent", sa.Boolean(), nullable=False),
        sa.Column("person", sa.Text(), nullable=False),
        sa.Column("privacy", _LABEL),
        sa.Column("erase_after", sa.DateTime()),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("updated", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_negotiations"),
        sa.UniqueConstraint("public_id", name="uq_negotiations_public_id"),
        sa.UniqueConstraint(
            "tenant", "idempotency_key", name="uq_negotiations_tenant_idempotency_key"
        ),
        sa.UniqueConstraint("tenant", "sequence", name="uq_negotiations_tenant_sequence"),
    )
    op.create_index("ix_negotiations_erase_after", "negotiations", ["erase_after"])
    op.create_index("ix_negotiations_tenant_account_key", "negotiations", ["tenant", "account_key"])
    op.create_index("ix_negotiations_tenant_address_key", "negotiations", ["tenant", "address_key"])
    op.create_index("ix_negotiations_tenant_debtor_key", "negotiations", ["tenant", "debtor_key"])
    op.create_index("ix_negotiations_tenant_queue_place", "negotiations", ["tenant", "queue_place"])
    op.create_index(
        "ix_negotiations_tenant_status_sequence", "negotiations", ["tenant", "status", "sequence"]
    )
    op.create_index("ix_negotiations_urgent_queued", "negotiations", ["urgent", "queued"])
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secrets"),
    )
    op.create_table(
        "turns",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("negotiation_id", _WHOLE_NUMBER, nullable=False),
        sa.Column("number", _WHOLE_NUMBER, nullable=False),
        sa.Column("trigger", _LABEL, nullable=False),
        sa.Column("idempotency_key", sa.Text()),
        sa.Column("debtor_text", sa.Text()),
        sa.Column("own_words", sa.Text()),
        sa.Column("answered_offer_id", sa.Text()),
        sa.Column("version", _WHOLE_NUMBER, nullable=False),
        sa.Column("state", _LABEL, nullable=False),
        sa.Column("lease_expires", sa.DateTime()),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.Column("move", _LABEL),
        sa.Column("signal", _LABEL),
        sa.Column("reply", sa.Text()),
        sa.Column("lead", sa.Text()),
        sa.Column("introduces", sa.Boolean(), nullable=False),
        sa.Column("advises", sa.Boolean(), nullable=False),
        sa.Column("status", _LABEL, nullable=False),
        sa.Column("offer", sa.JSON()),
        sa.Column("insight", sa.JSON()),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("delivery", _LABEL),
        sa.Column("epoch", _WHOLE_NUMBER),
        sa.Column("earliest", sa.DateTime()),
        sa.Column("suggestion_place", _WHOLE_NUMBER),
        sa.Column("cancel_reason", sa.Text(), nullable=False),
        sa.Column("claim_key", sa.Text()),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.Column("unprompted_at", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["negotiation_id"], ["negotiations.id"], name="fk_turns_negotiation_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_turns"),
        sa.UniqueConstraint(
            "negotiation_id", "idempotency_key", name="uq_turns_negotiation_id_idempotency_key"
        ),
        sa.UniqueConstraint("negotiation_id", "number", name="uq_turns_negotiation_id_number"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_turns_lease_expires", "turns", ["lease_expires"])
    op.create_index("ix_turns_suggestion_place", "turns", ["suggestion_place"])
    op.create_index("ix_turns_unread", "turns", ["unread"])
    op.create_table(
        "preferences",
        sa.Column("turn_id", _WHOLE_NUMBER, autoincrement=False, nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("sequence", _WHOLE_NUMBER, nullable=False),
        sa.Column("source", _LABEL, nullable=False),
        sa.Column("dialogue", sa.JSON(), nullable=False),
        sa.Column("chosen", sa.Text(), nullable=False),
        sa.Column("rejected", sa.Text(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["turn_id"], ["turns.id"], name="fk_preferences_turn_id"),
        sa.PrimaryKeyConstraint("turn_id", name="pk_preferences"),
        sa.UniqueConstraint("tenant", "sequence", name="uq_preferences_tenant_sequence"),
    )
