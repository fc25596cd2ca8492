"""An operator, as the console sees one."""

import re

from service.store.tables import Ticket


class Lead:
    """Somebody signed in to the console."""

    def __init__(self, site, http):
        self.site, self.http = site, http

    async def get(self, path=""):
        response = await self.http.get(path if path.startswith("/console") else f"/console{path}")
        assert response.status_code == 200, response.text
        return response.text

    async def post(self, path, **fields):
        """The page that follows."""
        csrf = re.search(r'name="csrf" value="(\w+)"', await self.get("/rollbacks"))[1]
        return await self.http.post(f"/console{path}", data={"csrf": csrf} | fields)

    async def ticket(self):
        return [ticket for ticket in await self.site.rows(Ticket) if not ticket.closed_at][-1]

    async def decide(self, choice, ticket=None, **fields):
        ticket = ticket or await self.ticket()
        return (await self.post(f"/items/{ticket.reference}/decide", choice=choice, **fields)).text


async def paused_refund(site, amount="40", order_id="1003", **claims):
    chat = await site.chat(**claims)
    await chat.confirm(await chat.press("request_refund", order_id, amount=amount, reason="<b>scuffed</b>"))
    return chat
