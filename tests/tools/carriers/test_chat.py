"""What a customer is told, through the HTTP API, with real adapters in front of the fakes."""

import asyncio
from datetime import datetime, timedelta
from unittest.mock import AsyncMock

import pytest

from fallbacks.cache import LastKnownGood
from service.demo.sample import sample_records
from tests.site import Reply, eventually
from tests.tools.carriers.fakes import MOVING, SHIPPED, UNKNOWN, Fake17Track, FakeAfterShip, FakeKuaidi100
from tests.vendors import Vendor
from tools.records import Event, Order, Parcel
from tools.shops.builtin.shop import BuiltinShop

WHERE = "where is order 1002?"
DISPATCHED = [Event(at=SHIPPED, stage="in_transit", text="Left our warehouse")]


@pytest.fixture
def open_shop(launch, serve, clock):
    """Orders 1002, of c1, and 2001, of c2, travel in one parcel."""

    async def open_shop(*fakes, number=MOVING, events=(), copied_at=None, **options):
        site = await launch(demo=False, **await serve(*fakes), **options)
        changes = {"parcels": [Parcel(tracking_number=number, carrier="UPS", events=events)]}
        await BuiltinShop(site.waybill.database, [], clock).load(
            record.model_copy(update=changes | {"copied_at": copied_at})
            for record in sample_records(clock.now())
            if isinstance(record, Order) and record.id in ("1002", "2001")
        )
        return site

    return open_shop


@pytest.fixture
def pair(clock):
    fakes = Fake17Track(clock), FakeAfterShip(clock)
    for fake in fakes:
        fake.know(MOVING)
    return fakes


def shown(reply, clock):
    """The situation, the newest scan's words, whether it is stale, and its age."""
    card = reply.card("tracking")
    age = card["as_of"] and clock.now() - datetime.fromisoformat(card["as_of"])
    return card["situation"], card["events"] and card["events"][0]["text"], card["stale"], age


NOW = timedelta()


async def guest(site):
    chat = await site.chat(None)
    return chat, Reply(await chat.post("verify", order_id="1002", contact="c1@example.com"))


async def test_an_outage_fails_over_then_shows_the_last_known_scans_then_says_unavailable(
    open_shop, pair, clock
):
    first, second = pair
    site = await open_shop(first, second, tool_timeout=2)
    assert shown(await site.ask(WHERE), clock) == ("in_transit", "Seen by 17TRACK", False, NOW)
    assert second.requests == []

    first.fault = "hang"
    clock.advance(minutes=10)
    reply = await site.ask(WHERE)
    assert shown(reply, clock) == ("in_transit", "Seen by AfterShip", False, NOW)
    assert await site.spans(reply, "failover") == [("17track", "tool.timeout")]

    first.fault, second.fault = first.trouble, second.trouble
    clock.advance(hours=2)
    reply = await site.ask(WHERE)
    assert shown(reply, clock) == ("in_transit", "Seen by AfterShip", True, timedelta(hours=2))
    assert "is from 2 hours ago" in reply.text

    clock.advance(days=3)
    reply = await site.ask(WHERE)
    assert (reply.orders, shown(reply, clock)) == (["1002"], ("unavailable", [], False, None))


async def test_a_provider_without_scans_passes_to_the_next_and_stays_in_service(open_shop, pair, clock):
    first, second = pair
    first.registered.clear()
    site = await open_shop(first, second)
    for _ in range(6):  # enough to open a breaker
        clock.advance(seconds=2)
        assert shown(await site.ask(WHERE), clock) == ("in_transit", "Seen by AfterShip", False, NOW)
    assert (len(first.requests), first.quota) == (7, 99)


async def test_no_scans_is_said_only_while_no_provider_is_down(open_shop, clock):
    first, second = Fake17Track(clock), FakeAfterShip(clock)
    site = await open_shop(first, second)
    assert shown(await site.ask(WHERE), clock) == ("no_data", [], False, NOW)
    first.fault = first.trouble
    clock.advance(minutes=1)
    assert shown(await site.ask(WHERE), clock)[0] == "unavailable"


async def test_a_number_that_nobody_knows_is_not_said_to_have_no_scans(open_shop, pair, clock):
    reply = await (await open_shop(*pair, number=UNKNOWN)).ask(WHERE)
    assert shown(reply, clock) == ("untracked", [], False, NOW)
    assert "can't be tracked from here" in reply.text


async def test_with_no_provider_the_shops_events_are_as_old_as_its_copy(open_shop, clock):
    site = await open_shop(events=DISPATCHED, copied_at=clock.now() - timedelta(hours=3))
    assert shown(await site.ask(WHERE), clock) == (
        "in_transit",
        "Left our warehouse",
        False,
        timedelta(hours=3),
    )


