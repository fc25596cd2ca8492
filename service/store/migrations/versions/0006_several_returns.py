"""An order has several returns. The journal's copies follow suit, and each open one gets a ticket."""

import secrets
from collections import Counter
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]
KEY = "1"  # of a return that the shop already has. The built-in shop's migration gives it the same
NOT_SENT = ("proposed", "unverified", "waiting", "paused", "checking", "abandoned")
COPIES = ("plan", "before", "seen", "write", "intended", "applied", "read_back")
WHEN = sa.DateTime(timezone=True)

ACTION = sa.table(
    "action",
    *map(sa.column, ("id", "state", "tool", "record", "undoes", "conversation_id")),
    sa.column("moved_at", WHEN),
    *(sa.column(name, sa.JSON) for name in COPIES),
)
TICKET = sa.table(
    "ticket",
    *map(sa.column, ("reference", "conversation_id", "kind", "reason")),
    *(sa.column(name, sa.Boolean) for name in ("urgent", "escalated")),
    *(sa.column(name, sa.JSON) for name in ("report", "notes")),
    sa.column("created_at", WHEN),
)


def upgrade() -> None:
    op.add_column("ticket", sa.Column("report", sa.JSON()))
    connection = op.get_bind()
    has_a_return = sa.cast(ACTION.c.plan, sa.Text).contains('"return_request"', autoescape=True)
    has_seen_one = sa.cast(ACTION.c.seen, sa.Text).contains('"return_request": {', autoescape=True)
    for row in connection.execute(sa.select(ACTION).where(has_a_return | has_seen_one)).mappings().all():
        copies = {name: row[name] for name in COPIES}
        if request := copies["seen"].pop("return_request", None):
            copies["seen"]["returns"] = {KEY: _entry(request)}
        if "return_request" in copies["plan"]["changes"]:
            is_new = row["state"] in NOT_SENT and not row["undoes"]
            _convert(copies, f"returns.{row['id'] if is_new else KEY}", is_undo=bool(row["undoes"]))
        connection.execute(sa.update(ACTION).where(ACTION.c.id == row["id"]).values(copies))
        if row["state"] == "done" and row["tool"] in ("return_items", "exchange_items"):
            connection.execute(sa.insert(TICKET).values(_ticket(dict(row))))


def _convert(copies: Json, name: str, *, is_undo: bool) -> None:
    def fields(old: Json) -> Json:
        return {name: _entry(old["return_request"])} if "return_request" in old else old

    def read(old: Json) -> Json:
        if is_undo or "return_request" not in old:
            return fields(old)
        return {"expected_back": (_entry(old["return_request"]) or {}).get("units", {})}

    plan, write, applied = copies["plan"], copies["write"], copies["applied"]
    plan["changes"] = fields(plan["changes"])
    if not is_undo:
        plan |= {"units": plan["changes"][name]["units"], "uses_up_units": True}
    if write:
        write |= {"before": fields(write["before"]), "changes": fields(write["changes"])}
    if applied:
        applied["stored"] = fields(applied["stored"])
    copies["before"] = fields(copies["before"])
    copies["intended"], copies["read_back"] = read(copies["intended"]), read(copies["read_back"])


def _entry(request: Json | None) -> Json | None:
    """It has no refund, so that is worked out from what was paid when the goods arrive."""
    if not request:
        return None
    return {
        "units": dict(Counter(request["item_ids"])),
        "state": "open",
        "number": "",
        "reason": "",
        "method_id": request["method_id"],
        "paid": {},
        "fee": None,
        "refund": None,
        "new_units": dict(Counter(request["new_item_ids"])),
        "difference": request["difference"],
    }


def _ticket(action: Json) -> Json:
    order_id = action["record"].removeprefix("order:")
    return {
        "reference": "T-" + "".join(secrets.choice("23456789ABCDEFGHJKMNPQRSTVWXYZ") for _ in range(8)),
        "conversation_id": action["conversation_id"],
        "kind": "return",
        "reason": f"{order_id}: {', '.join(value for _, value in action['plan']['lines'])}",
        "report": {"order_id": order_id},
        "urgent": False,
        "escalated": False,
        "notes": [],
        "created_at": action["moved_at"],
    }
