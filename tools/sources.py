"""The shop and the carriers behind their guards. Every record from here is live, and of the right shape."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeVar

from pydantic import TypeAdapter

from fallbacks.cache import LastKnownGood
from fallbacks.clock import Clock
from fallbacks.dependency import Dependency, Terms
from fallbacks.errors import AgentError, BusinessError
from tools.carriers.chain import Provider
from tools.http import reading
from tools.money import Money
from tools.records import Account, Order, Product, Units
from tools.shops.shop import Shop, any_error_an_outage, has_own
from tools.viewer import Viewer
from tools.writes import Outcome, Write

T = TypeVar("T")

ORDERS = TypeAdapter(list[Order])
ORDER: TypeAdapter[Order | None] = TypeAdapter(Order | None)
PRODUCT: TypeAdapter[Product | None] = TypeAdapter(Product | None)
PRODUCTS = TypeAdapter(list[Product])
QUOTE: TypeAdapter[Money | None] = TypeAdapter(Money | None)
CREATED = TypeAdapter(dict[str, str])
ACCOUNT: TypeAdapter[Account | None] = TypeAdapter(Account | None)
OUTCOME: TypeAdapter[Outcome] = TypeAdapter(Outcome)
DAYS: TypeAdapter[int | None] = TypeAdapter(int | None)
YES_OR_NO = TypeAdapter(bool)
DAYS_TRUSTED_FOR = timedelta(minutes=10)


@dataclass
class Sources:
    shop: Shop
    shop_dependency: Dependency
    providers: Sequence[Provider]
    cache: LastKnownGood
    tracking_fresh_seconds: float
    # The same orders, with any change that Waybill made and the shop's copy does not show.
    with_done_changes: Callable[[list[Order]], Awaitable[list[Order]]]
    clock: Clock
    _days_visible: tuple[int | None, datetime] | None = None  # and when the shop said so

    @property
    def shop_timeout(self) -> float:
        return self.shop_dependency.timeout

    @property
    def write_tools(self) -> Collection[str]:
        return self.shop.tools

    def supports(self, method: str) -> bool:
        """A default's answer must not pass through the guard, which would count it as a call that worked."""
        return has_own(self.shop, method)

    async def orders(
        self, owner: Viewer, since: datetime | None, before: datetime | None, limit: int, terms: Terms
    ) -> list[Order]:
        return await self._ask(ORDERS, lambda: self.shop.orders(owner, since, before, limit), terms)

    async def order(self, order_id: str, terms: Terms) -> Order | None:
        """Anybody's: the caller checks whose it is."""
        order = await self._ask(ORDER, lambda: self.shop.order(order_id), terms)
        return order if order and order.id == order_id else None

    async def account(self, customer_id: str, terms: Terms) -> Account | None:
        account = await self._ask(ACCOUNT, lambda: self.shop.account(customer_id), terms)
        return account if account and account.id == customer_id else None

    async def product(self, product_id: str, terms: Terms) -> Product | None:
        return await self._ask(PRODUCT, lambda: self.shop.product(product_id), terms)

    async def search_products(self, words: Sequence[str], terms: Terms) -> list[Product]:
        return await self._ask(PRODUCTS, lambda: self.shop.search_products(words), terms)

    async def outcome(self, write: Write, terms: Terms) -> Outcome:
        return await self._ask(OUTCOME, lambda: self.shop.outcome(write), terms)

    async def has_mark_of(self, write: Write, terms: Terms) -> bool:
        return self.supports("has_mark_of") and await self._ask(
            YES_OR_NO, lambda: self.shop.has_mark_of(write), terms
        )

    async def created(self, write: Write, terms: Terms) -> dict[str, str]:
        if not self.supports("created"):
            return {}
        return await self._ask(CREATED, lambda: self.shop.created(write), terms)

    async def quote(self, order_id: str, units: Units, terms: Terms) -> Money | None:
        if not self.supports("quote"):
            return None
        return await self._ask(QUOTE, lambda: self.shop.quote(order_id, units), terms)

    async def taxes_by_address(self, order_id: str, terms: Terms) -> bool:
        return self.supports("taxes_by_address") and await self._ask(
            YES_OR_NO, lambda: self.shop.taxes_by_address(order_id), terms
        )

    async def days_visible(self, terms: Terms) -> int | None:
        """How far back the shop shows orders, if it is known to hide older ones.

        It is remembered outside the guard, which would count each remembered answer as a call that succeeded.
        """
        if not self.supports("days_visible"):
            return None
        now = self.clock.now()
        if not self._days_visible or now - self._days_visible[1] > DAYS_TRUSTED_FOR:
            try:
                self._days_visible = await self._ask(DAYS, self.shop.days_visible, terms), now
            except AgentError:
                return None
        return self._days_visible[0]

    async def ping(self) -> None:
        """For the shop's breaker's probes. "There is no such order" is an answer too."""
        with any_error_an_outage(), reading():
            await self.shop.order("999999999")

    async def not_found(self, terms: Terms) -> BusinessError:
        """The refusal for an order that does not exist, and for one that is somebody else's."""
        days = await self.days_visible(terms)
        return (
            BusinessError("order.not_found_lately", days=days) if days else BusinessError("order.not_found")
        )

    async def _ask(self, shape: TypeAdapter[T], read: Callable[[], Awaitable[T]], terms: Terms) -> T:
        async def validated() -> T:
            with any_error_an_outage(), reading():
                return shape.validate_python(await read())

        deadline = terms.deadline.within(self.shop_timeout)
        return await self.shop_dependency.call(validated, replace(terms, deadline=deadline))
