"""What every console page has: who is looking, in which language, and how it is drawn."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response
from litestar.connection import ASGIConnection
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.response import Redirect
from litestar.types import Guard

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from prompts.replies import Replies
from service.operators.accounts import Accounts, Person
from service.ops.switches import Switchboard
from service.store import rows
from service.store.rows import Row
from service.web.requests import AnyRequest

SESSION, LANGUAGE, FLASH = "waybill_session", "waybill_language", "waybill_flash"


class NotSignedIn(Exception):
    pass


def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parent / "templates")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, auto_reload=False, trim_blocks=True
    )


def require_sign_in(accounts: Accounts) -> Guard:
    async def guard(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
        """For every page but the login. A POST needs the session's CSRF token, and at least an operator."""
        if not (person := await accounts.person(connection.cookies.get(SESSION, ""))):
            raise NotSignedIn
        connection.state.person = person
        if isinstance(connection, Request) and connection.method == "POST":
            token = str((await connection.form()).get("csrf", ""))
            is_our_form = secrets.compare_digest(token.encode(), person.csrf.encode())
            if not is_our_form or not person.may(handler.opt.get("role", "operator")):
                raise PermissionDeniedException

    return guard


async def found(database: Database, table: type[Row], key: str) -> Row:
    if not (row := await database.read(rows.get, table, key)):
        raise NotFoundException
    return row


@dataclass(frozen=True)
class Page:
    request: AnyRequest
    templates: Environment
    catalog: Catalog
    switches: Switchboard
    clock: Clock

    @property
    def person(self) -> Person:
        return self.request.state.person  # type: ignore[no-any-return]

    @property
    def say(self) -> Replies:
        request = self.request
        chosen = request.query_params.get("language") or request.cookies.get(LANGUAGE)
        return self.catalog.replies(chosen or request.headers.get("Accept-Language", "").partition(",")[0])

    def word(self, key: str, /, **values: object) -> str:
        """A key with no words, such as a fork's own field, is shown as it is."""
        text = self.catalog.console[self.say.language].get(key, key.rpartition(".")[2])
        return text.format(**values) if values else text

    @property
    def is_a_refresh(self) -> bool:
        return "X-Live" in self.request.headers

    def query(self, name: str) -> str:
        return str(self.request.query_params.get(name, "")).replace("\0", "").strip()

    def number(self, name: str) -> int:
        return int(value) if (value := self.query(name)).isdecimal() and len(value) < 8 else 0

    async def form(self) -> dict[str, str]:
        return {
            name: str(value).replace("\0", "").strip() for name, value in (await self.request.form()).items()
        }

    def ago(self, moment: datetime) -> str:
        return self.say.ago(self.clock.now() - moment)

    def render(self, template: str, /, status: int = 200, **values: Any) -> Response[str]:
        html = self.templates.get_template(f"{template}.html").render(
            page=self,
            t=self.word,
            say=self.say,
            languages=self.catalog.console,
            writes_are_off=self.switches.get("writes"),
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
