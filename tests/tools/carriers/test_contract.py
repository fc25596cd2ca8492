"""What every carrier must do. For your own, add a fixture to conftest.py and its name to REMOTE."""

import asyncio

import pytest

from fallbacks.errors import AgentError
from tests.tools.carriers.fakes import DELIVERED, MOVING, NO_SCANS, RETURNED, UNKNOWN

REMOTE = ["track17", "aftership", "kuaidi100"]
remote = pytest.mark.parametrize("rig", REMOTE, indirect=True)


@pytest.fixture
def rig(request):
    rig = request.getfixturevalue(request.param)
    if rig.fake:
        rig.fake.know(MOVING, DELIVERED, RETURNED, NO_SCANS)
    return rig


every = pytest.mark.parametrize("rig", [*REMOTE, "demo", "shop"], indirect=True)


@every
async def test_scans_come_oldest_first_at_their_true_times(rig):
    tracking = await rig.track(MOVING)
    assert tracking.tracking_number == MOVING
    assert [(event.at.timestamp(), event.location) for event in tracking.events] == [
        (1773345600, "Portland, OR"),  # 2026-03-12 20:00 UTC
        (1773345600 + 7 * 3600, "Portland, OR"),
        (1773345600 + 30 * 3600, "Salt Lake City, UT"),
        (1773345600 + 62 * 3600, "Omaha, NE"),
    ]


@every
async def test_statuses_become_the_shared_stages(rig):
    endings = [(await rig.track(number)).events[-2:] for number in (MOVING, DELIVERED, RETURNED)]
    assert [[event.stage for event in ending] for ending in endings] == [
        ["in_transit", "in_transit"],
        ["out_for_delivery", "delivered"],
        ["exception", "returned"],
    ]


@every
async def test_no_scans_and_an_unknown_number_are_answers(rig):
    waiting, unknown = await rig.track(NO_SCANS), await rig.track(UNKNOWN)
    assert (waiting.events, unknown.events) == ([], [])
    if rig.fake:
        assert (waiting.recognised, unknown.recognised) == (True, False)


@remote
async def test_every_fault_is_an_outage_and_never_a_parcel_without_scans(rig, clock):
    faults = [
        rig.fake.trouble,
        (502, "Bad gateway"),
        (200, "<html>"),
        (200, {}),
        (200, []),
        (404, {}),
        (429, {}),
    ]
    for rig.fake.fault in faults:
        clock.advance(hours=1)
        with pytest.raises(AgentError) as caught:
            await rig.track(MOVING)
        assert caught.value.outage, rig.fake.fault
    assert len(rig.fake.requests) == len(faults)


@remote
async def test_a_wrong_key_is_named_and_not_retried(rig, connect):
    with pytest.raises(AgentError) as caught:
        await (await connect(rig.fake, key="wrong")).track(MOVING)
    assert (caught.value.code, caught.value.retryable, caught.value.outage) == ("key", False, True)


@remote
async def test_one_workers_rate_limit_holds_the_others_back(rig, connect, clock):
    other = await connect(rig.fake)
    rig.fake.fault = 429, {}, (b"Retry-After", b"30")
    with pytest.raises(AgentError):
        await rig.track(MOVING)
    rig.fake.fault = None
    with pytest.raises(AgentError) as caught:
        await other.track(DELIVERED)
    assert (caught.value.outage, len(rig.fake.requests)) == (False, 1)
    clock.advance(seconds=30)
    assert (await other.track(RETURNED)).events


@remote
async def test_workers_asking_at_once_keep_to_the_polling_limit(rig, connect):
    workers = [rig, await connect(rig.fake), await connect(rig.fake)]
    await asyncio.gather(*(worker.track(MOVING) for worker in workers), return_exceptions=True)
    assert len(rig.fake.requests) == (1 if rig.carrier.polling_limit else 3)


@remote
async def test_the_recipients_details_are_not_sent_unless_demanded(rig):
    rig.fake.registered.clear()
    await rig.track(MOVING, phone="13900139000", postcode="SW1A1AA")
    sent = " ".join(f"{request.url} {request.content}" for request in rig.fake.requests)
    assert MOVING in sent and "9000" not in sent and "SW1A1AA" not in sent
