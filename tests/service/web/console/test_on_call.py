"""Health, `waybill status` and the notifications, through an outage of the primary model."""

import re

import pytest

from fallbacks.shared_state import SharedState
from service.store.tables import TurnRecord
from tests.vendors import HANG, Fail, Vendor


@pytest.fixture
async def site(launch, hooks):
    hook = hooks.settings["notify_webhook"]
    return await launch(
        primary=Vendor(HANG), backup=Vendor("[[hello]]"), model_timeout=0.3, notify_webhook=hook
    )


async def three_messages(site):
    for customer in ("c1", "c2", "c3"):
        await site.ask("hi", customer)


def state_of(name, page):
    return re.search(rf'<strong>{name}</strong>[^<]*<span class="pill \w+">(.*?)<', page)[1]


@pytest.fixture
def status(site, run, monkeypatch):
    monkeypatch.setattr("service.cli.status.current_clock", lambda: site.clock)

    async def status():
        return (await run("status")).stdout

    return status


async def test_one_failed_call_is_never_shown_as_healthy(site, lead, status):
    await site.ask("hi")
    page = await lead.get("/health")
    assert [state_of(name, page) for name in ("primary", "backup", "demo-a")] == [
        "Failing",
        "Healthy",
        "No recent calls",
    ]
    site.vendors["primary"].play("[[hello]]")
    await site.ask("hi")
    assert state_of("primary", await lead.get("/health")) == "Some calls failed"
    assert "unsteady  primary: 1 of 2" in await status()


async def test_one_old_failure_is_not_failing_now(site, lead):
    await site.ask("hi")
    await site.wait(minutes=16)
    page = await lead.get("/health")
    assert (state_of("primary", page), "Failing now" in page) == ("No recent calls", False)


async def test_a_second_carrier_that_the_demo_mends_is_no_longer_failing(launch, sign_in):
    site = await launch()
    await site.http.post("/api/demo/faults", json={"carrier": "error"})
    await site.ask("where is 1002?")
    lead = await sign_in(site)
    assert state_of("demo-b", await lead.get("/health")).startswith("Failing")
    await site.http.post("/api/demo/faults", json={"carrier": "none"})
    assert state_of("demo-b", await lead.get("/health")) == "Some calls failed"


async def test_both_say_when_redis_is_missed(site, lead, status, monkeypatch):
    async def told():
        await site.wait()
        return "Redis was slow or down" in await lead.get("/health"), "unsteady  redis" in await status()

    assert await told() == (False, False)
    monkeypatch.setattr(SharedState, "misses_redis", True)
    assert await told() == (True, True)


async def test_an_alert_names_what_is_failing_and_how(site, hooks):
    await three_messages(site)
    for _ in range(2):
        await site.wait(seconds=5)
    assert [str(each).count("primary: model.timeout") for each in hooks["notify"]] == [1, 1]


async def test_health_and_status_tell_the_same_story(site, lead, status):
    await three_messages(site)
    await site.wait(seconds=5)
    page, printed = await lead.get("/health"), await status()
    firing = re.findall(r"^FIRING +(.*?)  sop/(.*)\.md", printed, re.MULTILINE)
    assert [runbook for _, runbook in firing] == ["runbooks/degradation", "runbooks/breaker-open"]
    assert all(each.replace(">", "&gt;") in page and runbook in page for each, runbook in firing)
    failed_turns = re.findall(r"trace (\w+)", printed)
    assert len(failed_turns) == 3 and failed_turns == re.findall(r"/traces/(\w+)", page)
    assert re.search(
        "failing   primary: 2 of 2 recent calls, the last with model.timeout .* breaker open", printed
    )
    assert (state_of("primary", page), "2 of 2 calls failed" in page) == ("Failing: breaker open", True)


async def test_switching_it_off_is_no_fault_and_no_recovery_and_switching_it_on_closes_it(
    site, lead, run, hooks
):
    def about_the_breaker():
        return [
            (each["severity"], each["subject"]) for each in hooks["notify"] if "Breaker" in each["subject"]
        ]

    await three_messages(site)
    await site.wait(seconds=5)
    assert (await run("switch provider primary off")).stdout == "model primary off\n"
    await site.waybill.switches.refresh()
    reply = await site.ask("hi")
    for _ in range(3):
        await site.wait(minutes=2)
    assert [each.outcome for each in await site.rows(TurnRecord) if each.trace_id == reply.trace_id] == [
        "served"
    ]
    assert about_the_breaker() == [("page", "[Northwind Outfitters] Critical: Breaker open (primary)")]

    site.vendors["primary"].play("Yes.")
    await lead.post("/health/switch", kind="model", target="primary", value="on")
    await site.wait(seconds=5)
    assert state_of("primary", await lead.get("/health")) == "Some calls failed"
    await site.wait(minutes=2)
    assert about_the_breaker()[1:] == [
        ("info", "[Northwind Outfitters] Notice: Recovered from “Breaker open (primary)”")
    ]


async def test_health_says_why_and_when_the_checker_was_shut_out(site, lead):
    site.vendors["primary"].play("It is in the post.")
    site.vendors["primary"].checking = "passes_everything"
    await site.ask("hi")
    page = await lead.get("/health")
    assert state_of(r"Reply checker \(primary\)", page) == "Shut out"
    assert "Last failure at Mar 18 11:00 EDT: <code>model.missed_plant" in page


async def test_a_dead_key_pages_a_quiet_shop_and_a_restart_is_no_recovery(site, hooks):
    site.vendors["primary"].play(Fail(401))
    for customer in ("c1", "c2"):
        await site.ask("hi", customer)
        await site.wait(minutes=10)
    await site.restart()
    for _ in range(2):
        await site.wait(minutes=3)
    assert [each["kind"] for each in hooks["notify"]] == ["alert"]
    site.vendors["primary"].play("[[hello]]")
    await site.ask("hi")
    await site.wait(minutes=3)
    assert [each["kind"] for each in hooks["notify"]] == ["alert", "recovered"]
