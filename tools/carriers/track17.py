"""17TRACK, API v2.2. Registering a number spends quota; reading it is free."""

from datetime import date, datetime
from typing import Any

from fallbacks.errors import FallbackError, RetryableError
from tools.carriers.api import Api, reading
from tools.carriers.carrier import Shipment, Tracking, journey, no_scans
from tools.records import Event, Stage

GAP = 0.35  # it allows three requests a second
# It detects any other carrier from the number.
CARRIERS = {"usps": 21051, "ups": 100002, "fedex": 100003, "dhl express": 100001, "china post": 3011}
STAGES: dict[str, Stage] = {
    "InfoReceived": "pre_transit",
    "InTransit": "in_transit",
    "OutForDelivery": "out_for_delivery",
    "AvailableForPickup": "ready_for_pickup",
    "Delivered": "delivered",
    "DeliveryFailure": "exception",
    "Exception": "exception",
    "Exception_Returning": "returned",
    "Exception_Returned": "returned",
}
ALREADY_REGISTERED = -18019901
NOT_REGISTERED = -18019902
NO_DATA = -18019909
NEEDS_COUNTRY_AND_POSTCODE = -18010018
NEEDS_POSTCODE = -18010019
NEEDS_PHONE = -18010020
QUOTA_SPENT = (-18019907, -18019908)
KEY_REFUSED = (-18010001, -18010002, -18010004, -18010005)
ITS_OWN_FAULT = -18010003


class Track17:
    name = "17track"
    polling_limit = 0.0

    def __init__(self, api: Api, key: str) -> None:
        self._api = api
        self._headers = {"17token": key}

    async def track(self, parcel: Shipment) -> Tracking:
        with reading():
            data = await self._post("/gettrackinfo", [{"number": parcel.tracking_number}])
            if data.get("accepted"):
                return _tracking(parcel, data["accepted"])
            refusal = _refusal(data)
            if refusal == NOT_REGISTERED:
                return no_scans(parcel, recognised=await self._register(parcel))
            return no_scans(parcel, recognised=refusal == NO_DATA)

    async def check_key(self) -> None:
        with reading():
            quota = await self._post("/getquota", [])
            if int(quota["quota_remain"]) < 1:
                raise FallbackError("tool", "quota", outage=True)

    async def _register(self, parcel: Shipment, **proof: str) -> bool:
        """Starts tracking the parcel. Returns whether 17TRACK recognises it."""
        await self._api.check_quota()
        item: dict[str, object] = {"number": parcel.tracking_number, **proof}
        if code := CARRIERS.get(parcel.carrier.lower()):
            item["carrier"] = code
        data = await self._post("/register", [item])
        if data.get("accepted"):
            return True
        refusal = _refusal(data)
        if refusal in QUOTA_SPENT:
            raise await self._api.quota_spent()
        demanded = {
            NEEDS_COUNTRY_AND_POSTCODE: f"{parcel.country}-{parcel.postcode}" if parcel.postcode else "",
            NEEDS_POSTCODE: parcel.postcode,
            NEEDS_PHONE: parcel.phone_tail,
        }.get(refusal)
        if demanded and not proof:
            return await self._register(parcel, param=demanded)
        return refusal == ALREADY_REGISTERED

    async def _post(self, path: str, items: list[dict[str, object]]) -> Any:
        answer = await self._api.call("POST", path, gap=GAP, json=items, headers=self._headers)
        data = answer.get("data") or {}
        # A whole call can fail inside HTTP 200, with `code` still 0.
        code = data["errors"][0]["code"] if data.get("errors") else answer["code"]
        if code in KEY_REFUSED:
            raise FallbackError("tool", "key", outage=True)
        if code in QUOTA_SPENT:
            raise await self._api.quota_spent()
        if code:
            raise RetryableError("tool", "server_error", f"code {code}")
        return data


def _refusal(data: Any) -> int:
    code = int(data["rejected"][0]["error"]["code"])
    if code == ITS_OWN_FAULT:
        raise RetryableError("tool", "server_error", f"code {code}")
    return code


def _tracking(parcel: Shipment, accepted: list[Any]) -> Tracking:
    # One number can be registered under several carriers. Prefer the parcel's own.
    found = max(accepted, key=lambda each: each["carrier"] == CARRIERS.get(parcel.carrier.lower()))
    if found["number"].upper() != parcel.tracking_number.upper():
        raise ValueError("another parcel")
    info = found["track_info"]
    legs = (info["tracking"] or {}).get("providers") or []
    scans = [scan for leg in legs for scan in reversed(leg["events"] or [])]
    latest = info["latest_status"]
    events = journey(
        (
            Event(
                at=scan["time_utc"] or scan["time_iso"],
                stage=_stage(scan.get("sub_status"), scan.get("stage")) or "in_transit",
                text=scan.get("description") or "",
                location=scan.get("location") or "",
            )
            for scan in scans
            if scan["time_utc"] or scan.get("time_iso")
        ),
        _stage(latest.get("sub_status"), latest["status"]),
    )
    cut_off = any(leg.get("latest_sync_status") == "Failure" for leg in legs)
    if not events and (cut_off or latest["status"] != "NotFound"):
        raise FallbackError("tool", "scans_missing")
    synced = [datetime.fromisoformat(leg["latest_sync_time"]) for leg in legs if leg.get("latest_sync_time")]
    estimate = (info.get("time_metrics") or {}).get("estimated_delivery_date") or {}
    day = estimate.get("to") or estimate.get("from")
    return Tracking(
        tracking_number=parcel.tracking_number,
        events=events,
        estimated_delivery=date.fromisoformat(day[:10]) if day else None,  # the recipient's day, not UTC's
        recognised=latest.get("sub_status") != "NotFound_InvalidCode",
        checked_at=events[-1].at if cut_off else max(synced, default=None),
    )


def _stage(fine: str | None, coarse: str | None) -> Stage | None:
    status = fine or coarse or ""
    return STAGES.get(status) or STAGES.get(status.partition("_")[0])
