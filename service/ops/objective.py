"""The availability objective, and how a turn counts towards it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session

from fallbacks.trace import Span
from service.store import tallies
from service.store.tables import TurnRecord

TARGET = 0.995
MONTH = timedelta(days=30)
# A canned reply is `ticketed` if it recorded the request, and `unavailable` if not. So is no reply.
OUTCOMES = ("served", "degraded", "ticketed", "unavailable")
STEPS_DOWN = ("failover", "fallback", "degraded")


@dataclass(frozen=True)
class Month:
    turns: int
    available: float
    target: float
    budget_left: float  # below zero once it is overspent
    fully_served: float


def monthly(session: Session, now: datetime) -> Month:
    """The last thirty days."""
    outcomes = tallies.within(session, ["turns"], MONTH, now)["turns"]
    if not (turns := sum(outcomes.values())):
        return Month(0, 1, TARGET, 1, 1)
    missed = outcomes.get("unavailable", 0) / turns
    return Month(int(turns), 1 - missed, TARGET, 1 - missed / (1 - TARGET), outcomes.get("served", 0) / turns)


def outcome_of(turn: TurnRecord, *, ticketed: bool) -> str:
    if turn.level == "canned":
        return "ticketed" if ticketed else "unavailable"
    felt = [span for span in turn.spans if span.name != "redis"]  # without it, the answer is the same
    fell = any(is_fault(span) and span.event_type in (*STEPS_DOWN, "tool_call") for span in felt)
    return "degraded" if fell else "served"


def is_fault(span: Span) -> bool:
    """A true "no" is not one, nor is a parcel with no scans yet, nor what somebody has switched off."""
    error = span.error_type
    if not error or error.startswith("business."):
        return False
    return not error.endswith((".switched_off", ".no_scans"))
