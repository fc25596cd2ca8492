from collections.abc import Sequence
from pathlib import Path
from typing import Any

from litestar import Litestar, Response, get
from litestar.config.cors import CORSConfig
from litestar.connection import ASGIConnection
from litestar.di import NamedDependency, Provide
from litestar.exceptions import HTTPException, PermissionDeniedException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.response import Redirect
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler

from fallbacks.errors import AgentError
from service.customers.access import Unauthorized
from service.customers.card_numbers import CardMasker
from service.customers.limits import RateLimited
from service.customers.shares import Pace, Seats
from service.operators.database_watch import DatabaseWatch
from service.ops.logs import log_bug
from service.web.channels import channel_routes
from service.web.chat import chat_routes
from service.web.console.routes import console_routes
from service.web.door import Door
from service.web.embed import widget_routes
from service.web.inbox import Inbox
from service.web.metrics import metrics
from service.web.proxies import Proxies
from service.web.requests import AnyRequest
from service.web.stream import STREAMS_EACH, STREAMS_PER_TURN, Lookout, Streams
from service.web.uploads import Uploads
from service.wiring import Waybill

LARGEST_BODY = 64_000  # bytes: the longest message, with every character escaped


@get("/", include_in_schema=False)
async def to_the_console() -> Redirect:
    """Customers come through the widget, so whoever opens the address itself is of the team."""
    return Redirect("/console", status_code=303)


@get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "ok"}


@get("/readyz")
async def ready(database_watch: NamedDependency[DatabaseWatch]) -> dict[str, str]:
    """Only the database counts: Waybill is made to answer without the rest."""
    await database_watch.require_writable()
    return {"status": "ok"}


def create_app(waybill: Waybill, more_routes: Sequence[ControllerRouterHandler] = ()) -> Litestar:
    origins = waybill.settings.allowed_origins

    async def listed_origin(connection: ASGIConnection[Any, Any, Any, Any], _handler: object) -> None:
        # CORS only hides the answer from another site. This stops the request.
        origin = connection.headers.get("Origin")
        if origin and origin not in origins and origin.partition("://")[2] != connection.headers.get("Host"):
            raise PermissionDeniedException("This origin is not in WAYBILL_ALLOWED_ORIGINS.")

    routes: list[ControllerRouterHandler] = [
        alive,
        ready,
        metrics,
        chat_routes(),
        *channel_routes(waybill.settings),
        console_routes(waybill.accounts, waybill.catalog, waybill.switches, waybill.database, waybill.clock),
        create_static_files_router("/static", directories=[Path(__file__).parent / "static"]),
        widget_routes(),
        *(more_routes or [to_the_console]),  # the demo has its storefront at /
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
    settings, database = waybill.settings, waybill.database
    pace = Pace(settings.rate_limit, settings.deadline, waybill.clock)
    door, cards = Door(waybill.access, pace), CardMasker(waybill.sources)
    most_streams = STREAMS_PER_TURN * settings.capacity
    stream_seats = Seats(most_streams, STREAMS_EACH if settings.rate_limit else most_streams)
    lookout = Lookout(waybill.access, waybill.events, waybill.clock)
    parts = vars(waybill) | {
        "pace": pace,
        "door": door,
        "inbox": Inbox(door, waybill.limits, cards, waybill.runner, waybill.catalog, database),
        "streams": Streams(waybill.access, lookout, waybill.events, database, stream_seats, pace),
        "uploads": Uploads(),
        "proxies": Proxies(waybill.shared_state),
    }

    def provide(part: object) -> Provide:
        return Provide(lambda: part, sync_to_thread=False)

    return {name: provide(part) for name, part in parts.items()}


def explain(_request: AnyRequest, error: Exception) -> Response[dict[str, Any]]:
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
        case HTTPException(status_code=413):
            status, detail = 413, "The body is too large. A photo may have 10 MB, and a message 64 KB."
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
