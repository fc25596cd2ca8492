import re
from collections.abc import Iterable
from datetime import date
from typing import Protocol

from pydantic import AwareDatetime, BaseModel

from tools.phones import NATIONAL_DIGITS, phone_digits
from tools.records import Event, Order, Parcel, Stage


class Shipment(Parcel):
    """A parcel, with what some carriers demand as proof. Send those only where they are demanded."""

    phone: str = ""
    postcode: str = ""
    country: str = ""

    @property
    def phone_tail(self) -> str:
        return "".join(filter(str.isdecimal, self.phone))[-4:]


class Tracking(BaseModel):
    tracking_number: str
    events: list[Event]  # oldest first. An empty list is "no data yet", not an outage
    estimated_delivery: date | None = None
    recognised: bool = True  # False: it does not know this carrier or number, which is no outage either
    checked_at: AwareDatetime | None = None  # when the provider last heard from the carrier, if it says
    from_shop: bool = False

    def masked(self, order: Order) -> "Tracking":
        """For a guest: scans can quote the parts of the address that a guest is not shown."""
        address = order.address
        phones = list(filter(None, (phone_digits(each)[-NATIONAL_DIGITS:] for each in order.phones)))
        parts = (address.line1, address.line2, address.name, address.postcode, *order.phones)
        # Whole words only, so that flat "2" leaves "12:30" alone. Chinese has no word breaks to respect.
        hidden = "|".join(
            rf"(?<![a-z0-9]){re.escape(part)}(?![a-z0-9])" if part.isascii() else re.escape(part)
            for part in parts
            if part
        )

        def mask(text: str) -> str:
            text = re.sub(hidden, "•••", text, flags=re.IGNORECASE) if hidden else text
            spells_it_otherwise = address.is_quoted_in(text) or any(
                each in phone_digits(text) for each in phones
            )
            return "" if spells_it_otherwise else text

        events = [
            event.model_copy(update={"text": mask(event.text), "location": mask(event.location)})
            for event in self.events
        ]
        return self.model_copy(update={"events": events})


class Carrier(Protocol):
    """A tracking provider. `track` raises only `AgentError`."""

    name: str
    polling_limit: float  # seconds to leave between two questions about one parcel. `track` enforces it

    async def track(self, parcel: Shipment) -> Tracking: ...


def no_scans(parcel: Parcel, *, recognised: bool = True) -> Tracking:
    return Tracking(tracking_number=parcel.tracking_number, events=[], recognised=recognised)


def shop_events(parcel: Parcel) -> Tracking:
    """The shop's own fulfilment events. They come with the order, so nothing is called."""
    return Tracking(
        tracking_number=parcel.tracking_number,
        events=journey(parcel.events, None),
        recognised=bool(parcel.events),  # a shop's silence says nothing about the carrier's scans
        from_shop=True,
    )


def journey(events: Iterable[Event], stage: Stage | None) -> list[Event]:
    """Oldest first. The newest takes the parcel's own stage: a scan can say "signed for" of a return."""
    ordered = sorted(events, key=lambda event: event.at)
    if ordered and stage:
        ordered[-1] = ordered[-1].model_copy(update={"stage": stage})
    return ordered
