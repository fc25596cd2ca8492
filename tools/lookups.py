"""Reads from the shop and the carriers for one customer: guarded, validated, cached, and only their own."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime

from fallbacks.cache import Known
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, BusinessError
from tools.carriers.carrier import Shipment, Tracking
from tools.carriers.chain import Chain
from tools.order_numbers import normalize
from tools.order_spellings import OwnNumbers
from tools.records import Account, Order, Parcel, Product
from tools.sources import ORDERS, Sources
from tools.viewer import Viewer

PAGE = 10  # orders in one answer
SEARCHED = 50  # orders among which one is looked for by its state, an item or a tracking number


class Lookups:
    """It lives for one turn, and asks for the customer's recent orders only once."""

    def __init__(self, sources: Sources, viewer: Viewer) -> None:
        self._sources = sources
        self._viewer = viewer
        self._recent: Known[list[Order]] | AgentError | None = None
        self._unmasked: dict[str, Order] = {}  # a guest's, by id
        self.unreadable: set[str] = set()  # their orders that were left out of what has been read

    async def recent(self, terms: Terms) -> Known[list[Order]]:
        """Newest first. One more than a page, so that the caller can tell whether there are older ones."""
        if not self._recent:
            try:
                self._recent = await self._orders(None, None, terms)
            except AgentError as error:
                self._recent = error
        if isinstance(self._recent, AgentError):
            raise self._recent
        return self._recent

    async def searchable(self, terms: Terms) -> Known[list[Order]]:
        """The recent orders and those before them. It is slow, so it is for when the recent ones fail."""
        known = await self.recent(terms)
        if len(known.value) <= PAGE:
            return known

        async def load() -> list[Order]:
            return await self._sources.orders(self._viewer, None, None, SEARCHED, terms)

        return await self._cached("orders:searchable", load, terms)

    async def between(
        self, since: datetime | None, before: datetime | None, terms: Terms
    ) -> Known[list[Order]]:
        known = await self.recent(terms)
        # Further back than the recent ones reach, only the shop knows what it has, or cannot show.
        beyond = before and all(order.placed_at >= before for order in known.value) and not known.stale
        if beyond or (len(known.value) > PAGE and (since or before)):
            known = await self._orders(since, before, terms)
        placed_then = [
            order
            for order in known.value
            if (not since or order.placed_at >= since) and (not before or order.placed_at < before)
        ]
        return replace(known, value=placed_then)

    async def order(self, typed_id: str, terms: Terms) -> Known[Order]:
        """Somebody else's order is refused exactly as one that does not exist."""
        order_id = normalize(typed_id)
        if self._viewer.is_stranger:
            raise BusinessError("verify.needed", order_id=order_id)
        known = await self.recent(terms)
        if not (self._viewer.is_guest or _has(order_id, known) or order_id in self.unreadable):
            known = await self._cached(f"order:{order_id}", lambda: self._one(order_id, terms), terms)
            if not known.value:
                known = await self.searchable(terms)
        own = {number: order for order in known.value for number in order.numbers}
        fits = OwnNumbers([*own, *self.unreadable]).fitting(order_id)
        if unreadable := self.unreadable.intersection(fits):
            raise BusinessError("order.unreadable", id=min(unreadable))
        found = {own[each].id: own[each] for each in fits}
        if len(found) > 1:
            raise BusinessError("order.several_fit", ids=list(found))
        if found:
            return Known(next(iter(found.values())), known.as_of, known.stale)
        if self._viewer.is_guest:
            raise BusinessError("verify.needed", order_id=order_id)
        raise await self._sources.not_found(terms)

    async def days_visible(self, terms: Terms) -> int | None:
        return await self._sources.days_visible(terms)

    async def account(self, terms: Terms) -> Account:
        if not (own := self._viewer.customer_id):
            raise BusinessError("refuse.no_account")
        if not (account := await self._sources.account(own, terms)):
            raise BusinessError("refuse.unsupported")
        return account

    async def product(self, product_id: str, terms: Terms) -> Product:
        if product := await self._sources.product(product_id, terms):
            return product
        raise BusinessError("product.not_found")

    async def search_products(self, words: Sequence[str], terms: Terms) -> list[Product]:
        if not self._sources.supports("search_products"):
            raise BusinessError("product.no_search")
        return await self._sources.search_products(words, terms)

    async def tracking(self, known: Known[Order], parcel: Parcel, terms: Terms) -> Known[Tracking]:
        sources, guest = self._sources, self._viewer.is_guest
        # A guest's copy is masked. The whole address is needed by some carriers, and to hide it in scans.
        order = self._unmasked[known.value.id] if guest else known.value
        to = order.address
        shipment = Shipment(
            **dict(parcel), phone=to.phone or order.phone, postcode=to.postcode, country=to.country
        )
        chain = Chain(sources.providers, sources.cache, sources.tracking_fresh_seconds, shipment)
        tracking = await chain.track(order.copied_at or known.as_of, sources.clock.now(), terms)
        return replace(tracking, value=tracking.value.masked(order)) if guest else tracking

    async def _orders(
        self, since: datetime | None, before: datetime | None, terms: Terms
    ) -> Known[list[Order]]:
        viewer = self._viewer
        if viewer.is_stranger:
            raise BusinessError("verify.needed", order_id="")
        if viewer.is_guest and (proven := viewer.proven_order):
            return await self._cached(f"order:{proven}", lambda: self._one(proven, terms), terms)

        async def load() -> list[Order]:
            return await self._sources.orders(viewer, since, before, PAGE + 1, terms)

        return await self._cached(f"orders:{since}:{before}", load, terms)

    async def _one(self, order_id: str, terms: Terms) -> list[Order]:
        order = await self._sources.order(order_id, terms)
        return [order] if order and self._viewer.owns(order) else []

    async def _cached(
        self, key: str, load: Callable[[], Awaitable[list[Order]]], terms: Terms
    ) -> Known[list[Order]]:
        known = await self._sources.cache.fetch(terms.caller, key, ORDERS, load)
        # The one gate that every order passes, whatever the shop's filter or the cache returned.
        orders = [order for order in known.value if self._viewer.owns(order)]
        self.unreadable |= {order.id for order in orders if order.is_unreadable}
        orders = await self._sources.with_done_changes([order for order in orders if not order.is_unreadable])
        if self._viewer.is_guest:
            self._unmasked |= {order.id: order for order in orders}
            orders = [order.model_copy(update={"address": order.address.masked()}) for order in orders]
        return replace(known, value=orders)


def _has(number: str, known: Known[list[Order]]) -> bool:
    return any(number in order.numbers for order in known.value)
