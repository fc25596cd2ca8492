"""Writes the databases of release 0.1.0, and what a test needs to go on with them, into this folder.

It drives the release's own code, so run it from a checkout of that commit, with PostgreSQL installed:

    git worktree add ../release 68c7fa2
    cd ../release
    PYTHONPATH=. ../main/.venv/bin/python ../main/tests/release/write.py

Ids and tokens are random, so the three files only work together.
"""

import asyncio
import io
import json
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import httpx
from PIL import Image

# These are the release's modules. Some have since moved, so the sorter would take them for a library's.
# isort: off
from fallbacks.errors import RetryableError
from service.cli import forget, import_orders
from service.demo.sample import sample_records
from service.rehearsal.chat import Reply
from service.rehearsal.site import FakeClock, Site
from service.settings import REHEARSED
from service.store.tables import Action, Rollback, Ticket
from tests.servers import Postgres, postgres_program
from tests.service.console.conftest import Lead

HERE = Path(__file__).parent
OPERATOR = {"name": "lead", "password": "a-password-for-tests"}
NOTE = "Private: ask the warehouse first."
ADDRESS = {"line1": "5 Example Street", "city": "Austin", "postcode": "73301", "country": "US"}
CHINESE_ADDRESS = {"line1": "示例街 5 号", "city": "杭州", "postcode": "310000", "country": "CN"}
ERASED_ADDRESS = ADDRESS | {"line1": "9 Forgotten Road"}
CSV = """\
Order number,Order date,Status,Total,Currency,Customer ID,Email,Item,SKU,Quantity,Price,Address,City,Country
5001,2026-03-10 09:30:00,delivered,60.00,USD,c5,c5@example.com,Mug,MUG-1,2,30.00,1 Example Road,Reno,US
5002,2026-03-17 18:05:00,paid,42.00,USD,c5,c5@example.com,Lamp,LAMP-1,1,42.00,1 Example Road,Reno,US
"""


