"""The values of an action's `state` column. service/actions/states.py says how each leads to the next."""

from enum import StrEnum


class State(StrEnum):
    PROPOSED = "proposed"  # its card is with the customer
    UNVERIFIED = "unverified"  # a guest's request, which only a person can start
    WAITING = "waiting"  # agreed to, and not yet begun
    PAUSED = "paused"  # for an operator's decision
    CHECKING = "checking"  # once more, on fresh data
    EXECUTING = "executing"  # its intent is journalled, so from here on it may have been sent
    UNKNOWN = "unknown"  # sent, and either not answered or not yet read back
    STUCK = "stuck"  # made, but it does not read back as intended
    ABANDONED = "abandoned"  # it waited too long, and can never run
    DONE = "done"
    ROLLED_BACK = "rolled_back"
    FAILED = "failed"  # it was tried, and took no effect
    REJECTED = "rejected"  # by a hard rule, or by its own tool
    VOID = "void"  # the order changed, so it is no longer what was on the card
    DECLINED = "declined"  # by the customer
    EXPIRED = "expired"  # its card was not answered
    ABORTED = "aborted"  # by an operator
    REPLACED = "replaced"  # by another action
    HANDLED = "handled"  # by a person, outside Waybill


# Agreed to, and not ended.
UNDER_WAY = (
    State.WAITING,
    State.PAUSED,
    State.CHECKING,
    State.EXECUTING,
    State.UNKNOWN,
    State.STUCK,
    State.ABANDONED,
)
UNSENT = (State.WAITING, State.PAUSED, State.CHECKING)  # agreed to, and still possible to withdraw
# A unique index covers each of these, so a change to one needs a migration.
HOLDS_ITS_RECORD = (State.CHECKING, State.EXECUTING, State.UNKNOWN)  # one at a time for each order
LIVE = (State.PROPOSED, State.WAITING, State.PAUSED, *HOLDS_ITS_RECORD)  # one at a time for each change
