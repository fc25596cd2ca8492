"""Signing in and out."""

import secrets
from functools import partial
from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException
from litestar.response import Redirect

from service.customers.access import digest
from service.customers.limits import Limits, RateLimited
from service.operators.accounts import Accounts
from service.settings import Settings
from service.web.console.page import SESSION, Page, in_the_console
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
    name = str(form.get("name", "")).replace("\0", "").strip().lower()[:60]
    attempt = partial(accounts.sign_in, name, str(form.get("password", "")))
    shown_pass = page.request.cookies.get(_pass_cookie(name), "")
    browser = shown_pass.partition(".")[0]
    try:
        if secrets.compare_digest(shown_pass.encode(), (await accounts.browser_pass(name, browser)).encode()):
            token = await limits.guess_from_known_browser(browser, attempt)
        else:
            token = await limits.guess(
                "account", await accounts.lock_of(name), client_of(page.request), attempt
            )
    except RateLimited:
        return page.render("login", 429, problem=page.word("sign_in.too_many"))
    if not token:
        return page.render("login", 401, problem=page.word("sign_in.failed"))
    response = _signed_in(page, token, settings.public_url)
    response.set_cookie(
        _pass_cookie(name),
        await accounts.browser_pass(name, secrets.token_hex(16)),
        max_age=365 * 86_400,
        path="/console/login",
        httponly=True,
        samesite="strict",
        secure=_is_secure(page, settings.public_url),
    )
    return response


@post("/logout", opt={"role": "viewer"})
async def sign_out(page: NamedDependency[Page], accounts: NamedDependency[Accounts]) -> Response[Any]:
    await accounts.sign_out(page.request.cookies[SESSION])
    return Redirect("/console/login", status_code=303)


def _signed_in(page: Page, token: str, public_url: str) -> Response[Any]:
    response = Redirect(in_the_console(page.query("next")) or "/console", status_code=303)
    secure = _is_secure(page, public_url)
    response.set_cookie(SESSION, token, path="/console", httponly=True, samesite="lax", secure=secure)
    return response


def _is_secure(page: Page, public_url: str) -> bool:
    return public_url.startswith("https:") or page.request.url.scheme == "https"


def _pass_cookie(name: str) -> str:
    """One for each account, since people share a computer."""
    return f"waybill_known_{digest(name)[:8]}"
