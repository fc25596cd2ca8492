"""Damaged, wrong or missing goods, and lost parcels. It opens a ticket, and an operator puts it right."""

from typing import get_args

from fallbacks.errors import BusinessError
from tools.changes.units import ITEM_IDS, QUANTITIES, counted
from tools.reads.orders import state_of
from tools.reads.support import handoff_card, with_hours
from tools.records import Problem, Report
from tools.signature import ORDER_ID, arguments, text
from tools.tool import Context, Result, Tool

SHOWS_IN_A_PHOTO = ("damaged", "wrong")


async def report_problem(
    context: Context,
    order_id: str,
    problem: Problem,
    description: str,
    item_ids: list[str] | None = None,
    quantities: list[int] | None = None,
) -> Result:
    say, order = context.say, (await context.lookups.order(order_id, context.terms)).value
    if order.status in ("paid", "cancelled"):
        raise BusinessError(f"problem.order_{order.status}", id=order.id)
    units = counted(item_ids or [], quantities)
    if not units.keys() <= order.units.keys():
        raise BusinessError("refuse.not_in_order")
    if not units and (problem == "lost" or order.units.total() == 1):
        units = order.free_units - order.still_to_ship
    units &= order.units

    report = Report(order_id=order.id, problems=[problem], units=units)
    reference, is_new = await context.open_ticket("problem", description, urgent=False, report=report)
    items = [item.counted for item in order.items_for(units)]
    key = "problem.opened" if is_new else "problem.added"
    result = Result(
        "ok",
        say(key, id=order.id, what=say(f"problem.{problem}"), items=items, reference=reference),
        {"reference": reference, "order_id": order.id, "problem": problem, "items": items},
        cards=[handoff_card(say, reference)],
        notices=[say("problem.photo")] if problem in SHOWS_IN_A_PHOTO else [],
    )
    if problem == "missing" and order.told_status == "partly_shipped":
        result.notices.append(state_of(say, order))
    if problem == "lost" and order.status == "delivered":
        result.notices.append(say("problem.nearby"))
    return with_hours(context, result)


TOOLS = [
    Tool(
        "report_problem",
        "Tell the team of damaged, faulty, wrong or missing goods, or a lost parcel. Call it at once, even "
        "if you do not know the item yet, and again when you do. The team then refunds or replaces.",
        arguments(
            {"item_ids": ITEM_IDS, "quantities": QUANTITIES},
            order_id=ORDER_ID,
            problem={"type": "string", "enum": list(get_args(Problem))},
            description=text("What is wrong, in the customer's words.", 4000),
        ),
        report_problem,
    )
]
