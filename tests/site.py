"""The rehearsal site, with what only tests need."""

import asyncio

from service.evals import site
from service.evals.chat import Chat, Reply
from service.evals.site import SECRET, FakeClock, identity, listening
from service.settings import Settings
from service.store import traces
from service.store.tables import Action, AuditEntry

__all__ = ["SECRET", "Chat", "FakeClock", "Reply", "Site", "bugs", "eventually", "identity", "listening"]


async def eventually(condition):
    """Wait for something that another task is about to do."""
    async with asyncio.timeout(20):
        while not (result := await value if asyncio.iscoroutine(value := condition()) else value):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result


def bugs(logs):
    """Takes the logged bugs out of `logs`, for a test that expects them. Any that is left fails the test."""
    found = [line["error_type"] for line in logs if line["event"] == "bug"]
    logs[:] = [line for line in logs if line["event"] != "bug"]
    return found


class Site(site.Site):
    settings_class = Settings  # some tests are about what is read from the environment

    async def rows(self, table):
        """Actions in the order in which they were stored, which PostgreSQL does not keep by itself."""
        found = await super().rows(table)
        if table is not Action:
            return found
        entries = sorted(await super().rows(AuditEntry), key=lambda each: each.id, reverse=True)
        first = {each.action_id: each.id for each in entries}
        return sorted(found, key=lambda action: first.get(action.id, 0))

    async def action(self, reply):
        return await self.waybill.actions.get(reply.action_id)

    async def faults(self, **faults):
        (await self.http.post("/api/demo/faults", json=faults)).raise_for_status()

    async def switch(self, kind, target, value, **options):
        await self.waybill.switches.set(kind, target, value, actor="test", **options)

    async def spans(self, reply, event_type):
        turn, *_ = await self.waybill.database.read(lambda session: traces.find(session, reply.trace_id))
        return [(span.name, span.error_type) for span in turn.spans if span.event_type == event_type]
