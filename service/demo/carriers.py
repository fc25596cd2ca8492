"""A scripted tracking provider for the sample shop. It tells each parcel's story from its shipping time."""

from datetime import timedelta

from tools.carriers.carrier import Tracking
from tools.records import Event, Parcel, Stage

PROVIDERS = ("demo-a", "demo-b")
Story = list[tuple[int, Stage, str]]  # hours after shipping, stage, place

COLLECTED: Story = [(0, "pre_transit", "Portland, OR"), (7, "in_transit", "Portland, OR")]
MOVING: Story = [*COLLECTED, (30, "in_transit", "Salt Lake City, UT"), (62, "in_transit", "Omaha, NE")]
ARRIVED: Story = [*MOVING, (67, "out_for_delivery", ""), (72, "delivered", "")]
STORIES: dict[str, Story] = {
    "WB1002003004": MOVING,
    "WB1003004005": ARRIVED,
    "WB1004005006": ARRIVED,
    "WB2001009009": MOVING,
    "WB3001001001": [
        (0, "pre_transit", "杭州"),
        (5, "in_transit", "杭州转运中心"),
        (40, "in_transit", "成都转运中心"),
    ],
    "WB3002001001": [
        (0, "pre_transit", "杭州"),
        (40, "in_transit", "成都转运中心"),
        (72, "delivered", "成都"),
    ],
    "WB4001001001": ARRIVED,
    "WB4001001002": MOVING,
    "WB4002001001": MOVING,  # shipped long ago, so it has stalled
    "WB4003001001": ARRIVED,
    "WB4004001001": [*MOVING, (90, "exception", "Denver, CO"), (140, "returned", "Denver, CO")],
}


class DemoCarrier:
    polling_limit = 0.0

    def __init__(self, name: str) -> None:
        self.name = name

    async def track(self, parcel: Parcel) -> Tracking:
        story, shipped = STORIES.get(parcel.tracking_number), parcel.shipped_at
        if not story or not shipped:
            return Tracking(tracking_number=parcel.tracking_number, events=[])
        return Tracking(
            tracking_number=parcel.tracking_number,
            events=[
                Event(at=shipped + timedelta(hours=hours), stage=stage, location=place)
                for hours, stage, place in story
            ],
            estimated_delivery=(shipped + timedelta(days=5)).date(),
        )
