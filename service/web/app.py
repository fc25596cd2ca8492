from collections.abc import Sequence
from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, Router, get
from litestar.config.cors import CORSConfig
from litestar.connection import ASGIConnection
from litestar.di import NamedDependency, Provide
from litestar.exceptions import HTTPException, PermissionDeniedException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from fallbacks.database import Database
from fallbacks.errors import AgentError
from service.customers.access import Unauthorized
from service.customers.limits import RateLimited
from service.ops.logs import log_bug
from service.store.setup import ping
from service.web.chat import chat_routes
from service.web.console.routes import console_routes
from service.web.embed import widget_routes
from service.web.inbox import Inbox
from service.web.metrics import metrics
from service.web.stream import Streams
from service.wiring import Waybill

LARGEST_BODY = 64_000  # bytes: the longest message, with every character escaped


@get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@get("/readyz")
async def ready(database: NamedDependency[Database]) -> dict[str, str]:
    """Only the database counts: Waybill is made to answer without the rest."""
    await database.read(ping)
    return {"status": "ok"}


def create_app(waybill: Waybill, more_routes: Sequence[Router] = ()) -> Litestar:
    origins = waybill.settings.allowed_origins

    def listed_origin(connection: ASGIConnection[Any, Any, Any, Any], _handler: object) -> None:
        # CORS only hides the answer from another site. This stops the request.
        origin = connection.headers.get("Origin")
        if origin and origin not in origins and origin.partition("://")[2] != connection.headers.get("Host"):
            raise PermissionDeniedException("This origin is not in WAYBILL_ALLOWED_ORIGINS.")

    routes: list[ControllerRouterHandler] = [
        alive,
        ready,
        metrics,
        chat_routes(),
        console_routes(waybill.accounts, waybill.catalog, waybill.switches, waybill.clock),
        create_static_files_router("/static", directories=[Path(__file__).parent / "static"]),
        widget_routes(),
        *more_routes,
    ]
    return Litestar(
        routes,
        dependencies=_dependencies(waybill),
        guards=[listed_origin],
        cors_config=CORSConfig(
            allow_origins=origins,
            allow_headers=["Authorization", "Content-Type", "Last-Event-ID"],
            expose_headers=["X-Trace-Id", "X-Agent-Level", "X-Agent-Model", "Retry-After"],
        ),
        exception_handlers={Exception: explain},
        request_max_body_size=LARGEST_BODY,
        openapi_config=OpenAPIConfig(
            "Waybill", "1", render_plugins=[JsonRenderPlugin(path=["/", "/openapi.json"])]
        ),
        logging_config=None,
    )


def _dependencies(waybill: Waybill) -> dict[str, Provide]:
    """A handler asks for a part of `Waybill` by its name, and gets only that."""
    parts = vars(waybill) | {
        "inbox": Inbox(waybill.access, waybill.limits, waybill.runner, waybill.catalog, waybill.database),
        "streams": Streams(waybill.access, waybill.events, waybill.database, waybill.settings.capacity),
    }

    def provide(part: object) -> Provide:
        return Provide(lambda: part, sync_to_thread=False)

    return {name: provide(part) for name, part in parts.items()}


def explain(_request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, Any]]:
    headers = {}
    match error:
        case Unauthorized():
            status, detail = 401, str(error)
        case RateLimited():
            status, detail, headers = 429, str(error), {"Retry-After": str(error.seconds)}
        case AgentError():
            status = 503
            detail = "Waybill cannot do that just now. Please try again."
            headers = {"Retry-After": "5"}
        case RecursionError():
            status, detail = 400, "The body is nested too deeply."
        case HTTPException(extra=list(fields)):
            problems = (
                f"{each.get('key', 'body')}: {each['message'].removeprefix('Value error, ')}"
                for each in fields
            )
            status, detail = error.status_code, "; ".join(problems)
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, error.headers or {}
        case _:
            log_bug(error)
            status, detail = 500, "Internal Server Error"
    return Response({"status_code": status, "detail": detail}, status_code=status, headers=headers)
