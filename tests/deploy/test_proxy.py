import asyncio
import subprocess
import tempfile
from pathlib import Path

import httpx
import pytest

from service.customers.limits import WRONG_GUESSES_PER_CLIENT
from tests.programs import require
from tests.site import eventually
from tests.workers import ROOT, through

pytestmark = pytest.mark.slow

CERTIFICATE = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"


class Nginx:
    """deploy/nginx.conf, with its addresses and files swapped for the test's."""

    def __init__(self, folder, workers):
        subprocess.run(
            [require("openssl"), *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True
        )
        site = (ROOT / "deploy/nginx.conf").read_text().replace("/etc/ssl/waybill", str(folder))
        for port, worker in zip((8000, 8001), workers, strict=True):
            site = site.replace(f":{port};", f":{worker.http.base_url.port};")
        site = site.replace("listen 443", f"listen unix:{folder}/socket")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        files = "".join(f"{kind}_temp_path {kind};" for kind in kinds) + "access_log off;"
        (folder / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ {files} {site} }}")
        self.process = subprocess.Popen([require("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        transport = httpx.AsyncHTTPTransport(uds=f"{folder}/socket", verify=False)
        self.http = httpx.AsyncClient(
            base_url="https://localhost", transport=transport, timeout=30, trust_env=False
        )


async def test_events_pass_through_the_shipped_nginx_settings(workers):
    pair = await workers(2)
    with tempfile.TemporaryDirectory() as folder:
        nginx = Nginx(Path(folder), pair)
        try:
            await eventually(Path(folder, "pid").exists)
            chat = through(nginx, await pair[0].chat())
            await chat.say("hello")
            async with asyncio.timeout(30):
                assert [message["role"] for message in await chat.history()] == ["customer", "agent"]
        finally:
            nginx.process.terminate()
            nginx.process.wait()


@pytest.mark.parametrize(("trusted", "last_status"), [("", 429), ("127.0.0.1", 403)])
async def test_a_forwarded_address_counts_only_from_a_trusted_proxy(workers, trusted, last_status):
    (worker,) = await workers(rate_limit=30, trusted_proxies=trusted)
    chat = await worker.chat(None)
    for number in range(WRONG_GUESSES_PER_CLIENT + 1):
        chat.headers["X-Forwarded-For"] = f"192.0.2.{number}"
        response = await chat.post("verify", order_id=str(number), contact="guess@example.com")
    assert response.status_code == last_status
