"""A running Waybill with the sample shop, over real sockets on the loopback address."""

import asyncio
import random
import socket
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx
import jwt
import uvicorn
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource

from fallbacks.clock import Clock
from fallbacks.errors import RetryableError
from service.demo.demo import Demo
from service.demo.routes import demo_routes
from service.evals.chat import Chat, Json, Reply, Unexpected
from service.evals.scripted_vendor import Vendor
from service.settings import Settings
from service.store import rows
from service.store.rows import Row
from service.web.app import create_app
from service.wiring import open_waybill
from tools.registry import TOOLS
from tools.tool import Tool
from tools.writes import WriteTool

SECRET = "a-secret-that-only-rehearsals-use"


class FakeClock(Clock):
    """Stands still unless it is moved, and notes each sleep instead of sleeping."""

    def __init__(self) -> None:
        self.time = datetime(2026, 3, 18, 15, tzinfo=UTC)
        self.sleeps: list[float] = []
        self._random = random.Random(1)

    def now(self) -> datetime:
        return self.time

    def advance(self, **duration: float) -> None:
        self.time += timedelta(**duration)

    async def sleep(self, seconds: float) -> None:
        self.sleeps.append(seconds)

    def uniform(self, low: float, high: float) -> float:
        return self._random.uniform(low, high)


class SealedSettings(Settings):
    """Only what is passed in: nothing from the environment or `.env`."""

    @classmethod
    def settings_customise_sources(  # type: ignore[override]
        cls, _class: type[BaseSettings], init_settings: PydanticBaseSettingsSource, **_others: object
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)


@asynccontextmanager
async def listening(app: Callable[..., Any]) -> AsyncIterator[str]:
    config = uvicorn.Config(app, lifespan="off", log_level="critical", interface="asgi3", proxy_headers=False)
    server = uvicorn.Server(config)
    config.load()
    server.lifespan = config.lifespan_class(config)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    await server.startup([listener])
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        server.servers[0].close()
        for connection in list(server.server_state.connections):
            connection.transport.abort()
        for task in server.server_state.tasks:
            task.cancel()
        await asyncio.gather(*server.server_state.tasks, return_exceptions=True)


def identity(sub: str, secret: str = SECRET, **claims: object) -> str:
    return jwt.encode({"sub": sub, "exp": time.time() + 600, **claims}, secret, algorithm="HS256")


class Site:
    """Its timers run only in `wait`, so nothing happens behind a rehearsal's back."""

    settings_class: type[Settings] = SealedSettings
    demo: Demo

    def __init__(
        self,
        folder: Path,
        clock: FakeClock,
        *,
        primary: Vendor | None = None,
        backup: Vendor | None = None,
        checker: Vendor | None = None,
        demo: bool = True,
        tools: Sequence[Tool | WriteTool] = TOOLS,
        **settings: Any,
    ) -> None:
        self.clock, self._demo, self._tools = clock, demo, tools
        vendors = {"primary": primary, "backup": backup, "checker": checker}
        self.vendors = {role: vendor for role, vendor in vendors.items() if vendor}
        defaults = {"data_dir": folder / "data", "config_dir": folder / "config", "identity_secret": SECRET}
        self._settings: Json = {**defaults, "_env_file": None, "rate_limit": 0, **settings}

    async def start(self) -> "Site":
        self._running, settings = AsyncExitStack(), dict(self._settings)
        enter = self._running.enter_async_context
        for role, vendor in self.vendors.items():
            url = await enter(listening(vendor))
            settings[f"{role}_model"] = f"{vendor.dialect}:{vendor.name}"
            settings[f"{role}_base_url"] = url if vendor.dialect == "anthropic" else f"{url}/v1"
        self.settings = self.settings_class(**settings)
        demo = Demo(self.settings) if self._demo else None
        if demo:
            self.demo = demo
        self.waybill = await enter(
            open_waybill(self.settings, self.clock, demo=demo, tools=self._tools, run_timers=False)
        )
        routes = (
            [demo_routes(demo, self.waybill.dependencies, self.waybill.database, self.clock)] if demo else []
        )
        self.url = await enter(listening(create_app(self.waybill, routes)))
        timeout = max(60, self.settings.deadline + 10)
        # It speaks only plain HTTP, and loading the certificates would slow every start.
        self.http = await enter(
            httpx.AsyncClient(base_url=self.url, timeout=timeout, verify=False, trust_env=False)
        )
        return self

    async def stop(self) -> None:
        await self._running.aclose()

    async def restart(self, **settings: Any) -> None:
        await self.stop()
        self._settings |= settings
        await self.start()

    async def chat(self, customer: str | None = "c1", locale: str | None = None, **claims: Any) -> Chat:
        body = {"identity": customer and identity(customer, **claims), "locale": locale}
        response = await self.http.post("/api/conversations", json=body)
        if response.status_code != 201:
            raise Unexpected(f"HTTP {response.status_code}: {response.text}")
        return Chat(self, response.json())

    async def ask(self, text: str, customer: str | None = "c1") -> Reply:
        return await (await self.chat(customer)).say(text)

    async def wait(self, **duration: float) -> None:
        """Let this much time pass, and then the timers run."""
        self.clock.advance(**duration)
        for timer in self.waybill.timers:
            try:
                await timer()
            except RetryableError as error:
                if error.code != "database_down":  # which a rehearsal may have brought about
                    raise

    def move_database(self, *, away: bool) -> None:
        """The folder really goes, so a command that is run meanwhile sees the outage too."""
        here = self.settings.data_dir
        there = here.with_name("unmounted")
        self.waybill.database.engine.dispose()
        source, target = (here, there) if away else (there, here)
        if source.exists():
            source.rename(target)

    async def rows(self, table: type[Row]) -> Sequence[Row]:
        return await self.waybill.database.read(rows.every, table)

    async def order(self, order_id: str) -> Json:
        return dict((await self.http.get(f"/api/demo/orders/{order_id}")).json())

    async def edit_order(self, order_id: str, **changes: object) -> None:
        """What the shop's own staff or apps do, behind Waybill's back."""
        if not (order := await self.demo.shop.order(order_id)):
            raise Unexpected(f"the sample shop has no order {order_id}")
        await self.demo.shop.load([order.model_copy(update=changes)])


@asynccontextmanager
async def throwaway(
    vendors: dict[str, Vendor], settings: dict[str, Any], clock: FakeClock | None = None, *, demo: bool = True
) -> AsyncIterator[Site]:
    """A site whose database, models and one notification channel all end with it."""
    async with AsyncExitStack() as closing:
        folder = Path(closing.enter_context(tempfile.TemporaryDirectory(prefix="waybill-")))
        (folder / "data").mkdir()
        own: dict[str, Any] = {
            key: value.format(folder=folder) if isinstance(value, str) else value
            for key, value in settings.items()
        }
        own["database_url"] = f"sqlite:///{folder}/data/demo.db"
        own.setdefault("public_url", "http://127.0.0.1:8000")  # or `waybill doctor` would fail
        own["notify_webhook"] = await closing.enter_async_context(listening(_accept))
        primary, backup = vendors.get("primary"), vendors.get("backup")
        site = Site(folder, clock or FakeClock(), primary=primary, backup=backup, demo=demo, **own)
        await site.start()
        closing.push_async_callback(site.stop)
        yield site


async def _accept(_scope: object, _receive: object, send: Callable[[object], Awaitable[None]]) -> None:
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})
