"""Finding a conversation, and never meeting a dead end."""

import re

import pytest

from tests.console import paused_refund


async def test_a_conversation_is_found_by_whatever_the_customer_has(site, lead):
    signed_in, guest, typist = (
        await paused_refund(site, email="C1@example.com"),
        *[await site.chat(None) for _ in range(2)],
    )
    await signed_in.say("where is 1002?")
    await guest.press("leave_contact", contact="+44 20 7946 0958")
    await typist.say("I am pat@example.org, 312-555-0147, about order 77881")
    everyone = {each.id for each in (signed_in, guest, typist)}
    for chat, clues in {
        signed_in: [
            "#1003",
            "c1@example.com",
            "c1",
            "wb1002003004",
            "WB1003004005",
            "(202) 555-0101",
            (await signed_in.last()).trace_id,
        ],
        guest: ["020 7946 0958", (await guest.last()).card("handoff")["reference"]],
        typist: ["Pat@example.org", "3125550147", "77881", "order about"],
        None: ["%", "___", "3125550148"],
    }.items():
        for clue in clues:
            page = (await lead.http.get("/console/conversations", params={"q": clue})).text
            assert {each for each in everyone if each in page} == ({chat.id} if chat else set()), clue
    names = re.findall(r"<strong>(.*?)</strong>", await lead.get("/conversations"))
    assert len(set(names)) == 3 and "+44 20 7946 0958 (Guest)" in names


@pytest.mark.parametrize("path", ["/conversations/abc", "/items/T-NONE", "/rollbacks/1", "/nothing/here"])
async def test_what_is_not_there_is_a_page_that_leads_on(lead, path):
    response = await lead.http.get(f"/console{path}")
    assert (response.status_code, "Find a conversation" in response.text) == (404, True)


async def test_a_servers_own_address_leads_to_the_console(launch):
    site = await launch(demo=False)
    assert "Sign in" in (await site.http.get("/", follow_redirects=True)).text


@pytest.mark.parametrize(
    "wanted", ["https://evil.test/", "//evil.test/console", "/console@evil.test", "/api"]
)
async def test_signing_in_leads_nowhere_but_into_the_console(site, wanted):
    await site.waybill.accounts.set("ada", "admin", None, "test")
    token = await site.waybill.accounts.one_time_link("ada")
    response = await site.http.get("/console/login", params={"token": token, "next": wanted})
    assert response.headers["Location"] == "/console"
