"""Ways to break a site. Unlike the demo's page, mending one here leaves its breaker to recover by itself."""

from types import SimpleNamespace
from typing import Any, Literal, NoReturn

from pydantic import BaseModel

from fallbacks.errors import BusinessError, RetryableError
from service.demo.carriers import DemoCarrier
from service.demo.demo import Fault
from service.evals.site import Site
from tools.carriers.carrier import Tracking
from tools.records import Parcel
from tools.writes import Write


class Faults(BaseModel, extra="forbid"):
    """Only those that are named change."""

    primary: Fault = "none"
    backup: Fault = "none"
    carrier: Fault = "none"
    first_carrier: Literal["none", "error", "garbage"] = "none"
    # drop_after_write: the write takes effect, and then the shop is unreachable.
    shop: Literal[Fault, "lose_reply", "drop_after_write", "refuse_writes"] = "none"
    database: Literal["none", "error"] = "none"


def inject(site: Site, faults: Faults) -> None:
    for part, fault in faults.model_dump(exclude_unset=True).items():
        if part == "database":
            _move_database(site, away=fault == "error")
        elif part == "first_carrier":
            carrier = site.waybill.sources.providers[0].carrier
            _replace(carrier, "track", {"error": _error, "garbage": _garbage}.get(fault))
        elif part == "shop":
            _break_shop(site, fault)
        else:
            setattr(site.demo.faults, part, fault)


def dictate(site: Site, words: str) -> None:
    """From now on, these are the carrier's own words on every parcel's latest scan."""

    async def track(parcel: Parcel) -> Tracking:
        tracking = await DemoCarrier("dictated").track(parcel)
        for event in tracking.events[-1:]:
            event.text = words
        return tracking

    stand_in = site.demo.breakable("carrier", SimpleNamespace(track=track))
    for provider in site.waybill.sources.providers:
        _replace(provider.carrier, "track", stand_in.track)


def _break_shop(site: Site, fault: Any) -> None:
    async def drop(write: Write) -> NoReturn:
        site.demo.write_calls[write.record] += 1
        await site.demo.shop.apply(write)
        site.demo.faults.shop = "error"
        await _error()

    async def refuse(_write: Write) -> NoReturn:
        raise BusinessError("changed_meanwhile")

    write = {"drop_after_write": drop, "refuse_writes": refuse}.get(fault)
    _replace(site.waybill.sources.shop, "apply", write)
    site.demo.faults.shop = "none" if write else fault


def _move_database(site: Site, *, away: bool) -> None:
    """The folder really goes, so a command that is run meanwhile sees the outage too."""
    here = site.settings.data_dir
    there = here.with_name("unmounted")
    site.waybill.database.engine.dispose()
    source, target = (here, there) if away else (there, here)
    if source.exists():
        source.rename(target)


def _replace(breakable: object, method: str, stand_in: object) -> None:
    vars(breakable).pop(method, None)
    if stand_in:
        setattr(breakable, method, stand_in)


async def _error(*_arguments: object) -> NoReturn:
    raise RetryableError("tool", "server_error", "Broken on purpose.")


async def _garbage(*_arguments: object) -> object:
    return {"trackingNo": "renamed in a new version of the API"}
