from typing import Any
from urllib.parse import quote, urlencode

from litestar import Response, Router, get
from litestar.datastructures import ResponseHeader
from litestar.di import Provide
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.params import FromPath
from litestar.response import Redirect

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import AgentError, BusinessError
from prompts.catalog import Catalog
from service.actions.journal import Overtaken
from service.operators.accounts import Accounts
from service.ops.switches import Switchboard
from service.web.console import (
    after_sales,
    audit,
    conversations,
    export,
    health,
    item,
    login,
    overview,
    questions,
    queue,
    reference,
    rollbacks,
    start,
)
from service.web.console.page import NotSignedIn, Page, Refused, require_sign_in, set_flash, templates
from service.web.requests import AnyRequest

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def console_routes(
    accounts: Accounts, catalog: Catalog, switches: Switchboard, database: Database, clock: Clock
) -> Router:
    environment = templates()

    def page_for(request: AnyRequest) -> Page:
        return Page(request, environment, catalog, switches, database, clock)

    def explain(request: AnyRequest, error: Exception) -> Response[Any]:
        return _explain(page_for(request), error)

    parts = (
        queue,
        item,
        start,
        after_sales,
        conversations,
        export,
        rollbacks,
        health,
        audit,
        overview,
        questions,
        reference,
    )
    private = Router(
        "/",
        route_handlers=[login.sign_out, no_such_page, *(route for part in parts for route in part.ROUTES)],
        guards=[require_sign_in(accounts)],
    )
    return Router(
        "/console",
        route_handlers=[login.show, login.sign_in, private],
        dependencies={"page": Provide(page_for, sync_to_thread=False)},
        exception_handlers=dict.fromkeys(
            (NotSignedIn, PermissionDeniedException, NotFoundException, AgentError, Refused), explain
        ),
        response_headers=[ResponseHeader(name=name, value=value) for name, value in HEADERS.items()],
        request_max_body_size=1_000_000,  # a bulk rollback posts every id that its preview showed
        include_in_schema=False,
    )


@get("/{anything:path}")
async def no_such_page(anything: FromPath[str]) -> None:
    raise NotFoundException


def _explain(page: Page, error: Exception) -> Response[Any]:
    url, was_a_form = page.request.url, page.request.method == "POST"
    match error:
        case NotSignedIn():
            wanted = page.origin if was_a_form else "?".join(filter(None, (quote(url.path), url.query)))
            return Redirect(f"/console/login?{urlencode({'next': wanted})}", status_code=303)
        case PermissionDeniedException() | NotFoundException():
            key = error.detail if page.word.has(error.detail) else f"error.{error.status_code}"
            return page.render("message", error.status_code, text=page.word(key))
        case Refused():
            why = page.word(error.key, **error.values)
        case BusinessError():
            why = page.word.why_refused(error)
        case AgentError() if isinstance(error, Overtaken) or error.code == "conflict":
            why = page.word("error.stale")
        case AgentError() if error.code.startswith("database"):
            return page.render("message", 503, text=page.word("error.database"))
        case _:
            why = page.word("error.unavailable")
    if not was_a_form:
        return page.render("message", 503, text=why)
    back = Redirect(page.origin, status_code=303)
    set_flash(back, "refused", why)
    return back
