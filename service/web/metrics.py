import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotAuthorizedException
from prometheus_client import generate_latest
from prometheus_client.core import Metric

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency
from fallbacks.errors import Level
from service.actions.states import STATES
from service.operators.database_watch import DatabaseWatch
from service.ops.alerts import alerts
from service.ops.metrics import collect
from service.ops.objective import OUTCOMES
from service.settings import Settings
from service.web.requests import AnyRequest
from tools.tool import Tool
from tools.writes import WriteTool


@dataclass(frozen=True)
class Scrape:
    metrics: list[Metric]

    def collect(self) -> list[Metric]:
        return self.metrics


@get("/metrics", include_in_schema=False)
async def metrics(
    request: AnyRequest,
    settings: NamedDependency[Settings],
    read_tools: NamedDependency[Mapping[str, Tool]],
    write_tools: NamedDependency[Mapping[str, WriteTool]],
    dependencies: NamedDependency[Sequence[Dependency]],
    database_watch: NamedDependency[DatabaseWatch],
    database: NamedDependency[Database],
    clock: NamedDependency[Clock],
) -> Response[bytes]:
    token, given = settings.metrics_token, request.headers.get("Authorization", "")
    if not token or not secrets.compare_digest(given.encode(), f"Bearer {token.get_secret_value()}".encode()):
        raise NotAuthorizedException(
            "Set WAYBILL_METRICS_TOKEN, and send it as a bearer token.",
            headers={"WWW-Authenticate": "Bearer"},
        )
    if database_watch.problem:  # it may still answer reads
        await database_watch.require_writable()
    known = {
        "outcome": OUTCOMES,
        "level": get_args(Level),
        "tool": (*read_tools, *write_tools),
        "kind": (*(row.ticket for row in STATES.values() if row.ticket), "failed_rollback"),
        "dependency": tuple(each.name for each in dependencies),
        "model": tuple(each.name for each in dependencies if each.kind == "model"),
    }
    found = await database.read(lambda session: list(collect(session, clock.now(), alerts(settings), known)))
    return Response(generate_latest(Scrape(found)), media_type="text/plain; version=0.0.4")
