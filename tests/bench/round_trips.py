"""How often a worker waits for PostgreSQL, counted on the wire, with pings, BEGINs and COMMITs."""

import asyncio
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.bench.rig import Rig, verdict
from tests.servers import Postgres, Redis

SOCKET = ".s.PGSQL.5432"
IDLE_SECONDS, REPEATS = 60, 40  # a minute, so that the slowest timer runs too


class Wire:
    """Stands between a worker and the server. A round trip begins when a client speaks after the server."""

    def __init__(self, postgres):
        self._socket = postgres.folder / SOCKET
        self.round_trips = 0

    async def connect(self, from_client, to_client):
        from_server, to_server = await asyncio.open_unix_connection(self._socket)
        is_answered = True

        async def requests():
            nonlocal is_answered
            while data := await from_client.read(65536):
                self.round_trips += is_answered
                is_answered = False
                to_server.write(data)
            to_server.write_eof()

        async def answers():
            nonlocal is_answered
            while data := await from_server.read(65536):
                is_answered = True
                to_client.write(data)

        with closing(to_server), closing(to_client), suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(requests(), answers())

    async def count(self, work):
        """Also whatever the timers did meanwhile."""
        before = self.round_trips
        await work
        return self.round_trips - before


def report(measure, count, target):
    print(f"{measure}: {count:.1f} round trips (target {target}, {verdict(count <= target)})")


async def confirmation(worker, wire, number):
    """Of a new address, which can be asked for again and again."""
    conversation = await worker.conversation()
    address = {"line1": f"{number + 1} Elm Street", "city": "Omaha", "region": "NE", "postcode": "68102"}
    press = {"intent": "change_address", "order_id": "1001", "values": address | {"name": "Ada", "country": "US"}}
    reply = await worker.post(conversation, "messages", client_id="1", text="New address", button=press)
    (card,) = (each for each in reply["cards"] if each["type"] == "confirm")

    async def confirm():
        reply = await worker.post(conversation, f"actions/{card['action_id']}/confirm")
        assert [each["status"] for each in reply["cards"] if each["type"] == "receipt"] == ["done"], reply

    return await wire.count(confirm())


async def main(postgres, redis, folder):
    wire = Wire(postgres)
    async with await asyncio.start_unix_server(wire.connect, folder / SOCKET), Rig() as rig:
        url = postgres.new_database().replace(str(postgres.folder), str(folder))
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
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(postgres, redis, Path(folder)))
