import secrets
from dataclasses import dataclass
from typing import Any, get_args

from litestar import Request, Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotAuthorizedException
from prometheus_client import generate_latest
from prometheus_client.core import Metric

from fallbacks.errors import Level
from service.ops.alerts import alerts
from service.ops.metrics import collect
from service.ops.objective import OUTCOMES
from service.wiring import Waybill


@dataclass(frozen=True)
class Scrape:
    metrics: list[Metric]

    def collect(self) -> list[Metric]:
        return self.metrics


@get("/metrics", include_in_schema=False)
async def metrics(request: Request[Any, Any, Any], waybill: NamedDependency[Waybill]) -> Response[bytes]:
    token, given = waybill.settings.metrics_token, request.headers.get("Authorization", "")
    if not token or not secrets.compare_digest(given.encode(), f"Bearer {token.get_secret_value()}".encode()):
        raise NotAuthorizedException(
            "Set WAYBILL_METRICS_TOKEN, and send it as a bearer token.",
            headers={"WWW-Authenticate": "Bearer"},
        )
    known = {
        "outcome": OUTCOMES,
        "level": get_args(Level),
        "tool": (*waybill.runner.turns.tools, *waybill.actions.proposals.checks.tools),
        "dependency": tuple(each.name for each in waybill.dependencies),
        "model": tuple(each.name for each in waybill.dependencies if each.kind == "model"),
    }
    found = await waybill.database.read(
        lambda session: list(collect(session, waybill.clock.now(), alerts(waybill.settings), known))
    )
    return Response(generate_latest(Scrape(found)), media_type="text/plain; version=0.0.4")
