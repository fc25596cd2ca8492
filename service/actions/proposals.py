"""A proposal, from a model, a button or an operator. Nothing here writes to the shop."""

import hashlib
import json
import secrets
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Terms
from fallbacks.errors import BusinessError, FatalError
from fallbacks.trace import current_trace
from service.actions import journal
from service.actions.checks import Checks, Examined
from service.customers.access import caller_of, viewer_of
from service.store import notifications
from service.store.tables import Action, Conversation, Mention
from tools.order_numbers import normalize
from tools.writes import Record, fields_of


@dataclass(frozen=True)
class Proposals:
    checks: Checks
    database: Database
    clock: Clock

    def draft(
        self, conversation: Conversation, tool: str, arguments: dict[str, Any], **columns: Any
    ) -> Action:
        """An action that is not yet checked or stored. Whose it is comes from the conversation alone."""
        if tool not in self.checks.tools:
            raise BusinessError("refuse.unsupported")
        if error := next(self.checks.tools[tool].validator.iter_errors(arguments), None):
            raise BusinessError("refuse.field", field=str(error.path[-1]) if error.path else "")
        if "order_id" in arguments:
            arguments = arguments | {"order_id": normalize(arguments["order_id"])}
        record = (
            f"order:{arguments['order_id']}"
            if "order_id" in arguments
            else f"account:{conversation.customer_id}"
        )
        action_id = secrets.token_hex(12)
        columns.setdefault("request", action_id)
        return Action(
            id=action_id,
            conversation_id=conversation.id,
            caller=caller_of(conversation),
            viewer=viewer_of(conversation).model_dump(),
            tool=tool,
            record=record,
            arguments=arguments,
            fingerprint=fingerprint(tool, record, arguments),
            state="proposed",
            trace_id=current_trace().id,
            created_at=self.clock.now(),
            moved_at=self.clock.now(),
            **columns,
        )

    async def check(self, action: Action, terms: Terms, *, again: bool = False) -> Action:
        """The same change if it was asked for before. Otherwise `action`, filled in: proposed or rejected.

        With `again`, which only an operator may ask for, a change that is already done does not count.
        """
        record = await self.checks.read(action, terms)
        twin = await self.database.read(lambda session: self._twin(session, action, record))
        if twin and not (again and twin.state == "done"):
            return twin
        examined = await self.checks.examine(action, record, terms)
        action.sqlmodel_update(examined.columns())
        action.arguments = examined.arguments
        action.plan = examined.plan.model_dump(mode="json")
        action.before = examined.before
        action.reversible = examined.facts.action.has_inverse
        action.state = "rejected" if examined.refusal else "proposed"
        action.due_at = None if examined.refusal else self.clock.now() + journal.CARD_LIFETIME
        return action

    async def propose(self, action: Action, terms: Terms, actor: str) -> Action:
        """Check and journal it. Raises `BusinessError` for arguments that make no sense."""
        try:
            checked = await self.check(action, terms)
        except BusinessError as error:
            # Journalled all the same, because the rest of its request must then pause.
            action.state, action.why, action.why_values = "rejected", error.code, error.values
            await self.database.write(lambda session: self.store(session, action, actor))
            raise
        if checked is not action:
            return checked
        try:
            return await self.database.write(lambda session: self.store(session, action, actor))
        except FatalError as error:
            if error.code != "conflict":
                raise
        return (await self.database.read(lambda session: journal.twins(session, action.fingerprint)))[0]

    def store(self, session: Session, action: Action, actor: str) -> Action:
        action.version = 1  # 0 is a draft
        session.add(action)
        session.flush()
        if order_id := action.arguments.get("order_id") if action.seen else None:
            session.merge(Mention(order_id=order_id, conversation_id=action.conversation_id))
        journal.record(session, action, actor, self.clock.now())
        if action.state == "rejected":
            self.report_refusal(session, action)
        return action

    def report_refusal(self, session: Session, action: Action) -> None:
        """A hard rule notifies, and may hand the request to a person."""
        rules, now = self.checks.rulebook.current().rules, self.clock.now()
        hard = [verdict["rule"] for verdict in action.verdicts if verdict["severity"] == "hard"]
        if hard and rules[hard[0]].hand_over:
            action.why_values = {"reference": journal.open_ticket(session, action, "refused", now)}
        elif hard:
            notifications.add(session, now, "rejected", f"{action.tool} {action.record} ({', '.join(hard)})")

    def _twin(self, session: Session, action: Action, record: Record) -> Action | None:
        for twin in journal.twins(session, action.fingerprint):
            changes = twin.plan["changes"]
            if twin.state != "done" or fields_of(record, changes) == changes:  # still in effect
                return twin
        return None


def is_void(action: Action, examined: Examined) -> bool:
    """Whether the change is no longer the one that was on the card."""
    return (action.before, action.plan) != (examined.before, examined.plan.model_dump(mode="json"))


def fingerprint(tool: str, record: str, arguments: dict[str, Any]) -> str:
    """Equal for the same change, however it is spelt and whatever reason is given."""
    meant = _canonical({name: value for name, value in arguments.items() if name != "reason"})
    return hashlib.sha256(json.dumps([tool, record, meant], sort_keys=True).encode()).hexdigest()


def _canonical(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _canonical(item) for name, item in value.items() if item != ""}
    if isinstance(value, list):
        return sorted(json.dumps(_canonical(item), sort_keys=True) for item in value)
    if isinstance(value, str):
        return " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return str(Decimal(str(value)).normalize()) if type(value) in (int, float) else value
