"""How often a worker waits for PostgreSQL. The counts include what its timers do meanwhile."""

import asyncio
import time

from tests.bench.rig import Rig, verdict
from tests.servers import Postgres, Redis
from tests.wire import Wire

IDLE_SECONDS, REPEATS = 60, 40  # a minute, so that the slowest timer runs too


def report(measure, count, target):
    print(f"{measure}: {count:.1f} round trips (target {target}, {verdict(count <= target)})")


async def confirmation(worker, wire, number):
    """Of a new address, which can be asked for again and again."""
    conversation = await worker.conversation()
    address = {"line1": f"{number + 1} Elm Street", "city": "Omaha", "region": "NE", "postcode": "68102"}
    press = {
        "intent": "change_address",
        "order_id": "1001",
        "values": address | {"name": "Ada", "country": "US"},
    }
    reply = await worker.post(conversation, "messages", client_id="1", text="New address", button=press)
    (card,) = (each for each in reply["cards"] if each["type"] == "confirm")

    async def confirm():
        reply = await worker.post(conversation, f"actions/{card['action_id']}/confirm")
        assert [each["status"] for each in reply["cards"] if each["type"] == "receipt"] == ["done"], reply

    return await wire.count(confirm())


async def main(wire, redis):
    async with wire.new_database() as url, Rig() as rig:
        worker = await rig.waybill("wait-0", database_url=url, redis_url=redis.url)

        async def turn(_number):
            return await wire.count(worker.turn(await worker.conversation(), "where is my order?"))

        for measure, count, target in (
            ("A turn", turn, 20),
            ("A confirmation", lambda number: confirmation(worker, wire, number), 50),
        ):
            # The first ones open connections and prepare statements.
            counts = [await count(number) for number in range(2 * REPEATS)][REPEATS:]
            report(measure, sum(counts) / REPEATS, target)
        await asyncio.sleep(3)
        started = time.perf_counter()
        idle = await wire.count(asyncio.sleep(IDLE_SECONDS))
        report("A second of idling", idle / (time.perf_counter() - started), 10)


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        asyncio.run(main(Wire(postgres), redis))
