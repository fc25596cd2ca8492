"""A proposal, from a model, a button or an operator. Nothing here writes to the shop."""

import hashlib
import json
import secrets
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError, FatalError
from fallbacks.trace import current_trace
from service.actions import journal
from service.actions.checks import Checks, is_void
from service.customers.access import viewer_of
from service.store import action_rows, conversations, notifications, tickets
from service.store.done_changes import with_done_changes
from service.store.state import State
from service.store.tables import Action, Conversation
from tools.changes.units import canonical_units
from tools.order_numbers import normalize
from tools.records import Order
from tools.writes import Arguments, Record, WriteTool, fields_of


@dataclass(frozen=True)
class Proposals:
    tools: Mapping[str, WriteTool]
    checks: Checks
    database: Database
    clock: Clock

    def draft(self, conversation: Conversation, tool: str, arguments: Arguments, **columns: Any) -> Action:
        """An action that is not yet checked or stored. Whose it is comes from the conversation alone."""
        if tool not in self.tools:
            raise BusinessError("refuse.unsupported")
        if error := next(self.tools[tool].validator.iter_errors(arguments), None):
            raise BusinessError("refuse.field", field=str(error.path[-1]) if error.path else "")
        if "order_id" in arguments:
            arguments = arguments | {"order_id": normalize(arguments["order_id"])}
            record = f"order:{arguments['order_id']}"
        else:
            record = f"account:{conversation.customer_id}"
        action_id = secrets.token_hex(12)
        columns.setdefault("request", action_id)
        action = Action(
            id=action_id,
            conversation_id=conversation.id,
            caller=conversation.caller,
            viewer=viewer_of(conversation),
            tool=tool,
            record=record,
            arguments=arguments,
            fingerprint=fingerprint(tool, record, arguments),
            state=State.PROPOSED,
            trace_id=current_trace().id,
            created_at=self.clock.now(),
            moved_at=self.clock.now(),
            **columns,
        )
        if action.is_a_guests:  # it must neither reveal the owner's same request, nor stand in its way
            action.fingerprint = fingerprint(tool, f"{record} {conversation.id}", arguments)
        return action

    async def propose(self, draft: Action, terms: Terms, actor: str) -> Action:
        """Check and journal it. Raises `BusinessError` for arguments that make no sense."""
        try:
            checked = await self.check(draft, terms)
        except BusinessError as error:
            # Journalled all the same, because the rest of its request must then pause.
            draft.state, draft.why, draft.why_values = State.REJECTED, error.code, error.values
            await self.database.write(store, draft, actor, self.clock.now())
            raise
        if checked.id != draft.id:  # it was asked for before
            return await self.database.write(
                _shown_again, checked.id, draft.conversation_id, self.clock.now()
            )
        try:
            return await self.database.write(store, draft, actor, self.clock.now())
        except FatalError as error:
            if error.code != "conflict":
                raise
        # The same change was proposed in another conversation at the same moment.
        return (await self.database.read(action_rows.twins, draft.fingerprint))[0]

    async def check(self, draft: Action, terms: Terms, *, even_if_done: bool = False) -> Action:
        """The same change if it was asked for before. Otherwise `draft`, filled in: proposed or rejected.

        Only an operator may ask for `even_if_done`.
        """
        twins = await self.database.read(action_rows.twins, draft.fingerprint)
        own = next((each for each in twins if each.state != State.DONE and each.caller == draft.caller), None)
        if own and (draft.by_operator or not await self._expire_if_outdated(own, terms)):
            return own  # still open: that can be said even while the shop is down
        record = await self.checks.read(draft, terms)
        # Read again: one may have been confirmed and made while the shop was answering.
        twins = await self.database.read(action_rows.twins, draft.fingerprint)
        if twins and twins[0].state != State.DONE:
            return twins[0]
        done = [twin for twin in twins if not even_if_done and await self._is_in_effect(twin, record)]
        if done and not done[0].plan.uses_up_units:
            return done[0]

        try:
            examined = await self.checks.examine(draft, record, terms)
        except BusinessError:
            if done:  # there is no second shirt, so they mean the first
                return done[0]
            raise
        draft.sqlmodel_update(examined.columns())
        draft.arguments, draft.plan, draft.before = examined.arguments, examined.plan, examined.before
        draft.reversible = examined.facts.action.has_inverse
        if examined.refusal:
            draft.state = State.REJECTED
        else:
            draft.due_at = self.clock.now() + journal.CARD_LIFETIME
        return draft

    async def _expire_if_outdated(self, earlier: Action, terms: Terms) -> bool:
        """A card is not shown again once the order has changed under it."""
        if earlier.state != State.PROPOSED or earlier.by_operator:
            return False
        try:
            record = await self.checks.read(earlier, terms)
            if record == earlier.seen or not is_void(
                earlier, await self.checks.examine(earlier, record, terms)
            ):
                return False
        except BusinessError:
            pass  # it is no longer possible at all
        except AgentError:
            return False
        with suppress(journal.Overtaken):
            await self.database.write(journal.move, earlier, State.EXPIRED, journal.SYSTEM, self.clock.now())
        return True

    async def _is_in_effect(self, done: Action, record: Record) -> bool:
        """A refund sets no field, so it stays in effect for good."""
        if isinstance(record, Order):
            (record,) = await with_done_changes(self.database, [record])
        return fields_of(record, done.plan.changes) == done.plan.changes


