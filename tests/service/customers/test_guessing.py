"""Guessing is slow, and keeps nobody else out."""

import asyncio

import pytest

PASSWORD = "a long password"


@pytest.fixture
async def site(launch):
    site = await launch(rate_limit=30)
    await site.waybill.accounts.set("ada", "admin", PASSWORD, "test")
    return site


async def prove(site, order_id, contact="x@example.com"):
    site.clock.advance(seconds=1)
    return (await (await site.chat(None)).post("verify", order_id=order_id, contact=contact)).status_code


async def log_in(site, password="wrong"):
    return (await site.http.post("/console/login", data={"name": "Ada", "password": password})).status_code


async def test_guesses_are_limited_for_an_order_and_for_an_address(site, clock):
    assert [await prove(site, typed) for typed in ["1002", "#1002", "１００２"] * 2] == [403] * 5 + [429]
    assert await prove(site, "1002", "c1@example.com") == 429
    assert [await prove(site, str(9000 + n)) for n in range(16)] == [403] * 15 + [429]
    clock.advance(minutes=16)
    assert await prove(site, "1002", "c1@example.com") == 200


async def test_a_stranger_cannot_keep_a_guest_out_and_more_addresses_give_no_more_guesses(site, elsewhere):
    stranger = await elsewhere(site, 2)
    assert [await prove(stranger, "1002") for _ in range(12)].count(403) == 5
    assert await prove(site, "1002", "c1@example.com") == 200
    assert [await prove(await elsewhere(site, n), "1002") for n in range(3, 8)] == [403] * 3 + [429] * 2


async def test_right_proofs_and_those_that_the_shop_could_not_judge_do_not_count(site):
    assert {await prove(site, "1002", "c1@example.com") for _ in range(21)} == {200}
    await site.faults(shop="error")
    assert {await prove(site, "1002", "c1@example.com") for _ in range(6)} == {503}
    await site.faults(shop="none")
    assert await prove(site, "1002", "c1@example.com") == 200


async def test_guesses_at_the_same_moment_are_limited_too(site):
    chat = await site.chat(None)
    guesses = [chat.post("verify", order_id="1002", contact=f"{n}@example.com") for n in range(12)]
    assert [each.status_code for each in await asyncio.gather(*guesses)].count(403) == 5


async def test_strangers_cannot_keep_an_operator_out(site, elsewhere, run):
    one, two, adas_laptop = [await elsewhere(site, n) for n in (2, 3, 4)]
    assert [await log_in(one) for _ in range(8)] == [401] * 5 + [429] * 3
    assert (await log_in(one, PASSWORD), await log_in(adas_laptop, PASSWORD)) == (429, 303)
    assert [await log_in(two) for _ in range(4)] == [401] * 3 + [429]
    assert (await log_in(site, PASSWORD), await log_in(adas_laptop, PASSWORD)) == (429, 303)

    link = (await run("operator link ada", public_url=site.url)).stdout.strip()
    assert (await site.http.get(link)).status_code == 303
    await site.waybill.accounts.set("ada", None, "a brand new password", "test")
    assert await log_in(two, "a brand new password") == 303


async def test_a_known_browser_has_a_limit_too_and_its_pass_cannot_be_made_up(site, elsewhere):
    await log_in(site, PASSWORD)
    assert [await log_in(site) for _ in range(9)] == [401] * 8 + [429]
    (cookie,) = (each for each in site.http.cookies.jar if "known" in each.name)
    cookie.value = f"x{cookie.value}"
    assert [await log_in(site) for _ in range(6)] == [401] * 5 + [429]


async def test_a_proxy_that_is_not_listed_is_named_on_health(site, elsewhere, lead):
    assert "WAYBILL_TRUSTED_PROXIES" not in await lead.get("/health")
    proxy = await elsewhere(site, 9)
    await proxy.http.post("/api/conversations", json={}, headers={"X-Forwarded-For": "192.0.2.1"})
    assert "forwarded by 127.0.0.9" in await lead.get("/health")
