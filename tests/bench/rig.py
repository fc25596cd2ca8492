"""Starts the servers that a benchmark compares, each in its own process on the loopback address."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import httpx
import psutil

from tests.site import SECRET, identity


def verdict(met):
    return "met" if met else "MISSED"


class Server:
    def __init__(self, process, port, folder):
        self.process, self.port, self.folder = psutil.Process(process.pid), port, folder
        self.http = httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)

    def cpu_seconds(self):
        return sum(self.process.cpu_times()[:2])

    async def conversation(self, customer="c1"):
        return (await self.http.post("/api/conversations", json={"identity": identity(customer)})).json()

    async def post(self, conversation, path, **body):
        headers = {"Authorization": f"Bearer {conversation['token']}"}
        url = f"/api/conversations/{conversation['id']}/{path}"
        return (await self.http.post(url, json=body, headers=headers)).json()

    async def turn(self, conversation, text, level="primary"):
        """How long the reply took."""
        started = time.perf_counter()
        reply = await self.post(conversation, "messages", client_id=uuid.uuid4().hex, text=text)
        assert reply.get("level") == level, reply
        return time.perf_counter() - started


class Rig(AsyncExitStack):
    async def __aenter__(self):
        script = await self._start(lambda port: ["tests.bench.script", port], {})
        self.model_url = f"http://127.0.0.1:{script.port}/v1"
        return self

    async def waybill(self, primary, backup=None, **settings):
        for role, name in (("primary", primary), ("backup", backup or primary)):
            settings |= {f"{role}_model": f"openai-chat:{name}", f"{role}_base_url": self.model_url}
        environment = {
            f"WAYBILL_{name.upper()}": str(value)
            for name, value in ({"identity_secret": SECRET, "rate_limit": 0} | settings).items()
        }
        return await self._start(lambda port: ["service.cli.main", "demo", "--port", port], environment)

    async def peer(self, model):
        return await self._start(lambda port: ["tests.bench.peer", port, self.model_url, model], {})

    async def _start(self, command, settings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        environment = {name: value for name, value in os.environ.items() if not name.startswith("WAYBILL_")}
        log = self.enter_context((folder / "log").open("w"))
        environment |= settings | {"PYTHONPATH": str(Path(__file__).parents[2])}
        arguments = [sys.executable, "-m", *command(str(port))]
        process = await asyncio.to_thread(
            subprocess.Popen, arguments, cwd=folder, env=environment, stdout=log, stderr=log
        )
        self.enter_context(process)
        self.callback(process.kill)
        while process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                server = Server(process, port, folder)
                self.push_async_callback(server.http.aclose)
                return server
            await asyncio.sleep(0.1)
        raise RuntimeError((folder / "log").read_text())
