"""What customers and operators can do to an action."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlmodel import Session

from fallbacks.background import Background
from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError, BusinessError
from service.actions import journal, outcomes, undo
from service.actions.checks import Checks
from service.actions.executor import Executor
from service.actions.journal import SYSTEM, Overtaken
from service.actions.outcomes import Outcomes
from service.actions.proposals import conflicting
from service.actions.rules import IMPORTED_ORDER
from service.actions.states import STATES, can_move
from service.actions.suggestions import Suggestions
from service.ops.recorder import Recorder
from service.store import action_rows
from service.store.state import State
from service.store.tables import Action
from tools.writes import Arguments

CUSTOMER = "customer"
TIME_TO_START = timedelta(seconds=2)  # then the sweep takes over, in case this process has died


@dataclass(frozen=True)
class Actions:
    """Each call returns the action as it then stands.

    A customer's call that comes too late changes nothing. An operator's takes the action as they last saw
    it, and raises `Overtaken` if it has moved since, or is in no state for that call.
    """

    suggestions: Suggestions
    checks: Checks
    executor: Executor
    outcomes: Outcomes
    recorder: Recorder
    background: Background
    database: Database
    clock: Clock

    async def get(self, action_id: str) -> Action:
        return await self.database.read(action_rows.get, action_id)

    async def was_offered(self, action_id: str, conversation_id: str) -> bool:
        return await self.database.read(action_rows.was_offered, action_id, conversation_id)

    async def confirm(self, action_id: str, conversation_id: str, deadline: Deadline) -> Action:
        """The customer's yes. The write outlives `deadline`; only the wait for it does not."""
        action, is_new = await self.database.write(_confirm, action_id, conversation_id, self.clock.now())
        return await self._run(action, deadline) if is_new and action.state == State.WAITING else action

    async def decline(self, action_id: str) -> Action:
        """The customer's no. It also withdraws a change that has not been sent."""
        return await self.database.write(_decline, action_id, self.clock.now())

    async def start(self, conversation_id: str, tool: str, arguments: Arguments, operator: str) -> Action:
        """An operator's own change, as a draft that only the team sees. A charge needs the customer's yes."""
        return await self.suggestions.start(conversation_id, tool, arguments, operator)

    async def pause(self, action: Action, operator: str) -> Action:
        """Hold a change that has not begun, for a decision."""
        _require(action.state == State.WAITING)
        return await self._move(
            action, State.PAUSED, operator, due_at=self.clock.now() + journal.ESCALATE_AFTER
        )

    async def approve(self, action: Action, operator: str) -> Action:
        """The verdicts that the operator saw are marked as `cleared`. A new one pauses the action again."""
        _require(action.state == State.PAUSED)
        if self._is_too_old(action):
            return await self._move(action, State.ABANDONED, SYSTEM)
        cleared = [*action.cleared, *(verdict.identity for verdict in action.verdicts)]
        due_at = self.clock.now() + TIME_TO_START
        return await self._run(
            await self._move(action, State.WAITING, operator, cleared=cleared, due_at=due_at)
        )

    async def edit(self, action: Action, arguments: Arguments, operator: str) -> Action:
        """Approve it with other arguments, as a new action. The customer must then agree to that."""
        _require(action.state in (State.PAUSED, State.UNVERIFIED))
        if action.state == State.PAUSED and self._is_too_old(action):
            return await self._move(action, State.ABANDONED, SYSTEM)
        return await self.suggestions.edit(action, arguments, operator)

    async def start_afresh(self, action: Action, operator: str) -> Action:
        """A new action like one that was never made. What the customer has not agreed to gets a card."""
        return await self.suggestions.again(action, operator)

    async def approve_original(self, edited: Action, operator: str) -> Action:
        """Go back to what the customer asked for, after they did not accept an edit of it."""
        assert edited.edit_of
        original = await self.get(edited.edit_of)
        action = await self.suggestions.again(original, operator)
        # An imported order's verdict is a task to do in the real shop, so that one is always shown.
        seen = {verdict.identity for verdict in original.verdicts if verdict.rule != IMPORTED_ORDER}
        if action.state == State.PAUSED and all(verdict.identity in seen for verdict in action.verdicts):
            return await self.approve(action, operator)
        return action

    async def abort(self, action: Action, operator: str) -> Action:
        return await self._move(action, State.ABORTED, operator)

    async def settle(self, action: Action, operator: str, *, went_through: bool) -> Action:
        """A person has found out how an unknown outcome ended, or that a stuck change is right after all."""
        _require(action.state == State.UNKNOWN or (action.state == State.STUCK and went_through))
        if went_through:
            return await self.database.write(outcomes.finish, action, operator, self.clock.now())
        # A wrong "no" invites a second payment, so the shop is asked once more: now, or when it is back.
        outcome = await self.outcomes.ask_shop(action)
        if outcome == "applied":
            raise BusinessError("refuse.it_went_through")
        ask_again_at = None if outcome else self.clock.now()
        return await self._move(action, State.FAILED, operator, why="fail.not_made", due_at=ask_again_at)

    async def handled_elsewhere(self, action: Action, operator: str) -> Action:
        """A person has dealt with it outside Waybill. This frees an order that an unknown outcome held."""
        _require(STATES[action.state].status == "pending" and can_move(action.state, State.HANDLED))
        return await self.database.write(_handled, action, operator, self.clock.now())

    async def roll_back(self, action: Action, operator: str) -> Action:
        """Returns the undo. It will not overwrite a later change; a failure opens a ticket."""
        _require(can_move(action.state, State.ROLLED_BACK))
        if not (inverse := self.checks.inverse(action, action.plan)):
            raise BusinessError("refuse.no_inverse")
        expected = undo.expected_by(action)
        return await self._run(
            await self.database.write(undo.start, action, inverse, expected, operator, self.clock.now())
        )

    async def _move(self, action: Action, to: State, actor: str, **columns: Any) -> Action:
        _require(can_move(action.state, to))
        return await self.database.write(journal.move, action, to, actor, self.clock.now(), **columns)

    async def _run(self, action: Action, deadline: Deadline | None = None) -> Action:
        """In a task of its own, which goes on if the caller stops waiting."""
        run = partial(self.executor.run, action)
        # Only a turn gives a deadline, and a turn has a trace already.
        running = self.background.start(run() if deadline else self.recorder.traced(action, run))
        await asyncio.wait([running], timeout=deadline.remaining if deadline else None)
        if running.done():
            with suppress(AgentError):  # it is journalled, so the sweep will finish it
                return running.result()
        return action

    def _is_too_old(self, action: Action) -> bool:
        return journal.waited(action, self.clock.now()) >= journal.ABANDON_AFTER


