"""What every console page has: who is looking, in which language, and how it is drawn."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Request, Response
from litestar.connection import ASGIConnection
from litestar.datastructures import FormMultiDict
from litestar.exceptions import NotFoundException, PermissionDeniedException
from litestar.handlers import BaseRouteHandler
from litestar.response import Redirect
from litestar.types import Guard

from fallbacks.clock import Clock
from fallbacks.database import Database
from prompts.catalog import Catalog
from prompts.replies import Replies
from service.customers.access import digest
from service.operators.accounts import Accounts, Person
from service.operators.wording import Wording
from service.ops.switches import Switchboard
from service.store import rows
from service.store.rows import Row
from service.web.requests import AnyRequest

SESSION, LANGUAGE, FLASH = "waybill_session", "waybill_language", "waybill_flash"
CONSOLE_PATH = re.compile(r"(https?://[^/]+)?(?P<path>/console([/?][!-~]*)?)")


class NotSignedIn(Exception):
    pass


class Refused(Exception):
    """A form was not acted on. `key` names the words that say why."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


class Done(Redirect):
    """A form was acted on. The next page says so, and the browser then forgets what was typed."""

    def __init__(self, location: str, flash: str = "") -> None:
        super().__init__(location, status_code=303)
        self.location, self.flash = location, flash
        set_flash(self, "done", flash)


def set_flash(response: Response[Any], outcome: Literal["done", "refused"], text: str) -> None:
    response.set_cookie(FLASH, quote(f"{outcome}:{text[:300]}"), max_age=60, path="/console", httponly=True)


def stamp_of(*shown: object) -> str:
    """A short hash of what a page showed, by which a form from a stale page is noticed."""
    return digest(repr(shown))[:16]


def in_the_console(address: str) -> str:
    """Its path and query, or nothing if it leads anywhere else."""
    found = CONSOLE_PATH.fullmatch(address)
    return found["path"] if found else ""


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
            connection.state.form = form = await connection.form()
            if not secrets.compare_digest(str(form.get("csrf", "")).encode(), person.csrf.encode()):
                raise PermissionDeniedException("error.signed_in_again")
            if not person.may(handler.opt.get("role", "operator")):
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
    database: Database
    clock: Clock

    @property
    def person(self) -> Person:
        return self.request.state.person  # type: ignore[no-any-return]

    @property
    def say(self) -> Replies:
        request = self.request
        chosen = request.query_params.get("language") or request.cookies.get(LANGUAGE)
        say = self.catalog.replies(chosen or request.headers.get("Accept-Language", "").partition(",")[0])
        return say if say.language in self.catalog.console_languages else self.catalog.replies(None)

    @cached_property
    def word(self) -> Wording:
        return Wording(self.catalog, self.say)

    @property
    def is_a_refresh(self) -> bool:
        return "X-Live" in self.request.headers

    def query(self, name: str) -> str:
        return str(self.request.query_params.get(name, "")).replace("\0", "").strip()

    def number(self, name: str) -> int:
        return int(value) if (value := self.query(name)).isdecimal() and len(value) < 8 else 0

    def link_with(self, **changes: str) -> str:
        """This page, with part of its query changed."""
        return f"?{urlencode(dict(self.request.query_params.items()) | changes)}"

    @property
    def sent(self) -> FormMultiDict:
        return self.request.state.form  # type: ignore[no-any-return]

    @cached_property
    def form(self) -> dict[str, str]:
        return {
            name: str(value).replace("\0", "").replace("\r\n", "\n").strip()
            for name, value in self.sent.items()
        }

    @property
    def origin(self) -> str:
        """The page that the form was on. A form posts to one level below it, as a rule."""
        referrer = in_the_console(self.request.headers.get("Referer", ""))
        return referrer or quote(self.request.url.path.rpartition("/")[0])

    def require_as_seen(self, stamp: str) -> None:
        """`stamp` stands for what the form's page would show now."""
        if self.form.get("seen", stamp) != stamp:
            raise Refused("error.stale")

    def ago(self, moment: datetime) -> str:
        return self.say.ago(self.clock.now() - moment)

    def moment(self, at: datetime) -> str:
        return f"{self.say.moment(at)} {self.say.local(at).tzname()}"

    def render(self, template: str, /, status: int = 200, seen: str = "", **values: Any) -> Response[str]:
        cookie = "" if self.is_a_refresh else self.request.cookies.get(FLASH, "")
        outcome, _, flash = unquote(cookie).partition(":")
        html = self.templates.get_template(f"{template}.html").render(
            page=self,
            t=self.word,
            say=self.say,
            languages={each: self.catalog.console[each] for each in self.catalog.console_languages},
            writes_are_off=self.switches.get("writes"),
            person=self.request.state.get("person"),
            outcome=outcome,
            flash=flash,
            once=self.request.headers.get("X-Live") or secrets.token_hex(8),
            seen=seen,
            **values,
        )
        response = Response(html, status_code=status, media_type="text/html")
        if cookie:
            response.delete_cookie(FLASH, path="/console")
        if self.query("language"):
            response.set_cookie(LANGUAGE, self.say.language, max_age=365 * 86_400, path="/console")
        return response
