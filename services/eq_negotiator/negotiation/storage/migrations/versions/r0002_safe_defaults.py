"""Validation periods, replaced agreements, referrals, and opt-outs that START can lift."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_BACKFILLS = (
    """UPDATE negotiations SET person_spoke_last = TRUE WHERE 'staff' = (
        SELECT lower(turns.trigger) FROM turns
        WHERE negotiation_id = negotiations.id AND lower(delivery) IN ('released', 'held')
        ORDER BY number DESC LIMIT 1
    )""",
    """UPDATE negotiations SET referral = 'DOUBT'
    WHERE queue_reason LIKE 'Possibly %' OR queue_reason LIKE 'A message that was read late%'""",
    """UPDATE negotiations SET referral = 'PERSON_REQUESTED'
    WHERE queued IS NOT NULL AND CAST(answered_signals AS TEXT) LIKE '%human_requested%'""",
    """UPDATE negotiations SET referral = 'LAWYER'
    WHERE queued IS NOT NULL AND CAST(signals AS TEXT) LIKE '%attorney%'""",
    "UPDATE negotiations SET referral = 'LANGUAGE' WHERE queue_reason LIKE '% a language %'",
    # A hand-back keeps the signal, and forgets that it was answered.
    """UPDATE negotiations SET referral = 'MILITARY'
    WHERE CAST(answered_signals AS TEXT) LIKE '%military%'
    OR (queued IS NOT NULL AND CAST(signals AS TEXT) LIKE '%military%')""",
    "INSERT INTO upgrades SELECT tenant FROM negotiations UNION SELECT tenant FROM holds",
)


def upgrade() -> None:
    # With defaults, so that a replica of the release before can write until it is replaced.
    for column in (
        sa.Column("validation_ends", sa.Date()),
        sa.Column("no_validation_period", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("replaces", sa.Text(), nullable=False, server_default=""),
        sa.Column("person_spoke_last", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("referral", sa.String(32)),
    ):
        op.add_column("negotiations", column)
    op.add_column("holds", sa.Column("opted_out_from", sa.Text()))
    op.create_table(
        "upgrades",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", name="pk_upgrades"),
    )
    for statement in _BACKFILLS:
        op.execute(statement)
