"""Downloading a conversation as a scenario."""

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException
from litestar.params import FromPath
from sqlmodel import col, select

from service.operators.export.scenario import export
from service.store.tables import Action, Conversation, Message
from service.web.console.conversations import orders_of
from service.web.console.page import Page


@get("/conversations/{conversation_id:str}/scenario")
async def download(page: NamedDependency[Page], conversation_id: FromPath[str]) -> Response[str]:
    if not page.person.may("operator"):
        raise PermissionDeniedException
    conversation, here = await page.get(Conversation, conversation_id), {"conversation_id": conversation_id}
    if (
        orders := await orders_of(page, conversation)
    ) is None:  # they say which names and addresses to replace
        return page.render("message", 503, text=page.word("orders.unavailable"))
    said = select(Message).filter_by(**here).order_by(col(Message.seq))
    changes = select(Action).filter_by(**here).order_by(col(Action.created_at))
    messages, actions = await page.read(
        lambda session: (session.exec(said).all(), session.exec(changes).all())
    )
    return Response(
        export(conversation, messages, orders, actions, page.waybill.clock.now()),
        media_type="text/yaml",
        headers={"Content-Disposition": 'attachment; filename="scenario.yaml"'},
    )


ROUTES = [download]
