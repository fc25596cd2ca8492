from typing import Any

from litestar import Response, Router
from litestar.datastructures import ResponseHeader
from litestar.di import Provide
from litestar.exceptions import PermissionDeniedException

from fallbacks.clock import Clock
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
    login,
    overview,
    questions,
    queue,
    reference,
    rollbacks,
)
from service.web.console.forms import BadForm
from service.web.console.page import NotSignedIn, Page, require_sign_in, templates
from service.web.requests import AnyRequest

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def console_routes(accounts: Accounts, catalog: Catalog, switches: Switchboard, clock: Clock) -> Router:
    environment = templates()

    def page_for(request: AnyRequest) -> Page:
        return Page(request, environment, catalog, switches, clock)

    def explain(request: AnyRequest, error: Exception) -> Response[Any]:
        return _explain(page_for(request), error)

    parts = (
        queue,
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
        route_handlers=[login.sign_out, *(route for part in parts for route in part.ROUTES)],
        guards=[require_sign_in(accounts)],
    )
    return Router(
        "/console",
        route_handlers=[login.show, login.sign_in, private],
        dependencies={"page": Provide(page_for, sync_to_thread=False)},
        exception_handlers=dict.fromkeys(
            (NotSignedIn, PermissionDeniedException, AgentError, BadForm), explain
        ),
        response_headers=[ResponseHeader(name=name, value=value) for name, value in HEADERS.items()],
        request_max_body_size=1_000_000,  # a bulk rollback posts every id that its preview showed
        include_in_schema=False,
    )


def _explain(page: Page, error: Exception) -> Response[Any]:
    match error:
        case NotSignedIn():
            return page.go("/console/login")
        case PermissionDeniedException():
            return page.render("message", 403, text=page.word("error.forbidden"))
        case BadForm():
            return page.go(flash=page.word("error.bad_form"))
        case BusinessError():
            return page.go(flash=page.say.either(error.code, "state.rejected", **error.values))
        case AgentError() if isinstance(error, Overtaken) or error.code == "conflict":
            return page.go(flash=page.word("error.overtaken"))
        case AgentError() if error.code.startswith("database"):
            return page.render("message", 503, text=page.word("error.database"))
    return page.render("message", 503, text=page.word("error.unavailable"))
