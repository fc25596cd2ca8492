"""A change with all its undos and redos, as one history."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session

from service.actions.states import UNDOABLE
from service.store import action_rows
from service.store.state import LIVE, State
from service.store.tables import Action


@dataclass(frozen=True)
class History:
    change: Action
    undos: list[Action]  # and undos of those, oldest first
    is_overwritten: bool  # by a later change, which would have to be undone first

    def is_a_redo(self, action: Action) -> bool:
        """Whether it makes the change, as the change itself and the undo of an undo do."""
        if not action.undoes:
            return True
        undone = next((each for each in self.undos if each.id == action.undoes), self.change)
        return not self.is_a_redo(undone)

    def may_undo(self, action: Action) -> bool:
        """An undo can be undone only while it is the latest: after that, the shop has moved on from it."""
        made = [each for each in self.undos if each.state in (State.DONE, State.ROLLED_BACK)]
        latest = max(made, key=lambda each: each.write_order, default=action)
        return action.state in UNDOABLE and (not action.undoes or action.id == latest.id)

    @property
    def next_to_undo(self) -> Action | None:
        """What its one button rolls back: the change itself or, to make it again, its undo."""
        if self.is_overwritten or any(each.state in LIVE for each in self.undos):
            return None
        return next(filter(self.may_undo, [self.change, *self.undos]), None)


def histories_of(session: Session, actions: Collection[Action]) -> dict[str, History]:
    """By the id of each of these, and of all that are in the same histories."""
    related = {each.id: each for each in action_rows.on_records(session, {each.record for each in actions})}
    changes = [each for each in related.values() if not each.undoes]
    found = {
        each.id: History(each, [], any(_overwrites(other, each) for other in changes)) for each in changes
    }
    for undo in (each for each in related.values() if each.undoes):
        change = undo
        while change.undoes:
            change = related[change.undoes]
        found[undo.id] = found[change.id]
        found[undo.id].undos.append(undo)
    return found


def _overwrites(later: Action, change: Action) -> bool:
    is_later = later.record == change.record and later.write_order > change.write_order
    shares_a_field = bool(later.plan.changes.keys() & change.plan.changes.keys())
    return is_later and later.state == State.DONE and shares_a_field
