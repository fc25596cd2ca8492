"""The drafts that were stopped before a reply."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("message", sa.Column("stopped", sa.JSON(), nullable=False, server_default="[]"))
