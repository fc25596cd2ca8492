"""Code writes every confirmation and receipt, from the journal. No model has a word in them."""

from decimal import Decimal
from typing import Literal

from prompts.replies import Replies
from service.actions.journal import WITHDRAWABLE, phase
from service.agent.claims.evidence import Deed
from service.store.tables import Action
from tools.cards import Button, ConfirmCard, Line, ReceiptCard
from tools.tool import Result
from tools.writes import Plan

ReceiptStatus = Literal["done", "pending", "failed", "rejected"]

STATUSES: dict[str, ReceiptStatus] = {
    "done": "done",
    "waiting": "pending",
    "paused": "pending",
    "unknown": "pending",
    "stuck": "pending",
    "abandoned": "pending",
    "failed": "failed",
}


def present(action: Action, say: Replies) -> Result:
    """The action as it stands, for the customer and for the model."""
    plan, state = Plan.model_validate(action.plan), phase(action.state)
    order_id = action.arguments.get("order_id")
    title = say(f"action.{action.tool}", id=order_id)
    facts = {"action": action.tool, "order_id": order_id, "state": state}
    if state == "proposed" and action.due_at:
        lines = [
            *_lines(plan, say, done=False),
            Line(label=say("line.undo"), value=say(f"undo.{action.reversible}".lower())),
        ]
        card = ConfirmCard(action_id=action.id, title=title, lines=lines, expires_at=action.due_at)
        message = say("state.offered" if action.by_operator else "state.proposed")
        return Result("pending", message, facts, cards=[card])

    status = "failed" if action.why == "fail.undone" else STATUSES.get(state, "rejected")
    if state == "done":
        message = say(f"done.{action.tool}", id=order_id, plan=plan)
    elif action.why and state in ("rejected", "failed", "waiting", "rolled_back"):
        message = say(action.why, **{"status": action.seen.get("status"), "id": order_id} | action.why_values)
    else:
        message = say(f"state.{state}")
    receipt = ReceiptCard(
        action_id=action.id,
        status=status,
        state=state,
        status_text=say(f"receipt.{state}"),
        title=title,
        lines=_lines(plan, say, done=state == "done") if status in ("done", "pending") else [],
    )
    if action.state in WITHDRAWABLE:
        receipt.buttons = [
            Button(label=say("button.withdraw"), intent="decline", values={"action_id": action.id})
        ]
    outcome: Literal["ok", "pending", "rejected"] = (
        "ok" if status == "done" else "pending" if status == "pending" else "rejected"
    )
    return Result(outcome, message, facts, cards=[receipt])


def deed_of(action: Action) -> Deed:
    """The action as evidence for the reply check."""
    plan, state = Plan.model_validate(action.plan), phase(action.state)
    amounts: tuple[Decimal, ...] = tuple(
        transfer.amount.amount for transfer in (*plan.transfers, *plan.later)
    )
    pending = state == "proposed" or STATUSES.get(state) == "pending"
    return Deed(
        action.tool,
        action.arguments.get("order_id"),
        "done" if state == "done" else "pending" if pending else "failed",
        amounts,
    )


def _lines(plan: Plan, say: Replies, *, done: bool) -> list[Line]:
    lines = [Line(label=say(f"line.{label}"), value=value) for label, value in plan.lines]
    for when, transfers in (
        ("done" if done else "now", plan.transfers),
        ("later", plan.later),
        ("owed", plan.owed),
    ):
        for transfer in transfers:
            label = say(f"line.{transfer.kind}.{when}")
            value = say(f"transfer.{transfer.kind}", transfer=transfer)
            lines.append(Line(label=label, value=value))
    if not (plan.transfers or plan.later or plan.owed):
        lines.append(Line(label=say("line.money"), value=say("transfer.none")))
    return lines
