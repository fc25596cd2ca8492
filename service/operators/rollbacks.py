"""Undoing several changes, the latest first. A rollback is a row, so it survives a crash."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import AgentError, BusinessError
from prompts.catalog import Catalog
from service.actions import journal
from service.actions.actions import Actions
from service.actions.checks import Checks
from service.actions.receipts import title_of
from service.actions.states import UNDOABLE
from service.operators.histories import histories_of
from service.operators.rollback_preview import foreseen
from service.ops.switches import Switchboard
from service.store import action_rows, audit, cache, conversations, rollback_rows, rows
from service.store.events import Events
from service.store.state import LIVE, State
from service.store.tables import Action, Rollback, RollbackStep
from tools.writes import Fields, WriteTool, fields_of

CHUNK = 10  # changes between two looks at the pause switch
LEASE = timedelta(minutes=5)


def lasting_effects(action: Action, tools: Mapping[str, WriteTool]) -> list[str]:
    """What no undo takes back."""
    if action.undoes or action.tool not in tools:
        return []
    return [each for each in tools[action.tool].side_effects if each != "money_sent" or action.plan.transfers]


@dataclass(frozen=True)
class Rollbacks:
    tools: Mapping[str, WriteTool]
    actions: Actions
    checks: Checks
    catalog: Catalog
    switches: Switchboard
    events: Events
    database: Database
    clock: Clock

    async def preview(self, changes: Sequence[Action]) -> dict[str, Action]:
        return await foreseen(self.checks, changes, self.clock.now())

    async def start(self, action_ids: Sequence[str], operator: str) -> Rollback:
        """Journal it and do its first ten. Only completed writes count."""

        def store(session: Session) -> Rollback:
            now = self.clock.now()
            steps = [
                RollbackStep(action_id=each.id)
                for each in action_rows.written_among(session, action_ids, UNDOABLE)
            ]
            rollback = Rollback(id=secrets.token_hex(8), operator=operator, at=now, due_at=now, steps=steps)
            session.add(rollback)
            audit.add(session, now, operator, "rollback", f"{rollback.id}: {len(steps)} changes")
            return rollback

        rollback = await self.database.write(store)
        await self.advance(rollback.id)
        return await self.database.read(rows.get, Rollback, rollback.id) or rollback

    async def advance(self, rollback_id: str) -> None:
        now = self.clock.now()
        if self.switches.get("writes"):  # they are switched off
            return
        rollback = await self.database.write(rollback_rows.take, rollback_id, now, until=now + LEASE)
        if not rollback:
            return
        with suppress(AgentError):  # the shop is down: go on at the next round
            for step in [each for each in rollback.steps if each.outcome == "to_do"][:CHUNK]:
                await self._undo(step, rollback)
                if step.outcome == "to_do":
                    break  # an earlier change must not be undone before a later one
            if all(step.outcome != "to_do" for step in rollback.steps):
                rollback.consistent = await self._is_consistent(rollback.steps)
        rollback.due_at = self.clock.now() + timedelta(seconds=1) if rollback.consistent is None else None
        await self.database.write(rollback_rows.save, rollback)

    async def _undo(self, step: RollbackStep, rollback: Rollback) -> None:
        """Take the step as far as it can go, and note its outcome in it."""
        action = await self.actions.get(step.action_id)
        if not action.reversible or not self.checks.inverse(action, action.plan):
            await self._correct(action, rollback.operator)
            step.outcome = "irreversible"
            return
        undo = await self.database.read(action_rows.undo_of, action.id, since=rollback.at)
        history = (await self.database.read(histories_of, [action]))[action.id]
        if not undo and not history.may_undo(action):
            step.outcome = "skipped"
            return
        undo = undo or await self.actions.roll_back(action, rollback.operator)
        step.undo_id = undo.id
        if undo.state == State.DONE:
            if lasting_effects(action, self.tools):
                await self._correct(action, rollback.operator)
            step.outcome = "undone"
        elif undo.state == State.HANDLED:
            step.outcome = "handled"
        elif undo.state not in LIVE:
            step.outcome = "failed"

    async def _correct(self, action: Action, operator: str) -> None:
        """What cannot be taken back gets a correction notice instead, once."""

        def correct(session: Session) -> None:
            conversation, now = conversations.lock(session, action.conversation_id), self.clock.now()
            row = action_rows.lock(session, action.id)
            if row.corrected:
                return
            row.corrected = True
            say = self.catalog.replies(conversation.language)
            reference = None if action.reversible else journal.open_ticket(session, row, "irreversible", now)
            text = say(
                "correction",
                title=title_of(action.tool, action.record, say),
                effects=[say(f"effect.{each}") for each in lasting_effects(action, self.tools)],
                reference=reference,
            )
            conversations.tell(session, conversation, now, text, trace_id=action.trace_id)
            journal.add_to_audit(session, row, operator, now, "correction notice")

        await self.database.write(correct)
        self.events.publish(action.conversation_id)

    async def _is_consistent(self, steps: list[RollbackStep]) -> bool:
        """Whether no step failed, and every record now reads as its undos left it."""
        last_undo: dict[str, Action] = {}
        expected = defaultdict[str, Fields](dict)
        for step in steps:
            if step.outcome == "undone":
                undo = await self.actions.get(step.undo_id)
                last_undo[undo.record] = undo
                expected[undo.record] |= undo.intended

        consistent = all(step.outcome != "failed" for step in steps)
        for record, undo in last_undo.items():
            found = None
            with suppress(BusinessError):  # it is gone, or no longer theirs
                found = fields_of(await self.checks.read(undo, self.checks.terms(undo)), expected[record])
            await self.database.write(cache.drop_copies_of, record.partition(":")[2])
            if found != expected[record]:
                consistent = False
                await self.database.write(journal.open_ticket, undo, "failed_rollback", self.clock.now())
        return consistent
