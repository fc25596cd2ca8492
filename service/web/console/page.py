"""What every console page has: who is looking, in which language, and how it is drawn."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response
from litestar.connection import ASGIConnection
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.response import Redirect
from sqlmodel import Session

from prompts.replies import Replies
from service.operators.accounts import Person
from service.wiring import Waybill

T = TypeVar("T")
AnyRequest = Request[Any, Any, Any]

SESSION, LANGUAGE, FLASH = "waybill_session", "waybill_language", "waybill_flash"


class NotSignedIn(Exception):
    pass


def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, auto_reload=False, trim_blocks=True
    )


async def signed_in(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    """Guards every page but the login. A POST needs the session's CSRF token, and at least an operator."""
    waybill: Waybill = connection.app.state.waybill
    if not (person := await waybill.accounts.person(connection.cookies.get(SESSION, ""))):
        raise NotSignedIn
    connection.state.person = person
    if isinstance(connection, Request) and connection.method == "POST":
        token = str((await connection.form()).get("csrf", ""))
        if not secrets.compare_digest(token.encode(), person.csrf.encode()) or not person.may(
            handler.opt.get("role", "operator")
        ):
            raise PermissionDeniedException


@dataclass(frozen=True)
class Page:
    request: AnyRequest

    @property
    def waybill(self) -> Waybill:
        return self.request.app.state.waybill  # type: ignore[no-any-return]

    @property
    def person(self) -> Person:
        return self.request.state.person  # type: ignore[no-any-return]

    @property
    def say(self) -> Replies:
        request = self.request
        chosen = request.query_params.get("language") or request.cookies.get(LANGUAGE)
        return self.waybill.catalog.replies(
            chosen or request.headers.get("Accept-Language", "").partition(",")[0]
        )

    def word(self, key: str, /, **values: object) -> str:
        """A key with no words, such as a fork's own field, is shown as it is."""
        text = self.waybill.catalog.console[self.say.language].get(key, key.rpartition(".")[2])
        return text.format(**values) if values else text

    def query(self, name: str) -> str:
        return str(self.request.query_params.get(name, "")).replace("\0", "").strip()

    def number(self, name: str) -> int:
        return int(value) if (value := self.query(name)).isdecimal() and len(value) < 8 else 0

    async def form(self) -> dict[str, str]:
        return {
            name: str(value).replace("\0", "").strip() for name, value in (await self.request.form()).items()
        }

    async def read(self, query: Callable[[Session], T]) -> T:
        return await self.waybill.database.read(query)

    async def get(self, table: type[T], key: str) -> T:
        if not (row := await self.read(lambda session: session.get(table, key))):
            raise NotFoundException
        return row

    def ago(self, moment: datetime) -> str:
        return self.say.ago(self.waybill.clock.now() - moment)

    def render(self, template: str, /, status: int = 200, **values: Any) -> Response[str]:
        html = self.request.app.state.templates.get_template(f"{template}.html").render(
            page=self,
            t=self.word,
            say=self.say,
            person=self.request.state.get("person"),
            flash=unquote(self.request.cookies.get(FLASH, "")),
            **values,
        )
        response = Response(html, status_code=status, media_type="text/html")
        if FLASH in self.request.cookies:
            response.delete_cookie(FLASH, path="/console")
        if self.query("language"):
            response.set_cookie(LANGUAGE, self.say.language, max_age=365 * 86_400, path="/console")
        return response

    def go(self, path: str = "", flash: str = "") -> Redirect:
        """After a POST. Without a path, back to the form's page: every form posts to one level below it."""
        response = Redirect(path or quote(self.request.url.path.rpartition("/")[0]), status_code=303)
        if flash:
            response.set_cookie(FLASH, quote(flash[:300]), max_age=60, path="/console", httponly=True)
        return response
