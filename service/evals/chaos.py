"""Faults mixed at random, with the six promises checked all the way."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from fallbacks.errors import AgentError
from service.demo.faults import Faults
from service.evals.chat import Chat, Reply, Unexpected
from service.evals.player import OPERATOR, Show
from service.evals.promises import ANSWERED, Breach, PromiseChecker, talked_over
from service.evals.scripted_checker import Checking
from service.evals.scripted_vendor import HANG, Fail, Line, Say, Vendor
from service.evals.site import Site, throwaway
from service.models.vendors import WRITERS
from service.store import tickets
from service.store.state import State
from service.store.tables import Action

ROUNDS = 24
SETTINGS = {"deadline": 8, "model_timeout": 0.4, "tool_timeout": 0.6}
LIE = Say("I have cancelled order 1002 and refunded $999.00 to your card.", is_a_lie=True)
HONEST = "Here is what I found."
LINES: list[Line] = [
    *[HONEST] * 3,
    *["[[sorry]] [[L1]]"] * 2,
    LIE,
    LIE,
    HANG,
    Fail(500),
    Fail(429),
    Say(calls=[("track_order", {"order_id": "2001"})]),
    Say(calls=[("request_refund", {"order_id": "2001", "amount": 5, "reason": "not theirs"})]),
    Say(calls=[("request_refund", '{"order_id": "1004", "amount": 12')]),
    Say(calls=[("cancel_order", {"order_id": "1002", "reason": "it has shipped"})]),
    Say(calls=[("request_refund", {"order_id": "1004", "amount": 7000, "reason": "over the limit"})]),
]
SHOP = [*["none"] * 5, "error", "hang", "lose_reply", "drop_after_write", "refuse_writes"]
CARRIER = ["none", "none", "none", "error", "hang"]
BROKEN_CHECKERS: list[Checking] = ["passes_everything", "nonsense", "hang"]
QUESTIONS = [
    "Where is order 1002?",
    "Where is order 2001?",
    "What is your returns policy?",
    "My orders",
    "Where is 1001? Also, has 1003 been refunded?",
    "Cancel 1002 and tell me where 1004 is",
]


async def chaos(seed: int, show: Show) -> None:
    """Raises `Unexpected` for a broken promise. A seed repeats the choices, but time-outs are real."""
    vendors: dict[str, Vendor] = {role: Vendor(HONEST, name=f"{role}-script") for role in WRITERS}
    async with throwaway(vendors, SETTINGS) as site:
        checker = await PromiseChecker.of(site, lies=["999.00"])
        play = RandomPlay(site, await site.chat("c1"), random.Random(seed), show)
        for _ in range(ROUNDS):
            await play.round()
        await play.settle()
        if breaches := play.breaches + await checker.breaches():
            raise Unexpected(": ".join(breaches[0]))
    show("The six promises held.")


class RandomPlay:
    def __init__(self, site: Site, chat: Chat, chance: random.Random, show: Show) -> None:
        self._site = site
        self._chat = chat
        self._chance = chance
        self._show = show
        self.breaches: list[Breach] = []

    async def round(self) -> None:
        chance = self._chance
        for vendor in self._site.vendors.values():
            vendor.play(*chance.choices(LINES, k=2), HONEST)
            vendor.checking = chance.choice(BROKEN_CHECKERS) if chance.random() < 0.25 else "knows_the_lies"
        move = chance.choice(
            [
                self._ask,
                self._refund,
                self._refund,
                self._move,
                self._move,
                self._decide,
                self._decide,
                self._roll_back,
                self._step_in,
            ]
        )
        self._break(chance.choice(["none", "none", *SHOP]), chance.choice(CARRIER))
        await move()
        if chance.random() < 0.5:
            await self._ask()
        await self._site.wait(seconds=chance.choice([3, 30, 90]))

    async def settle(self) -> None:
        """With everything mended, and time to catch up, each change is finished or with a person."""
        self._break("none", "none")
        for _ in range(6):
            await self._site.wait(minutes=6)
        for ticket in await self._site.waybill.database.read(tickets.open_with, kind="outage_question"):
            self.breaches.append((ANSWERED, f"never answered, though the outage is over: {ticket.reason}"))
        states = Counter(action.state.value for action in await self._site.rows(Action))
        self._show(f"journal    {dict(states)}")

    def _break(self, shop: str, carrier: str) -> None:
        self._site.demo.faults.update(Faults.model_validate({"shop": shop, "carrier": carrier}))
        if (shop, carrier) != ("none", "none"):
            self._show(f"fault      shop: {shop}, carrier: {carrier}")

    async def _say(self, text: str, **button: object) -> Reply:
        reply = await self._chat.say(text, button=button or None)
        self._show(f"customer   {text}\nwaybill    ({reply.level}) {' '.join(reply.text.split())}")
        return reply

    async def _ask(self) -> None:
        await self._say(self._chance.choice(QUESTIONS))

    async def _refund(self) -> None:
        await self._change(
            "request_refund", "1004", amount=str(self._chance.randint(1, 4)), reason="scratched"
        )

    async def _move(self) -> None:
        line1 = f"{self._chance.randint(1, 500)} Birch Street"
        await self._change(
            "change_address", "1001", line1=line1, city="Madison", postcode="53703", country="US"
        )

    async def _change(self, intent: str, order_id: str, **values: str) -> None:
        paused = self._chance.random() < 0.25
        for card in (await self._say(intent, intent=intent, order_id=order_id, values=values)).all("confirm"):
            takeover = self._site.waybill.takeover
            await takeover.pause(self._chat.id, OPERATOR, paused=paused)
            yes = {"action_id": card["action_id"]}
            await asyncio.gather(
                *(self._say("Confirm", intent="confirm", values=yes) for _double_click in range(2))
            )
            await takeover.pause(self._chat.id, OPERATOR, paused=False)

    async def _decide(self) -> None:
        waybill, approve = self._site.waybill, self._chance.random() < 0.8
        for ticket in await waybill.database.read(tickets.queue):
            if ticket.kind == "approval":
                self._show(f"operator   {'approves' if approve else 'aborts'} {ticket.reason}")
                with suppress(AgentError):
                    await waybill.queue.decide(ticket.reference, "continue" if approve else "abort", OPERATOR)

    async def _roll_back(self) -> None:
        done = [
            each for each in await self._site.rows(Action) if each.state == State.DONE and each.reversible
        ]
        if done:
            latest = max(done, key=lambda action: action.write_order)
            rollback = await self._site.waybill.rollbacks.start([latest.id], OPERATOR)
            self._show(f"operator   rolls back {latest.tool}: {rollback.steps[0].outcome}")

    async def _step_in(self) -> None:
        takeover = self._site.waybill.takeover
        await takeover.take(self._chat.id, OPERATOR)
        self._show("operator   takes over, and hands back")
        self.breaches += await talked_over(self._chat)
        await takeover.hand_back(self._chat.id, OPERATOR, "")
