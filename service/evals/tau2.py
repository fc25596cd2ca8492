"""Sends tau2-bench's gold actions down the real action path, and compares the shop afterwards.

No model takes part. This tests the tools and the rules, and is not the benchmark's score.
"""

import gzip
import json
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import SecretStr
from sqlmodel import Session, select

from fallbacks.clock import Clock
from fallbacks.dependency import Terms
from fallbacks.errors import BusinessError
from prompts.files import ConfigError
from service.customers.access import sign_identity
from service.evals import tau2_records as records
from service.evals.tau2_records import Json
from service.settings import Settings
from service.store.setup import empty
from service.store.state import State
from service.store.tables import Table
from service.wiring import Waybill, open_waybill
from tools.records import Account, Order
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.builtin.tables import AccountRow, OrderRow

POLICY = Path(__file__).parent / "tau2_policy"
Snapshot = dict[str, Json]


async def replay(folder: Path) -> dict[str, Any]:
    data, tasks, expected = read(folder)
    clock, secret, mismatched = Clock(), secrets.token_hex(), []
    with tempfile.TemporaryDirectory() as scratch:
        # Not read from the environment: this must never reach a configured shop or database.
        settings = Settings.model_construct(
            data_dir=Path(scratch), config_dir=POLICY, identity_secret=SecretStr(secret)
        )
        async with open_waybill(settings, clock, run_timers=False) as waybill:
            shop, start = BuiltinShop(waybill.database, [], clock), await stock(waybill, data)
            for task in tasks:
                for action in (each for each in task["actions"] if each["name"] in records.WRITES):
                    await _act(waybill, secret, data, action)
                changed = await changed_since(start, waybill)
                if not as_expected(changed, data, expected[str(task["id"])]):
                    mismatched.append(task["id"])
                await shop.load(_record(start[name]) for name in changed)
                await waybill.database.write(lambda session: empty(session, Table))
    return {"tasks": len(tasks), "matched": len(tasks) - len(mismatched), "mismatched": mismatched}


def read(folder: Path) -> tuple[Json, list[Json], Json]:
    """The shop, the tasks, and how each should end."""
    return _read(folder, "db.json.gz"), _read(folder, "tasks.json"), _read(folder, "expected.json")


async def stock(waybill: Waybill, data: Json) -> Snapshot:
    shop, now, users = BuiltinShop(waybill.database, [], waybill.clock), waybill.clock.now(), data["users"]
    await shop.load(map(records.our_product, data["products"].values()))
    await shop.load(map(records.our_account, users.values()))
    await shop.load(records.our_order(each, users[each["user_id"]], now) for each in data["orders"].values())
    return await waybill.database.read(_snapshot)


async def changed_since(start: Snapshot, waybill: Waybill) -> dict[str, Order | Account]:
    end = await waybill.database.read(_snapshot)
    return {name: _record(record) for name, record in end.items() if record != start[name]}


async def _act(waybill: Waybill, secret: str, data: Json, gold: Json) -> None:
    """Propose, confirm as the customer, and approve as an operator."""
    actions, proposals, arguments = waybill.actions, waybill.proposals, gold["arguments"]
    order = data["orders"].get(arguments.get("order_id"), {})
    customer = arguments.get("user_id") or order.get("user_id", "nobody")
    conversation, _ = await waybill.access.start(sign_identity(secret, customer, waybill.clock.now()), "en")
    deadline = waybill.runner.deadline()
    with suppress(BusinessError):
        draft = proposals.draft(conversation, records.WRITES[gold["name"]], records.our_arguments(arguments))
        action = await proposals.propose(draft, Terms(draft.caller, deadline), "replay")
        action = await actions.confirm(action.id, conversation.id, deadline)
        if action.state == State.PAUSED:
            await actions.approve(action, "replay")


def as_expected(changed: dict[str, Order | Account], data: Json, expected: Json) -> bool:
    if set(changed) != {*expected["orders"], *expected["users"]}:
        return False
    for name, record in changed.items():
        if isinstance(record, Account):
            if record != records.our_account(data["users"][name] | expected["users"][name]):
                return False
        elif records.their_order(record) != _final_order(data, name, expected):
            return False
    return True


def _final_order(data: Json, name: str, expected: Json) -> Json:
    before = data["orders"][name]
    order = {
        k: v
        for k, v in (before | expected["orders"][name]).items()
        if k not in ("order_id", "user_id", "fulfillments")
    }
    # To the cent, and without the original's entries for moving no money.
    history = [entry | {"amount": round(entry["amount"], 2)} for entry in order["payment_history"]]
    order["payment_history"] = [entry for entry in history if entry["amount"]]
    if "last_variant_overwrites" in expected["quirks"]:  # its bug: all changed lines got the last variant
        for index, (old, new) in enumerate(zip(before["items"], order["items"], strict=True)):
            if old != new:
                variant = data["products"][new["product_id"]]["variants"][new["item_id"]]
                order["items"][index] = new | {"price": variant["price"], "options": variant["options"]}
    return order


def _snapshot(session: Session) -> Snapshot:
    orders = {f"#{row.id}": row.record for row in session.exec(select(OrderRow))}
    return orders | {row.id: row.record for row in session.exec(select(AccountRow))}


def _record(stored: Json) -> Order | Account:
    return Order.model_validate(stored) if "status" in stored else Account.model_validate(stored)


def _read(folder: Path, name: str) -> Any:
    content = (folder / name).read_bytes()
    try:
        return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)
    except (ValueError, EOFError) as error:
        raise ConfigError(f"{folder / name}: {error}") from error
