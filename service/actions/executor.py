"""Makes an agreed change once: lock its order, check again, journal the intent, send."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError, FatalError, NotSent, RetryableError
from fallbacks.retry import retry
from fallbacks.trace import span
from service.actions import journal
from service.actions.checks import Checks, Examined, is_void, write_of
from service.actions.journal import SYSTEM
from service.actions.outcomes import LATEST, SOONEST, Outcomes, backoff, finish
from service.actions.proposals import report_refusal
from service.actions.rules import IMPORTED_ORDER
from service.ops.logs import log_bug, log_if_a_bug
from service.ops.switches import ALL, Switchboard
from service.store import action_rows, conversations
from service.store.done_changes import already_shows
from service.store.state import State
from service.store.tables import Action
from tools.records import Order
from tools.shops.shop import Shop
from tools.writes import Applied, Balance, Fields, Plan, Record, WriteTool, applied_to, fields_of

FOUND_SENT = "wait.found_sent"
HOLDS_PROOF_FOR = 60  # seconds that a worker waits for the database, to record that nothing was sent


@dataclass(frozen=True)
class Executor:
    tools: Mapping[str, WriteTool]
    checks: Checks
    outcomes: Outcomes
    shop: Shop
    timeout: float  # seconds for one write
    switches: Switchboard
    database: Database
    clock: Clock

    async def run(self, action: Action) -> Action:
        """Take a waiting action as far as it can go. Raises `Overtaken` if another worker has it."""
        if self._is_switched_off(action):
            return await self._wait(action, "wait.paused", SOONEST)
        try:
            action = await self.database.write(_begin, action, self._given_up_at(), self.clock.now())
        except FatalError as error:
            if error.code != "conflict":
                raise
            return await self._wait(action, "wait.busy", SOONEST)
        if action.state == State.CHECKING:
            action = await self._check_again(action)
        if action.why == FOUND_SENT:
            action = await self.outcomes.look_up(action)
        elif action.state == State.EXECUTING:
            action = await self._send(action)
        if action.state == State.STUCK:
            action = await self._undo_at_once(action)
        return action

    async def _check_again(self, action: Action) -> Action:
        """On fresh data. If all is well, this ends by journalling the intent."""
        terms = self.checks.terms(action)
        try:
            async with terms.deadline.enforced():
                record = await self.checks.read(action, terms)
                if await self._is_in_the_export(action, record):
                    return await self.database.write(finish, action, SYSTEM, self.clock.now())
                if action.seen and action.seen != record and await self.checks.was_sent_before(action, terms):
                    return await self._found_sent(action, action.seen)
                examined = await self.checks.examine(action, record, terms)
            intended = self._intended(action, record, examined.plan)
        except BusinessError as error:
            return await self._move(action, State.REJECTED, why=error.code, why_values=error.values)
        except AgentError:
            return await self._wait(action, "wait.shop", backoff(action, self.clock.now()))
        except Exception as error:  # noqa: BLE001 - a tool's bug must not hold the order for ever
            log_bug(error)
            return await self.database.write(_broken, action, self.clock.now())

        if examined.refusal:
            return await self.database.write(_refused, action, examined, self.clock.now())
        if is_void(action, examined):
            return await self._move(action, State.VOID, **examined.columns())
        if _needs_approval(action, examined):
            escalate_at = self.clock.now() + journal.ESCALATE_AFTER
            return await self._move(action, State.PAUSED, due_at=escalate_at, **examined.columns())
        return await self._move(
            action,
            State.EXECUTING,
            plan=examined.plan,
            write=write_of(action, examined.plan, Balance.of(record)),
            intended=intended,
            due_at=self._given_up_at(),
            **examined.columns(),
        )

    async def _found_sent(self, action: Action, before: Record) -> Action:
        """From here it is a write whose answer was lost: looked up, and never sent again."""
        intended = self._intended(action, before, action.plan)
        return await self._move(
            action,
            State.EXECUTING,
            why=FOUND_SENT,
            write=write_of(action, action.plan),
            intended=intended,
            due_at=self._given_up_at(),
        )

    async def _send(self, action: Action) -> Action:
        """A write ends as applied, refused, not sent or unknown."""
        write, attempts = action.write, 0
        assert write and action.due_at
        if self.clock.now() + timedelta(seconds=self.timeout) > action.due_at:
            # This worker has stalled, and the sweep could take over during the write.
            return await self._not_sent(action, retry_after=None)
        deadline = Deadline.after(self.timeout)

        async def send() -> Applied:
            nonlocal attempts
            attempts += 1
            with span("write", action.tool):
                async with deadline.enforced("tool", "timeout"):
                    return await self.shop.apply(write)

        try:
            applied = await retry(
                send,
                name=action.tool,
                idempotent=self._may_resend(action),
                deadline=deadline,
                clock=self.clock,
            )
        except Exception as error:  # noqa: BLE001 - even after an adapter's bug, the write may have landed
            log_if_a_bug(error)
            # A second attempt's answer says nothing of the first.
            if isinstance(error, BusinessError) and attempts == 1:
                return await self.database.write(_refused_by_the_shop, action, error.code, self.clock.now())
            if isinstance(error, NotSent) and attempts == 1:
                return await self._not_sent(action, error.retry_after)
            return await self.outcomes.look_up(action)
        return await self.outcomes.read_back(action, applied)

    async def _not_sent(self, action: Action, retry_after: float | None) -> Action:
        asked_for = timedelta(seconds=min(LATEST.total_seconds(), retry_after or 0))
        delay = max(asked_for, backoff(action, self.clock.now()))
        # Only this worker has the proof. If it went unrecorded, a person would have to find out.
        deadline = Deadline.after(HOLDS_PROOF_FOR)
        while True:
            try:
                return await self._wait(action, "wait.shop", delay, write=None, intended={})
            except RetryableError:
                if not deadline.remaining:
                    raise
                await asyncio.sleep(0.2)

    async def _undo_at_once(self, action: Action) -> Action:
        """So that the customer's reply can already say how it ended."""
        if undo := await self.database.read(action_rows.undo_of, action.id, action.moved_at):
            await self.run(undo)
        return await self.database.read(action_rows.get, action.id)

    async def _is_in_the_export(self, action: Action, record: Record) -> bool:
        """A person made the change in the real shop, and a newer export came in before they said so."""
        if not (isinstance(record, Order) and _was_made_by_hand(action)):
            return False
        return already_shows(record, await self.database.read(action_rows.done_on, [action.record]), action)

    def _intended(self, action: Action, record: Record, plan: Plan) -> Fields:
        reads_back = plan.changes if action.undoes else self.tools[action.tool].reads_back
        return fields_of(applied_to(record, plan.changes, plan.transfers, self.clock.now()), reads_back)

    def _may_resend(self, action: Action) -> bool:
        tool = self.tools.get(action.tool)
        return bool(tool and tool.idempotent) and not self.switches.get("retries", action.tool)

    def _is_switched_off(self, action: Action) -> bool:
        """Switching a tool off often comes before a rollback, so that does not hold up an undo."""
        tool_is_off = self.switches.get("tool", ALL) or self.switches.get("tool", action.tool)
        return bool(self.switches.get("writes") or (tool_is_off and not action.undoes))

    def _given_up_at(self) -> datetime:
        """When the sweep will take this worker to be dead: after a write, two reads, and some slack."""
        return self.clock.now() + timedelta(seconds=3 * self.timeout + 2)

    async def _move(self, action: Action, to: State, **columns: Any) -> Action:
        return await self.database.write(journal.move, action, to, SYSTEM, self.clock.now(), **columns)

    async def _wait(self, action: Action, why: str, delay: timedelta, **columns: Any) -> Action:
        now = self.clock.now()
        return await self.database.write(
            journal.put_off, action, State.WAITING, now + delay, now, why=why, **columns
        )