async def test_in_an_outage_the_shops_events_are_old_news_and_yield_to_newer_scans(open_shop, pair, clock):
    fake = pair[0]
    site = await open_shop(fake, events=DISPATCHED)
    await site.ask(WHERE)
    fake.fault = fake.trouble
    clock.advance(hours=1)
    assert shown(await site.ask(WHERE), clock) == ("in_transit", "Seen by 17TRACK", True, timedelta(hours=1))
    reply = await site.ask("where is order 2001?", "c2")
    assert shown(reply, clock) == ("in_transit", "Left our warehouse", True, timedelta(days=5, hours=20))


async def test_inside_the_polling_limit_everyone_gets_one_answer_with_its_age(open_shop, clock):
    fake = FakeKuaidi100(clock)
    site = await open_shop(fake, tracking_fresh_seconds=0)
    await site.ask(WHERE)
    await site.restart()
    clock.advance(minutes=12)
    for reply in (await site.ask("where is order 2001?", "c2"), (await guest(site))[1]):
        assert shown(reply, clock) == ("in_transit", "快递100的记录", False, timedelta(minutes=12))
        assert "last checked 12 minutes ago" in reply.text
        assert "12 minutes ago" in reply.card("tracking")["note"]
        assert await site.spans(reply, "provider_call") == [("shop", None)]
    assert len(fake.requests) == 1
    await site.switch("provider", "kuaidi100", "off")
    assert shown((await guest(site))[1], clock)[0] == "unavailable"
    await site.switch("provider", "kuaidi100", None)
    clock.advance(minutes=19)
    assert (shown(await site.ask(WHERE), clock)[3], len(fake.requests), fake.locked) == (NOW, 2, set())


async def test_a_failed_request_is_not_repeated_by_retries_or_by_probes(open_shop, clock):
    fake = FakeKuaidi100(clock)
    fake.fault = fake.trouble
    site = await open_shop(fake)
    assert (shown(await site.ask(WHERE), clock)[0], clock.sleeps) == ("unavailable", [])
    (breaker,) = (each.breaker for each in site.waybill.dependencies if each.name == "kuaidi100")
    for caller in "abcde":
        await breaker.record_failure(caller, is_grave=False)
    await site.wait(minutes=1)
    assert (shown(await site.ask(WHERE), clock)[0], len(fake.requests)) == ("unavailable", 1)
    fake.fault = None
    await site.wait(minutes=30)
    assert (await breaker.open_for(), len(fake.requests)) == (None, 2)


async def test_a_second_worker_waits_for_the_answer_that_is_on_its_way(open_shop, clock, logs):
    fake = FakeKuaidi100(clock)
    fake.gate.clear()
    sites = await open_shop(fake), await open_shop(fake)
    asking = asyncio.gather(sites[0].ask(WHERE), sites[1].ask("where is order 2001?", "c2"))
    await eventually(lambda: any(line.get("error_type") == "tool.polling_limit" for line in logs))
    fake.gate.set()
    assert [shown(reply, clock)[0] for reply in await asking] == ["in_transit", "in_transit"]
    assert len(fake.requests) == 1


async def test_a_backups_reused_answer_does_not_replace_a_newer_one(open_shop, pair, clock):
    fake = pair[0]
    site = await open_shop(fake, FakeKuaidi100(clock))
    for fault in (fake.trouble, None, fake.trouble):
        fake.fault = fault
        clock.advance(minutes=5)
        reply = await site.ask(WHERE)
    assert shown(reply, clock) == ("in_transit", "Seen by 17TRACK", True, timedelta(minutes=5))


async def test_scans_hide_the_street_from_a_guest_while_the_cache_is_down(launch, monkeypatch):
    monkeypatch.setattr(LastKnownGood, "kept", AsyncMock(return_value=None))
    site = await launch()
    site.demo.carriers[0].latest_scan_says = "Bound for 18 Alder Lane"
    chat, _ = await guest(site)
    assert (await chat.say(WHERE)).card("tracking")["events"][0]["text"] == "Bound for •••"


async def test_a_guests_postcode_reaches_the_carrier_but_not_the_guest_or_the_model(open_shop, clock):
    fake, model = FakeAfterShip(clock), Vendor("It is on its way.")
    site = await open_shop(fake, primary=model)
    address = (await BuiltinShop(site.waybill.database, [], clock).order("1002")).address
    fake.demands = 4011, address.postcode
    chat, first = await guest(site)
    fake.edit = lambda parcel: parcel["checkpoints"][-1].update(
        message=f"Bound for {address.line1.upper()}", location=f"Chicago, IL {address.postcode}"
    )
    clock.advance(minutes=5)
    reply = await chat.say(WHERE)
    scan = reply.card("tracking")["events"][0]
    assert (scan["text"], scan["location"]) == ("Bound for •••", "Chicago, IL •••")
    seen = f"{first.text} {first.cards} {reply.text} {reply.cards} {model.sent()}".lower()
    assert "bound for" in model.sent().lower()
    assert address.postcode not in seen and address.line1.lower() not in seen
