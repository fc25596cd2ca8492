"""Downloading a conversation as a scenario."""

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromPath

from fallbacks.database import Database
from service.operators.export.scenario import export
from service.store import action_rows, conversations
from service.store.tables import Conversation
from service.web.console.case import orders_of
from service.web.console.page import Page, found
from tools.sources import Sources


@get("/conversations/{conversation_id:str}/scenario")
async def download(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    sources: NamedDependency[Sources],
    conversation_id: FromPath[str],
) -> Response[str]:
    if not page.person.may("operator"):
        raise PermissionDeniedException
    conversation = await found(database, Conversation, conversation_id)
    orders = await orders_of(conversation, sources)
    if orders is None:  # they say which names and addresses to replace
        return page.render("message", 503, text=page.word("orders.unavailable"))
    messages = await database.read(conversations.latest_messages, conversation_id)
    newest_first = await database.read(action_rows.latest, conversation_id=conversation_id)
    return Response(
        export(conversation, messages, orders, newest_first[::-1]),
        media_type="text/yaml",
        headers={"Content-Disposition": 'attachment; filename="scenario.yaml"'},
    )


ROUTES = [download]
