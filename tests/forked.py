"""What must work once docs/forking.md has been followed. test_docs.py runs this in such a copy."""

import asyncio
import json
from pathlib import Path

from service.demo.sample import sample_records
from tests.site import FakeClock, Site, listening
from tests.vendors import Vendor, call, lie


async def acme(scope, receive, send):
    scans = [{"at": "2026-03-18T10:00:00Z", "text": "On an Acme van"}]
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body", "body": json.dumps({"scans": scans}).encode()})


async def main(carrier_url):
    model, clock = Vendor("Hello!"), FakeClock()
    site = await Site(
        Path(), clock, primary=model, demo=False, carriers="acme", acme_api_key="k", acme_url=carrier_url
    ).start()
    shop, chat = site.waybill.sources.shop, await site.chat()
    await shop.load(sample_records(clock.now()))

    assert (await site.http.get("/api/widget")).json()["name"] == "Juniper Tea"
    model.play(call("search_help", query="present"), "Yes.")
    await chat.say("tell me something")
    assert "We wrap any order for free." in model.sent()

    cancelling = await site.action(await chat.press("cancel_order", "1001"))
    assert "large_cancellation" in [verdict.rule for verdict in cancelling.verdicts]

    for order_id, told in [("1002", "earns 84 points"), ("2001", "can't find that order")]:
        model.play(call("loyalty_points", order_id=order_id), "There you are.")
        await chat.say("tell me something")
        assert told in model.sent()

    model.play(lie("I have added the gift note to your order."))
    assert "have added" not in (await chat.say("tell me something")).text
    model.play(
        call("set_gift_note", order_id="1002", note="Enjoy!"),
        call("set_gift_note", order_id="1001", note="Enjoy!"),
    )
    assert "already shipped" in (await chat.say("add a note")).text
    receipt = await chat.confirm(await chat.say("add a note"))
    assert (receipt.text, (await shop.order("1001")).attributes) == (
        "Your note will go in order 1001.",
        {"gift_note": "Enjoy!"},
    )
    model.play("Your gift note is in!")
    assert (await chat.say("tell me something")).text == "Your gift note is in!"
    assert "Add a gift note to order 1001" in str(model.checks[-1])
    await site.waybill.rollbacks.start([receipt.action_id], "lead")
    assert (await shop.order("1001")).attributes == {}

    assert (await chat.press("track_order", "1002")).card("tracking")["events"][0]["text"] == "On an Acme van"
    assert "est payée" in (await (await site.chat(locale="fr-FR")).press("track_order", "1001")).text
    await site.stop()


async def with_a_carrier():
    async with listening(acme) as url:
        await main(url)


if __name__ == "__main__":
    asyncio.run(with_a_carrier())
