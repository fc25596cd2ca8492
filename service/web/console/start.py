"""An operator's own change: its form, filled in from the order, and the draft that it becomes."""

from collections.abc import Mapping

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from service.actions.actions import Actions
from service.customers.access import viewer_of
from service.web.console import forms, item_picker
from service.web.console.case import case_of, terms_for
from service.web.console.describe import to_review
from service.web.console.once import form_handler
from service.web.console.page import Done, Page, Refused
from tools.order_numbers import normalize
from tools.sources import Sources
from tools.writes import Arguments, WriteTool


@get("/conversations/{conversation_id:str}/start")
async def show(
    page: NamedDependency[Page],
    sources: NamedDependency[Sources],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    conversation_id: FromPath[str],
) -> Response[str]:
    case = await case_of(page, conversation_id)
    if not (tool := write_tools.get(page.query("tool"))):
        raise NotFoundException
    order, items, values = None, [], Arguments()
    if "order_id" in tool.schema["properties"]:
        terms = terms_for(case.conversation, sources)
        order = await sources.order(normalize(page.query("order_id")), terms)
        if not order or not viewer_of(case.conversation).owns(order):
            raise NotFoundException("error.not_their_order")
        (order,) = await sources.with_done_changes([order])
        values = {"order_id": order.id, "address": order.address.model_dump()}
        items = await item_picker.rows_for(tool.schema, {}, order, sources, terms)
    return page.render(
        "start",
        seen=case.stamp,
        conversation=case.conversation,
        tool=tool,
        order=order,
        items=items,
        inputs=list(forms.inputs(tool.schema, values)),
    )


@form_handler("/conversations/{conversation_id:str}/start")
async def start(
    page: NamedDependency[Page],
    actions: NamedDependency[Actions],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    conversation_id: FromPath[str],
) -> Done:
    page.require_as_seen((await case_of(page, conversation_id)).stamp)
    if not (tool := write_tools.get(page.form.get("tool", ""))):
        raise Refused("error.bad_form")
    arguments = forms.arguments(page, tool.schema)
    return await to_review(page, await actions.start(conversation_id, tool.name, arguments, page.person.name))


ROUTES = [show, start]