def _begin(session: Session, action: Action, given_up_at: datetime, now: datetime) -> Action:
    """A unique index lets in one action at a time for each order, so what is read next stays true."""
    if conversations.get(session, action.conversation_id).paused and not action.undoes:
        return journal.put_off(session, action, State.WAITING, now + SOONEST, now, why="wait.paused")
    return journal.move(session, action, State.CHECKING, SYSTEM, now, due_at=given_up_at)


def _needs_approval(action: Action, examined: Examined) -> bool:
    if action.undoes:  # to ask for an undo is to approve it
        return False
    if _was_made_by_hand(action):  # another pause would ask a person to make it again
        return False
    soft = {verdict.identity for verdict in examined.verdicts if verdict.severity == "soft"}
    return bool(soft - set(action.cleared))


def _was_made_by_hand(action: Action) -> bool:
    return any(each.rule == IMPORTED_ORDER and each.identity in action.cleared for each in action.verdicts)


def _refused(session: Session, action: Action, examined: Examined, now: datetime) -> Action:
    action = journal.move(session, action, State.REJECTED, SYSTEM, now, **examined.columns())
    report_refusal(session, action, now)
    return action


def _refused_by_the_shop(session: Session, action: Action, cause: str, now: datetime) -> Action:
    """A refund that was agreed to is still owed, so a person takes it over."""
    is_a_refund = any(each.kind == "refund" for each in action.plan.transfers)
    why = "fail.refund_refused" if is_a_refund else "fail.refused"
    action = journal.move(session, action, State.FAILED, SYSTEM, now, note=cause, why=why)
    if is_a_refund:
        journal.open_ticket(session, action, "refund_refused", now)
    return action


def _broken(session: Session, action: Action, now: datetime) -> Action:
    action = journal.move(session, action, State.FAILED, SYSTEM, now, why="fail.broken")
    if not action.undoes:  # the move has already opened a ticket for an undo
        journal.open_ticket(session, action, "broken", now)
    return action
