"""Waybill as a process of its own, for the tests that signal or kill it."""

import asyncio
import os
import re
import secrets
import sys
from pathlib import Path

import httpx

from tests.site import SECRET, Chat, identity

ROOT = Path(__file__).parents[1]


class Worker:
    def __init__(self, folder, command, settings):
        self._folder, self.log = folder, folder / f"worker-{secrets.token_hex(4)}.log"
        self._command = [sys.executable, "-m", "service.cli.main", command, "--port", "0"]
        settings = {"identity_secret": SECRET, "rate_limit": 0} | settings
        self._env = {f"WAYBILL_{name.upper()}": str(value) for name, value in settings.items()}
        self.http = httpx.AsyncClient(timeout=90, verify=False, trust_env=False)

    async def start(self):
        env = os.environ | self._env | {"PYTHONPATH": str(ROOT)}
        with self.log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command, cwd=self._folder, env=env, stdout=asyncio.subprocess.PIPE, stderr=log
            )
        url = re.search(r"http://\S+", (await self.process.stdout.readline()).decode())
        assert url, self.log.read_text()
        self.http.base_url = url[0]
        (await self.http.get("/readyz")).raise_for_status()
        return self

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    async def chat(self, customer="c1"):
        response = await self.http.post(
            "/api/conversations", json={"identity": customer and identity(customer)}
        )
        return Chat(self, response.raise_for_status().json())


def through(worker, chat):
    """The same conversation, by way of another worker."""
    return Chat(worker, {"id": chat.id, "token": chat.headers["Authorization"].removeprefix("Bearer ")})
