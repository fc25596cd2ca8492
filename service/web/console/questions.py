"""What customers asked and the help articles did not answer."""

import asyncio
from datetime import timedelta

from litestar import Response, get
from litestar.di import NamedDependency

from fallbacks.clock import Clock
from fallbacks.database import Database
from service.store import gaps
from service.web.console.page import Page
from tools.help.articles import Articles

DAYS, LISTED = 30, 50


@get("/questions")
async def show(
    page: NamedDependency[Page],
    database: NamedDependency[Database],
    articles: NamedDependency[Articles],
    clock: NamedDependency[Clock],
) -> Response[str]:
    listed = await database.read(gaps.most_frequent, clock.now() - timedelta(days=DAYS), LISTED)
    asked = [(gap.latest.text, page.catalog.replies(gap.latest.language).language) for gap in listed]
    found_now = await asyncio.to_thread(lambda: [articles.search(*each) for each in asked])
    return page.render("questions", days=DAYS, gaps=list(zip(listed, found_now, strict=True)))


ROUTES = [show]
