"""Waybill's own tables. A change here needs a migration; a test compares the two."""

from datetime import datetime
from typing import Annotated, Any, Literal

import pydantic
from pydantic import BaseModel
from sqlalchemy import BigInteger, Enum, Index, MetaData, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from fallbacks.trace import Span
from service.store.agenda import Agenda
from service.store.columns import json_column, optional_json_column
from service.store.facts import Facts, Verdict
from service.store.state import HOLDS_ITS_RECORD, LIVE, State
from service.store.stopped import Stopped
from tools.cards import Card, Press
from tools.records import Order, Report
from tools.viewer import Viewer
from tools.writes import Applied, Arguments, Fields, Plan, Record, Write


class Table(SQLModel):
    metadata = MetaData()


class Purpose(Table, table=True):
    """One row: whether this database is the demo's or a real shop's."""

    demo: bool = Field(primary_key=True)


class OneTimeCode(BaseModel):
    hash: str
    email: str
    expires: float  # a timestamp
    tries: int  # that are left


KEPT, UNUSED = text("erased_at IS NULL"), text("last_seq = 0")


class Conversation(Table, table=True):
    __table_args__ = (
        Index("kept", "active_at", sqlite_where=KEPT, postgresql_where=KEPT),
        Index("unused", "expires_at", sqlite_where=UNUSED, postgresql_where=UNUSED),
    )

    id: str = Field(primary_key=True)
    token_hash: str
    created_at: datetime
    expires_at: datetime
    customer_id: str | None = None
    verified_email: str | None = None
    proven_order: str | None = None
    email: str | None = Field(default=None, index=True)  # for news and for search; it opens no order
    contact: str | None = None  # left for a person to use
    code: OneTimeCode | None = optional_json_column(OneTimeCode, nullable=True)  # the latest that was sent
    channel: str | None = None  # email or chatwoot; None is the widget
    language: str
    time_zone: str | None = None  # the customer's own, as their browser gave it
    active_at: datetime = Field(index=True)
    erased_at: datetime | None = None
    turn_holder: str | None = Field(default=None, index=True)
    turn_until: datetime | None = None
    operator: str | None = Field(default=None, index=True)  # the person who has taken it over
    held_until: datetime | None = Field(default=None, index=True)  # then it moves on without them
    paused: bool = False  # by an operator: none of its changes may start
    last_seq: int = 0
    tokens_used: int = Field(default=0, sa_type=BigInteger)
    summary: str = ""
    summary_through: int = 0  # the seq of the last message that the summary stands for
    order_ids: list[str] = json_column(list[str], [])  # discussed, the latest first
    go_on_at: datetime | None = Field(default=None, index=True)  # with requests that waited for an approval

    @property
    def caller(self) -> str:
        """The name under which answers are cached and failures are blamed."""
        viewer = Viewer(customer_id=self.customer_id, verified_email=self.verified_email)
        return self.id if viewer.is_guest else viewer.caller

    @property
    def by_email(self) -> bool:
        """Its `verified_email` is then only where the replies go. Anyone may have written the messages."""
        return self.channel == "email"

    @property
    def news_address(self) -> str | None:
        if self.channel:  # it carries the news itself
            return None
        return self.contact if self.contact and "@" in self.contact else self.email


UNANSWERED = text("role = 'customer' AND answered_by IS NULL")
FOUND_NOTHING = text("found_nothing")


class Message(Table, table=True):
    __table_args__ = (
        UniqueConstraint("conversation_id", "client_id"),
        Index("unanswered", "at", sqlite_where=UNANSWERED, postgresql_where=UNANSWERED),
        Index("found_nothing", "at", sqlite_where=FOUND_NOTHING, postgresql_where=FOUND_NOTHING),
    )

    conversation_id: str = Field(primary_key=True, foreign_key="conversation.id")
    seq: int = Field(default=0, primary_key=True)
    role: str  # customer, agent, operator, or note (from an operator to the agent, unseen by the customer)
    text: str
    language: str
    at: datetime
    # A customer's message:
    client_id: str | None = None
    button: Press | None = optional_json_column(Press, nullable=True)
    answered_by: int | None = None  # its own seq, if it was left for a person
    saw: int | None = None  # in a channel: the seq of the reply that its writer had before them
    # A reply:
    cards: list[Card] = json_column(list[Card], [])
    intent: str | None = None  # what it answered
    agenda: Agenda | None = optional_json_column(Agenda, nullable=True)  # what it left open
    stopped: list[Stopped] = json_column(list[Stopped], [])  # the drafts before it
    found_nothing: bool | None = None  # in the help articles
    level: str | None = None
    model: str | None = None
    author: str | None = None  # the operator's name, which the customer is not told
    trace_id: str | None = None
    unasked: bool = False

    def public(self) -> dict[str, Any]:
        """As its customer may see it."""
        own = {"client_id"} if self.role == "customer" else {"trace_id", "level", "model", "cards"}
        fields = {"role", "text", "language", "at", *own}
        return self.model_dump(mode="json", include=fields) | {"seq": self.seq or None}


