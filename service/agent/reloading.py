"""Applies the configuration folder's articles, replies and shop.yaml when they are saved."""

import asyncio
from dataclasses import dataclass

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from service.store import notifications
from tools.help.articles import Articles

MOST_TOLD = 5  # bad files at once


@dataclass(frozen=True)
class Reloading:
    catalog: Catalog
    articles: Articles
    database: Database
    clock: Clock

    async def look(self) -> None:
        """In a thread, so that turns go on with the old files while a large help centre is indexed."""
        if problems := await asyncio.to_thread(lambda: self.catalog.refresh() + self.articles.refresh()):
            told = "\n".join(problems[:MOST_TOLD])
            await self.database.write(notifications.add, self.clock.now(), "bad_file", told)
