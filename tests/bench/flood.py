"""What one visitor can do to another customer's turns, and to a worker's memory, under the default limits.

The visitor is a process of its own, at 127.0.0.2. It keeps 40 requests in flight, and obeys only a refusal.
"""

import asyncio
import io
import multiprocessing
import statistics
import sys
import threading
import uuid
from collections import Counter
from contextlib import suppress
from itertools import count, cycle

import httpx
import psutil
from PIL import Image

from fallbacks.clock import Clock
from fallbacks.database import Database
from tests.bench.rig import Rig
from tests.site import identity
from tools.shops.builtin.shop import BuiltinShop

SECONDS, IN_FLIGHT = 20, 40
MEMORY_CAP, TIME_CAP = 1_000_000_000, 120  # past either, the run is ended


def photo(size, kind, mode="RGB", **options):
    Image.radial_gradient("L").resize(size).convert(mode).save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue().ljust(9_999_000, b"\0")


def messages(*texts):
    return [{"path": "messages", "text": text} for text in texts]


def photos():
    """The largest of each kind that is taken, and the one that is not. Each is padded to 10 MB."""
    files = [
        photo((5000, 5000), "JPEG", progressive=True, subsampling=0),
        photo((5477, 5477), "PNG", "RGBA"),
        photo((3840, 2160), "WEBP", "RGBA"),
        photo((12_000, 10_000), "JPEG"),
        photo((12_000, 12_000), "JPEG", "L", progressive=True),
    ]
    return [{"path": "photos", "content": each} for each in files]


def slowest_to_read():
    return messages(
        *((each * 4000)[:4000] for each in ("\n1", "1 ", "4 ", "取消", "? ", "1001, ")), "\ufdfa" * 440
    )


FLOODS = {
    "short messages": lambda: messages("where is order 1002?"),
    "the messages that are slowest to read": slowest_to_read,
    "messages past the limit": lambda: messages("\ufdfa" * 4000, "a" * 40_000),
    "the largest photos": photos,
    "new conversations": lambda: [{"path": ""}],
    "wrong passwords": lambda: [{"path": "login"}],
    "a model's replies of 40,000 characters": lambda: messages("tell me at length"),
    "ten orders of 100 lines": lambda: messages("hello", "show my orders", "return the fleece"),
    "all of these": lambda: [*photos(), *slowest_to_read(), {"path": ""}, {"path": "login"}],
}


async def flood(port, name, started, answers):
    requests, statuses = cycle(FLOODS[name]()), Counter()
    body = {"identity": identity("bulk")} if "orders" in name else {}
    transport = httpx.AsyncHTTPTransport(local_address="127.0.0.2")
    http = httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=60, trust_env=False
    )
    conversations = cycle([(await http.post("/api/conversations", json=body)).json() for _ in range(20)])

    async def send(path, text=None, content=None):
        if path == "login":
            return await http.post("/console/login", data={"name": uuid.uuid4().hex, "password": "guess"})
        if not path:
            return await http.post("/api/conversations")
        conversation = next(conversations)
        return await http.post(
            f"/api/conversations/{conversation['id']}/{path}",
            headers={"Authorization": f"Bearer {conversation['token']}"},
            json=text and {"client_id": uuid.uuid4().hex, "text": text},
            content=content,
        )

    async def keep_sending():
        while True:
            with suppress(httpx.TransportError):  # a refusal can come before the whole body has left
                status = (await send(**next(requests))).status_code
                statuses[status] += 1
                if status < 400:
                    continue
            await asyncio.sleep(5)

    started.set()
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS):
            await asyncio.gather(*(keep_sending() for _ in range(IN_FLIGHT)))
    answers.put(dict(sorted(statuses.items())))


def visitor(*arguments):
    asyncio.run(flood(*arguments))


async def add_large_orders(server):
    with Database(f"sqlite:///{server.folder}/data/demo.db") as database:
        shop = BuiltinShop(database, [], Clock())
        order = await shop.order("1003")
        items = [order.items[0].model_copy(update={"id": f"i{n}", "name": f"Fleece {n}"}) for n in range(100)]
        await shop.load(
            order.model_copy(update={"id": f"500{n}", "customer_id": "bulk", "email": "", "items": items})
            for n in range(10)
        )


async def times_of_turns(server, seconds):
    """A customer's, with a pause between them."""
    times = []
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            for number in count():
                if number % 20 == 0:
                    conversation = await server.conversation()
                times.append(await server.turn(conversation, "where is order 1002?"))
                await asyncio.sleep(0.2)
    return times


def most_memory(worker, stop):
    """Of the worker and its photo decoder together, in megabytes."""
    most = 0
    while not stop.wait(0.01):
        with suppress(psutil.Error):
            # Until a new child has started its own program, it shows its parent's memory as its own.
            children = [each for each in worker.children() if "-P" in each.cmdline()]
            most = max(most, sum(each.memory_info().rss for each in [worker, *children]))
        if most > MEMORY_CAP:
            worker.kill()
    return most / 1e6


async def measure(name, model):
    async with asyncio.timeout(TIME_CAP), Rig() as rig:
        server = await rig.waybill(model, rate_limit=30)
        memory = asyncio.create_task(
            asyncio.to_thread(most_memory, server.process, stop := threading.Event())
        )
        rig.callback(stop.set)
        await add_large_orders(server)
        await times_of_turns(server, 2)
        usual = statistics.median(await times_of_turns(server, 5))

        processes = multiprocessing.get_context("spawn")
        started, answers = processes.Event(), processes.Queue()
        process = processes.Process(target=visitor, args=(server.port, name, started, answers), daemon=True)
        process.start()
        await asyncio.to_thread(started.wait, 60)
        during = sorted(await times_of_turns(server, SECONDS))
        statuses = await asyncio.to_thread(answers.get, timeout=30)
        stop.set()

        median, p95, worst = (
            each / usual for each in (statistics.median(during), during[len(during) * 95 // 100], during[-1])
        )
        print(f"{name}, {model}: {await memory:.0f} MB; the visitor got {statuses}")
        print(
            f"  to the usual {usual * 1000:.0f} ms: median {median:.2f}×, p95 {p95:.2f}×, worst {worst:.2f}×",
            flush=True,
        )


if __name__ == "__main__":
    for model in sys.argv[1:] or ["wait-0", "wait-500"]:
        for name in FLOODS:
            asyncio.run(measure(name, model))
