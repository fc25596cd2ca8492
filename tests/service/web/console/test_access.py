import re

from service.store.tables import Operator
from service.web.app import create_app
from tests.console import paused_refund

PASSWORD = "correct horse battery"


async def test_without_a_session_only_the_login_page_answers(site):
    routes = [
        (route.path, method)
        for route in create_app(site.waybill).routes
        for method in route.methods - {"OPTIONS"}
    ]
    private = [
        (path, method) for path, method in routes if path.startswith("/console") and path != "/console/login"
    ]
    assert len(private) > 15
    for path, method in private:
        response = await site.http.request(method, re.sub(r"\{.*?\}", "x", path))
        assert (response.status_code, response.next_request.url.path) == (303, "/console/login"), path
    assert (await site.http.get("/console/login")).status_code == 200


async def test_a_password_signs_in_until_the_session_expires(launch, clock):
    site = await launch(rate_limit=30)
    await site.waybill.accounts.set("ada", "operator", PASSWORD, "test")
    assert (await site.rows(Operator))[0].password_hash.startswith("$argon2id$")

    async def attempt(password, **headers):
        return await site.http.post(
            "/console/login", data={"name": "Ada", "password": password}, headers=headers
        )

    assert (await attempt(PASSWORD, **{"Sec-Fetch-Site": "cross-site"})).status_code == 403
    assert "HttpOnly" in (await attempt(PASSWORD)).headers["Set-Cookie"]
    assert (await site.http.get("/console")).status_code == 200
    clock.advance(hours=13)
    assert (await site.http.get("/console")).status_code == 303


async def test_a_link_works_once_and_is_no_session_or_password(site):
    await site.waybill.accounts.set("demo", "admin", None, "test")
    link = await site.waybill.accounts.one_time_link("demo")
    assert (await site.http.get("/console", headers={"Cookie": f"waybill_session={link}"})).status_code == 303
    assert [(await site.http.get(f"/console/login?token={link}")).status_code for _ in range(2)] == [303, 401]
    assert await site.waybill.accounts.sign_in("demo", "") is None


async def test_a_post_needs_its_csrf_token_and_its_role(site, sign_in):
    await paused_refund(site)
    viewer, operator = await sign_in(site, "val", "viewer"), await sign_in(site, "oli", "operator")
    decide = f"/items/{(await viewer.ticket()).reference}/decide"
    assert "Continue" not in (await viewer.get(decide.removesuffix("/decide"))).replace("Continue it,", "")
    assert (await viewer.post(decide, choice="continue")).status_code == 403
    assert (await operator.post(decide, choice="continue", csrf="forged")).status_code == 403
    assert (await operator.post("/health/switch", kind="writes", value="off")).status_code == 403
    assert (await site.order("1003"))["write_calls"] == 0
    await viewer.post("/logout")
    assert (await viewer.http.get("/console")).url.path == "/console/login"
