"""Any order of proposing, confirming, approving, failing and restarting."""

import asyncio
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, invariant, multiple, rule

from fallbacks.errors import FallbackError
from service.actions.journal import Overtaken
from service.store.tables import Action, Message
from tests.idle_loop import IdleLoop
from tests.site import FakeClock, Site

REQUESTS = [("cancel_order", "1001", {})]
REQUESTS += [
    ("request_refund", order_id, {"amount": n}) for order_id in ("1001", "1003") for n in ("40", "50")
]
TROUBLES = ["none", "time out before", "time out after", "crash before", "crash after", "land late"]


class NeverTwice(RuleBasedStateMachine):
    """The shop here ignores idempotency keys, so only Waybill can prevent a double refund."""

    cards = Bundle("cards")

    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner(loop_factory=IdleLoop)
        self.effects, self.late, self.trouble = Counter(), [], "none"
        self.site = self.run(Site(Path(self.folder.name), FakeClock()).start())
        self.chats = [self.run(self.site.chat()) for _ in range(2)]
        self.rig()

    def run(self, work):
        return self.runner.run(work)

    def rig(self):
        shop, self.crashed = self.site.demo.shop, asyncio.Event()
        real = shop.apply

        async def land(write):
            self.effects[write.key] += 1
            return await real(
                write.model_copy(update={"key": f"{write.key}/{self.effects[write.key]}", "before": {}})
            )

        async def apply(write):
            if self.trouble == "none":
                return await land(write)
            if self.trouble.endswith("after"):
                await land(write)
            if self.trouble == "land late":
                self.late.append(write)
            if self.trouble.startswith("crash"):
                self.crashed.set()
                await asyncio.Event().wait()
            raise FallbackError("tool", "timeout")

        async def outcome(write):
            return "applied" if self.effects[write.key] else "unknown"

        shop.apply, shop.outcome, self.land = apply, outcome, land

    def survive(self, work, trouble):
        """Run `work`. If the shop call crashes the process, start it again."""

        async def race():
            tasks = [asyncio.create_task(work), asyncio.create_task(self.crashed.wait())]
            done, pending = await asyncio.wait(tasks, return_when="FIRST_COMPLETED")
            for task in pending:
                task.cancel()
            with suppress(Overtaken):
                done.pop().result()

        self.trouble = trouble
        self.run(race())
        if self.crashed.is_set():
            self.restart()

    @rule(target=cards, who=st.sampled_from([0, 1]), request=st.sampled_from(REQUESTS))
    def propose(self, who, request):
        reply = self.run(self.chats[who].press(request[0], request[1], **request[2]))
        return multiple(*((who, card["action_id"]) for card in reply.cards if "action_id" in card))

    @rule(card=cards, trouble=st.sampled_from(TROUBLES), clicks=st.sampled_from([1, 2]))
    def confirm_and_approve(self, card, trouble, clicks):
        async def work():
            await asyncio.gather(*(self.chats[card[0]].confirm(card[1]) for _ in range(clicks)))
            actions = self.site.waybill.actions
            await actions.approve(await actions.get(card[1]), "lead")

        self.survive(work(), trouble)

    @rule(request=st.sampled_from(REQUESTS), trouble=st.sampled_from(TROUBLES))
    def ask_again_from_the_start(self, request, trouble):
        for who, befalls in enumerate((trouble, "none")):
            for card in self.propose(who, request).values:
                self.confirm_and_approve(card, befalls, 1)

    @rule(trouble=st.sampled_from(TROUBLES))
    def time_passes(self, trouble):
        while self.late:
            self.run(self.land(self.late.pop()))
        self.survive(self.site.wait(minutes=6), trouble)

    @rule()
    def restart(self):
        self.run(self.site.restart())
        self.rig()

    @invariant()
    def no_double_effect_and_no_receipt_without_one(self):
        landed = [action for action in self.run(self.site.rows(Action)) if self.effects[action.id]]
        assert all(count <= 1 for count in self.effects.values())
        assert len({action.fingerprint for action in landed}) == len(landed)
        for card in (card for message in self.run(self.site.rows(Message)) for card in message.cards):
            if card.type == "receipt" and card.status != "pending":
                assert self.effects[card.action_id] == (card.status == "done")

    def teardown(self):
        self.run(self.site.stop())
        self.runner.close()
        self.folder.cleanup()


TestNeverTwice = pytest.mark.slow(NeverTwice.TestCase)
TestNeverTwice.settings = settings(
    max_examples=8,
    stateful_step_count=16,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=["too_slow"],
)
