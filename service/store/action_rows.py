"""Queries on the journal. Only service/actions changes what they find."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, bindparam, col, select, text, union, update
from sqlmodel.sql.expression import Select, SelectOfScalar

from service.store.state import LIVE, UNDER_WAY, UNSENT, State
from service.store.tables import UNANSWERED, Action, Conversation, Message, Offer

REPLY_EXPECTED_FOR = timedelta(minutes=5)  # a message that no turn can answer holds back news no longer
NEWEST_FIRST = select(Action).order_by(col(Action.created_at).desc())
LAST_WRITTEN_FIRST = select(Action).order_by(col(Action.write_order).desc())
# Every turn runs these two, and building a statement costs more than running it.
_SHOWN_HERE = select(Offer.action_id).filter_by(conversation_id=bindparam("id"))
_UNDER_WAY_ELSEWHERE = (
    select(Offer.action_id)
    .join(Action)
    .where(Action.caller == bindparam("caller"), col(Action.state).in_(UNDER_WAY))
)
KNOWN = NEWEST_FIRST.where(col(Action.id).in_(union(_SHOWN_HERE, _UNDER_WAY_ELSEWHERE))).limit(20)
DONE_ON = (
    select(Action)
    .where(col(Action.record).in_(bindparam("records")), Action.state == State.DONE)
    .order_by(col(Action.write_order))
)
SET_TOLD = text(
    "INSERT INTO offer (action_id, conversation_id, told, news) VALUES (:action, :conversation, :told, :news)"
    " ON CONFLICT (action_id, conversation_id) DO UPDATE SET told = excluded.told, news = excluded.news"
)


def get(session: Session, action_id: str) -> Action:
    return session.get_one(Action, action_id)


def lock(session: Session, action_id: str) -> Action:
    """As it is now, even if this transaction has read it before."""
    return session.get_one(Action, action_id, with_for_update=True, populate_existing=True)


def update_unless_moved(session: Session, last_seen: Action, changes: Mapping[str, object]) -> Action | None:
    """The row as it then is, which stays locked. None if another move came first."""
    unmoved = update(Action).filter_by(id=last_seen.id, version=last_seen.version)
    change = unmoved.values(**changes, version=last_seen.version + 1).returning(Action)
    return session.scalar(change, execution_options={"populate_existing": True, "synchronize_session": False})


def with_ids(session: Session, ids: Collection[str]) -> Sequence[Action]:
    return session.exec(select(Action).where(col(Action.id).in_(ids))).all()


def latest(
    session: Session,
    limit: int | None = None,
    *,
    conversation_id: str | None = None,
    state: str | None = None,
    order_id: str | None = None,
) -> Sequence[Action]:
    wanted = {"conversation_id": conversation_id, "state": state, "record": order_id and f"order:{order_id}"}
    given = {column: value for column, value in wanted.items() if value}
    return session.exec(NEWEST_FIRST.filter_by(**given).limit(limit)).all()


def written_in(session: Session, conversation_id: str, states: Collection[State]) -> Sequence[Action]:
    query = LAST_WRITTEN_FIRST.filter_by(conversation_id=conversation_id, undoes=None)
    return session.exec(query.where(col(Action.state).in_(states))).all()


def written_by(
    session: Session, tool: str, since: datetime, states: Collection[State], limit: int | None = None
) -> Sequence[Action]:
    """Without those that an earlier rollback has already answered with a correction notice."""
    query = LAST_WRITTEN_FIRST.filter_by(tool=tool, undoes=None, corrected=False)
    query = query.where(col(Action.state).in_(states), Action.moved_at >= since)
    return session.exec(query.limit(limit)).all()


def written_among(session: Session, ids: Collection[str], states: Collection[State]) -> Sequence[Action]:
    query = LAST_WRITTEN_FIRST.where(col(Action.id).in_(ids), col(Action.state).in_(states))
    return session.exec(query).all()


def on_records(session: Session, records: Collection[str]) -> Sequence[Action]:
    """Oldest first."""
    query = select(Action).where(col(Action.record).in_(records))
    return session.exec(query.order_by(col(Action.created_at), col(Action.write_order))).all()


def done_on(session: Session, records: list[str]) -> Sequence[Action]:
    """In the order in which they were written."""
    return session.exec(DONE_ON, params={"records": records}).all()


def records_with_done_changes(session: Session) -> set[str]:
    return set(session.exec(select(Action.record).filter_by(state=State.DONE)))


def lock_unsent_on(session: Session, record: str) -> Sequence[Action]:
    """Agreed to, but still possible to withdraw. The lock keeps them so."""
    query = select(Action).filter_by(record=record, undoes=None).where(col(Action.state).in_(UNSENT))
    return session.exec(query.with_for_update()).all()


def bearing_on(session: Session, action: Action) -> Sequence[Action]:
    """The rest of its request, and the done or unsent changes to its record. In the order of their writes."""
    on_its_record = (col(Action.record) == action.record) & col(Action.state).in_([State.DONE, *UNSENT])
    query = select(Action).where(on_its_record | (col(Action.request) == action.request))
    return session.exec(query.where(Action.id != action.id).order_by(col(Action.write_order))).all()


def twins(session: Session, fingerprint: str) -> list[Action]:
    """Requests for the same change: any that is still open, and then the done ones, the latest first."""
    query = NEWEST_FIRST.filter_by(fingerprint=fingerprint)
    found = session.exec(
        query.where(col(Action.state).in_([*LIVE, State.UNVERIFIED, State.STUCK, State.DONE]))
    )
    return sorted(found, key=lambda action: action.state == State.DONE)


def undo_of(session: Session, action_id: str, since: datetime) -> Action | None:
    query = select(Action).filter_by(undoes=action_id).where(Action.created_at >= since)
    return session.exec(query.where(Action.state != State.ROLLED_BACK)).first()


def latest_results(session: Session, caller: str) -> Sequence[State]:
    """How the customer's latest attempted changes ended, the latest first."""
    query = select(Action.state).filter_by(caller=caller).order_by(col(Action.moved_at).desc()).limit(10)
    attempted = col(Action.state).in_([State.DONE, State.FAILED, State.STUCK])
    return [State(state) for state in session.exec(query.where(attempted))]


