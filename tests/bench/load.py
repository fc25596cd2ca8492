"""1,000 open conversations, 50 turns a second for a minute, a 1 s model, two workers, PostgreSQL and Redis.

The clients are bare sockets, because they share the machine's cores with everything that they measure.
"""

import asyncio
import json
import statistics
import sys
import time
import uuid

from fallbacks.database import Database
from service.store.setup import migrate
from tests.bench.rig import Rig, verdict
from tests.servers import Postgres, Redis

CONVERSATIONS, SECONDS = 1000, 60
RATE = int(sys.argv[1]) if sys.argv[1:] else 50


async def request(server, conversation, method, path, body=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    lines = [
        f"{method} /api/conversations/{conversation['id']}/{path} HTTP/1.1",
        "Host: bench",
        "Connection: close",
        f"Authorization: Bearer {conversation['token']}",
        f"Content-Length: {len(body)}",
    ]
    writer.write("\r\n".join([*lines, "", body]).encode())
    return reader, writer


async def listen(server, conversation, ready, heard):
    reader, writer = await request(server, conversation, "GET", "events")
    try:
        await reader.readuntil(b"event: ready")
        ready.set()
        while chunk := await reader.read(65536):
            heard.extend([1] * chunk.count(b"is on its way."))
    finally:
        writer.close()


async def turn(server, conversation, at):
    await asyncio.sleep(at - time.perf_counter())
    body = json.dumps({"client_id": uuid.uuid4().hex, "text": "where is my order?"})
    reader, writer = await request(server, conversation, "POST", "messages", body)
    answer = await reader.read()
    writer.close()
    return (
        time.perf_counter() - at,
        b"x-agent-level: primary" in answer,
    )  # from when it was due, so a queue shows


async def main(postgres, redis):
    async with Rig() as rig:
        shared = {"database_url": postgres.new_database(), "redis_url": redis.url}
        with Database(shared["database_url"]) as database:
            await migrate(database)
        workers = [await rig.waybill("wait-1000", **shared) for _ in range(2)]
        conversations, listeners, heard = [], [], []
        for number in range(CONVERSATIONS):  # each listens on one worker, and talks to the other
            conversations.append(await workers[number % 2].conversation())
            listeners.append(
                asyncio.create_task(
                    listen(workers[number % 2], conversations[-1], ready := asyncio.Event(), heard)
                )
            )
            await ready.wait()
        for worker in workers:
            await worker.turn(await worker.conversation(), "where is my order?")
        start, cpu = time.perf_counter() + 1, sum(worker.cpu_seconds() for worker in workers)
        turns = (
            turn(workers[(n + 1) % 2], conversations[n % CONVERSATIONS], start + n / RATE)
            for n in range(RATE * SECONDS)
        )
        times, served = zip(*await asyncio.gather(*turns), strict=True)
        cpu = (sum(worker.cpu_seconds() for worker in workers) - cpu) / len(times)
        await asyncio.sleep(1)
        memory = max(worker.process.memory_info().rss for worker in workers) / 1e6
        p95, errors = statistics.quantiles(times, n=20)[-1], served.count(False)
        met = verdict(p95 < 1.2 and not errors and memory < 250)
        print(f"{RATE} turns a second ({met}): median {statistics.median(times):.2f} s, p95 {p95:.2f} s")
        print(f"  {errors} of {len(times)} not served in full, {len(heard)} replies streamed")
        print(f"  {memory:.0f} MB a worker, {cpu * 1000:.1f} ms of CPU a turn")
        for listener in listeners:
            listener.cancel()


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        asyncio.run(main(postgres, redis))