class Story:
    """A few minutes in a real shop. Each case has a conversation of its own."""

    def __init__(self, site, lead):
        self.site, self.lead = site, lead
        self.chats, self.cases = {}, {}

    async def play(self, folder):
        await self.stock(folder)
        await self.talk()
        await self.settled_changes()
        await self.returns()
        await self.open_changes()
        await self.site.wait(seconds=1)  # the news goes out, but no change is due to be tried again
        return {
            "now": self.site.clock.now().isoformat(),
            "operator": OPERATOR,
            "cases": {name: await self.described(name) for name in self.cases},
        }

    async def stock(self, folder):
        records = {record.id: record for record in sample_records(self.site.clock.now())}
        # The sample has too few unshipped orders for every address change to have its own.
        of_c2 = records["2001"].model_dump(include={"customer_id", "email", "phone"})
        copies = [{"id": "1005"}, {"id": "1006"}, {"id": "2002", **of_c2}]
        more = [records["1001"].model_copy(update=changes) for changes in copies]
        two_boots = records["1003"].items[0].model_copy(update={"quantity": 2})  # for the price of one
        of_c6 = {"customer_id": "c6", "email": "c6@example.com"}
        more += [records["1003"].model_copy(update={"id": f"600{n}", **of_c6}) for n in range(1, 6)]
        more[-5].items = [two_boots]
        await self.site.waybill.sources.shop.load([*records.values(), *more])
        (folder / "orders.csv").write_text(CSV)
        await self.command(import_orders, import_orders.import_orders, str(folder / "orders.csv"))
        # It changes nothing, since there is no backup model.
        await self.console("/health/switch", kind="concurrency", target="backup", value="8")

    async def talk(self):
        chat = await self.start("english", "c1", order_id="1002")
        reply = await chat.say("Where is my order 1002?")
        (await chat.post("ratings", seq=reply.seq, helpful=True)).raise_for_status()
        await chat.say("Hello")
        ticket = (await chat.press("human")).card("handoff")["reference"]
        Image.new("RGB", (8, 8), "red").save(photo := io.BytesIO(), "PNG")
        path = f"/api/conversations/{chat.id}/photos"
        Reply(await self.site.http.post(path, content=photo.getvalue(), headers=chat.headers))
        await self.console(f"/items/{ticket}/note", text=NOTE)
        await self.console(f"/items/{ticket}/assign", assignee="lead")
        self.cases["english"] |= {"ticket": ticket, "note": NOTE, "rated_seq": reply.seq}

        chat = await self.start("chinese_guest", None, "zh", order_id="3001")
        await chat.say("你好")
        (await chat.say("我的订单 3001 到哪了？")).card("verify")
        Reply(await chat.post("verify", order_id="3001", contact="c3@example.com")).card("tracking")
        await chat.press("list_orders")
        self.cases["chinese_guest"]["ticket"] = (await chat.say("转人工")).card("handoff")["reference"]

        chat = await self.start("english_guest", None, order_id="4004")
        (await chat.say("Where is order 4004?")).card("verify")

    async def settled_changes(self):
        await self.confirm(await self.refund("done_refund", "c5", "5001", "12.00"))
        await self.decide("done_refund", "continue")
        await self.confirm(await self.move("done_address", "c1", "1005", ADDRESS))

        await self.confirm(await self.move("rolled_back", "c1", "1006", ADDRESS))
        await self.console("/rollbacks/start", undo=self.cases["rolled_back"]["action_id"])
        [rollback] = await self.site.rows(Rollback)
        self.cases["rolled_back"] |= {"rollback_id": rollback.id, "undo_id": rollback.steps[0]["undo_id"]}

        await self.refund("rejected", "c1", "1004", "6000.00")  # over the limit

        await self.confirm(await self.refund("declined_edit", "c4", "4003", "43.00"))
        await self.decide("declined_edit", "edit", amount="5", reason="scuffed")
        await self.site.wait(seconds=1)
        chat, case = self.chats["declined_edit"], self.cases["declined_edit"]
        case |= {"original_action_id": case["action_id"], "original_amount": case["amount"]}
        case |= {"action_id": (await chat.last()).action_id, "amount": "5.00"}
        await chat.confirm(case["action_id"], "decline")

        await self.confirm(await self.move("erased", "c2", "2002", ERASED_ADDRESS))
        await self.site.wait(seconds=1)
        await self.command(forget, forget.forget, "c2@example.com")
        self.cases["erased"]["email"] = "c2@example.com"

    async def returns(self):
        async def send_back(name, order_id, **values):
            chat = await self.start(name, "c6", order_id=order_id)
            await chat.press("return_or_exchange", order_id, item_id="boots-1", **values)
            await self.confirm(await self.note_action(name))

        await send_back("open_return", "6001")
        await self.decide("open_return", "continue")
        await send_back("open_exchange", "6002", new_item_id="boots-2")
        await send_back("return_to_undo", "6003")
        await self.decide("return_to_undo", "continue")
        await send_back("paused_return", "6004")
        await send_back("unknown_return", "6005")

    async def open_changes(self):
        await self.move("proposed", "c1", "1001", ADDRESS)
        await self.confirm(await self.refund("paused", "c1", "1003", "40.00"))
        await self.confirm(await self.refund("unknown_landed", "c4", "4001", "20.00"))
        await self.confirm(await self.refund("unknown_not_landed", "c4", "4002", "15.00"))
        waiting = await self.move("waiting", "c3", "3003", CHINESE_ADDRESS, "zh")

        # The clock stands still from here, or the timers would settle these.
        shop = self.site.waybill.sources.shop
        apply = shop.apply

        async def down(*_arguments):
            raise RetryableError("tool", "server_error", "Broken on purpose.")

        async def lose_reply(write):
            await apply(write)
            await down()

        unknown = {"unknown_landed": lose_reply, "unknown_return": lose_reply, "unknown_not_landed": down}
        for name, write in unknown.items():
            with patch.multiple(shop, apply=write, outcome=down):
                await self.decide(name, "continue")
        with patch.object(shop, "order", down):
            await self.confirm(waiting)

    async def start(self, name, customer, locale="en", **facts):
        self.site.clock.advance(seconds=5)  # so that rows have an order in time
        chat = self.chats[name] = await self.site.chat(customer, locale, email=f"{customer}@example.com")
        token = chat.headers["Authorization"].removeprefix("Bearer ")
        self.cases[name] = {"conversation_id": chat.id, "token": token, "customer_id": customer, **facts}
        return chat

    async def refund(self, name, customer, order_id, amount):
        chat = await self.start(name, customer, order_id=order_id, amount=amount)
        await chat.press("request_refund", order_id, amount=amount, reason="scuffed")
        return await self.note_action(name)

    async def move(self, name, customer, order_id, address, locale="en"):
        chat = await self.start(name, customer, locale, order_id=order_id, address=address)
        label = {"en": "Change address", "zh": "修改地址"}[locale]
        await chat.say(label, button={"intent": "change_address", "order_id": order_id, "values": address})
        return await self.note_action(name)

    async def note_action(self, name):
        [action] = [row for row in await self.site.rows(Action) if row.conversation_id == self.chats[name].id]
        self.cases[name]["action_id"] = action.id
        return name

    async def confirm(self, name):
        await self.chats[name].confirm(self.cases[name]["action_id"])

    async def decide(self, name, choice, **fields):
        await self.console(f"/items/{await self.open_ticket(name)}/decide", choice=choice, **fields)

    async def open_ticket(self, name):
        tickets = [row for row in await self.site.rows(Ticket) if row.conversation_id == self.chats[name].id]
        return next((ticket.reference for ticket in tickets if not ticket.closed_at), None)

    async def console(self, path, **fields):
        (await self.lead.post(path, **fields)).raise_for_status()

    async def command(self, module, command, *arguments):
        """A `waybill` command, on this site's database and clock."""
        REHEARSED.set(self.site.settings)
        with patch.object(module, "Clock", lambda: self.site.clock), patch.dict(os.environ, LOGNAME="lead"):
            await asyncio.to_thread(command.main, arguments, standalone_mode=False)

    async def described(self, name):
        case = self.cases[name]
        if "action_id" in case:
            case["state"] = (await self.site.waybill.actions.get(case["action_id"])).state
            if ticket := await self.open_ticket(name):
                case["ticket"] = ticket
        # An erased conversation's token no longer opens it.
        return case | {"history": None if name == "erased" else await self.chats[name].history()}


