"""A customer in one browser, and an operator in another."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from PIL import Image
from playwright.async_api import expect

from fallbacks.clock import Clock
from fallbacks.database import Database
from tests.browser.harness import PHONE, SECRET, Tab, Visitor
from tests.service.after_sales.conftest import item, product, usd
from tests.service.after_sales.conftest import order as an_order
from tools.shops.builtin.shop import BuiltinShop

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.slow]


class Demo:
    """`waybill demo` in a process of its own, which can be killed and started again on the same data."""

    def __init__(self, folder, site):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.url = f"http://127.0.0.1:{probe.getsockname()[1]}"
        self.folder = folder
        self.settings = {
            "WAYBILL_ALLOWED_ORIGINS": site,
            "WAYBILL_IDENTITY_SECRET": SECRET,
            "PYTHONPATH": str(Path(__file__).parents[2]),
        }

    def start(self):
        command = [sys.executable, "-m", "service.cli.main", "demo", "--port", self.url.rpartition(":")[2]]
        self.process = subprocess.Popen(
            command,
            cwd=self.folder,
            env=os.environ | self.settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.link = next(line for line in self.process.stdout if "token=" in line).split()[-1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest_asyncio.fixture(loop_scope="session")
async def shop(browser, site, tmp_path):
    demo = Demo(tmp_path, site)
    demo.start()
    contexts = [await browser.new_context(locale="en-US", reduced_motion="reduce") for _ in range(2)]
    errors = []
    for context in contexts:
        context.on("weberror", lambda error: errors.append(error.error))
    demo.customer = await Visitor(contexts[0], site, demo.url).chat("c1")
    demo.console = await contexts[1].new_page()
    yield demo
    for context in contexts:
        await context.close()
    demo.kill()
    assert not errors


async def order(shop, order_id):
    return await (await shop.console.request.get(f"{shop.url}/api/demo/orders/{order_id}")).json()


async def press(console, name):
    async with console.expect_navigation():
        await console.get_by_role("button", name=name, exact=True).click()


async def test_a_refund_survives_a_kill_is_lowered_accepted_and_made_once(shop):
    customer, console = shop.customer, shop.console
    await customer.ask("I want a refund for order 1003")
    await customer.button("Ask for a refund").click()
    await customer.panel.get_by_label("Amount (USD)").fill("80")
    await customer.panel.get_by_label("Reason").fill("The sole came off")
    await customer.button("Continue").click()
    await customer.button("Confirm").dblclick()
    await expect(customer.card("receipt")).to_contain_text("Waiting for approval")

    shop.kill()
    shop.start()
    await console.goto(shop.link)
    await console.get_by_role("link", name=re.compile("Refund on order 1003")).click()
    await expect(console.locator("blockquote")).to_have_text("The sole came off")
    assert await Tab(console).axe() == []
    await console.get_by_label("Amount").fill("50")
    await press(console, "Suggest this instead")

    await customer.set_hidden(False)  # as when the customer comes back to the tab
    await expect(customer.card("confirm").last).to_contain_text("$50.00 to Visa 4242")
    await customer.button("Confirm").click()
    await expect(customer.replies.last).to_contain_text("$50.00 has been refunded")
    assert await order(shop, "1003") == {"status": "delivered", "refunded": 50, "write_calls": 1}


async def test_an_address_is_rolled_back_and_redone_and_a_person_takes_over_and_hands_back(shop, tmp_path):
    customer, console = shop.customer, shop.console
    await console.goto(shop.link)
    await customer.ask("where is order 1001")
    await customer.button("Change address").click()
    await customer.panel.get_by_label("Street and number").fill("9 Birch Street")
    await customer.panel.get_by_label("City").fill("Madison")
    await customer.button("Continue").click()
    await customer.button("Confirm").click()
    await expect(customer.card("receipt")).to_contain_text("Done")
    Image.new("RGB", (300, 200), "brown").save(tmp_path / "damage.png")
    await customer.page.locator("input[type=file]").set_input_files(tmp_path / "damage.png")
    await expect(customer.replies.last).to_contain_text("your photo is attached")
    await customer.button("This helped").last.click()
    await expect(customer.button("This helped").last).to_have_attribute("aria-pressed", "true")
    await customer.button("Talk to a person").last.click()

    await console.get_by_role("link", name=re.compile("asks for a person")).click()  # it appears by itself
    await press(console, "Take over")
    await expect(console.get_by_role("img", name="Photos 1")).to_have_js_property("naturalWidth", 300)
    await console.get_by_label("Message to the customer").fill("Hello, how can I help?")
    await press(console, "Send")
    await expect(customer.replies.last).to_contain_text("Our teamHello, how can I help?")
    await customer.type("Wrong address, sorry")
    await expect(console.locator("#transcript")).to_contain_text("Wrong address, sorry")
    conversation = console.url

    await press(console, "Roll back")
    await expect(customer.card("receipt").last).to_contain_text("Undone")
    await press(console, "Make these changes again")
    await expect(customer.card("receipt").last).to_contain_text("9 Birch Street")
    assert (await order(shop, "1001"))["write_calls"] == 3

    await console.goto(conversation)
    await press(console, "Hand back")
    await expect(customer.panel).to_contain_text("handed this conversation back")
    await customer.ask("where is order 1002")
    await expect(customer.card("tracking")).to_be_visible()

    await console.set_viewport_size(PHONE)
    for path in (
        conversation,
        *(f"{shop.url}/console/{page}" for page in ("", "overview", "health", "rollbacks", "audit")),
    ):
        await console.goto(f"{path}?language=zh")
        assert await console.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert await Tab(console).axe() == [], path


async def test_a_return_an_exchange_and_a_broken_item_of_one_order_are_all_settled(shop, tmp_path):
    customer, console, now = shop.customer, shop.console, Clock().now()
    bought = [
        item("Linen shirt", 100, 2),
        item("Wool cap", 40, options={"size": "M"}),
        item("Glass teapot", 60),
    ]
    half_price = an_order(159, *bought, shipping=usd(9), customer_id="c1", placed_at=now, delivered_at=now)
    with Database(f"sqlite:///{tmp_path}/data/demo.db") as database:
        builtin = BuiltinShop(database, [], Clock())
        await builtin.load([half_price, product("Wool cap", 40, 30)])

        async def approve_from(link, *buttons):
            await console.get_by_role("link", name=re.compile(link)).first.click()
            for name in buttons:
                assert await Tab(console).axe() == []
                async with console.expect_navigation():
                    await console.get_by_role("button", name=name, exact=True).first.click()

        await console.goto(shop.link)
        await customer.ask("I want to send something back from order 7001")
        await customer.button("Choose items and a reason").click()
        await customer.button("Continue").click()
        await expect(customer.panel.get_by_text("Choose at least one item.")).to_be_visible()
        await customer.panel.get_by_label("Linen shirt").fill("1")
        await customer.panel.get_by_label("Reason (optional)").fill("One is enough")
        assert await customer.axe() == []
        await customer.button("Continue").click()
        await expect(customer.card("confirm")).to_contain_text("$50.00 to Visa 4242")
        await customer.button("Confirm").click()
        await expect(customer.card("receipt")).to_contain_text("Waiting for approval")
        await approve_from("Return items from order 7001", "Approve the return")
        await expect(customer.replies.last).to_contain_text("send it to Northwind Returns")

        await customer.ask("I'd like to exchange the cap")
        await customer.button("Exchange for L").click()
        await customer.button("Confirm").click()
        await expect(customer.card("receipt").last).to_contain_text("Waiting for approval")
        await approve_from("Exchange items from order 7001", "Approve the exchange")
        await expect(customer.replies.last).to_contain_text("Your exchange for order 7001 is registered")

        await customer.ask("and the teapot arrived in pieces")
        Image.new("RGB", (300, 200), "brown").save(tmp_path / "damage.png")
        await customer.page.locator("input[type=file]").set_input_files(tmp_path / "damage.png")
        await expect(customer.replies.last).to_contain_text("Your photo is with your report")
        await console.get_by_role("link", name=re.compile("arrived in pieces")).click()
        await expect(console.get_by_role("img", name="Photos 1")).to_have_js_property("naturalWidth", 300)
        await console.go_back()
        await approve_from("arrived in pieces", "Refund", "Refund $30.00")
        await expect(customer.replies.last).to_contain_text("$30.00 has been refunded")

        for amount, told in (("50", "$50.00 has been refunded"), ("5", "We will send you 1 × Wool cap (L)")):
            await console.get_by_role("link", name="Returns", exact=True).click()
            await approve_from("7001", "Goods received", f"Settle the return and refund ${amount}.00")
            await expect(customer.replies.last).to_contain_text(told)
        await expect(console.get_by_text("Nothing needs a person.")).to_be_visible()
        settled = await builtin.order("7001")
    assert [str(each.amount) for each in settled.payments] == ["159.00", "30.00", "50.00", "5.00"]
    assert (settled.status, settled.free_units) == ("delivered", {"shirt-1": 1})
