"""Plays a scenario on a throwaway site."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, suppress
from textwrap import indent, shorten
from typing import Any

import click
from pydantic import ValidationError

from fallbacks.errors import AgentError
from service.evals.channel_servers import FAR_SIDES, FarSide
from service.evals.chat import Chat, Reply, Unexpected
from service.evals.scenario_file import Expect, Scenario, Step, lines
from service.evals.scripted_vendor import Vendor
from service.evals.site import Site, throwaway
from service.evals.terminal import Terminal
from service.store.tables import Notification
from tools.records import Order

Show = Callable[[str], None]

OPERATOR = "drill"
MODEL_ASKED_WITHIN = 30  # real seconds


async def play(scenario: Scenario, program: click.Command, show: Show) -> None:
    """Raises `Unexpected` at the first step that does not go as written. `program` is `waybill` itself."""
    release = asyncio.Event()
    vendors: dict[str, Vendor] = {
        role: Vendor(*lines(script, release), name=f"{role}-script")
        for role, script in scenario.scripts.items()
    }
    async with AsyncExitStack() as closing:
        far_side = FAR_SIDES[scenario.channel]() if scenario.channel else None
        settings = scenario.settings | (await far_side.start(closing) if far_side else {})
        site = await closing.enter_async_context(throwaway(vendors, settings))
        player = Player(site, show, Terminal(program, site, scenario.variables), release, far_side)
        try:
            for number, step in enumerate(scenario.steps, 1):
                try:
                    await player.take(step)
                except (Unexpected, AgentError) as error:
                    raise Unexpected(f"step {number}: {error}") from error
        finally:
            for reply in player.awaited:
                reply.cancel()


class Player:
    """Without a terminal, it can run no command and write no file."""

    def __init__(
        self,
        site: Site,
        show: Show,
        terminal: Terminal | None = None,
        release: asyncio.Event | None = None,
        far_side: FarSide | None = None,
    ) -> None:
        self._site = site
        self._given_terminal = terminal
        self._given_far_side = far_side
        self._delivered = 0  # replies in the channel that have been shown
        self._release = release or asyncio.Event()
        self._show = show
        self._chats: list[Chat] = []
        self._replies: list[Reply] = []  # the latest in each conversation
        self._alerts: list[Notification] = []
        self.awaited: list[asyncio.Task[Reply]] = []

    @property
    def _terminal(self) -> Terminal:
        if not self._given_terminal:
            raise Unexpected("only a drill has a terminal")
        return self._given_terminal

    @property
    def _far_side(self) -> FarSide:
        if not self._given_far_side:
            raise Unexpected("only a drill with a `channel` has one")
        return self._given_far_side

    async def take(self, step: Step) -> None:
        for _ in range(step.times):
            if step.run:
                await self._run(step.run, step.expect)
            elif (replies := self._converse(step)) is not None:
                self._heard(await asyncio.gather(*replies), step.expect)
            else:
                await self._arrange(step)
        self._check_channel(step.expect)
        await self._check_world(step.expect)

    def _converse(self, step: Step) -> Iterable[Awaitable[Reply]] | None:
        if step.say:
            self._show(f"customer   {step.say}")
            return [chat.say(step.say) for chat in self._chats]
        if press := step.press:
            self._show(f"customer   presses {press.intent} {press.order_id or ''}")
            return [chat.press(press.intent, press.order_id, **press.values) for chat in self._chats]
        if step.confirm is not None:
            choice = "confirm" if step.confirm else "decline"
            self._show(f"customer   presses {choice}")
            if len(self._replies) != len(self._chats):
                raise Unexpected("there is no card to answer yet")
            cards = [reply.action_id for reply in self._replies]
            return [chat.confirm(card, choice) for chat, card in zip(self._chats, cards, strict=True)]
        if step.listen:
            self._release.set()
            awaited, self.awaited = self.awaited, []
            return awaited or [chat.last() for chat in self._chats]
        return None

    async def _arrange(self, step: Step) -> None:
        site = self._site
        if step.chat:
            self._chats = [await site.chat(None if each == "guest" else each) for each in step.chat]
        if step.send:
            await self._send(step.send)
        await self._arrange_channel(step)
        if step.fault:
            # Unlike the demo's page, this leaves a breaker to recover by itself.
            site.demo.faults.update(step.fault)
            if "database" in step.fault.model_fields_set:
                site.move_database(away=step.fault.database == "error")
            named = step.fault.model_dump(exclude_unset=True).items()
            self._show(f"fault      {', '.join(f'{part}: {fault}' for part, fault in named)}")
        for role, script in (step.script or {}).items():
            site.vendors[role].play(*lines(script, self._release))
            self._show(f"script     the {role} now plays {', '.join(map(_summary, script))}")
        if step.checking:
            for vendor in site.vendors.values():
                vendor.checking = step.checking
            self._show(f"checker    {step.checking}")
        if step.wait:
            self._show(f"wait       {step.wait}")
            await site.wait(seconds=step.wait.total_seconds())
        for variable, text in (step.write or {}).items():
            self._terminal.write(variable, text)
            self._show(f"write      ${variable}")
        if step.operator:
            self._show(f"operator   {step.operator}")
            await self._operate(step.operator)
        for order_id, changes in (step.shop_edits or {}).items():
            await site.edit_order(order_id, **await self._typed(order_id, changes))
            self._show(f"shop       its own staff edit order {order_id}")
        if step.carrier_says:
            for carrier in site.demo.carriers:
                carrier.latest_scan_says = step.carrier_says
            self._show(f"carrier    {step.carrier_says}")
        if step.restart is not None:
            await site.restart(**step.restart)
            self._show(f"restart    {step.restart or ''}")
        for inner in step.steps or []:
            await self.take(inner)

    async def _arrange_channel(self, step: Step) -> None:
        if step.customer_writes:
            self._show(f"customer   {step.customer_writes}")
            await self._far_side.customer_writes(self._site, step.customer_writes)
        for name, state in (step.servers or {}).items():
            if name not in self._far_side.is_down:
                raise Unexpected(f"this channel has no server called {name}")
            self._far_side.is_down[name] = state == "down"
            self._show(f"server     {name} is {state}")

    async def _operate(self, move: str) -> None:
        waybill = self._site.waybill
        if move == "roll_back":
            await waybill.rollbacks.start([reply.action_id for reply in self._replies], OPERATOR)
        if move == "approve":
            for reply in self._replies:
                await waybill.actions.approve(await waybill.actions.get(reply.action_id), OPERATOR)
        for chat in self._chats:
            if move == "take":
                await waybill.takeover.take(chat.id, OPERATOR)
            elif move == "pause":
                await waybill.takeover.pause(chat.id, OPERATOR, paused=True)

    async def _send(self, text: str) -> None:
        self._show(f"customer   {text}")
        primary = self._site.vendors["primary"]
        self._release.clear()
        for chat in self._chats:
            primary.arrived.clear()
            self.awaited.append(asyncio.create_task(chat.say(text)))
            try:
                await asyncio.wait_for(primary.arrived.wait(), MODEL_ASKED_WITHIN)
            except TimeoutError as error:
                raise Unexpected("the primary was never asked") from error

    async def _typed(self, order_id: str, changes: dict[str, Any]) -> dict[str, Any]:
        order = await self._site.demo.shop.order(order_id)
        try:
            edited = Order.model_validate((order.model_dump() if order else {}) | changes)
            return {name: getattr(edited, name) for name in changes}
        except (ValidationError, AttributeError) as error:
            raise Unexpected(f"order {order_id} cannot be edited like that: {error}") from error

    async def _run(self, line: str, expect: Expect) -> None:
        code, output = await self._terminal.run(line)
        self._show(f"$ {line}\n{indent(output.rstrip(), '    ')}")
        if code != expect.exit_code:
            raise Unexpected(f"`{line}` exited with {code}: {output!r}")
        _check_text(output, expect)
        with suppress(AgentError):  # as every worker does within a second
            await self._site.waybill.switches.refresh()

    def _heard(self, replies: list[Reply], expect: Expect) -> None:
        if not replies:
            raise Unexpected("nobody is chatting: start with a `chat` step")
        self._replies, first = replies, replies[0]
        cards = "".join(f" [{card['type']}]" for card in first.cards)
        others = f" (and {len(replies) - 1} more customers)" if replies[1:] else ""
        self._show(f"waybill    ({first.level}) {' '.join(first.text.split())}{cards}{others}")
        for reply in replies:
            _same("the level", reply.level, expect.level or reply.level)
            for kind in expect.cards:
                _same(f"a {kind} card", bool(reply.all(kind)), True)
            for kind in expect.no_cards:
                _same(f"a {kind} card", bool(reply.all(kind)), False)
            if expect.proposes is not None:
                proposed = [f"{card['tool']} {card['order_id']}" for card in reply.all("confirm")]
                _same("what is proposed", proposed, expect.proposes)
            for order_id in expect.shows:
                _same(f"a card for order {order_id}", order_id in reply.orders, True)
            if expect.receipt:
                _same("the receipt", reply.receipt[0], expect.receipt)
            _check_text(reply.text, expect)

    def _check_channel(self, expect: Expect) -> None:
        if not self._given_far_side and expect.delivered is None:
            return
        delivered = self._far_side.delivered
        for text in delivered[self._delivered :]:
            self._show(f"delivered  {shorten(text, 200)}")
        self._delivered = len(delivered)
        if expect.delivered is not None:
            _same("replies delivered", len(delivered), len(expect.delivered))
            for text, words in zip(delivered, expect.delivered, strict=True):
                _check_text(text, Expect(text=[words]))

    async def _check_world(self, expect: Expect) -> None:
        for order_id, fields in expect.orders.items():
            order = await self._site.demo.shop.order(order_id)
            writes = self._site.demo.write_calls[f"order:{order_id}"]
            found = order and {
                "status": order.status,
                "refunded": order.refunded.amount,
                "city": order.address.city,
                "write_calls": writes,
            }
            _same(f"order {order_id}", {name: (found or {}).get(name) for name in fields}, fields)
        with suppress(AgentError):  # the scenario has taken the database away
            rows = sorted(await self._site.rows(Notification), key=lambda row: row.id or 0)
            sent = [row for row in rows if row.kind in ("alert", "recovered")]
            for row in sent[len(self._alerts) :]:
                self._show(f"{row.kind.upper():10} {row.detail}")
            self._alerts = sent
        for names, kinds in ((expect.fires, ["alert"]), (expect.recovers, ["alert", "recovered"])):
            for name in names:
                alert, _, subject = name.partition(" ")
                notices = [row for row in self._alerts if row.path.endswith(f"/{alert}")]
                about = [row.kind for row in notices if subject in row.detail.partition("\n")[0]]
                _same(f"the notices about {name}", about, kinds)
        if expect.quiet:
            _same("alerts still firing", sum(1 if row.kind == "alert" else -1 for row in self._alerts), 0)


def _summary(line: Any) -> str:
    return repr(line if isinstance(line, str) else line.model_dump(exclude_unset=True))


def _check_text(text: str, expect: Expect) -> None:
    if missing := [each for each in expect.text if each not in text]:
        raise Unexpected(f"{missing[0]!r} is not in {text!r}")
    if present := [each for each in expect.no_text if each in text]:
        raise Unexpected(f"{present[0]!r} is in {text!r}")


def _same(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise Unexpected(f"{what}: expected {expected}, found {found}")
