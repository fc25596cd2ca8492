"""An action's state machine. docs/architecture.md shows this table, and a test keeps the two the same."""

from dataclasses import dataclass

from service.store.state import State
from tools.cards import ReceiptStatus


class IllegalMove(Exception):
    """A bug: the table does not allow this move."""


@dataclass(frozen=True)
class Row:
    # What the customer is told: the receipt's status, and its state, whose words are `state.<told>`.
    status: ReceiptStatus
    told: State
    moves: tuple[State, ...] = ()  # none means that the state is final
    ticket: str | None = None  # the kind that is open for as long as the action is here
    went_wrong: bool = False  # the rest of its request pauses; if it is an undo, a person is called


# What people can do to a change for as long as nothing has been sent.
_CALLED_OFF = (State.DECLINED, State.ABORTED, State.REPLACED, State.HANDLED)

STATES = {
    State.PROPOSED: Row(
        "pending",
        State.PROPOSED,
        moves=(State.WAITING, State.PAUSED, State.UNVERIFIED, State.EXPIRED, State.DECLINED, State.ABORTED),
    ),
    State.UNVERIFIED: Row("pending", State.UNVERIFIED, moves=_CALLED_OFF, ticket="unverified"),
    State.WAITING: Row(
        "pending", State.WAITING, moves=(State.CHECKING, State.PAUSED, State.ABANDONED, *_CALLED_OFF)
    ),
    State.PAUSED: Row(
        "pending", State.PAUSED, moves=(State.WAITING, State.ABANDONED, *_CALLED_OFF), ticket="approval"
    ),
    State.CHECKING: Row(
        "pending",
        State.WAITING,
        moves=(
            State.EXECUTING,
            State.WAITING,
            State.PAUSED,
            State.REJECTED,
            State.VOID,
            State.FAILED,
            State.DONE,
            *_CALLED_OFF,
        ),
    ),
    State.EXECUTING: Row(
        "pending", State.WAITING, moves=(State.DONE, State.STUCK, State.FAILED, State.WAITING, State.UNKNOWN)
    ),
    State.UNKNOWN: Row(
        "pending",
        State.UNKNOWN,
        moves=(State.DONE, State.STUCK, State.FAILED, State.HANDLED),
        ticket="unknown_outcome",
    ),
    State.STUCK: Row(
        "pending",
        State.STUCK,
        moves=(State.DONE, State.ROLLED_BACK, State.HANDLED),
        ticket="mismatch",
        went_wrong=True,
    ),
    State.ABANDONED: Row("pending", State.ABANDONED, moves=_CALLED_OFF, ticket="abandoned"),
    State.DONE: Row("done", State.DONE, moves=(State.ROLLED_BACK, State.HANDLED)),
    State.ROLLED_BACK: Row("rejected", State.ROLLED_BACK, moves=(State.DONE,)),
    State.FAILED: Row("failed", State.FAILED, moves=(State.DONE,), went_wrong=True),
    State.REJECTED: Row("rejected", State.REJECTED, went_wrong=True),
    State.VOID: Row("rejected", State.VOID, went_wrong=True),
    State.DECLINED: Row("rejected", State.DECLINED),
    State.EXPIRED: Row("rejected", State.EXPIRED),
    State.ABORTED: Row("rejected", State.ABORTED),
    State.REPLACED: Row("rejected", State.REPLACED),
    State.HANDLED: Row("rejected", State.HANDLED),
}


def can_move(state: State, to: State) -> bool:
    return to in STATES[state].moves


UNDOABLE = [state for state in State if can_move(state, State.ROLLED_BACK)]
