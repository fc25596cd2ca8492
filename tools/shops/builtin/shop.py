from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from pathlib import Path

from sqlmodel import Session, bindparam, col, or_, select

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import BusinessError
from tools.records import Account, Order, Product
from tools.shops.builtin.tables import AccountRow, OrderRow, ProductRow, WriteRow, row_of
from tools.shops.shop import Shop
from tools.viewer import Viewer
from tools.writes import RESTORE, Applied, Outcome, Transfer, Write, applied_to, fields_of

MIGRATIONS = Path(__file__).parent / "migrations"
MOST_FOUND = 100  # products
PRODUCT = select(ProductRow.record).filter_by(id=bindparam("id"))
# A NULL equals nothing, so an owner with no id or no email matches no order by it.
OWNED = (
    select(OrderRow.record)
    .where(or_(OrderRow.customer_id == bindparam("id"), OrderRow.email == bindparam("email")))
    .order_by(col(OrderRow.placed_at).desc())
    .limit(bindparam("limit"))
)


class BuiltinShop(Shop):
    """It can make any planned change, so it supports every write tool that it is given."""

    def __init__(self, database: Database, tools: Iterable[str], clock: Clock) -> None:
        self.tools: Collection[str] = {*tools, RESTORE}
        self._database = database
        self._clock = clock

    async def load(self, records: Iterable[Order | Product | Account]) -> None:
        """Add these records, or replace those with the same ids, in one transaction."""

        def merge(session: Session) -> None:
            for record in records:
                session.merge(row_of(record))

        await self._database.write(merge)

    async def orders(
        self, owner: Viewer, since: datetime | None, before: datetime | None, limit: int
    ) -> list[Order]:
        params = {"id": owner.customer_id, "email": owner.verified_email, "limit": limit}
        query = OWNED.where(OrderRow.placed_at >= since) if since else OWNED
        query = query.where(OrderRow.placed_at < before) if before else query
        found = await self._database.read(lambda session: session.exec(query, params=params).all())
        return [Order.model_validate(record) for record in found]

    async def order(self, order_id: str) -> Order | None:
        row = await self._database.read(lambda session: session.get(OrderRow, order_id))
        return Order.model_validate(row.record) if row else None

    async def product(self, product_id: str) -> Product | None:
        record = await self._database.read(lambda session: session.scalar(PRODUCT, {"id": product_id}))
        return Product.model_validate(record) if record else None

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        texts = [col(ProductRow.record)[name].as_string() for name in ("name", "description")]
        named, described = (or_(*(text.icontains(word, autoescape=True) for word in words)) for text in texts)
        query = select(ProductRow.record).where(named | described).order_by(named.desc()).limit(MOST_FOUND)
        found = await self._database.read(lambda session: session.exec(query).all())
        return [Product.model_validate(record) for record in found]

    async def account(self, customer_id: str) -> Account | None:
        row = await self._database.read(lambda session: session.get(AccountRow, customer_id))
        return Account.model_validate(row.record) if row else None

    async def apply(self, write: Write) -> Applied:
        def apply(session: Session) -> Applied:
            row = _locked(session, write.record)
            record = (Order if isinstance(row, OrderRow) else Account).model_validate(row.record)
            if used := session.get(WriteRow, write.key):
                if not used.answer:
                    raise BusinessError("too_late")
                return Applied.model_validate(used.answer)
            if fields_of(record, write.before) != write.before:
                raise BusinessError("changed_meanwhile")
            changed = applied_to(record, write.changes, write.transfers, self._clock.now())
            if isinstance(changed, Order) and write.units and not changed.given_up <= changed.units:
                raise BusinessError("given_up_twice")
            if isinstance(changed, Order) and write.transfers:
                if changed.refundable.minor < 0:
                    raise BusinessError("more_than_paid")
                _settle_gift_cards(session, changed.customer_id, write.transfers)
            row.sqlmodel_update(row_of(changed))
            applied = Applied(records=[write.record], stored=fields_of(changed, write.changes))
            session.add(WriteRow(key=write.key, answer=applied.model_dump()))
            return applied

        return await self._database.write(apply)

    async def outcome(self, write: Write) -> Outcome:
        def outcome(session: Session) -> Outcome:
            _locked(session, write.record)
            if used := session.get(WriteRow, write.key):
                return "applied" if used.answer else "never"
            # Using the key up is what makes "never" true: a write that is still on its way will be refused.
            session.add(WriteRow(key=write.key, answer=None))
            return "never"

        return await self._database.write(outcome)


def _locked(session: Session, name: str) -> OrderRow | AccountRow:
    kind, _, record_id = name.partition(":")
    if kind == "order":
        return session.get_one(OrderRow, record_id, with_for_update=True)
    return session.get_one(AccountRow, record_id, with_for_update=True)


def _settle_gift_cards(session: Session, customer_id: str | None, transfers: list[Transfer]) -> None:
    if not customer_id or not (row := session.get(AccountRow, customer_id, with_for_update=True)):
        return
    account = Account.model_validate(row.record)
    for transfer in transfers:
        for method in account.payment_methods:
            if method.id == transfer.method_id and method.gift_balance:
                method.gift_balance += transfer.amount * (1 if transfer.kind == "refund" else -1)
                if method.gift_balance.minor < 0:
                    raise BusinessError("gift_balance")
    row.record = account.model_dump(mode="json")