async def write(folder, **settings):
    site = await Site(folder, FakeClock(), demo=False, **settings).start()
    try:
        await site.waybill.accounts.set(OPERATOR["name"], "admin", OPERATOR["password"], "cli:lead")
        async with httpx.AsyncClient(base_url=site.url, follow_redirects=True, trust_env=False) as http:
            await http.post("/console/login", data=OPERATOR)
            return await Story(site, Lead(site, http)).play(folder)
    finally:
        await site.stop()


def dump_sqlite(file):
    with closing(sqlite3.connect(file)) as connection:
        return "\n".join(connection.iterdump()) + "\n"


def dump_postgresql(url):
    command = [postgres_program("pg_dump"), "--inserts", "--no-owner", "--no-privileges", url]
    dump = subprocess.check_output(command, encoding="utf-8", env=os.environ | {"PGTZ": "UTC"})
    # Drop comments, psql's commands and the connection's settings, which older servers do not all know.
    noise = r"--.*|\\(un)?restrict .*|SET \w+ = .*;|SELECT pg_catalog\.set_config.*"
    return re.sub(rf"^\n*({noise})\n+", "", dump, flags=re.MULTILINE)


def main():
    facts = {}
    with tempfile.TemporaryDirectory() as folder:
        facts["sqlite"] = asyncio.run(write(Path(folder)))
        save("sqlite.sql", dump_sqlite(Path(folder, "data/waybill.db")))
    with tempfile.TemporaryDirectory() as folder, Postgres() as server:
        url = server.new_database()
        facts["postgresql"] = asyncio.run(write(Path(folder), database_url=url))
        save("postgresql.sql", dump_postgresql(url))
    save("json", json.dumps(facts, ensure_ascii=False, indent=1) + "\n")


def save(ending, text):
    (HERE / f"0.1.0.{ending}").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
