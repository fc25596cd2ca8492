"""The routes that only `waybill demo` has."""

from pathlib import Path
from typing import Any

from litestar import Response, Router, get, post
from litestar.exceptions import NotFoundException
from litestar.params import FromPath, JSONBody
from litestar.static_files import create_static_files_router

from service.customers.access import sign_identity
from service.demo.demo import PROVIDERS, Demo, Faults
from service.demo.sample import CUSTOMERS
from service.store import traces
from service.wiring import Waybill

STOREFRONT = Path(__file__).parent / "storefront"


def demo_routes(waybill: Waybill, demo: Demo) -> Router:
    page = (STOREFRONT / "index.html").read_bytes()

    def state() -> dict[str, Any]:
        names = {each.name: each.model_name for each in waybill.dependencies}
        return demo.faults.model_dump() | {
            "models": {role: names.get(role) for role in ("primary", "backup")}
        }

    @get("/", include_in_schema=False)
    async def storefront() -> Response[bytes]:
        return Response(page, media_type="text/html")

    @get("/api/demo/customers")
    async def customers() -> list[dict[str, str]]:
        return [
            {
                "id": c.id,
                "name": c.name,
                "email": c.email,
                "locale": c.locale,
                "identity": sign_identity(demo.secret, c.id, waybill.clock.now(), c.email),
            }
            for c in CUSTOMERS
        ]

    @get("/api/demo/faults")
    async def faults() -> dict[str, Any]:
        return state()

    @post("/api/demo/faults", status_code=200)
    async def set_faults(data: JSONBody[Faults]) -> dict[str, Any]:
        changes = data.model_dump(exclude_unset=True)
        demo.faults = demo.faults.model_copy(update=changes)
        # What is mended here works at once, without waiting for its breaker to cool down.
        for dependency in waybill.dependencies:
            if changes.get("carrier" if dependency.name in PROVIDERS else dependency.name) in (
                "none",
                "lose_reply",
            ):
                await dependency.breaker.close()
        return state()

    @get("/api/demo/traces/{trace_id:str}")
    async def trace(trace_id: FromPath[str]) -> list[dict[str, Any]]:
        if not (found := await waybill.database.read(lambda session: traces.find(session, trace_id))):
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
