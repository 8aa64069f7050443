"""Placed accounts, their ledgers, identity checks, notices and contact times."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_WHOLE_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_LABEL = sa.String(32)


def upgrade() -> None:

    op.create_table(
        "contact_times",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("debtor_key", sa.Text(), nullable=False),
        sa.Column("hours", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "debtor_key", name="pk_contact_times"),
    )
    op.create_table(
        "placements",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("sequence", _WHOLE_NUMBER, nullable=False),
        sa.Column("account_key", sa.Text(), nullable=False),
        sa.Column("debtor_key", sa.Text(), nullable=False),
        sa.Column("mobile_key", sa.Text(), nullable=False),
        sa.Column("email_key", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("segment", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("time_zones", sa.Text(), nullable=False),
        sa.Column("is_imported", sa.Boolean(), nullable=False),
        sa.Column("trial", sa.Text(), nullable=False),
        sa.Column("arm", _LABEL),
        sa.Column("stage", _LABEL, nullable=False),
        sa.Column("missing", sa.JSON(), nullable=False),
        sa.Column("is_time_barred", sa.Boolean(), nullable=False),
        sa.Column("due", sa.DateTime()),
        sa.Column("reviewed_under", sa.Text(), nullable=False),
        sa.Column("awaits_start", sa.Boolean(), nullable=False),
        sa.Column("opened", sa.DateTime()),
        sa.Column("round_began", sa.DateTime()),
        sa.Column("identity_tries", _WHOLE_NUMBER, nullable=False),
        sa.Column("introduced", sa.DateTime()),
        sa.Column("notified", sa.DateTime()),
        sa.Column("validation_ends", sa.Date()),
        sa.Column("balance", sa.Text(), nullable=False),
        sa.Column("collected", sa.Text(), nullable=False),
        sa.Column("forgiven", sa.Text(), nullable=False),
        sa.Column("unexplained", sa.Text(), nullable=False),
        sa.Column("stated", sa.JSON(none_as_null=True)),
        sa.Column("last_paid", sa.Text()),
        sa.Column("last_paid_on", sa.Date()),
        sa.Column("said_paid", sa.DateTime()),
        sa.Column("plan", sa.JSON(none_as_null=True)),
        sa.Column("promise", _LABEL),
        sa.Column("paid_on_plan", sa.Text(), nullable=False),
        sa.Column("most_a_month", sa.Text()),
        sa.Column("means_told", sa.DateTime()),
        sa.Column("channel", _LABEL),
        sa.Column("reached", sa.DateTime()),
        sa.Column("replied", sa.DateTime()),
        sa.Column("agreed", sa.DateTime()),
        sa.Column("cleared_on", sa.Date()),
        sa.Column("privacy", _LABEL),
        sa.Column("erase_after", sa.DateTime()),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("updated", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_placements"),
        sa.UniqueConstraint("tenant", "account_key", name="uq_placements_tenant_account_key"),
        sa.UniqueConstraint("tenant", "sequence", name="uq_placements_tenant_sequence"),
    )
    op.create_index("ix_placements_due", "placements", ["due"])
    op.create_index("ix_placements_erase_after", "placements", ["erase_after"])
    op.create_index("ix_placements_tenant_debtor_key", "placements", ["tenant", "debtor_key"])
    op.create_index("ix_placements_tenant_email_key", "placements", ["tenant", "email_key"])
    op.create_index("ix_placements_tenant_mobile_key", "placements", ["tenant", "mobile_key"])
    op.create_index("ix_placements_tenant_reached", "placements", ["tenant", "reached"])
    op.create_index(
        "ix_placements_tenant_stage_awaits_start_time_zones",
        "placements",
        ["tenant", "stage", "awaits_start", "time_zones"],
    )
    op.create_table(
        "milestones",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("placement_id", _WHOLE_NUMBER, nullable=False),
        sa.Column("kind", _LABEL, nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("promised", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["placement_id"], ["placements.id"], name="fk_milestones_placement_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_milestones"),
    )
    op.create_index("ix_milestones_placement_id", "milestones", ["placement_id"])
    op.create_table(
        "postings",
        sa.Column("id", _WHOLE_NUMBER, nullable=False),
        sa.Column("placement_id", _WHOLE_NUMBER, nullable=False),
        sa.Column("kind", _LABEL, nullable=False),
        sa.Column("amount", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("payment_id", sa.Text()),
        sa.Column("reverses", sa.Text()),
        sa.Column("plan_id", sa.Text()),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["placement_id"], ["placements.id"], name="fk_postings_placement_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_postings"),
        sa.UniqueConstraint(
            "placement_id", "kind", "payment_id", name="uq_postings_placement_id_kind_payment_id"
        ),
    )
    op.add_column("negotiations", sa.Column("placement_id", _WHOLE_NUMBER))
    op.add_column(
        "negotiations",
        sa.Column("outreach", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("negotiations", sa.Column("facts_given", sa.JSON()))
    op.add_column("negotiations", sa.Column("proof", _LABEL))
    op.create_index("ix_negotiations_placement_id", "negotiations", ["placement_id"])
    op.add_column("turns", sa.Column("proof", _LABEL))
    op.add_column("turns", sa.Column("notice", _LABEL))
    op.add_column("turns", sa.Column("notice_of", sa.Text()))
    op.add_column("turns", sa.Column("expires", sa.DateTime()))
    op.create_index("ix_turns_delivery_earliest", "turns", ["delivery", "earliest"])
