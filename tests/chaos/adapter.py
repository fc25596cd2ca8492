"""An adapter for the shop in shop.py."""

import os

import httpx

from tools.http import json_of, send
from tools.records import Order
from tools.writes import Applied


class CountingShop:
    tools = ("request_refund",)

    def __init__(self):
        self._http = httpx.AsyncClient(base_url=os.environ["CHAOS_SHOP"], verify=False, trust_env=False)

    async def orders(self, owner, since, before, limit):
        return [await self.order(owner.customer_id)]

    async def order(self, order_id):
        return Order.model_validate(json_of(await send(self._http, "GET", f"/orders/{order_id}")))

    async def apply(self, write):
        response = await send(self._http, "POST", "/writes", content=write.model_dump_json())
        return Applied.model_validate(json_of(response))

    async def outcome(self, write):
        """Like a real shop, it cannot promise that a write will never arrive."""
        order = await self.order(write.arguments["order_id"])
        return "applied" if order.refunded.minor else "unknown"
