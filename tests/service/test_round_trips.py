"""What a turn and a confirmation cost a database that is far away. These are counts, so they never flake."""

from tests.service.actions.conftest import NEW_ADDRESS
from tests.wire import Wire


async def test_a_turn_and_a_confirmation_stay_within_their_round_trips(launch, postgres, monkeypatch):
    monkeypatch.setattr("service.wiring.POLL_SECONDS", 600)
    monkeypatch.setattr("psycopg._preparing.PrepareManager.prepare_threshold", None)  # each costs one, once
    async with (wire := Wire(postgres)).new_database() as url:
        site = await launch(database_url=url)
        chat = await site.chat()
        turn = await wire.count(chat.say("where is order 1002?"))
        card = await chat.press("change_address", "1001", **NEW_ADDRESS)
        confirmation = await wire.count(chat.confirm(card))
        assert (await chat.last()).receipt == ("done", "done")
        await site.stop()
    assert (5 < turn <= 20, 20 < confirmation <= 50) == (True, True), (turn, confirmation)
