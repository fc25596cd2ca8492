"""To put your own adapter through the contract, add a fixture like `shopify`, and its name to REMOTE."""

from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import pytest

from fallbacks.database import Database
from service.connections.shops import connect_shop
from service.settings import ShopSettings
from tests.site import listening
from tests.tools.shops.fake import Fake
from tests.tools.shops.fake_shopify import FakeShopify
from tests.tools.shops.fake_woocommerce import FakeWooCommerce
from tests.tools.shops.samples import ORDERS
from tools.shops.builtin.shop import MIGRATIONS, BuiltinShop
from tools.shops.shop import Shop

REMOTE = ["shopify", "woocommerce"]


@dataclass
class Backend:
    """A shop that holds the sample orders."""

    shop: Shop
    load: Callable  # adds more orders, or replaces some
    fake: Fake | None = None
    settings: dict = field(default_factory=dict)


@asynccontextmanager
async def served(fake):
    async def load(orders):
        for order in orders:
            fake.add(order)

    await load(ORDERS)
    async with listening(fake) as url, connect_shop(ShopSettings(**fake.settings(url)), fake.clock) as shop:
        yield Backend(shop, load, fake, fake.settings(url))


@pytest.fixture
async def shopify(clock):
    async with served(FakeShopify(clock)) as backend:
        yield backend


@pytest.fixture
async def woocommerce(clock):
    async with served(FakeWooCommerce(clock)) as backend:
        yield backend


@pytest.fixture
async def builtin(tmp_path, clock):
    with Database(f"sqlite:///{tmp_path}/shop.db") as database:
        await database.migrate(MIGRATIONS)
        shop = BuiltinShop(database, ["cancel_order", "change_address", "request_refund"], clock)
        await shop.load(ORDERS)
        yield Backend(shop, shop.load)


@pytest.fixture(params=["builtin", *REMOTE])
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=REMOTE)
def remote(request):
    return request.getfixturevalue(request.param)
