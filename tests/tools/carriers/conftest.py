from contextlib import AsyncExitStack
from dataclasses import dataclass
from unittest.mock import AsyncMock, Mock

import pytest

from fallbacks.database import Database
from service.connections.carriers import connect_carriers
from service.demo.carriers import DemoCarrier
from service.settings import CarrierSettings
from service.store.pacing import PacingSlot
from tests.site import listening
from tests.tools.carriers.fakes import SHIPPED, Fake, Fake17Track, FakeAfterShip, FakeKuaidi100, scans
from tools.carriers.carrier import Carrier, Shipment, shop_events
from tools.records import Event


def shipment(number, **changes):
    events = [Event(at=at, stage=stage, location=place) for at, stage, place in reversed(scans(number))]
    details = {"carrier": "UPS", "phone": "+1 312 555 0142", "postcode": "60614", "country": "US"}
    return Shipment(tracking_number=number, shipped_at=SHIPPED, events=events, **details | changes)


@dataclass
class Rig:
    carrier: Carrier
    fake: Fake | None = None  # None for a carrier that calls nothing

    async def track(self, number, **changes):
        return await self.carrier.track(shipment(number, **changes))


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
async def closing():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def serve(closing):
    """Starts these fakes, and gives the settings that list them."""

    async def serve(*fakes, **options):
        settings = {"carriers": ",".join(fake.name for fake in fakes)}
        for fake in fakes:
            settings |= fake.settings(await closing.enter_async_context(listening(fake)), **options)
        return settings

    return serve


@pytest.fixture
def connect(serve, closing, tmp_path, clock):
    """Each call is another worker on the same database."""

    async def connect(fake, **options):
        database = closing.enter_context(Database(f"sqlite:///{tmp_path}/turns.db"))
        PacingSlot.__table__.create(database.engine, checkfirst=True)
        settings = CarrierSettings(**await serve(fake, **options))
        (carrier,) = await closing.enter_async_context(connect_carriers(settings, database, clock))
        return Rig(carrier, fake)

    return connect


@pytest.fixture
async def track17(connect, clock):
    return await connect(Fake17Track(clock))


@pytest.fixture
async def aftership(connect, clock):
    return await connect(FakeAfterShip(clock))


@pytest.fixture
async def kuaidi100(connect, clock):
    return await connect(FakeKuaidi100(clock))


@pytest.fixture
def demo():
    return Rig(DemoCarrier("demo-a"))


@pytest.fixture
def shop():
    return Rig(Mock(track=AsyncMock(side_effect=shop_events)))
