import gc
import socket
from collections.abc import Callable
from typing import Any

import click

from service.cli.common import current_clock, current_settings, runs
from service.ops.logs import configure_logs
from service.settings import Settings, unknown_variables
from service.web.app import create_app
from service.web.server import Server
from service.wiring import open_waybill


def address_options(command: Callable[..., Any]) -> Callable[..., Any]:
    host = click.option("--host", default="127.0.0.1", show_default=True)
    port = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
    return host(port(command))


@click.command()
@address_options
@runs
async def serve(host: str, port: int) -> None:
    """Serve the chat API and the widget."""
    settings = server_settings()
    async with open_waybill(settings, current_clock()) as waybill:
        server = Server(create_app(waybill), settings, waybill.background, waybill.events)
        listener, url = listen(host, port, settings)
        click.echo(f"Waybill is at {url}/")
        click.echo(f"The console is at {url}/console. `waybill operator add NAME` makes an account.")
        await run(server, listener)


def server_settings() -> Settings:
    settings = current_settings()
    configure_logs()
    for problem in unknown_variables():
        click.echo(f"Warning: {problem}", err=True)
    return settings


def listen(host: str, port: int, settings: Settings) -> tuple[socket.socket, str]:
    """The socket and its URL, which is also the public one unless that is set."""
    is_ipv6 = ":" in host
    listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"[{host}]" if is_ipv6 else host
    url = f"http://{address}:{listener.getsockname()[1]}"
    if "public_url" not in settings.model_fields_set:
        settings.public_url = url
    return listener, url


async def run(server: Server, listener: socket.socket) -> None:
    gc.freeze()  # what start-up built lives for good, so the collector need not walk it again
    gc.set_threshold(20_000)  # nor run many times in one turn
    await server.serve([listener])
