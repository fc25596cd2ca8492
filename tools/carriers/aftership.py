"""AfterShip Tracking, API 2026-07. Creating a tracking spends quota; reading it is free."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any

from fallbacks.errors import FallbackError
from tools.carriers.api import Api, reading
from tools.carriers.carrier import Shipment, Tracking, journey, no_scans
from tools.records import Event, Stage

GAP = 0.2  # half its default limit of ten requests a second, as some endpoints allow fewer
# It detects any other carrier from the number.
SLUGS = {"usps": "usps", "ups": "ups", "fedex": "fedex", "dhl express": "dhl", "china post": "china-post"}
STAGES: dict[str, Stage] = {
    "InfoReceived": "pre_transit",
    "InTransit": "in_transit",
    "OutForDelivery": "out_for_delivery",
    "AvailableForPickup": "ready_for_pickup",
    "Delivered": "delivered",
    "AttemptFail": "exception",
    "Exception": "exception",
    "Exception_010": "returned",
    "Exception_011": "returned",
}
ALREADY_EXISTS, NEEDS_MORE = 4003, 4011
NOT_RECOGNISED = (4005, 4010, NEEDS_MORE, 4012, 4017)


class AfterShip:
    name = "aftership"
    polling_limit = 0.0

    def __init__(self, api: Api, key: str) -> None:
        self._api = api
        self._headers = {"as-api-key": key}

    async def track(self, parcel: Shipment) -> Tracking:
        number = parcel.tracking_number
        slug = SLUGS.get(parcel.carrier.lower())
        with reading():
            listed = await self._list(tracking_numbers=number)
            if found := [each for each in listed if each["tracking_number"].upper() == number.upper()]:
                # One number can be tracked under several carriers. Prefer the parcel's own.
                return _tracking(parcel, max(found, key=lambda each: each["slug"] == slug))
            fields = {"slug": slug} if slug else {}
            return no_scans(parcel, recognised=await self._create(parcel, **fields))

    async def check_key(self) -> None:
        with reading():
            await self._list(limit="1")

    async def _list(self, **query: str) -> Any:
        answer = await self._api.call("GET", "/trackings", gap=GAP, params=query, headers=self._headers)
        if answer["meta"]["code"] == 403:
            raise FallbackError("tool", "permission", outage=True)
        return answer["data"]["trackings"]

    async def _create(self, parcel: Shipment, **fields: str) -> bool:
        """Starts tracking the parcel. Returns whether AfterShip recognises it."""
        await self._api.check_quota()
        body = {"tracking_number": parcel.tracking_number, **fields}
        answer = await self._api.call("POST", "/trackings", gap=GAP, json=body, headers=self._headers)
        code = answer["meta"]["code"]
        if code == NEEDS_MORE and parcel.postcode and "destination_postal_code" not in fields:
            return await self._create(parcel, **fields, destination_postal_code=parcel.postcode)
        if code in (402, 403):  # the key has just worked for a read, so this is the plan's limit
            raise await self._api.quota_spent()
        if code not in (200, 201, ALREADY_EXISTS, *NOT_RECOGNISED):
            raise FallbackError("tool", "bad_request", f"code {code}")
        return code not in NOT_RECOGNISED


def _tracking(parcel: Shipment, found: Any) -> Tracking:
    stage = _stage(found)
    if found.get("return_to_sender"):
        stage = "returned"  # its tag turns to Delivered when the shop gets the parcel back
    events = journey(_events(found["checkpoints"] or []), stage)
    if stage and not events:
        raise FallbackError("tool", "scans_missing")
    estimate = found.get("latest_estimated_delivery") or {}
    day = estimate.get("datetime") or estimate.get("datetime_max") or estimate.get("datetime_min")
    return Tracking(
        tracking_number=parcel.tracking_number,
        events=events,
        estimated_delivery=date.fromisoformat(day[:10]) if day else None,  # the recipient's day, not UTC's
    )


def _events(checkpoints: list[Any]) -> Iterator[Event]:
    """A time is local to its scan, and can lack the offset or the hour. The list is oldest first."""
    timed = [each for each in checkpoints if each["checkpoint_time"]]
    times = [_time(each["checkpoint_time"]) for each in timed]
    zone = next((at.tzinfo for at in times if at.tzinfo), UTC)
    previous = datetime.min.replace(tzinfo=UTC)
    for checkpoint, at in zip(timed, times, strict=True):
        zone = at.tzinfo or zone
        # A guessed time must not put a delivery before the scan that came ahead of it.
        previous = at if at.tzinfo else max(at.replace(tzinfo=zone), previous)
        yield Event(
            at=previous,
            stage=_stage(checkpoint) or "in_transit",
            text=checkpoint.get("message") or "",
            location=checkpoint.get("location") or "",
        )


def _time(text: str) -> datetime:
    # A bare date is taken as noon: midnight would be the day before in any zone to the west.
    return datetime.fromisoformat(text if len(text) > len("2026-01-01") else f"{text}T12:00")


def _stage(tagged: Any) -> Stage | None:
    return STAGES.get(tagged.get("subtag")) or STAGES.get(tagged["tag"])
