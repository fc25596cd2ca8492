"""Who was erased, so that an import does not bring them back; and an index to find unused conversations."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "erased",
        sa.Column("mark", sa.String(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
    )
    unused = sa.text("last_seq = 0")
    op.create_index("unused", "conversation", ["expires_at"], sqlite_where=unused, postgresql_where=unused)
