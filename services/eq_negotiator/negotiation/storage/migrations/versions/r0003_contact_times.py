"""Contact times that wait for a person while the negotiation stays open."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # With a default, so that a replica of the release before can write until it is replaced.
    op.add_column(
        "negotiations",
        sa.Column("contact_limited", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
