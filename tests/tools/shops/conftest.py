"""The shops that the contract runs on. docs/forking.md says how to run it on your own adapter."""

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
from tools.registry import TOOLS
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
        shop = BuiltinShop(database, [tool.name for tool in TOOLS], clock)
        await shop.load(ORDERS)
        yield Backend(shop, shop.load)


@pytest.fixture
async def own(request, clock):
    async with connect_shop(ShopSettings(shop=request.config.getoption("--shop")), clock) as shop:
        await shop.clear()
        await shop.load(ORDERS)
        yield Backend(shop, shop.load)


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames:
        shops = ["own"] if metafunc.config.getoption("--shop") else ["builtin", *REMOTE]
        metafunc.parametrize("backend", shops, indirect=True)


@pytest.fixture
def backend(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=REMOTE)
def remote(request):
    return request.getfixturevalue(request.param)
