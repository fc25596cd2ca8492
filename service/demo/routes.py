"""The routes that only `waybill demo` has."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from litestar.static_files import create_static_files_router

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.dependency import Dependency
from fallbacks.trace import Span
from service.customers.access import sign_identity
from service.demo.carriers import PROVIDERS
from service.demo.demo import Demo
from service.demo.faults import Faults
from service.demo.sample import CUSTOMERS
from service.store import conditions, traces

STOREFRONT = Path(__file__).parent / "storefront"


def demo_routes(demo: Demo, dependencies: Sequence[Dependency], database: Database, clock: Clock) -> Router:
    page = (STOREFRONT / "index.html").read_bytes()

    def state() -> dict[str, Any]:
        names = {each.name: each.model_name for each in dependencies}
        return demo.faults.model_dump(exclude={"first_carrier", "checker"}) | {
            "models": {role: names.get(role) for role in ("primary", "backup")}
        }

    @get("/", include_in_schema=False)
    async def storefront() -> Response[bytes]:
        return Response(page, media_type="text/html")

    @get("/api/demo/customers")
    async def customers() -> list[dict[str, str]]:
        return [
            {
                "id": each.id,
                "name": each.name,
                "email": each.email,
                "locale": each.locale,
                "identity": sign_identity(demo.secret, each.id, clock.now(), each.email),
            }
            for each in CUSTOMERS
        ]

    @get("/api/demo/faults")
    async def faults() -> dict[str, Any]:
        return state()

    @post("/api/demo/faults", status_code=200)
    async def set_faults(data: JSONBody[Faults]) -> dict[str, Any]:
        demo.faults.update(data)
        # What is mended here works at once, without waiting for its breaker to cool down.
        for dependency in dependencies:
            part = "carrier" if dependency.name in PROVIDERS else dependency.name
            if part in data.model_fields_set and getattr(data, part) in ("none", "lose_reply"):
                await dependency.breaker.close()
                key: conditions.Key = dependency.kind, dependency.name
                await database.write(conditions.update, {key: {"is_failing": False}})
        return state()

    @get("/api/demo/traces/{trace_id:str}")
    async def trace(trace_id: FromPath[str]) -> list[Span]:
        if not (found := await database.read(traces.find, trace_id)):
            raise NotFoundException("No such trace.")
        return found[0].spans

    @get("/api/demo/orders/{order_id:str}")
    async def order(order_id: FromPath[str]) -> dict[str, Any]:
        if not (found := await demo.shop.order(order_id)):
            raise NotFoundException("No such order.")
        calls = demo.write_calls[f"order:{order_id}"]
        return {"status": found.status, "refunded": float(found.refunded.amount), "write_calls": calls}

    files = create_static_files_router("/demo", directories=[STOREFRONT])
    return Router("/", route_handlers=[storefront, customers, faults, set_faults, trace, order, files])
