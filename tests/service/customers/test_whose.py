"""`waybill forget` takes all of one person, nothing of another, and for good."""

import pytest

from service.store import overview
from service.store.tables import Message, Ticket
from tests.service.customers.test_erasure import among, everything
from tests.tools.shops.spreadsheet.conftest import as_csv

HEADER = ["Order", "Date", "Status", "Total", "Currency", "Customer ID", "Email", "Phone", "Address"]
MOTHERS = ["301", "2026-03-01", "paid", "10", "USD", "m1", "mum@example.com", "+1 202 555 0111", "1 Oak Way"]
SONS = [
    "302",
    "2026-02-01",
    "delivered",
    "10",
    "USD",
    "m1",
    "son@example.com",
    "+1 202 555 0122",
    "2 Fir Way",
]


def changed(row, **cells):
    return [cells.get(name.lower().replace(" ", "_"), cell) for name, cell in zip(HEADER, row, strict=True)]


@pytest.fixture
def load(run, tmp_path):
    async def load(*rows):
        (tmp_path / "orders.csv").write_text(as_csv([HEADER, *rows]))
        assert (await run("import orders.csv")).exit_code == 0

    return load


@pytest.fixture
async def site(launch, load):
    await load(MOTHERS, SONS)
    return await launch(demo=False)


async def left(site, *words):
    return among(await everything(site), words)


@pytest.mark.parametrize("who", ["son@example.com", "'(202) 555-0122'"])
async def test_a_son_is_erased_and_his_mother_is_not(site, run, who):
    mother = await site.chat("m1")
    await mother.say("I am Margaret and want a human. My son is Son@example.com, on 202-555-0122.")
    await mother.press("leave_contact", contact="son@example.com")
    son = await site.chat(None)
    await son.post("verify", order_id="302", contact="son@example.com")
    await son.say("I am Tobias")
    assert (await run(f"forget {who}")).exit_code == 0

    his, hers = (
        ["Tobias", "son@example", "Son@example", "0122", "Fir Way"],
        ["Margaret", "mum@example", "0111", "Oak Way"],
    )
    assert await left(site, *his, *hers) == hers
    assert [each.closed_at for each in await site.rows(Ticket)] == [None]
    assert "301" in (await mother.say("show my orders")).orders


async def test_an_order_under_another_email_is_named_and_goes_only_with_the_whole_account(site, run):
    await (await site.chat("m1", email="mum@example.com")).say("I am Margaret")
    assert "somebody else's: 302." in (await run("forget mum@example.com")).stdout
    assert await left(site, "Margaret", "mum@example", "Fir Way") == ["Fir Way"]
    await run("forget m1")
    assert await left(site, "Fir Way", "son@example") == []


async def test_an_order_keeps_its_address_until_it_has_shipped(site, run, load):
    assert "until an import shows it shipped: 301." in (await run("forget mum@example.com")).stdout
    await load(MOTHERS)
    assert await left(site, "Oak Way", "mum@example", "0111") == ["Oak Way"]
    await load(changed(MOTHERS, status="shipped"))
    assert await left(site, "Oak Way") == []


async def test_a_guest_is_found_by_the_phone_of_their_order(site, run):
    for contact, name in [("202 555 0122", "Tobias"), ("303 555 0122", "Quentin")]:
        guest = await site.chat(None)
        await guest.post("verify", order_id="302", contact="sno@example.com")
        await guest.say(f"I am {name} and want a human")
        await guest.press("leave_contact", contact=contact)
    await run("forget son@example.com")
    assert await left(site, "Tobias", "Quentin") == ["Quentin"]


async def test_a_phone_that_two_people_share_erases_neither(site, run, load):
    await load(changed(SONS, phone=MOTHERS[7]))
    await site.ask("I am Margaret, call 202 555 0111", None)
    await run("forget son@example.com")
    assert await left(site, "Margaret", "Fir Way") == ["Margaret"]
    await load(changed(SONS, order="303", date="2099-01-01", phone=MOTHERS[7]))
    assert "somebody else's: 301, 303." in (await run("forget 2025550111")).stdout
    assert await left(site, "Margaret", "mum@example", "Fir Way") == ["mum@example", "Fir Way"]


async def test_a_number_that_could_be_either_or_is_neither_erases_nothing(site, run, load):
    await load(changed(MOTHERS, customer_id="2025550122"))
    assert "--as" in (await run("forget 2025550122")).stderr
    assert "Nothing was erased" in (await run("forget nobody")).stderr
    assert await left(site, "Fir Way") == ["Fir Way"]
    await run("forget 2025550122 --as phone")
    assert await left(site, "Fir Way", "mum@example") == ["mum@example"]


async def test_an_import_brings_back_nothing_from_before_the_erasure(site, run, load, tmp_path):
    await run("forget son@example.com")
    assert b"Fir Way" not in b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    await load(MOTHERS, SONS, changed(SONS, order="250", date="2025-01-01", address="3 Yew Way"))
    assert await left(site, "son@example", "0122", "Fir Way", "Yew Way", "Oak Way") == ["Oak Way"]
    await load(changed(SONS, order="400", date="2099-01-01", address="4 Ash Way"))
    assert await left(site, "Ash Way") == ["Ash Way"]


async def test_the_overview_keeps_its_counts(site, run):
    chat = await site.chat("m1")
    await chat.post("ratings", seq=(await chat.say("hello")).seq, helpful=True)

    def counts():
        return site.waybill.database.read(overview.last_days, site.clock.now(), 14, ["self_service"])

    before = await counts()
    await run("forget m1")
    assert (await site.rows(Message), await counts(), before.thumbs) == ([], before, {True: 1})


async def test_an_account_does_not_lead_to_somebody_who_is_only_on_one_of_its_orders(site, run, load):
    await load(changed(MOTHERS, email=""), changed(SONS, order="303", customer_id="", address="3 Yew Way"))
    await run("forget m1")
    assert await left(site, "0111", "Fir Way", "Yew Way") == ["Yew Way"]


async def test_an_account_with_an_order_under_another_phone_is_shared(site, run, load):
    await load(changed(MOTHERS, email=""))
    await run("forget son@example.com")
    assert await left(site, "0111", "Fir Way") == ["0111"]


async def test_of_two_people_who_sign_in_to_one_account_only_one_is_erased(site, run, load):
    await load(changed(SONS, order="303", email="", phone="202 555 0133", address="3 Yew Way"))
    await (await site.chat("m1", email="mum@example.com")).say("I am Margaret")
    await (await site.chat("m1", email="son@example.com")).say("I am Tobias")
    output = (await run("forget son@example.com")).stdout
    assert ("else's: 301, 303." in output, "too: m1." in output) == (True, True)
    assert await left(site, "Margaret", "Tobias", "Yew Way") == ["Margaret", "Yew Way"]


async def test_a_gifts_recipient_is_erased_and_its_buyer_is_not(site, run, load):
    await load(changed(MOTHERS, email="", status="shipped"), changed(SONS, email=""))
    await run("forget 2025550122")
    assert await left(site, "Oak Way", "Fir Way") == ["Oak Way"]


async def test_an_order_with_only_their_phone_is_named(site, run, load):
    await load(changed(SONS, order="303", email="", customer_id=""))
    assert "301, 303." in (await run("forget son@example.com")).stdout
    await run("forget 2025550122")
    assert await left(site, "Fir Way") == []
