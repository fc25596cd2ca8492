"""What a write tool is. It turns arguments into a `Plan`, which is then all that anything else needs."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from tools.money import Money
from tools.records import Account, Address, Order, Product
from tools.shops.addresses import same_place
from tools.signature import Signature

Record = Order | Account
Arguments = dict[str, Any]  # a call's, as its tool's schema describes them
Fields = dict[str, Any]  # field name: its value as JSON
Outcome = Literal["applied", "never", "unknown"]


class Transfer(BaseModel):
    kind: Literal["payment", "refund"]
    amount: Money
    method_id: str
    method: str


class Plan(BaseModel):
    changes: Fields = {}
    transfers: list[Transfer] = []  # the money that it moves
    later: list[Transfer] = []  # the money that will move once the goods are back
    owed: list[Transfer] = []  # the money that it leaves for a person to send
    lines: list[tuple[str, str]] = []  # for the card: the key of a label, and its value
    deletes: bool = False


class Write(BaseModel):
    """What a shop is asked to do. `key` belongs to the journalled action, so it never changes."""

    key: str
    tool: str
    record: str  # "order:1001" or "account:c1"
    arguments: Arguments
    before: Fields  # what must still be true
    changes: Fields
    transfers: list[Transfer]


class Applied(BaseModel):
    """A shop's answer to a write."""

    records: list[str]  # every record that it touched
    stored: Fields  # the changed fields as it stored them


@dataclass(frozen=True)
class Subject:
    """What a plan is made from. All of it is live: nothing here comes from the cache."""

    record: Record
    account: Callable[[], Awaitable[Account | None]]
    product: Callable[[str], Awaitable[Product | None]]

    @property
    def order(self) -> Order:
        assert isinstance(self.record, Order)
        return self.record


@dataclass(frozen=True)
class NoInverse:
    why: str


RESTORE = "restore"  # an inverse that any shop may offer: it puts the before-snapshot back


@dataclass(frozen=True, kw_only=True)
class WriteTool(Signature):
    """Nothing has a default, so a tool that leaves something out cannot be made, let alone registered."""

    plan: Callable[..., Awaitable[Plan]]  # takes a `Subject`, then the arguments; raises `BusinessError`
    depends_on: tuple[str, ...]  # a card is void once one of these fields has changed
    idempotent: bool  # whether sending it again is harmless
    look_up: Literal["by_key", "by_reading_back"]  # how to learn its outcome when the answer is lost
    reads_back: tuple[str, ...]  # the fields that must read as intended afterwards
    inverse: str | NoInverse  # the tool that puts its changes back
    side_effects: tuple[str, ...]  # what no undo takes back, as keys under `effect.` in the replies

    def __post_init__(self) -> None:
        if not self.reads_back or not self.inverse:
            raise ValueError(f"{self.name} must say what it reads back, and its inverse or why it has none")

    @property
    def words_needed(self) -> set[str]:
        """The keys of its card's title, its receipt, and its side effects."""
        return {f"action.{self.name}", f"done.{self.name}", *(f"effect.{each}" for each in self.side_effects)}


def fields_of(record: Record, names: Iterable[str]) -> Fields:
    return {name: to_jsonable_python(getattr(record, name)) for name in names}


def shows(record: Record, fields: Fields) -> bool:
    """Whether the record has these values, allowing for a shop's own way of spelling an address."""
    return all(
        same_place(record.address, Address.model_validate(fields[name]))
        if name == "address"
        else value == fields[name]
        for name, value in fields_of(record, fields).items()
    )


def applied_to(record: Record, changes: Fields, transfers: list[Transfer], at: object) -> Record:
    """The record as it should be afterwards."""
    fields = record.model_dump() | changes
    if transfers:
        fields["payments"] += [transfer.model_dump() | {"at": at} for transfer in transfers]
    return record.model_validate(fields)
