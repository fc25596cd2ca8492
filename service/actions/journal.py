"""The journal: an action's row is its whole state, and `move` is the only way from one state to another.

Each function works inside its caller's transaction, so a move, its audit entry and its ticket exist
together or not at all.
"""

from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, update

from fallbacks import trace
from fallbacks.errors import FatalError
from service.actions.states import STATES, IllegalMove, can_move
from service.store import action_rows, audit, cache, tallies, tickets
from service.store.state import State
from service.store.tables import Action, AuditEntry, Offer
from tools.cards import ActionCard, Card

SYSTEM = "system"  # the actor of whatever Waybill does by itself
CARD_LIFETIME = timedelta(minutes=15)
MAILED_CARD_LIFETIME = timedelta(days=1)
CALL_A_PERSON_AFTER = timedelta(minutes=5)  # from the customer's yes
ESCALATE_AFTER = timedelta(hours=2)  # from a pause or, for a change that is put off, from the yes
ABANDON_AFTER = timedelta(hours=24)  # from the yes


class Overtaken(FatalError):
    """Somebody else moved the action first. Their move stands."""

    def __init__(self) -> None:
        super().__init__("orchestration", "overtaken")


def lock(session: Session, last_seen: Action) -> Action:
    """The action's row, provided that it has not moved since the caller read it."""
    version = last_seen.version  # first, since `last_seen` may be the very object that is refreshed next
    action = action_rows.lock(session, last_seen.id)
    if action.version != version:
        raise Overtaken
    return action


def move(
    session: Session,
    /,
    last_seen: Action,
    to: State,
    actor: str,
    now: datetime,
    note: str = "",
    **columns: Any,
) -> Action:
    """`columns` change with it. Without a `due_at` among them, the sweep will leave the action alone."""
    previous, since = last_seen.state, last_seen.moved_at
    if not can_move(previous, to):
        raise IllegalMove(f"{previous} cannot become {to}")
    changes = {"due_at": None, "why": "", **columns, "state": to, "moved_at": now}
    if not (action := action_rows.update_unless_moved(session, last_seen, changes)):
        raise Overtaken

    entry = add_to_audit(session, action, actor, now, note, took=now - since)
    if to == State.EXECUTING or (to == State.DONE and not action.write_order):
        session.flush()
        action.write_order = entry.id or 0
    _mark_as_news(session, action, previous)
    _update_tickets(session, action, previous, actor, now)
    _count(session, action, previous, now - since, now)
    if to in (State.DONE, State.STUCK, State.ROLLED_BACK):
        cache.drop_orders_of(session, action.caller)
    trace.note("action", f"{action.tool} {to}")
    return action


def put_off(
    session: Session,
    /,
    last_seen: Action,
    state: State,
    until: datetime | None,
    now: datetime,
    **columns: Any,
) -> Action:
    """Leave the action in `state` for the sweep. Staying put is no move, so an open screen stays good."""
    if last_seen.state == state:
        action = lock(session, last_seen)
        action.sqlmodel_update({**columns, "due_at": until})
    else:
        action = move(session, last_seen, state, SYSTEM, now, due_at=until, **columns)
    if state == State.WAITING and waited(action, now) >= CALL_A_PERSON_AFTER:
        open_ticket(session, action, "waiting", now)  # the warehouse may ship meanwhile
        if waited(action, now) >= ESCALATE_AFTER:
            tickets.escalate(session, action.id, now)
    return action


def waited(action: Action, now: datetime) -> timedelta:
    return now - (action.confirmed_at or now)


def add_to_audit(
    session: Session, action: Action, actor: str, now: datetime, note: str = "", took: timedelta = timedelta()
) -> AuditEntry:
    amounts = [f"{transfer.kind} {transfer.amount}" for transfer in action.plan.transfers]
    return audit.add(
        session,
        now,
        actor,
        action.state,
        " ".join(filter(None, (action.tool, action.record, *amounts, action.why, note))),
        action_id=action.id,
        conversation_id=action.conversation_id,
        verdict=", ".join(map(str, action.verdicts)),
        duration_ms=round(took.total_seconds() * 1000),
    )


def open_ticket(session: Session, action: Action, kind: str, now: datetime) -> str:
    reason = f"{action.tool} {action.record}"
    if rules := [verdict.rule for verdict in action.verdicts if verdict.severity != "warning"]:
        reason += f" ({', '.join(rules)})"
    # A change to an order that has not shipped is racing the warehouse.
    urgent = kind != "approval" or action.order_status == "paid"
    reference, _ = tickets.open_ticket(
        session, action.conversation_id, kind, reason, urgent=urgent, now=now, action_id=action.id
    )
    return reference


def note_told(session: Session, conversation_id: str, cards: list[Card]) -> None:
    """Note what these cards tell the customer, so that only a later state is news."""
    about_actions = [card for card in cards if isinstance(card, ActionCard)]
    for card in sorted(about_actions, key=lambda card: card.action_id):  # one order of locks, so no deadlock
        action = action_rows.lock(session, card.action_id)
        told = card.state if card.type == "receipt" else State.PROPOSED
        action_rows.set_told(session, action.id, conversation_id, told, told != STATES[action.state].told)


def _mark_as_news(session: Session, action: Action, previous: State) -> None:
    if action.state in (State.EXECUTING, State.DONE) and action_rows.is_private(session, action):
        action_rows.offer(session, action.id, action.conversation_id)
    if (told := STATES[action.state].told) != STATES[previous].told:
        # A card shows its own expiry, and whoever ignored it needs no message about that.
        news = action.state != State.EXPIRED and col(Offer.told) != told
        session.exec(update(Offer).filter_by(action_id=action.id).values(news=news))


def _update_tickets(session: Session, action: Action, previous: State, actor: str, now: datetime) -> None:
    was, row = STATES[previous], STATES[action.state]
    if was.ticket and action.state != State.ROLLED_BACK:  # why it had to be undone still needs a look
        tickets.close_for(session, action.id, was.ticket, actor, now)
    if was.told == State.WAITING and row.told != State.WAITING and waited(action, now) >= CALL_A_PERSON_AFTER:
        tickets.close_for(session, action.id, "waiting", actor, now)

    if action.undoes and row.went_wrong:
        open_ticket(session, action, "failed_rollback", now)
    elif (
        action.by_operator and previous == State.PROPOSED and action.state in (State.EXPIRED, State.DECLINED)
    ):
        open_ticket(session, action, "not_accepted", now)  # the request behind it is still unanswered
    elif row.ticket:
        open_ticket(session, action, row.ticket, now)


def _count(session: Session, action: Action, previous: State, took: timedelta, now: datetime) -> None:
    if action.state == State.PAUSED:
        tallies.count(session, now, "pauses")
    if previous == State.PAUSED:
        tallies.count(session, now, "resumes")
        tallies.count(session, now, "pause_seconds", max(0, took.total_seconds()))
    if action.state == State.DONE and previous != State.ROLLED_BACK:
        tallies.count(session, now, "undos" if action.undoes else "changes")
