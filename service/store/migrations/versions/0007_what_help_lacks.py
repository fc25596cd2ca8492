"""Which replies found nothing in the help articles."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("message", sa.Column("found_nothing", sa.Boolean()))
    those = sa.text("found_nothing")
    op.create_index("found_nothing", "message", ["at"], sqlite_where=those, postgresql_where=those)
