"""Confirmed refunds, returns, cancellations and new addresses through two workers, while everything breaks.

    python -m tests.chaos.run --actions 10000 --fault-every 100 --seed 1

The seed fixes which fault comes after which action, and which requests to the shop go wrong.
"""

import argparse
import asyncio
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
from sqlmodel import col, select

from fallbacks.database import Database
from service.store.tables import UNANSWERED, Action, Message, Offer, Ticket
from tests.chaos.adapter import TOOL_TIMEOUT
from tests.chaos.shop import tool_for
from tests.servers import Postgres, Redis
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import Reply
from tests.workers import ROOT, Worker, through

CUSTOMERS_AT_ONCE = 12
DOUBLE_CLICKS = 0.2
FAULTS = ("kill_worker", "kill_worker", "restart_redis", "freeze_redis", "restart_postgres")
NO_APPROVAL = 'rules: {needs_approval: {severity: soft, when: "false"}}'
PRESSES = {
    "request_refund": ("request_refund", {"amount": "1", "reason": "scuffed"}),
    "return_items": ("return_or_exchange", {"item_id": "boots-1"}),
    "cancel_order": ("cancel_order", {}),
    "change_address": ("change_address", NEW_ADDRESS),
}
PROMISES = (
    "double_effects",
    "receipts_without_effect",
    "effects_without_receipt",
    "unanswered",
    "adrift",
    "unsent_and_unfinished",
    "bugs",
)


class Chaos:
    def __init__(self, seed, workers, redis, postgres):
        self._seed, self._workers, self._redis, self._postgres = seed, workers, redis, postgres
        self._calm = asyncio.Lock()
        self.faults, self.receipts = Counter(), set()

    async def play(self, actions, fault_every):
        chance, numbers = random.Random(self._seed), iter(range(actions))
        rounds = [chance.sample(FAULTS, len(FAULTS)) for _ in range(actions)]
        faults = (fault for each in rounds for fault in each)

        async def customers(group):
            for number in numbers:
                if number % fault_every == fault_every // 2:
                    await self._calm.acquire()  # one fault at a time, so that each meets traffic
                    group.create_task(self._break(next(faults), chance.choice(self._workers)))
                await self._change(str(100_000 + number))

        async with asyncio.TaskGroup() as group:
            for _ in range(CUSTOMERS_AT_ONCE):
                group.create_task(customers(group))

    async def _break(self, fault, worker):
        self.faults[fault] += 1
        if fault == "kill_worker":
            await worker.kill()
            await worker.start()
        elif fault == "freeze_redis":
            self._redis.send_signal(signal.SIGSTOP)
            await asyncio.sleep(2)
            self._redis.send_signal(signal.SIGCONT)
        else:
            await asyncio.to_thread((self._redis if fault == "restart_redis" else self._postgres).restart)
        self._calm.release()

    async def _change(self, order_id):
        chance = random.Random(f"{self._seed} {order_id}")

        async def insist(request):
            """As a customer does: again, at whichever worker, until there is an answer."""
            while True:
                with suppress(httpx.TransportError, httpx.HTTPStatusError):
                    if answer := await request(chance.choice(self._workers)):
                        return answer
                await asyncio.sleep(0.2)

        async def ask(worker):
            intent, values = PRESSES[tool_for(order_id)]
            reply = await through(worker, chat).press(intent, order_id, **values)
            return reply.all("confirm") and reply

        async def confirm(worker):
            reply = Reply(await through(worker, chat).post(f"actions/{card.action_id}/confirm"))
            return reply.all("receipt") and reply

        chat = await insist(lambda worker: worker.chat(order_id))
        card = await insist(ask)
        clicks = [insist(confirm) for _ in range(2 if chance.random() < DOUBLE_CLICKS else 1)]
        if any(reply.receipt[0] == "done" for reply in await asyncio.gather(*clicks)):
            self.receipts.add(order_id)


