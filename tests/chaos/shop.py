"""A shop in a process of its own. It applies every write that it accepts, even for the second time."""

import asyncio
import random
import sys
from collections import Counter
from datetime import UTC, datetime

from pydantic_core import to_json

from service.demo.sample import sample_records
from tests.chaos.adapter import TOOLS
from tests.site import listening
from tools.records import Order
from tools.writes import Applied, Write, applied_to

# The chance of each. The first three come before the write, so Waybill has proof that nothing was sent.
TROUBLES = {
    "read_failed": 0.04,
    "read_hung": 0.02,
    "write_rate_limited": 0.04,
    "write_dropped": 0.02,
    "reply_dropped": 0.05,
    "reply_was_an_error": 0.05,
}
SLOWEST_WRITE = 0.2  # seconds, so that workers die with writes in flight
SILENCE = 0, None  # until the caller gives up


def tool_for(order_id):
    return TOOLS[int(order_id) % len(TOOLS)]


class Shop:
    def __init__(self, seed):
        self._seed, self._orders = seed, {}
        self._tries, self._effects, self._troubles = Counter(), Counter(), Counter()
        self._received, self._keys = set(), set()  # orders whose write was let in, and keys that took effect
        self._samples = {
            each.id: each for each in sample_records(datetime.now(UTC)) if isinstance(each, Order)
        }

    def order(self, order_id):
        """Every number is an order that suits its tool, of a customer with the same number."""
        if order_id not in self._orders:
            sample = self._samples["1003" if tool_for(order_id) in TOOLS[:2] else "1001"]
            update = {"id": order_id, "customer_id": order_id, "parcels": []}
            self._orders[order_id] = sample.model_copy(update=update)
        return self._orders[order_id]

    def suffers(self, trouble, order_id):
        chance = random.Random(f"{self._seed} {trouble} {order_id} {self._tries[order_id]}")
        self._troubles[trouble] += (happens := chance.random() < TROUBLES[trouble])
        return happens

    def read_before_a_write(self, order_id):
        self._tries[order_id] += 1
        if self.suffers("read_failed", order_id):
            return 503, None
        return SILENCE if self.suffers("read_hung", order_id) else (200, self.order(order_id))

    async def apply(self, write):
        order_id = write.record.partition(":")[2]
        if self.suffers("write_rate_limited", order_id):
            return 429, None
        self._received.add(order_id)
        if self.suffers("write_dropped", order_id):
            return SILENCE
        await asyncio.sleep(random.Random(order_id).uniform(0, SLOWEST_WRITE))
        now = datetime.now(UTC)
        self._orders[order_id] = applied_to(self.order(order_id), write.changes, write.transfers, now)
        self._effects[order_id] += 1
        self._keys.add(write.key)
        if self.suffers("reply_was_an_error", order_id):
            return 502, None
        if self.suffers("reply_dropped", order_id):
            return SILENCE
        return 200, Applied(records=[write.record], stored={})

    async def answer(self, path, body):
        match path.split("/")[1:]:
            case ["orders", order_id]:
                return 200, self.order(order_id)
            case ["before", order_id]:
                return self.read_before_a_write(order_id)
            case ["writes"]:
                return await self.apply(Write.model_validate_json(body))
            case ["writes", key]:
                return 200, key in self._keys
        return 200, {"effects": self._effects, "received": self._received, "troubles": self._troubles}

    async def __call__(self, scope, receive, send):
        if (request := await receive())["type"] == "http.disconnect":
            return
        status, answer = await self.answer(scope["path"], request["body"])
        if not status:
            await receive()
            return
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body", "body": to_json(answer) if status == 200 else b"Error"})


async def main(seed):
    async with listening(Shop(seed)) as url:
        print(url, flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
