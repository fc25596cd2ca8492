"""The state table, and that the code and the manual keep to it."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import update

from prompts.catalog import Catalog
from service.actions import journal
from service.actions.states import STATES, IllegalMove
from service.operators.queue import choices_for
from service.store.state import LIVE, State
from service.store.tables import Action, Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tools.writes import Write

OPEN = [state for state, row in STATES.items() if row.status == "pending"]
# The legal moves that lead from a fresh card to each open state.
PATHS = {
    State.PROPOSED: [],
    State.UNVERIFIED: [State.UNVERIFIED],
    State.WAITING: [State.WAITING],
    State.PAUSED: [State.WAITING, State.PAUSED],
    State.ABANDONED: [State.WAITING, State.ABANDONED],
    State.CHECKING: [State.WAITING, State.CHECKING],
    State.EXECUTING: [State.WAITING, State.CHECKING, State.EXECUTING],
    State.UNKNOWN: [State.WAITING, State.CHECKING, State.EXECUTING, State.UNKNOWN],
    State.STUCK: [State.WAITING, State.CHECKING, State.EXECUTING, State.STUCK],
}


async def left_in(site, state):
    """A change whose worker died just as it reached `state`."""
    chat = await site.chat()
    action, now = (
        await site.action(await chat.press("change_address", "1001", **NEW_ADDRESS)),
        site.clock.now(),
    )
    write = Write(
        **action.model_dump(include={"tool", "record", "arguments", "before"}),
        key=action.id,
        changes={},
        transfers=[],
    )
    for step in PATHS[state]:
        due_at = now + timedelta(minutes=1) if step in LIVE else None
        action = await site.waybill.database.write(
            journal.move, action, step, "test", now, confirmed_at=now, due_at=due_at, write=write
        )
    return chat, action


@pytest.mark.parametrize("state", OPEN)
async def test_every_open_state_has_a_way_out_by_time_or_by_a_choice_in_the_queue(site, state):
    _, action = await left_in(site, state)
    for ticket in await site.rows(Ticket):
        await site.waybill.queue.decide(ticket.reference, choices_for(ticket, action)[-1], "lead")
    await site.wait(minutes=20)

    assert (await site.waybill.actions.get(action.id)).state not in OPEN
    assert [ticket.kind for ticket in await site.rows(Ticket) if not ticket.closed_at] == []
    # And its order is free again.
    chat = await site.chat()
    assert (await chat.confirm(await chat.press("cancel_order", "1001"))).receipt == ("done", "done")


def test_every_state_is_in_the_table_and_can_be_reached():
    reached = {State.PROPOSED}
    for _ in State:
        reached |= {to for state in reached for to in STATES[state].moves}
    assert reached == set(STATES) == set(State)


async def test_an_illegal_move_raises_and_changes_nothing(site):
    _, action = await left_in(site, State.PROPOSED)
    with pytest.raises(IllegalMove, match="proposed cannot become executing"):
        await site.waybill.database.write(journal.move, action, State.EXECUTING, "test", site.clock.now())
    assert [(each.state, each.version) for each in await site.rows(Action)] == [("proposed", 1)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_state_has_its_words_in_each_language(language):
    catalog = Catalog([])
    say, english = catalog.replies(language), catalog.replies("en")
    for row in STATES.values():
        words = [each(f"state.{row.told}", title="", reference="") for each in (say, english)]
        assert (words[0] == words[1]) == (language == "en")
        assert row.told == State.PROPOSED or say(f"receipt.{row.told}")
        assert not row.ticket or catalog.console[language][f"decide.{row.ticket}"]


def test_the_architecture_page_shows_the_same_table():
    page = (Path(__file__).parents[3] / "docs/architecture.md").read_text()
    section = page.partition("## An action's states")[2].partition("\n| Ticket |")[0]
    shown = {}
    for state, _meaning, moves, ticket, told in (
        line.split("|")[1:-1] for line in re.findall(r"^\| `.*", section, re.M)
    ):
        shown[state.strip(" `")] = [re.findall(r"`(\w+)`", cell) for cell in (moves, ticket, told)]
    assert shown == {
        state: [list(row.moves), [row.ticket] if row.ticket else [], [row.status, row.told]]
        for state, row in STATES.items()
    }


@pytest.mark.parametrize("state", [State.WAITING, State.PAUSED, State.CHECKING, State.ABANDONED])
async def test_a_change_can_be_withdrawn_for_as_long_as_nothing_has_been_sent(site, state):
    chat, action = await left_in(site, state)
    assert (await chat.confirm(action.id, "decline")).receipt == ("rejected", "declined")
    await site.wait(minutes=20)
    assert (await site.order("1001"))["write_calls"] == 0
    assert [ticket for ticket in await site.rows(Ticket) if not ticket.closed_at] == []


async def test_a_move_notices_another_that_came_after_its_own_transaction_read_the_row(site):
    _, action = await left_in(site, State.WAITING)

    def read_and_then_move(session):
        stale = session.get_one(Action, action.id)
        session.connection().execute(update(Action).values(state=State.DONE, version=Action.version + 1))
        journal.move(session, stale, State.REPLACED, "test", site.clock.now())

    with pytest.raises(journal.Overtaken):
        await site.waybill.database.write(read_and_then_move)
