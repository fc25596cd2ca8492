"""Ways to break the sample shop, its carriers and the models, for the demo's page and for scenarios."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal, cast

from pydantic import BaseModel

from fallbacks.errors import BusinessError, ErrorClass, RetryableError
from service.models.messages import Completion, Model, Request
from service.models.vendors import ModelRole
from tools.carriers.carrier import Carrier, Shipment, Tracking
from tools.records import Account, Order, Product
from tools.shops.shop import Shop
from tools.viewer import Viewer
from tools.writes import Applied, Outcome, Write

Fault = Literal["none", "error", "hang"]


class Faults(BaseModel, extra="forbid"):
    primary: Fault = "none"
    backup: Fault = "none"
    checker: Fault = "none"
    carrier: Fault = "none"
    first_carrier: Literal["none", "error", "garbage"] = "none"
    # lose_reply: a write takes effect, and its answer never comes.
    # no_answers: writes take effect, but every call ends in an error.
    # drop_after_write: all is well until the next write, and from that one on there are no answers.
    shop: Literal[Fault, "lose_reply", "no_answers", "drop_after_write", "refuse_writes"] = "none"

    def update(self, changes: "Faults") -> None:
        """Only the parts that `changes` names."""
        for part in changes.model_fields_set & Faults.model_fields.keys():
            setattr(self, part, getattr(changes, part))


async def _suffer(fault: str, error_class: ErrorClass = "tool") -> None:
    if fault == "hang":
        await asyncio.Event().wait()
    if fault in ("error", "no_answers"):
        raise RetryableError(error_class, "server_error", "Broken on purpose.")


class BreakableModel:
    def __init__(self, model: Model, role: ModelRole, faults: Faults) -> None:
        self.name = model.name
        self._model = model
        self._role = role
        self._faults = faults

    async def complete(self, request: Request) -> Completion:
        await _suffer(getattr(self._faults, self._role), "model")
        return await self._model.complete(request)

    async def close(self) -> None:
        await self._model.close()


class BreakableCarrier:
    def __init__(self, carrier: Carrier, faults: Faults, *, first: bool) -> None:
        self.name = carrier.name
        self.polling_limit = carrier.polling_limit
        self.latest_scan_says = ""
        self._carrier = carrier
        self._faults = faults
        self._first = first

    async def track(self, parcel: Shipment) -> Tracking:
        own_fault = self._faults.first_carrier if self._first else "none"
        if own_fault == "garbage":
            return cast(Tracking, {"trackingNo": "renamed in a new version of the API"})
        await _suffer(own_fault)
        await _suffer(self._faults.carrier)
        tracking = await self._carrier.track(parcel)
        if self.latest_scan_says and tracking.events:
            tracking.events[-1].text = self.latest_scan_says
        return tracking


class BreakableShop(Shop):
    def __init__(self, shop: Shop, faults: Faults, write_calls: Counter[str]) -> None:
        self.tools: Collection[str] = shop.tools
        self._shop = shop
        self._faults = faults
        self._write_calls = write_calls

    async def orders(
        self, owner: Viewer, since: datetime | None, before: datetime | None, limit: int
    ) -> list[Order]:
        await _suffer(self._faults.shop)
        return await self._shop.orders(owner, since, before, limit)

    async def order(self, order_id: str) -> Order | None:
        await _suffer(self._faults.shop)
        return await self._shop.order(order_id)

    async def product(self, product_id: str) -> Product | None:
        await _suffer(self._faults.shop)
        return await self._shop.product(product_id)

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        await _suffer(self._faults.shop)
        return await self._shop.search_products(words)

    async def account(self, customer_id: str) -> Account | None:
        await _suffer(self._faults.shop)
        return await self._shop.account(customer_id)

    async def outcome(self, write: Write) -> Outcome:
        await _suffer(self._faults.shop)
        return await self._shop.outcome(write)

    async def apply(self, write: Write) -> Applied:
        fault = self._faults.shop
        if fault in ("error", "hang"):
            await _suffer(fault)
        if fault == "refuse_writes":
            raise BusinessError("changed_meanwhile")
        self._write_calls[write.record] += 1
        applied = await self._shop.apply(write)
        if fault == "lose_reply":
            await _suffer("hang")
        if fault in ("drop_after_write", "no_answers"):
            self._faults.shop = "no_answers"
            await _suffer("error")
        return applied
