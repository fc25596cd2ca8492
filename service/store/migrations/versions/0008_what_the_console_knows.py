"""How long a takeover lasts, what a notification is about, each dependency's condition, and sent forms."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("conversation", sa.Column("held_until", sa.DateTime(timezone=True)))
    op.create_index("ix_conversation_held_until", "conversation", ["held_until"])
    op.execute("UPDATE conversation SET held_until = active_at WHERE operator IS NOT NULL")
    op.add_column("notification", sa.Column("about", sa.String()))
    op.create_table(
        "condition",
        sa.Column("kind", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("is_failing", sa.Boolean(), nullable=False),
        sa.Column("cause", sa.String(), nullable=False),
        sa.Column("failed_at", sa.DateTime(timezone=True)),
    )
    op.create_table(
        "submission",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("location", sa.String()),
        sa.Column("flash", sa.String(), nullable=False),
    )
    op.create_index("ix_submission_at", "submission", ["at"])
