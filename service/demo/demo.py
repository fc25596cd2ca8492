"""What `waybill demo` puts in place of the outside world."""

import secrets
from collections import Counter
from datetime import datetime

from sqlmodel import Session

from fallbacks.database import Database
from prompts.files import ConfigError
from service.demo.carriers import PROVIDERS, DemoCarrier
from service.demo.faults import BreakableCarrier, BreakableModel, BreakableShop, Faults
from service.demo.sample import sample_records
from service.models.messages import Model
from service.models.vendors import ModelRole
from service.settings import Settings
from service.store.setup import empty
from service.store.tables import Table
from tools.shops.builtin.shop import BuiltinShop
from tools.shops.builtin.tables import OrderRow, ShopTable, row_of
from tools.shops.shop import Shop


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
        self.carriers = [
            BreakableCarrier(DemoCarrier(name), self.faults, first=name == PROVIDERS[0]) for name in PROVIDERS
        ]
        self._reset = reset

    async def open_shop(self, shop: BuiltinShop, database: Database, now: datetime) -> Shop:
        def seed(session: Session) -> None:
            if self._reset:
                empty(session, Table, ShopTable)
            if not session.get(OrderRow, "1001"):
                session.add_all(map(row_of, sample_records(now)))

        await database.write_alone(seed)
        self.shop = shop
        return BreakableShop(shop, self.faults, self.write_calls)

    def breakable_model(self, role: ModelRole, model: Model) -> Model:
        return BreakableModel(model, role, self.faults)
