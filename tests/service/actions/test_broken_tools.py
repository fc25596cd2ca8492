"""A fork's tool that misbehaves harms only its own action."""

import asyncio
import dataclasses

import pytest

from fallbacks.errors import BusinessError
from service.store.tables import Ticket
from tests.service.actions.conftest import NEW_ADDRESS
from tests.site import bugs
from tools.registry import TOOLS


@pytest.fixture
def with_cancel(launch):
    """A shop in which `trouble` runs whenever a cancellation is planned for the second time."""

    async def with_cancel(trouble, **settings):
        (cancel,) = (tool for tool in TOOLS if tool.name == "cancel_order")
        calls = []

        async def plan(subject, reason):
            calls.append(reason)
            if len(calls) == 2:
                await trouble()
            return await cancel.plan(subject, reason)

        tools = [dataclasses.replace(cancel, plan=plan) if tool is cancel else tool for tool in TOOLS]
        return await launch(tools=tools, **settings)

    return with_cancel


@pytest.mark.parametrize(
    "error",
    [BusinessError("no_such_key"), BusinessError("refuse.gift_balance"), BusinessError("x", odd=object())],
)
async def test_a_refusal_without_fitting_words_is_still_told(with_cancel, error):
    async def refuse():
        raise error

    site = await with_cancel(refuse)
    chat = await site.chat()
    receipt = await chat.confirm(await chat.press("cancel_order", "1001"))
    assert (receipt.receipt, "nothing was changed" in receipt.text) == (("rejected", "rejected"), True)


async def test_a_bug_in_a_plan_fails_the_change_frees_the_order_and_calls_a_person(with_cancel, logs):
    async def bug():
        raise KeyError("oops")

    site = await with_cancel(bug)
    chat = await site.chat()
    receipt = await chat.confirm(await chat.press("cancel_order", "1001"))
    assert (receipt.receipt, "passed your request to our team" in receipt.text) == (
        ("failed", "failed"),
        True,
    )
    assert bugs(logs) == ["KeyError"]
    assert (await chat.confirm(await chat.press("change_address", "1001", **NEW_ADDRESS))).receipt[
        0
    ] == "done"

    (ticket,) = await site.rows(Ticket)
    again = await site.waybill.queue.decide(ticket.reference, "afresh", "lead")
    assert (ticket.kind, (await site.waybill.actions.approve(again, "lead")).state) == ("broken", "done")


async def test_a_plan_that_hangs_gives_the_order_back_and_is_tried_again(with_cancel):
    site = await with_cancel(asyncio.Event().wait, tool_timeout=0.2)
    chat = await site.chat()
    assert (await chat.confirm(await chat.press("cancel_order", "1001"))).receipt == ("pending", "waiting")
    await site.wait(seconds=3)
    assert (await chat.last()).receipt == ("done", "done")


async def test_a_bug_in_a_shop_adapter_is_an_unknown_outcome_with_a_ticket(site, monkeypatch, logs):
    async def bug(write):
        raise RuntimeError

    monkeypatch.setattr(site.demo.shop, "apply", bug)
    monkeypatch.setattr(site.demo.shop, "outcome", bug)
    chat = await site.chat()
    assert (await chat.confirm(await chat.press("cancel_order", "1001"))).receipt == ("pending", "unknown")
    assert ([each.kind for each in await site.rows(Ticket)], bugs(logs)) == (
        ["unknown_outcome"],
        ["RuntimeError"],
    )
