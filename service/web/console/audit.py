"""The audit log, and its export."""

import csv
import io
from collections.abc import AsyncIterator, Iterable

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.response import Stream

from fallbacks.database import Database
from service.store import audit
from service.web.console.page import Page

PAGE, EXPORT_PAGE = 100, 2000
COLUMNS = ("at", "conversation_id", "action_id", "step", "actor", "detail", "verdict", "duration_ms")


@get("/audit")
async def show(page: NamedDependency[Page], database: NamedDependency[Database]) -> Response[str]:
    entries = await database.read(audit.page, page.number("before"), PAGE)
    return page.render("audit", entries=entries, has_more=len(entries) == PAGE)


@get("/audit.csv")
async def export(database: NamedDependency[Database]) -> Stream:
    async def rows() -> AsyncIterator[str]:
        yield "\ufeff" + _csv([COLUMNS])  # the mark tells Excel that it is UTF-8
        before = 0
        while entries := await database.read(audit.page, before, EXPORT_PAGE):
            yield _csv([_text(getattr(entry, column)) for column in COLUMNS] for entry in entries)
            before = entries[-1].id or 0

    return Stream(
        rows(), media_type="text/csv", headers={"Content-Disposition": 'attachment; filename="audit.csv"'}
    )


def _text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = "" if value is None else str(value)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@＝＋－＠") else text


def _csv(rows: Iterable[Iterable[str]]) -> str:
    written = io.StringIO()
    csv.writer(written, quoting=csv.QUOTE_ALL).writerows(rows)
    return written.getvalue()


ROUTES = [show, export]
