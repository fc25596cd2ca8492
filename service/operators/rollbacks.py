"""Undoing several changes, the latest first. A rollback is a row, so it survives a crash."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select, update

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from prompts.catalog import Catalog
from service.actions import journal
from service.actions.actions import Actions
from service.ops.switches import Switchboard
from service.store import audit, conversations
from service.store.events import Events
from service.store.tables import LIVE, Action, CachedRead, Rollback
from tools.writes import Plan, fields_of

CHUNK = 10  # changes between two looks at the pause switch
LEASE = timedelta(minutes=5)
UNDOABLE = ("done", "stuck")


@dataclass(frozen=True)
class Rollbacks:
    actions: Actions
    catalog: Catalog
    switches: Switchboard
    database: Database
    events: Events
    clock: Clock

    def lasting_effects(self, action: Action) -> tuple[str, ...]:
        """What no undo takes back."""
        tool = None if action.undoes else self.actions.proposals.checks.tools.get(action.tool)
        effects = tool.side_effects if tool else ()
        return tuple(each for each in effects if each != "money_sent" or action.plan["transfers"])

    async def start(self, action_ids: Sequence[str], operator: str) -> Rollback:
        """Journal it and do its first ten. Only completed writes count: a read is never compensated."""

        def store(session: Session) -> Rollback:
            chosen = select(Action).where(col(Action.id).in_(action_ids), col(Action.state).in_(UNDOABLE))
            latest_first = sorted(session.exec(chosen), key=lambda action: action.write_order, reverse=True)
            steps = [{"action_id": action.id, "outcome": "to_do"} for action in latest_first]
            rollback = Rollback(
                id=secrets.token_hex(8),
                operator=operator,
                at=self.clock.now(),
                due_at=self.clock.now(),
                steps=steps,
            )
            session.add(rollback)
            audit.add(session, rollback.at, operator, "rollback", f"{rollback.id}: {len(steps)} changes")
            return rollback

        rollback = await self.database.write(store)
        await self._advance(rollback)
        return await self.database.read(lambda session: session.get_one(Rollback, rollback.id))

    async def resume(self) -> None:
        due = select(Rollback).where(col(Rollback.due_at) <= self.clock.now())
        for rollback in await self.database.read(lambda session: session.exec(due).all()):
            await self._advance(rollback)

    async def _advance(self, rollback: Rollback) -> None:
        same = update(Rollback).where(col(Rollback.id) == rollback.id)
        claim = same.where(col(Rollback.due_at) == rollback.due_at).values(due_at=self.clock.now() + LEASE)
        if self.switches.get("writes") or not await self.database.write(
            lambda session: session.exec(claim).rowcount
        ):
            return
        steps, consistent = rollback.steps, None
        with suppress(AgentError):  # the shop is down: go on at the next round
            for step in [each for each in steps if each["outcome"] == "to_do"][:CHUNK]:
                step |= await self._undo(await self.actions.get(step["action_id"]), rollback)
                if step["outcome"] == "to_do":
                    break  # an earlier change must not be undone before a later one
            if all(step["outcome"] != "to_do" for step in steps):
                consistent = await self._check(steps)
        due_at = self.clock.now() + timedelta(seconds=1) if consistent is None else None
        await self.database.write(
            lambda session: session.exec(same.values(steps=steps, consistent=consistent, due_at=due_at))
        )

    async def _undo(self, action: Action, rollback: Rollback) -> dict[str, str]:
        if not action.reversible or not self.actions.proposals.checks.inverse(
            action, Plan.model_validate(action.plan)
        ):
            await self._correct(action, rollback.operator)
            return {"outcome": "irreversible"}
        started = select(Action).filter_by(undoes=action.id).where(Action.created_at >= rollback.at)
        undo = await self.database.read(
            lambda session: session.exec(started.where(col(Action.state) != "rolled_back")).first()
        )
        if not undo and action.state not in UNDOABLE:
            return {"outcome": "skipped"}
        undo = undo or await self.actions.roll_back(action, rollback.operator)
        if undo.state == "done" and self.lasting_effects(action):
            await self._correct(action, rollback.operator)
        return {
            "undo_id": undo.id,
            "outcome": "undone" if undo.state == "done" else "to_do" if undo.state in LIVE else "failed",
        }

    async def _correct(self, action: Action, operator: str) -> None:
        """What cannot be taken back gets a correction notice instead, once."""

        def correct(session: Session) -> None:
            conversation, now = conversations.lock(session, action.conversation_id), self.clock.now()
            row = session.get_one(Action, action.id, with_for_update=True)
            say = self.catalog.replies(conversation.language)
            if row.corrected:
                return
            row.corrected = True
            text = say(
                "correction",
                title=say(f"action.{action.tool}", id=action.arguments.get("order_id")),
                effects=[say(f"effect.{each}") for each in self.lasting_effects(action)],
                reference=None
                if action.reversible
                else journal.open_ticket(session, row, "irreversible", now),
            )
            conversations.tell(session, conversation, now, text, trace_id=action.trace_id)
            journal.record(session, row, operator, now, "correction notice")

        await self.database.write(correct)
        self.events.publish(action.conversation_id)

    async def _check(self, steps: list[dict[str, str]]) -> bool:
        """Whether every record now reads as its last undo left it. Cached copies of them are dropped."""
        expected: dict[str, tuple[Action, dict[str, object]]] = {}
        for undo in [
            await self.actions.get(step["undo_id"]) for step in steps if step["outcome"] == "undone"
        ]:
            expected[undo.record] = undo, expected.get(undo.record, (undo, {}))[1] | undo.intended
        consistent, checks = all(step["outcome"] != "failed" for step in steps), self.actions.proposals.checks
        for undo, fields in expected.values():
            terms, found = Terms(undo.caller, Deadline.after(checks.sources.shop_dependency.timeout)), None
            with suppress(BusinessError):  # it is gone, or no longer theirs
                found = fields_of(await checks.read(undo, terms), fields)
            holding = col(CachedRead.value).contains(
                f'"id":"{undo.record.partition(":")[2]}"', autoescape=True
            )
            await self.database.write(partial(_drop_cached, holding=holding))
            if found != fields:
                consistent = False
                await self.database.write(
                    partial(journal.open_ticket, action=undo, kind="failed_rollback", now=self.clock.now())
                )
        return consistent


def _drop_cached(session: Session, holding: ColumnElement[bool]) -> None:
    session.exec(delete(CachedRead).where(holding))
