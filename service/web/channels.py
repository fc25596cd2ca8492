"""What the channels need of the web: Chatwoot's deliveries, and the page that a mailed link opens."""

from pathlib import Path
from urllib.parse import parse_qs

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import HttpMethod, MediaType, Response, post, route
from litestar.di import NamedDependency
from litestar.exceptions import ClientException, HTTPException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
from litestar.response import Redirect

from fallbacks.errors import AgentError
from prompts.catalog import Catalog
from prompts.replies import Replies
from service.channels.mail.links import Opened
from service.channels.setup import Channels
from service.customers.limits import RateLimited
from service.settings import Settings
from service.web.requests import AnyRequest

LARGEST_DELIVERY = 2_000_000  # bytes: an email in Chatwoot comes with all its HTML
PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address is a secret
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}
_JINJA = Environment(
    loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
)


@post("/api/chatwoot", status_code=200, request_max_body_size=LARGEST_DELIVERY)
async def chatwoot(request: AnyRequest, channels: NamedDependency[Channels]) -> dict[str, str]:
    """The outgoing URL of a Chatwoot agent bot."""
    assert channels.deliveries  # or there would be no such route
    timestamp = request.headers.get("X-Chatwoot-Timestamp", "")
    signature = request.headers.get("X-Chatwoot-Signature", "")
    try:
        await channels.deliveries.receive(await request.body(), timestamp, signature)
    except ValueError as error:
        raise ClientException("The body is not an event as Chatwoot sends it.") from error
    except AgentError as error:  # Chatwoot tries again after a 500, and not after a 503
        raise HTTPException("The event could not be stored.", status_code=500) from error
    return {"status": "ok"}


@route(
    "/confirm/{token:str}",
    http_method=[HttpMethod.GET, HttpMethod.POST],
    include_in_schema=False,
    status_code=200,
)
async def confirm(
    request: AnyRequest,
    channels: NamedDependency[Channels],
    catalog: NamedDependency[Catalog],
    token: FromPath[str],
) -> Response[str] | Redirect:
    """Only a POST does anything, because mail scanners open links."""
    say = catalog.replies(catalog.shop.language)
    try:
        if not (opened := await channels.links.open(token)):
            return _page(say, 404, problem="mail.link_gone")
        say = catalog.replies(opened.conversation.language)
        if request.method == "POST":
            form = parse_qs((await request.body()).decode(errors="replace"))
            await channels.links.press(opened, form.get("choice", [""])[0])
            return Redirect(request.url.path, status_code=303)
    except (AgentError, RateLimited):
        return _page(say, 503, problem="mail.link_failed")
    return _page(say, 200, opened)


def _page(say: Replies, status: int, opened: Opened | None = None, problem: str = "") -> Response[str]:
    html = _JINJA.get_template("confirm.html").render(say=say, opened=opened, problem=problem)
    return Response(html, status_code=status, media_type=MediaType.HTML, headers=PAGE_HEADERS)


def channel_routes(settings: Settings) -> list[HTTPRouteHandler]:
    routes = [chatwoot] if settings.chatwoot_url else []
    return [*routes, confirm] if settings.imap_url else routes
