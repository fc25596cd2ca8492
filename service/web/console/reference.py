"""For whoever is on call: a trace's waterfall, and the SOP."""

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import Redirect
from markdown_it import MarkdownIt
from markupsafe import Markup

from fallbacks.database import Database
from service.ops import sop
from service.store import traces
from service.web.console.page import Page


@get("/traces/{trace_id:str}")
async def trace(
    page: NamedDependency[Page], database: NamedDependency[Database], trace_id: FromPath[str]
) -> Response[str]:
    records = await database.read(traces.find, trace_id)
    return page.render("trace", 200 if records else 404, trace_id=trace_id, records=records)


@get("/sop")
async def first_page() -> Redirect:
    """One level down, where the pages' relative links work."""
    return Redirect("/console/sop/README.md", status_code=303)


@get("/sop/{name:path}")
async def sop_page(page: NamedDependency[Page], name: FromPath[str]) -> Response[str]:
    # Looked up among the pages that exist, so that no name can lead out of the folder.
    pages = {path.relative_to(sop.FOLDER).as_posix(): path for path in sop.FOLDER.rglob("*.md")}
    name = name.strip("/").removesuffix(".md") + ".md"
    if not (path := pages.get(f"{page.say.language}/{name}") or pages.get(name)):
        raise NotFoundException
    html = MarkdownIt("js-default").render(path.read_text(encoding="utf-8"))  # this preset escapes raw HTML
    return page.render("sop", html=Markup(html))


ROUTES = [trace, first_page, sop_page]
