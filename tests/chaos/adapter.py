"""An adapter for the shop in shop.py."""

import os

import httpx

from tools.http import json_of, send
from tools.records import Order
from tools.shops.remote import preparing, require_possible, writing
from tools.writes import Applied

TOOLS = ("request_refund", "return_items", "cancel_order", "change_address")
TOOL_TIMEOUT = 1  # seconds


class CountingShop:
    tools = TOOLS

    def __init__(self):
        self._http = httpx.AsyncClient(base_url=os.environ["CHAOS_SHOP"], verify=False, trust_env=False)

    async def orders(self, owner, since, before, limit):
        return [await self.order(owner.customer_id)]

    async def order(self, order_id):
        return Order.model_validate(json_of(await send(self._http, "GET", f"/orders/{order_id}")))

    async def apply(self, write):
        async with preparing(TOOL_TIMEOUT):
            response = await send(self._http, "GET", f"/before/{write.arguments['order_id']}")
            require_possible(Order.model_validate(json_of(response)), write)
        with writing():
            response = await send(self._http, "POST", "/writes", content=write.model_dump_json())
            return Applied.model_validate(json_of(response))

    async def outcome(self, write):
        """Like a real shop, it cannot promise that a write will never arrive."""
        return "applied" if json_of(await send(self._http, "GET", f"/writes/{write.key}")) else "unknown"
