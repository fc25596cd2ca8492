"""What `waybill demo` adds to `serve`: the sample shop, and ways to break things."""

import asyncio
import inspect
import secrets
from collections import Counter
from typing import Any, Literal, TypeVar, cast

from pydantic import BaseModel
from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import ErrorClass, RetryableError
from prompts.catalog import Catalog
from prompts.files import ConfigError
from service.demo.carriers import DemoCarrier
from service.demo.sample import sample_records
from service.settings import Settings
from service.store.setup import empty
from service.store.tables import Table
from tools.carriers.carrier import Carrier
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.builtin.tables import OrderRow, ShopTable, row_of
from tools.shops.shop import Shop
from tools.writes import Write

T = TypeVar("T")
Fault = Literal["none", "error", "hang"]

PROVIDERS = ("demo-a", "demo-b")


class Faults(BaseModel, extra="forbid"):
    carrier: Fault = "none"
    shop: Literal[Fault, "lose_reply"] = "none"
    primary: Fault = "none"
    backup: Fault = "none"


class Demo:
    shop: BuiltinShop

    def __init__(self, settings: Settings, *, reset: bool = False) -> None:
        if settings.shop != "builtin":
            raise ConfigError(
                "WAYBILL_SHOP names a real shop, which the demo must not touch. Use `waybill serve`."
            )
        configured = settings.identity_secret
        self.secret = configured.get_secret_value() if configured else secrets.token_urlsafe(32)
        self.faults = Faults()
        self.write_calls = Counter[str]()
        self._reset = reset

    async def open_shop(self, shop: BuiltinShop, database: Database, catalog: Catalog, clock: Clock) -> Shop:
        def seed(session: Session) -> None:
            if self._reset:
                empty(session, Table, ShopTable)
            if not session.get(OrderRow, "1001"):
                session.add_all(map(row_of, sample_records(clock.now().astimezone(catalog.shop.time_zone))))

        await database.write_alone(seed)
        self.shop = shop
        return self.breakable("shop", self.shop)

    def carriers(self) -> list[Carrier]:
        return [self.breakable("carrier", DemoCarrier(name)) for name in PROVIDERS]

    def breakable(self, part: str, target: T) -> T:
        return cast(T, Breakable(self, part, target))


class Breakable:
    """Stands in front of a model, shop or carrier, and fails or hangs in its place when told to."""

    def __init__(self, demo: Demo, part: str, target: object) -> None:
        self._demo = demo
        self._part = part
        self._target = target

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._target, name)
        if not inspect.iscoroutinefunction(member):
            return member

        async def call(*arguments: object) -> object:
            fault = getattr(self._demo.faults, self._part)
            if fault == "hang":
                await asyncio.Event().wait()
            if fault == "error":
                error_class: ErrorClass = "model" if self._part in ("primary", "backup") else "tool"
                raise RetryableError(error_class, "server_error", "Broken on purpose, from the demo page.")
            if name == "apply" and isinstance(write := arguments[0], Write):
                self._demo.write_calls[write.record] += 1
            answer = await member(*arguments)
            if name == "apply" and fault == "lose_reply":
                await asyncio.Event().wait()
            return answer

        return call
