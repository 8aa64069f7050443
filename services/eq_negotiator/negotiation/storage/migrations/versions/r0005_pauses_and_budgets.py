"""Time to think, pauses, budgets, open questions and the subjects of e-mails."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("negotiations", sa.Column("quiet_until", sa.DateTime()))
    op.add_column("negotiations", sa.Column("paused_on", sa.Date()))
    op.add_column("negotiations", sa.Column("budget", sa.JSON(none_as_null=True)))
    op.add_column("negotiations", sa.Column("open_questions", sa.JSON()))
    op.add_column("negotiations", sa.Column("asked_about", sa.JSON()))
    op.add_column("negotiations", sa.Column("outlined", sa.JSON(none_as_null=True)))
    op.add_column("turns", sa.Column("subject", sa.Text()))