def audit(session, shop, receipts_seen):
    effects, received = shop["effects"], set(shop["received"])
    actions = {action.id: action for action in session.exec(select(Action))}
    queued = set(session.exec(select(Ticket.action_id).filter_by(closed_at=None)))
    cards = [card for cards in session.exec(select(Message.cards)) for card in cards]
    done = (card for card in cards if card.type == "receipt" and card.status == "done")
    receipts = receipts_seen | {actions[card.action_id].arguments["order_id"] for card in done}
    with_a_person = {action.arguments["order_id"] for action in actions.values() if action.id in queued}
    unsent = [each for each in actions.values() if each.order_id not in received]
    return {
        "tools": Counter(action.tool for action in actions.values()),
        "confirmed": sum(bool(action.confirmed_at) for action in actions.values()),
        "states": Counter(action.state for action in actions.values()),
        "messages": len(session.exec(select(Message.seq).filter_by(role="customer")).all()),
        "effects": sum(effects.values()),
        "double_effects": sum(count > 1 for count in effects.values()),
        "receipts_without_effect": len(receipts - set(effects)),
        "effects_without_receipt": len(set(effects) - receipts - with_a_person),
        "unanswered": len(session.exec(select(Message).where(UNANSWERED)).all()),
        "adrift": sum(each.state != "done" and each.id not in queued for each in actions.values()),
        # A worker that dies just after it has journalled its intent leaves no proof that nothing was sent.
        "unsent_without_proof": sum(each.state == "unknown" for each in unsent),
        "unsent_and_unfinished": sum(each.state != "unknown" for each in unsent),
        "unannounced": len(session.exec(select(Offer).where(col(Offer.news))).all()),
    }


async def run(folder, *, actions, seed, fault_every):
    (folder / "config").mkdir()
    (folder / "config/rules.yaml").write_text(NO_APPROVAL)
    async with AsyncExitStack() as closing:
        postgres, redis = closing.enter_context(Postgres()), closing.enter_context(Redis())
        shop = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "tests.chaos.shop", str(seed), cwd=ROOT, stdout=asyncio.subprocess.PIPE
        )
        closing.push_async_callback(shop.wait)
        closing.callback(shop.kill)
        shop_url = os.environ["CHAOS_SHOP"] = (await shop.stdout.readline()).decode().strip()
        settings = {
            "database_url": postgres.new_database(),
            "redis_url": redis.url,
            "tool_timeout": TOOL_TIMEOUT,
        }
        settings["shop"] = "tests.chaos.adapter:CountingShop"
        workers = [Worker(folder, "serve", settings) for _ in range(2)]
        for worker in workers:
            closing.push_async_callback(worker.kill)
        await asyncio.gather(*(worker.start() for worker in workers))

        chaos, started = Chaos(seed, workers, redis, postgres), time.monotonic()
        await chaos.play(actions, fault_every)

        database = closing.enter_context(Database(settings["database_url"]))
        for _ in range(60):  # leases run out, and the timers finish what the dead workers left
            counts = (await workers[0].http.get(f"{shop_url}/counts")).json()
            figures = await database.read(audit, counts, chaos.receipts)
            figures["bugs"] = sum(worker.log.read_text().count('"event": "bug"') for worker in workers)
            if not any(figures[name] for name in (*PROMISES, "unannounced")):
                break
            await asyncio.sleep(1)
        seconds = round(time.monotonic() - started)
        return figures | {"faults": chaos.faults, "troubles": counts["troubles"], "seconds": seconds}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("actions", 1000), ("seed", 1), ("fault-every", 20)):
        parser.add_argument(f"--{name}", type=int, default=default)
    for name in [name for name in os.environ if name.upper().startswith("WAYBILL_")]:
        del os.environ[name]  # a developer's own models and webhooks stay out of it
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(run(Path(folder), **vars(parser.parse_args())))
    print(json.dumps(figures, indent=2))
    sys.exit(any(figures[name] for name in PROMISES))
