"""An order's one `return_request` becomes the first of its `returns`."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ORDER = sa.table("shop_order", sa.column("id"), sa.column("record", sa.JSON))


def upgrade() -> None:
    connection = op.get_bind()
    has_one = ORDER.c.record[("return_request", "method_id")].as_string().is_not(None)
    for order_id, record in connection.execute(sa.select(ORDER).where(has_one)).all():
        request = record.pop("return_request")
        entry = {
            "units": dict(Counter(request["item_ids"])),
            "new_units": dict(Counter(request["new_item_ids"])),
            "method_id": request["method_id"],
            "difference": request["difference"],
        }
        connection.execute(
            sa.update(ORDER).where(ORDER.c.id == order_id).values(record=record | {"returns": {"1": entry}})
        )
