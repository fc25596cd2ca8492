from typing import Any

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.exceptions import PermissionDeniedException

from service.customers.limits import RateLimited
from service.web.console.page import SESSION, Page


@get("/login")
async def show(page: NamedDependency[Page]) -> Response[Any]:
    if not (link := page.query("token")):
        return page.render("login", problem="")
    if token := await page.waybill.accounts.follow_link(link):
        return _signed_in(page, token)
    return page.render("login", 401, problem=page.word("sign_in.link_used"))


@post("/login")
async def sign_in(page: NamedDependency[Page]) -> Response[Any]:
    # There is no session yet to hold a CSRF token, so the browser's own word is taken.
    if page.request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise PermissionDeniedException
    form, limits = await page.request.form(), page.waybill.limits
    name = (await page.form()).get("name", "").lower()[:60]
    try:
        await limits.sign_in(page.request.client.host if page.request.client else "", name)
    except RateLimited:
        return page.render("login", 429, problem=page.word("sign_in.too_many"))
    if not (token := await page.waybill.accounts.sign_in(name, str(form.get("password", "")))):
        return page.render("login", 401, problem=page.word("sign_in.failed"))
    await limits.signed_in(name)
    return _signed_in(page, token)


@post("/logout", opt={"role": "viewer"})
async def sign_out(page: NamedDependency[Page]) -> Response[Any]:
    await page.waybill.accounts.sign_out(page.request.cookies[SESSION])
    return page.go("/console/login")


def _signed_in(page: Page, token: str) -> Response[Any]:
    response = page.go("/console")
    secure = page.waybill.settings.public_url.startswith("https:") or page.request.url.scheme == "https"
    response.set_cookie(SESSION, token, path="/console", httponly=True, samesite="lax", secure=secure)
    return response
