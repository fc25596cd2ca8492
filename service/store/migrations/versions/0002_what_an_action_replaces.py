"""Which request an operator's edit stands for, and which waiting changes a card replaces."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("action", sa.Column("edit_of", sa.String()))
    op.add_column("action", sa.Column("replaces", sa.JSON(), nullable=False, server_default="{}"))
    # Until now only the audit log said so: the entry of the replaced action ends in "by" and the new id.
    op.execute(
        """
        UPDATE action SET edit_of = (
            SELECT min(audit.action_id) FROM audit
            WHERE audit.conversation_id = action.conversation_id
                AND audit.step = 'replaced' AND audit.detail LIKE '% by ' || action.id
        )
        WHERE by_operator
        """
    )