class Rating(Table, table=True):
    conversation_id: str = Field(primary_key=True, foreign_key="conversation.id")
    seq: int = Field(primary_key=True)
    helpful: bool
    at: datetime = Field(index=True)


class Photo(Table, table=True):
    id: str = Field(primary_key=True)
    conversation_id: str = Field(index=True, foreign_key="conversation.id")
    at: datetime
    jpeg: bytes


class Mention(Table, table=True):
    """An order that a conversation was about, so that the console can find it."""

    order_id: str = Field(primary_key=True)
    conversation_id: str = Field(primary_key=True, index=True, foreign_key="conversation.id")


class Erased(Table, table=True):
    """A hash of something by which an erased customer's orders are known, so that no import restores them."""

    mark: str = Field(primary_key=True)
    at: datetime


class DailyUse(Table, table=True):
    __tablename__ = "daily_use"

    day: str = Field(primary_key=True)
    tokens: int = Field(default=0, sa_type=BigInteger)


class TurnRecord(Table, table=True):
    """A turn's timeline, or that of later work which goes on under its trace id."""

    __tablename__ = "turn"

    id: int | None = Field(default=None, primary_key=True)
    trace_id: str = Field(index=True)
    conversation_id: str = Field(index=True)
    at: datetime = Field(index=True)
    level: str
    outcome: str = ""  # only a turn has one
    duration_ms: int
    spans: list[Span] = json_column(list[Span], [])


class Tally(Table, table=True):
    grain: int = Field(primary_key=True)  # the seconds that the row covers; 0 is all time
    name: str = Field(primary_key=True)
    start: int = Field(primary_key=True, sa_type=BigInteger)
    label: str = Field(primary_key=True)
    value: float


class Incident(Table, table=True):
    """An alert that has fired, and has not yet recovered."""

    subject: str = Field(primary_key=True)
    alert: str
    since: datetime
    seen_at: datetime


class Condition(Table, table=True):
    """How a model, a provider or a checker was last seen to be, by any worker."""

    kind: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    is_open: bool = False  # its breaker, for everyone
    is_failing: bool = False  # the latest call did
    cause: str = ""  # of the latest failure
    failed_at: datetime | None = None


class TicketNote(BaseModel):
    by: str
    at: datetime
    text: str


class Ticket(Table, table=True):
    reference: str = Field(primary_key=True)
    conversation_id: str = Field(index=True, foreign_key="conversation.id")
    action_id: str | None = Field(default=None, index=True)
    kind: str
    reason: str
    report: Report | None = optional_json_column(Report, nullable=True)
    urgent: bool
    escalated: bool = False
    created_at: datetime
    closed_at: datetime | None = Field(default=None, index=True)
    closed_by: str | None = None
    fault: str | None = None  # whether a rule or the agent was to blame
    assignee: str | None = None
    notes: list[TicketNote] = json_column(list[TicketNote], [])
    due_at: datetime | None = Field(default=None, index=True)


def _one_at_a_time(column: str, states: tuple[State, ...]) -> Index:
    among = text(f"state IN {tuple(state.value for state in states)}")
    return Index(f"one_action_per_{column}", column, unique=True, sqlite_where=among, postgresql_where=among)


STATE = Enum(State, native_enum=False, values_callable=lambda states: [state.value for state in states])
# An order has every field that an account needs, so it must be tried first.
SeenRecord = Annotated[Record, pydantic.Field(union_mode="left_to_right")]


