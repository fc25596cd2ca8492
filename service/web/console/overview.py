"""The last two weeks in figures."""

from collections import Counter
from typing import get_args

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
    return page.render(
        "overview",
        level_names=LEVELS,
        month=await database.read(objective.monthly, clock.now()),
        days=counts.days,
        levels=sum(counts.days.values(), Counter[str]()),
        taken=counts.taken,
        active=counts.active,
        rules=counts.rules.most_common(8),
        thumbs=counts.thumbs,
        faults=counts.faults,
    )


ROUTES = [show]
