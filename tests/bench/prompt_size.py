"""The characters that a model is sent for "where is my order?", by a customer with ten orders."""

import asyncio
import json
import logging
import tempfile
from datetime import timedelta
from pathlib import Path

from service.evals.scripted_vendor import Say, Vendor
from service.ops.logs import configure_logs
from tests.site import FakeClock, Site


async def add_older_orders(site, count):
    """Copies of one that was delivered."""
    order = await site.demo.shop.order("1003")
    await site.demo.shop.load(
        order.model_copy(update={"id": str(900 + age), "placed_at": order.placed_at - timedelta(weeks=age)})
        for age in range(1, count + 1)
    )


async def main(folder):
    site = await Site(folder, FakeClock(), primary=(model := Vendor(Say("[[L1]]")))).start()
    await add_older_orders(site, 6)  # the sample customer has four
    await site.ask("where is my order?")
    await site.stop()
    (request,) = model.requests
    rules, turn = (each["content"] for each in request["messages"])
    tools = json.dumps(request["tools"], separators=(",", ":"))
    print(f"A prompt with ten orders: {len(rules) + len(tools) + len(turn):,} characters")
    print(
        f"  rules {len(rules):,} and tools {len(tools):,}, which a vendor can cache; the turn {len(turn):,}"
    )


if __name__ == "__main__":
    configure_logs(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
