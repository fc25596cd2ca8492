"""The last two weeks in figures."""

from collections import Counter
from statistics import median
from typing import get_args

from babel.dates import format_timedelta
from litestar import Response, get
from litestar.di import NamedDependency

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.errors import Level
from service.ops import objective
from service.store import overview
from service.web.console.page import Page

DAYS = 14
LEVELS = get_args(Level)


@get("/overview")
async def show(
    page: NamedDependency[Page], database: NamedDependency[Database], clock: NamedDependency[Clock]
) -> Response[str]:
    counts = await database.read(overview.last_days, clock.now(), DAYS, LEVELS)
    waits = [each.total_seconds() for each in counts.waits]
    return page.render(
        "overview",
        level_names=LEVELS,
        month=await database.read(objective.monthly, clock.now()),
        counts=counts,
        levels=sum(counts.days.values(), Counter[str]()),
        topics=Counter(counts.topics).most_common(),
        wait=format_timedelta(round(median(waits)), threshold=2, locale=page.say.locale) if waits else "",
    )


ROUTES = [show]
