"""The changes that an operator starts: their own, an edit of a customer's, or an old request again."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import BusinessError
from service.actions import journal, proposals
from service.actions.checks import Checks
from service.actions.proposals import Proposals
from service.actions.rules import IMPORTED_ORDER
from service.store import action_rows, conversations, tickets
from service.store.facts import Verdict
from service.store.state import State
from service.store.tables import Action, Conversation
from tools.order_numbers import normalize
from tools.writes import Arguments


class Forbidden(BusinessError):
    """By one hard rule or several."""

    def __init__(self, draft: Action) -> None:
        self.draft, self.verdicts = draft, [each for each in draft.verdicts if each.severity == "hard"]
        super().__init__("refuse.hard_rule", rules=[each.rule for each in self.verdicts])


@dataclass(frozen=True)
class Suggestions:
    proposals: Proposals
    checks: Checks
    database: Database
    clock: Clock

    async def preview(self, conversation_id: str, tool: str, arguments: Arguments) -> Action:
        """What `start` would store. Raises `BusinessError` for a change that cannot be started."""
        draft = await self._checked(conversation_id, tool, arguments)
        _require_new(draft)
        return draft

    async def start(self, conversation_id: str, tool: str, arguments: Arguments, operator: str) -> Action:
        draft = await self.preview(conversation_id, tool, arguments)
        return await self.database.write(_start, draft, operator, self.clock.now())

    async def edit(self, paused: Action, arguments: Arguments, operator: str) -> Action:
        await self._require_unsent(paused)
        if paused.order_id:
            arguments = arguments | {"order_id": paused.order_id}
        draft = await self._checked(paused.conversation_id, paused.tool, arguments)
        if draft.id == paused.id:
            raise BusinessError("refuse.same_change")
        _require_new(draft)
        draft.edit_of = paused.id
        # The operator has weighed these. An imported order's verdict is a task, which an edit has not done.
        weighed = [_about_the_order(each) for each in paused.verdicts if each.rule != IMPORTED_ORDER]
        draft.cleared = [each.identity for each in draft.verdicts if _about_the_order(each) in weighed]

        def replace(session: Session, now: datetime) -> Action:
            journal.move(session, paused, State.REPLACED, operator, now, f"by {draft.id}")
            # What the customer was promised for a return changes only with their yes.
            stays_a_draft = action_rows.is_private(session, paused) and not paused.plan.agreed_before
            store = _start if stays_a_draft else _ask_customer
            return store(session, draft, operator, now)

        return await self.database.write(replace, self.clock.now())

    async def again(self, earlier: Action, operator: str) -> Action:
        """The same request, on fresh data. It needs no new yes only if it had one, and is still the same."""
        await self._require_unsent(earlier)
        draft = await self.preview(earlier.conversation_id, earlier.tool, earlier.arguments)
        draft.edit_of = earlier.edit_of
        is_the_same = draft.plan.on_the_card == earlier.plan.on_the_card
        agreed = is_the_same and earlier.confirmed_at and earlier.state != State.DECLINED
        if is_the_same and not agreed:
            # A suggestion again: the operator approved it the first time, so the customer's yes is enough.
            draft.cleared = earlier.cleared

        def store(session: Session, now: datetime) -> Action:
            if any(
                twin.created_at >= earlier.created_at
                for twin in action_rows.twins(session, draft.fingerprint)
            ):
                raise BusinessError("refuse.asked_before")  # they have asked again since, and got it
            if earlier.state in (State.ABANDONED, State.UNVERIFIED):
                journal.move(session, earlier, State.REPLACED, operator, now, f"by {draft.id}")
            if action_rows.is_private(session, earlier):
                return _start(session, draft, operator, now)
            if agreed:
                action = _pause_for_review(session, draft, operator, now)
                action_rows.offer(session, action.id, action.conversation_id)
                return action
            return _ask_customer(session, draft, operator, now)

        return await self.database.write(store, self.clock.now())

    async def _require_unsent(self, earlier: Action) -> None:
        """What takes its place has a new key, so the shop would take it for another change."""
        if not earlier.write and await self.checks.was_sent_before(earlier, self.checks.terms(earlier)):
            raise BusinessError("refuse.made_already")

    async def _checked(self, conversation_id: str, tool: str, arguments: Arguments) -> Action:
        conversation = await self.database.read(
            _for_order, conversation_id, normalize(str(arguments.get("order_id", "")))
        )
        draft = self.proposals.draft(conversation, tool, arguments, by_operator=True)
        return await self.proposals.check(draft, self.checks.terms(draft), even_if_done=True)


def _for_order(session: Session, conversation_id: str, order_id: str) -> Conversation:
    """A ticket shows that the order was theirs, even if they have since proven another, or been erased."""
    conversation = conversations.get(session, conversation_id)
    about_it = tickets.open_about(session, order_id, tickets.RETURN, "problem")
    if any(ticket.conversation_id == conversation_id for ticket in about_it):
        return Conversation.model_validate(conversation, update={"proven_order": order_id})
    return conversation


def _start(session: Session, draft: Action, operator: str, now: datetime) -> Action:
    suggested = action_rows.suggested_on(session, draft.record)
    if any(each.plan.changes.keys() & draft.plan.changes.keys() for each in suggested):
        raise BusinessError("refuse.suggestion_open")
    charges = draft.facts and draft.facts.action.charge and not draft.plan.agreed_before
    return (_ask_customer if charges else _pause_for_review)(session, draft, operator, now)


def _ask_customer(session: Session, draft: Action, operator: str, now: datetime) -> Action:
    draft.due_at = now + journal.ABANDON_AFTER  # longer than a card's usual life: the customer may have left
    proposals.store(session, draft, operator, now)
    action_rows.offer(session, draft.id, draft.conversation_id)
    return draft


def _pause_for_review(session: Session, draft: Action, operator: str, now: datetime) -> Action:
    action = proposals.store(session, draft, operator, now)
    if action.replaces:  # only the customer's yes, or an edit, takes the place of what they asked for
        raise BusinessError("refuse.conflict")
    escalate_at = now + journal.ESCALATE_AFTER
    return journal.move(session, action, State.PAUSED, operator, now, confirmed_at=now, due_at=escalate_at)


def _about_the_order(verdict: Verdict) -> tuple[str, dict[str, str]]:
    """A verdict without the values that an edit changes."""
    return verdict.rule, {name: value for name, value in verdict.actual.items() if name.startswith("order.")}


def _require_new(draft: Action) -> None:
    """No operator overrides a hard rule, or starts a change that is already under way."""
    if draft.state == State.REJECTED:
        raise Forbidden(draft)
    if draft.version:  # stored already, so the check found an earlier action
        raise BusinessError("refuse.asked_before")