def store(session: Session, draft: Action, actor: str, now: datetime) -> Action:
    draft.version = 1  # 0 is a draft
    draft.moved_at = now
    if draft.state == State.PROPOSED and not draft.is_a_guests:
        draft.replaces = {each.id: each.tool for each in conflicting(session, draft)}
        _lengthen_if_mailed(session, draft, draft.conversation_id, now)
    session.add(draft)
    session.flush()
    if draft.seen and draft.order_id:
        conversations.mention(session, draft.conversation_id, [draft.order_id])
    journal.add_to_audit(session, draft, actor, now)
    report_refusal(session, draft, now)
    return draft


def _shown_again(session: Session, action_id: str, conversation_id: str, now: datetime) -> Action:
    action = action_rows.lock(session, action_id)
    _lengthen_if_mailed(session, action, conversation_id, now)
    return action


def _lengthen_if_mailed(session: Session, card: Action, conversation_id: str, now: datetime) -> None:
    if (
        card.state == State.PROPOSED
        and card.due_at
        and session.get_one(Conversation, conversation_id).by_email
    ):
        card.due_at = max(card.due_at, now + journal.MAILED_CARD_LIFETIME)


def conflicting(session: Session, action: Action) -> list[Action]:
    """The waiting changes that set one of the same fields, or have units that this one needs."""
    waiting, plan = action_rows.lock_unsent_on(session, action.record), action.plan
    if not action.by_operator:  # a draft gives way: it is checked again if it is approved
        waiting = [each for each in waiting if not action_rows.is_private(session, each)]
    short: set[str] = set()
    if plan.uses_up_units and isinstance(action.seen, Order):
        taken = (Counter(each.plan.units) for each in waiting if each.plan.uses_up_units)
        short = plan.units.keys() & (sum(taken, Counter(plan.units)) - action.seen.free_units).keys()
    return [
        other
        for other in waiting
        if other.plan.changes.keys() & plan.changes.keys()
        or (other.plan.uses_up_units and other.plan.units.keys() & short)
    ]


def report_refusal(session: Session, action: Action, now: datetime) -> None:
    """A hard rule notifies, or hands the request to a person."""
    hard = [verdict for verdict in action.verdicts if verdict.severity == "hard"]
    if hard and hard[0].hand_over:
        for ticket in tickets.open_with(session, conversation_id=action.conversation_id, kind="refused"):
            earlier = action_rows.get(session, str(ticket.action_id))
            if (earlier.tool, earlier.record) == (action.tool, action.record):
                ticket.action_id = action.id  # another try at the same thing is no second task
        action.why_values = {"reference": journal.open_ticket(session, action, "refused", now)}
    elif hard:
        path = f"/conversations/{action.conversation_id}"
        notifications.add(session, now, "rejected", "", about=action.id, path=path)


def fingerprint(tool: str, record: str, arguments: Arguments) -> str:
    """Equal for the same change, however it is spelt and whatever reason is given."""
    meant = _canonical(
        {name: value for name, value in canonical_units(arguments).items() if name != "reason"}
    )
    return hashlib.sha256(json.dumps([tool, record, meant], sort_keys=True).encode()).hexdigest()


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _canonical(item) for name, item in value.items() if item != ""}
    if isinstance(value, list):
        return sorted(json.dumps(_canonical(item), sort_keys=True) for item in value)
    if isinstance(value, str):
        return " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return str(Decimal(str(value)).normalize()) if type(value) in (int, float) else value
