"""A reply's open question and waiting requests, when to go on with those, and the customer's time zone."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("message", sa.Column("agenda", sa.JSON()))
    op.add_column("conversation", sa.Column("go_on_at", sa.DateTime(timezone=True)))
    op.add_column("conversation", sa.Column("time_zone", sa.String()))
    op.create_index("ix_conversation_go_on_at", "conversation", ["go_on_at"])