class Action(Table, table=True):
    """The journal. A row holds all that is needed to go on, so a pause needs no second copy."""

    __table_args__ = (_one_at_a_time("record", HOLDS_ITS_RECORD), _one_at_a_time("fingerprint", LIVE))

    id: str = Field(primary_key=True)  # also the idempotency key
    state: State = Field(sa_type=STATE)
    version: int = 0
    why: str = ""  # the key of the reply that explains the state
    why_values: dict[str, Any] = json_column(dict[str, Any], {})  # what that reply is filled in with
    # Who asked for what:
    conversation_id: str = Field(index=True, foreign_key="conversation.id")
    caller: str = Field(index=True)
    viewer: Viewer = json_column(Viewer, Viewer())
    request: str = Field(index=True)  # shared by the actions that were asked for together
    trace_id: str
    tool: str
    record: str = Field(index=True)  # "order:1001" or "account:c1"
    arguments: Arguments = json_column(Arguments, {})
    fingerprint: str = Field(index=True)
    confident: bool = True
    more_to_do: bool = False
    by_operator: bool = False
    undoes: str | None = Field(default=None, index=True)
    edit_of: str | None = None  # the request in whose place an operator suggests this one
    # What the card said:
    plan: Plan = json_column(Plan, Plan())
    before: Fields = json_column(Fields, {})
    reversible: bool = False
    replaces: dict[str, str] = json_column(dict[str, str], {})  # waiting actions, by id, with their tools
    # The latest check:
    seen: SeenRecord | None = optional_json_column(SeenRecord)
    facts: Facts | None = optional_json_column(Facts)
    verdicts: list[Verdict] = json_column(list[Verdict], [])
    cleared: list[str] = json_column(list[str], [])  # the verdicts that an operator has approved
    # The write:
    write: Write | None = optional_json_column(Write)
    intended: Fields = json_column(Fields, {})
    applied: Applied | None = optional_json_column(Applied)
    read_back: Fields = json_column(Fields, {})
    write_order: int = 0  # its place among all writes: the id of its audit entry
    corrected: bool = False

    created_at: datetime
    confirmed_at: datetime | None = None
    moved_at: datetime
    due_at: datetime | None = Field(default=None, index=True)  # when the sweep next takes it up

    @property
    def order_id(self) -> str | None:
        kind, _, record_id = self.record.partition(":")
        return record_id if kind == "order" else None

    @property
    def is_a_guests(self) -> bool:
        """An order number and an email address are enough to look, but whoever has seen a label has those."""
        return self.viewer.is_guest and not self.by_operator

    @property
    def order_status(self) -> str | None:
        return self.seen.status if isinstance(self.seen, Order) else None


class Offer(Table, table=True):
    """This conversation was shown this action, and so may confirm it and is told what becomes of it."""

    action_id: str = Field(primary_key=True, foreign_key="action.id")
    conversation_id: str = Field(primary_key=True, index=True, foreign_key="conversation.id")
    told: str
    news: bool = Field(index=True)


class Notification(Table, table=True):
    id: int | None = Field(default=None, primary_key=True)
    at: datetime
    kind: str
    detail: str
    about: str | None = None  # an action's id, or an alert's subject
    reference: str | None = None  # its ticket
    path: str = ""  # or another page of the console to link to
    recipient: str | None = None  # a customer's address; without one it is for the team
    conversation_id: str | None = Field(default=None, index=True)
    language: str = ""
    due_at: datetime | None = Field(default=None, index=True)
    attempts: int = 0
    delivered: list[str] = json_column(list[str], [])  # the channels that have it
    error: str = ""


class RollbackStep(BaseModel):
    action_id: str
    outcome: Literal["to_do", "undone", "failed", "skipped", "irreversible", "handled"] = "to_do"
    undo_id: str = ""


class Rollback(Table, table=True):
    id: str = Field(primary_key=True)
    operator: str
    at: datetime
    due_at: datetime | None = Field(index=True)
    steps: list[RollbackStep] = json_column(list[RollbackStep], [])
    consistent: bool | None = None  # the closing check


class Operator(Table, table=True):
    name: str = Field(primary_key=True)
    role: str
    password_hash: str


class SignIn(Table, table=True):
    __tablename__ = "sign_in"

    token_hash: str = Field(primary_key=True)
    operator: str = Field(foreign_key="operator.name")
    csrf: str
    expires_at: datetime
    one_time: bool  # a link, which is exchanged for a session


class Submission(Table, table=True):
    """A console form that was sent. If the same comes again, it gets this one's answer."""

    key: str = Field(primary_key=True)
    at: datetime = Field(index=True)
    location: str | None = None  # None while it is being handled
    flash: str = ""


class CachedRead(Table, table=True):
    __tablename__ = "cached_read"

    owner: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    value: str
    at: datetime = Field(index=True)


class Switch(Table, table=True):
    kind: str = Field(primary_key=True)
    target: str = Field(primary_key=True)
    value: str
    set_at: datetime
    expires_at: datetime | None = None

    def holds_at(self, now: datetime) -> bool:
        return not self.expires_at or self.expires_at > now


class AuditEntry(Table, table=True):
    """Rows are only ever added."""

    __tablename__ = "audit"

    id: int | None = Field(default=None, primary_key=True)
    at: datetime = Field(index=True)
    actor: str
    step: str
    detail: str
    action_id: str | None = Field(default=None, index=True)
    conversation_id: str | None = Field(default=None, index=True)
    verdict: str = ""
    duration_ms: int = Field(default=0, sa_type=BigInteger)  # PostgreSQL's INTEGER ends at 25 days
