"""Signing in and out."""

from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException

from service.customers.limits import Limits, RateLimited
from service.operators.accounts import Accounts
from service.settings import Settings
from service.web.console.page import SESSION, Page
from service.web.requests import client_of


@get("/login")
async def show(
    page: NamedDependency[Page], accounts: NamedDependency[Accounts], settings: NamedDependency[Settings]
) -> Response[Any]:
    if not (link := page.query("token")):
        return page.render("login", problem="")
    if token := await accounts.follow_link(link):
        return _signed_in(page, token, settings.public_url)
    return page.render("login", 401, problem=page.word("sign_in.link_used"))


@post("/login")
async def sign_in(
    page: NamedDependency[Page],
    accounts: NamedDependency[Accounts],
    limits: NamedDependency[Limits],
    settings: NamedDependency[Settings],
) -> Response[Any]:
    # There is no session yet to hold a CSRF token, so the browser's own word is taken.
    if page.request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise PermissionDeniedException
    form = await page.request.form()
    name = (await page.form()).get("name", "").lower()[:60]
    try:
        await limits.sign_in(client_of(page.request), name)
    except RateLimited:
        return page.render("login", 429, problem=page.word("sign_in.too_many"))
    if not (token := await accounts.sign_in(name, str(form.get("password", "")))):
        return page.render("login", 401, problem=page.word("sign_in.failed"))
    await limits.signed_in(name)
    return _signed_in(page, token, settings.public_url)


@post("/logout", opt={"role": "viewer"})
async def sign_out(page: NamedDependency[Page], accounts: NamedDependency[Accounts]) -> Response[Any]:
    await accounts.sign_out(page.request.cookies[SESSION])
    return page.go("/console/login")


def _signed_in(page: Page, token: str, public_url: str) -> Response[Any]:
    response = page.go("/console")
    secure = public_url.startswith("https:") or page.request.url.scheme == "https"
    response.set_cookie(SESSION, token, path="/console", httponly=True, samesite="lax", secure=secure)
    return response
