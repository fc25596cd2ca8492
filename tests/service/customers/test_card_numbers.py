import pytest

from service.customers.card_numbers import mask_cards
from tests.service.customers.test_erasure import everything
from tests.vendors import Vendor


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("card 4242 4242 4242 4242 12 28", "card •••• 4242 12 28"),
        ("order 1002 5555-5555-5555-4444.", "order 1002 •••• 4444."),
        ("3782 822463 10005", "•••• 0005"),
        ("卡号６２０００００００００００００５", "卡号•••• 0005"),
        ("4242 - 4242 - 4242 - 4242", "•••• 4242"),
        ("4242\n4242\n4242\n4242", "•••• 4242"),
        ("1 " * 1900 + "4242424242424242", "1 " * 1900 + "•••• 4242"),
        ("4242424242424241", None),
        ("WB4242424242424242", None),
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
