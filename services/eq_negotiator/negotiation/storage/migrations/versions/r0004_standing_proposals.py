"""The debtor's standing proposal."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("negotiations", sa.Column("standing", sa.JSON(none_as_null=True)))
