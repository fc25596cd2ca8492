"""Code writes every confirmation and receipt, from the journal. No model has a word in them."""

from prompts.replies import Replies
from service.actions.states import STATES, can_move
from service.store.state import State
from service.store.tables import Action
from tools.cards import Button, Card, ConfirmCard, Line, ReceiptCard, ReceiptStatus
from tools.reads.support import handoff_card
from tools.records import Address, Order
from tools.tool import Result, ResultStatus
from tools.writes import Plan

FOR_THE_MODEL: dict[ReceiptStatus, ResultStatus] = {
    "done": "ok",
    "pending": "pending",
    "failed": "rejected",
    "rejected": "rejected",
}


def present(action: Action, say: Replies) -> Result:
    """The action as it stands, for the customer and for the model."""
    data = {"action": action.tool, "order_id": action.order_id, "state": STATES[action.state].told.value}
    if action.state == State.PROPOSED:
        return Result("pending", _question(action, say), data, cards=[_confirm_card(action, say)])
    receipt = _receipt_card(action, say)
    cards: list[Card] = [receipt]
    if action.state in (State.UNVERIFIED, State.REJECTED) and "reference" in action.why_values:
        cards.append(handoff_card(say, action.why_values["reference"]))
    refusal = action.why if action.state == State.REJECTED else ""
    return Result(FOR_THE_MODEL[receipt.status], _outcome(action, say), data, cards=cards, refusal=refusal)


def title_of(tool: str, record: str, say: Replies) -> str:
    return say.either(f"action.{tool}", "action.other", id=record.partition(":")[2])


def _question(action: Action, say: Replies) -> str:
    if action.is_a_guests:
        return say("state.proposed_by_guest")
    question = say("state.offered" if action.by_operator else "state.proposed")
    if action.replaces:
        return f"{say('state.conflicts', titles=_replaced_titles(action, say))}\n{question}"
    return f"{say('state.further')}\n{question}" if _is_for_further_units(action) else question


def _is_for_further_units(action: Action) -> bool:
    """So that nobody who only repeats a request takes this card for the first one."""
    if not (action.plan.uses_up_units and isinstance(action.seen, Order)):
        return False
    return action.arguments.get("nth", 1) > 1 or bool(action.plan.units.keys() & action.seen.given_up.keys())


def _confirm_card(action: Action, say: Replies) -> ConfirmCard:
    assert action.due_at
    lines = [
        *card_lines(_plan_shown(action), say, done=False),
        *(Line(label=say("line.replaces"), value=title) for title in _replaced_titles(action, say)),
        Line(label=say("line.undo"), value=say("undo.true" if action.reversible else "undo.false")),
    ]
    return ConfirmCard(
        action_id=action.id,
        tool=action.tool,
        order_id=action.order_id,
        title=title_of(action.tool, action.record, say),
        lines=lines,
        expires_at=action.due_at,
    )


def _plan_shown(action: Action) -> Plan:
    """A guest sees the items and what they typed, and nothing else that the plan took from the order."""
    if not action.viewer.is_guest:
        return action.plan
    lines = [
        (label, value)
        for label, value in action.plan.lines
        if label in ("items", "swap", "to_send", "reason")
    ]
    if "address" in action.arguments:
        address = Address.model_validate(action.arguments["address"])
        # What an operator types may be the owner's own address.
        lines.append(("new_address", str(address.masked() if action.by_operator else address)))
        if address.phone and not action.by_operator:
            lines.append(("phone", address.phone))
    return action.plan.model_copy(update={"lines": lines})


def _replaced_titles(action: Action, say: Replies) -> list[str]:
    return [title_of(tool, action.record, say) for tool in action.replaces.values()]


def _outcome(action: Action, say: Replies) -> str:
    usual = f"state.{STATES[action.state].told}"
    if action.state == State.DONE:
        return say.either(
            f"done.{action.tool}",
            usual,
            id=action.order_id,
            plan=action.plan,
            instructions=say.shop.returns.instructions_in(say.language),
        )
    if action.state == State.UNVERIFIED:
        return say(usual, title=title_of(action.tool, action.record, say), **action.why_values)
    is_partial = (
        action.why == "rule.shipped"
        and isinstance(action.seen, Order)
        and action.seen.told_status == "partly_shipped"
    )
    values = {
        "status": "partly_shipped" if is_partial else action.order_status,
        "id": action.order_id,
    } | action.why_values
    return say.either(action.why, usual, **values) if action.why else say(usual)


def _receipt_card(action: Action, say: Replies) -> ReceiptCard:
    row = STATES[action.state]
    card = ReceiptCard(
        action_id=action.id,
        tool=action.tool,
        order_id=action.order_id,
        status="failed" if action.why == "fail.undone" else row.status,
        state=row.told.value,
        status_text=say(f"receipt.{row.told}"),
        title=title_of(action.tool, action.record, say),
        lines=[],
    )
    # A replaced change's title may be the same as its successor's. A stuck one's money may have moved.
    if action.state in (State.REPLACED, State.STUCK):
        card.lines = _details(_plan_shown(action), say)
    elif card.status in ("done", "pending"):
        card.lines = card_lines(_plan_shown(action), say, done=card.status == "done")
    if can_move(action.state, State.DECLINED):
        card.buttons = [
            Button(label=say("button.withdraw"), intent="decline", values={"action_id": action.id})
        ]
    return card


def card_lines(plan: Plan, say: Replies, *, done: bool = False) -> list[Line]:
    money = money_lines(plan, say, done=done) or [Line(label=say("line.money"), value=say("transfer.none"))]
    return _details(plan, say) + money


def _details(plan: Plan, say: Replies) -> list[Line]:
    return _labelled([*plan.lines, *plan.created.items()], say) + amount_lines(plan, say)


def amount_lines(plan: Plan, say: Replies) -> list[Line]:
    return _labelled([(label, say.money(amount)) for label, amount in plan.amounts], say)


def _labelled(rows: list[tuple[str, str]], say: Replies) -> list[Line]:
    return [Line(label=say.either(f"line.{label}", "line.other"), value=value) for label, value in rows]


def money_lines(plan: Plan, say: Replies, *, done: bool = False) -> list[Line]:
    groups = {"done" if done else "now": plan.transfers, "later": plan.later, "owed": plan.owed}
    lines = [
        Line(label=say(f"line.{each.kind}.{when}"), value=say(f"transfer.{each.kind}", transfer=each))
        for when, transfers in groups.items()
        for each in transfers
    ]
    if plan.may_change_total:
        lines.append(
            Line(label=say("line.money"), value=say(f"total.{'changed' if plan.amounts else 'may_change'}"))
        )
    return lines
