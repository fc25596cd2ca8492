import pytest

from service.customers.card_numbers import mask_cards
from service.store.tables import Message
from tests.service.customers.test_erasure import everything
from tests.vendors import Vendor


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("card 4242 4242 4242 4242 12 28", "card •••• 4242 •••"),
        ("order 1002 5555-5555-5555-4444.", "order 1002 •••• 4444."),
        ("3782 822463 10005", "•••• 0005"),
        ("卡号６２０００００００００００００５", "卡号•••• 0005"),
        ("4242 - 4242 - 4242 - 4242", "•••• 4242"),
        ("4242\n4242\n4242\n4242", "•••• 4242"),
        ("1 " * 1900 + "4242424242424242", "1 " * 1900 + "•••• 4242"),
        ("4242424242424241", None),
        ("visa4242424242424242", "visa•••• 4242"),
        ("4242424242424242 12/28 123, thanks", "•••• 4242 •••, thanks"),
        ("42424242424242421228123", "•••• 4242"),
        ("4242-4242-4242-4242|12|2028|123", "•••• 4242|•••"),
        ("3782 822463 10005 exp 1/29 1234", "•••• 0005 exp •••"),
        (
            "5555555555554444, it expires 09/27 and the CVV is 737",
            "•••• 4444, it expires ••• and the CVV is •••",
        ),
        ("卡号6200000000000005，有效期12/28，安全码123", "卡号•••• 0005，有效期•••，安全码•••"),
        ("4242, 4242, 4242, 4242", "•••• 4242"),
        ("4242/4242/4242/4242, Maria Okafor, 12/28, 123", "•••• 4242, Maria Okafor, •••"),
        ("378282246310005 code 1234 valid thru 09/27", "•••• 0005 code ••• valid thru •••"),
        (
            "4242424242424242 ends December 2028, and 987 is on the back",
            "•••• 4242 ends •••, and ••• is on the back",
        ),
        ("4242424242424242，背面是987，2028年12月", "•••• 4242，背面是•••，•••"),
        ("4242424242424242, for the $129 or 300.50", "•••• 4242, for the $129 or 300.50"),
        ("cvc: 1234", "cvc: •••"),
        ("4242424242424242 1001 is the order", "•••• 4242 1001 is the order"),
        ("the coupon expires 12/28", None),
        ("9400111899223197428490", None),
    ],
    ids=lambda text: str(text)[:24],
)
def test_card_numbers_are_masked_and_other_numbers_are_not(typed, kept):
    assert mask_cards(typed) == (kept or typed)


async def test_a_card_number_reaches_neither_the_database_nor_the_model(launch):
    site = await launch(primary=(model := Vendor("Thanks.")))
    chat = await site.chat()
    await chat.say("hello, my card is 5555 5555 5555 4444")
    await chat.press("request_refund", "1003", amount="5", reason="to 5555 5555 5555 4444")
    assert ("•••• 4444" in model.sent(), "5555 5555" in model.sent() + await everything(site)) == (
        True,
        False,
    )


LIKE_A_CARD = "2612301234567806"


async def test_a_customers_own_numbers_are_never_masked(site):
    order = await site.demo.shop.order("1001")
    parcel = (
        (await site.demo.shop.order("1002"))
        .parcels[0]
        .model_copy(update={"tracking_number": "SF4111111111111111"})
    )
    await site.demo.shop.load(
        [order.model_copy(update={"id": each}) for each in (LIKE_A_CARD, "4001", "4002", "4003", "4010")]
    )
    await site.edit_order("1002", parcels=[parcel])
    assert (await site.ask(f"cancel order {LIKE_A_CARD}")).card("confirm")["order_id"] == LIKE_A_CARD

    own = ["orders 4001 4002 4003 4010", "where is sf4111111111111111?", f"{LIKE_A_CARD} please"]
    assert all(mask_cards(text) != text for text in own)
    for text in [*own, "order 4242424242424242"]:
        await site.ask(text)
    await site.ask(f"order {LIKE_A_CARD}", "c2")
    stored = {each.text for each in await site.rows(Message)}
    assert stored >= {*own, "order •••• 4242", "order •••• 7806"}


async def test_a_guest_can_prove_an_order_whose_number_is_like_a_cards(site):
    await site.demo.shop.load([(await site.demo.shop.order("1001")).model_copy(update={"id": LIKE_A_CARD})])
    assert (await site.ask(f"where is order {LIKE_A_CARD}? c1@example.com", None)).orders == [LIKE_A_CARD]
    by_form = await (await site.chat(None)).post("verify", order_id=LIKE_A_CARD, contact="c1@example.com")
    assert f'"order_id":"{LIKE_A_CARD}"' in by_form.text
    assert (await site.ask(f"where is {LIKE_A_CARD}", None)).card("verify")["order_id"] == ""


def test_an_order_number_after_a_card_is_not_taken_for_its_expiry_date():
    assert mask_cards("4242424242424242 1028", keep=["1028"]) == "•••• 4242 1028"


async def test_a_guests_card_is_masked_although_it_follows_the_word_order(site):
    for text in ("Card used for this order: 4242424242424242", "my new order 4242424242424242 exp 12/28"):
        await site.ask(text, None)
    assert "4242424242424242" not in await everything(site)
