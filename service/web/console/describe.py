"""An action in an operator's terms: its name, and what it does as a before and after."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from service.actions.receipts import amount_lines, money_lines
from service.operators.rollbacks import lasting_effects
from service.store import tickets
from service.store.tables import Action
from service.web.console.page import Done, Page
from tools.money import Money
from tools.records import Address, Item, Order, Return
from tools.writes import Record, WriteTool, applied_to, value_of


@dataclass(frozen=True)
class Described:
    action: Action
    title: str
    state: str
    rows: list[tuple[str, str, str]]  # field, before, after
    differences: list[tuple[str, str, str]]  # field, as intended, as the shop has it
    money: list[str]
    lasting: list[str]  # what no undo takes back
    refunds: list[str]  # the order's earlier ones


def describe(page: Page, action: Action, tools: Mapping[str, WriteTool]) -> Described:
    say = page.say
    payments = action.seen.payments if isinstance(action.seen, Order) else []
    money = [*amount_lines(action.plan, say), *money_lines(action.plan, say)]
    return Described(
        action,
        title=page.word.title(action),
        state=page.word.state(action),
        rows=_before_and_after(page, action),
        differences=_differences(page, action),
        money=[f"{line.label}: {line.value}" for line in money],
        lasting=[say(f"effect.{each}") for each in lasting_effects(action, tools)],
        refunds=[
            f"{say.day(each.at)} · {say.money(each.amount)} · {each.method}"
            for each in payments
            if each.kind == "refund"
        ],
    )


async def to_review(page: Page, action: Action) -> Done:
    """To the action's open item if it needs a person again, and otherwise to the queue, with how it ended."""
    still_open = await page.database.read(tickets.open_with, action_id=action.id)
    path = f"/console/items/{still_open[0].reference}" if still_open else "/console"
    return Done(path, f"{page.word.title(action)}: {page.word.state(action)}")


def _differences(page: Page, action: Action) -> list[tuple[str, str, str]]:
    def readable(value: Any) -> str:
        match value:
            case {"minor": _, "currency": _}:
                return page.say.money(Money.model_validate(value))
            case dict():
                return ", ".join(readable(each) for each in value.values() if each)
            case list():
                return "; ".join(map(readable, value))
        return str(value or "—")

    return [
        (page.word(f"record.{name.partition('.')[0]}"), readable(action.intended.get(name)), readable(found))
        for name, found in action.read_back.items()
        if found != action.intended.get(name)
    ]


def _before_and_after(page: Page, action: Action) -> list[tuple[str, str, str]]:
    if not (before := action.seen):
        return []
    plan = action.plan
    after = applied_to(before, plan.changes, plan.transfers, action.created_at)
    names = [*plan.changes, "refunded", "refundable"] if plan.transfers else [*plan.changes]
    if isinstance(before, Order) and isinstance(after, Order) and after.status != before.status:
        names = list(dict.fromkeys(["status", *names]))
    return [
        (page.word(f"record.{name.partition('.')[0]}"), _field(page, before, name), _field(page, after, name))
        for name in names
    ]


def _field(page: Page, record: Record, name: str) -> str:
    value: Any = value_of(record, name)
    match value:
        case Money():
            return page.say.money(value)
        case Return() if isinstance(record, Order):
            items = "; ".join(item.counted for item in record.items_for(value.units))
            return f"{items}: {page.word(f'return.{value.state}')}"
        case Address():
            return ", ".join(filter(None, (str(value), value.phone)))
        case dict() if value:
            return "; ".join(f"{key}: {each}" for key, each in value.items())
        case list():
            return "; ".join(each.counted if isinstance(each, Item) else str(each) for each in value)
    return page.say(f"status.{value}") if name == "status" else str(value or "—")