def due(now: datetime) -> SelectOfScalar[str]:
    return select(Action.id).where(col(Action.due_at) <= now).order_by(col(Action.due_at))


def known_to(session: Session, conversation: Conversation) -> list[Action]:
    """The latest that it has been shown, and its customer's unfinished ones from elsewhere. Oldest first."""
    params = {"id": conversation.id, "caller": conversation.caller}
    return list(reversed(session.exec(KNOWN, params=params).all()))


def was_offered(session: Session, action_id: str, conversation_id: str) -> bool:
    return session.get(Offer, (action_id, conversation_id)) is not None


def is_private(session: Session, action: Action) -> bool:
    """An operator's draft, of which no customer hears until it is sent to the shop."""
    return action.by_operator and not session.exec(select(Offer).filter_by(action_id=action.id)).first()


def offer(session: Session, action_id: str, conversation_id: str) -> None:
    """Have an action shown to a conversation that did not just ask for it."""
    session.add(Offer(action_id=action_id, conversation_id=conversation_id, told="", news=True))


def set_told(session: Session, action_id: str, conversation_id: str, told: str, news: bool) -> None:
    params = {"action": action_id, "conversation": conversation_id, "told": str(told), "news": news}
    session.connection().execute(SET_TOLD, params)


def has_seen_card(session: Session, action_id: str, conversation_id: str) -> bool:
    offer = session.get(Offer, (action_id, conversation_id))
    return offer is not None and offer.told == State.PROPOSED


def show_again(session: Session, action_id: str) -> None:
    for offer in session.exec(select(Offer).filter_by(action_id=action_id)):
        offer.told, offer.news = "", True


def suggested_to(session: Session, caller: str) -> Sequence[str]:
    query = select(Action.id).filter_by(caller=caller, state=State.PROPOSED, by_operator=True)
    return session.exec(query).all()


def suggested_on(session: Session, record: str) -> Sequence[Action]:
    return session.exec(select(Action).filter_by(record=record, state=State.PROPOSED, by_operator=True)).all()


def news(now: datetime) -> Select[str, str]:
    """The action and the conversation of each outcome that is untold, where no reply is about to tell it."""
    awaits_a_reply = select(Message).where(
        Message.conversation_id == Offer.conversation_id, UNANSWERED, Message.at > now - REPLY_EXPECTED_FOR
    )
    query = select(Offer.action_id, Offer.conversation_id).join(Action)
    query = query.where(col(Offer.news), ~awaits_a_reply.exists())
    return query.order_by(col(Action.moved_at), col(Action.created_at))