def _confirm(session: Session, action_id: str, conversation_id: str, now: datetime) -> tuple[Action, bool]:
    """Also whether this yes was the first answer to the card."""
    action = action_rows.lock(session, action_id)
    if action.state != State.PROPOSED:
        return action, False
    return _agree_to(session, action, conversation_id, now), True


def _agree_to(session: Session, action: Action, conversation_id: str, now: datetime) -> Action:
    if action.due_at and action.due_at <= now:
        return journal.move(session, action, State.EXPIRED, SYSTEM, now)
    if action.is_a_guests:
        action = journal.move(session, action, State.UNVERIFIED, CUSTOMER, now, confirmed_at=now)
        action.why_values = {"reference": journal.open_ticket(session, action, "unverified", now)}
        return action
    others = conflicting(session, action)
    if any(other.id not in action.replaces for other in others):
        action.replaces = {other.id: other.tool for other in others}
        action_rows.show_again(session, action.id)
    if others and not action_rows.has_seen_card(session, action.id, conversation_id):
        return action  # their yes was to a card that did not say what it replaces, so they are asked again
    for other in others:
        journal.move(session, other, State.REPLACED, CUSTOMER, now, f"by {action.id}", why="state.superseded")
    return journal.move(
        session,
        action,
        State.WAITING,
        CUSTOMER,
        now,
        conversation_id=conversation_id,
        confirmed_at=now,
        due_at=now + TIME_TO_START,
    )


def _decline(session: Session, action_id: str, now: datetime) -> Action:
    action = action_rows.lock(session, action_id)
    if not can_move(action.state, State.DECLINED):
        return action
    why = "state.back_with_team" if action.by_operator and action.state == State.PROPOSED else ""
    return journal.move(session, action, State.DECLINED, CUSTOMER, now, why=why)


def _handled(session: Session, action: Action, operator: str, now: datetime) -> Action:
    action = journal.move(session, action, State.HANDLED, operator, now)
    undo.pass_on(session, action, now)
    return action


def _require(possible: bool) -> None:
    if not possible:
        raise Overtaken
