from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, get
from litestar.config.cors import CORSConfig
from litestar.connection import ASGIConnection
from litestar.datastructures import State
from litestar.di import NamedDependency, Provide
from litestar.exceptions import HTTPException, PermissionDeniedException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler
from sqlmodel import select

from fallbacks.errors import AgentError
from service.customers.access import Unauthorized
from service.customers.limits import RateLimited
from service.demo.routes import demo_routes
from service.ops.logs import log_bug
from service.store.tables import Purpose
from service.web.chat import chat_routes
from service.web.console.page import templates
from service.web.console.routes import console_routes
from service.web.embed import widget_routes
from service.web.metrics import metrics
from service.wiring import Waybill

LARGEST_BODY = 64_000  # bytes: the longest message, with every character escaped


@get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@get("/readyz")
async def ready(waybill: NamedDependency[Waybill]) -> dict[str, str]:
    """Only the database counts: Waybill is made to answer without the rest."""
    await waybill.database.read(lambda session: session.exec(select(Purpose)).one())
    return {"status": "ok"}


def create_app(waybill: Waybill) -> Litestar:
    origins = waybill.settings.allowed_origins

    def listed_origin(connection: ASGIConnection[Any, Any, Any, Any], _handler: object) -> None:
        # CORS only hides the answer from another site. This stops the request.
        origin = connection.headers.get("Origin")
        if origin and origin not in origins and origin.partition("://")[2] != connection.headers.get("Host"):
            raise PermissionDeniedException("This origin is not in WAYBILL_ALLOWED_ORIGINS.")

    static = create_static_files_router("/static", directories=[Path(__file__).parent / "static"])
    routes: list[ControllerRouterHandler] = [
        alive,
        ready,
        metrics,
        chat_routes(),
        console_routes(),
        static,
        widget_routes(waybill),
    ]
    return Litestar(
        [*routes, demo_routes(waybill, waybill.demo)] if waybill.demo else routes,
        dependencies={"waybill": Provide(lambda: waybill, sync_to_thread=False)},
        state=State({"waybill": waybill, "templates": templates()}),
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
