from contextlib import suppress

import click

from fallbacks.errors import FatalError
from service.cli.common import current_clock, runs
from service.cli.serve import address_options, listen, run, server_settings
from service.demo.demo import Demo
from service.demo.routes import demo_routes
from service.web.app import create_app
from service.web.server import Server
from service.wiring import open_waybill


@click.command()
@address_options
@click.option("--reset", is_flag=True, help="Erase the demo's data and start again.")
@runs
async def demo(host: str, port: int, reset: bool) -> None:
    """Serve a sample storefront with the widget on it."""
    settings, clock = server_settings(), current_clock()
    sample = Demo(settings, reset=reset)
    async with open_waybill(settings, clock, demo=sample) as waybill:
        app = create_app(waybill, [demo_routes(sample, waybill.dependencies, waybill.database, clock)])
        server = Server(app, settings, waybill.background, waybill.events)
        listener, url = listen(host, port, settings)
        click.echo(f"Waybill demo is at {url}/")
        with suppress(FatalError):  # a worker that started at the same moment has just added it
            await waybill.accounts.set("demo", "admin", None, "system")
        token = await waybill.accounts.one_time_link("demo")
        click.echo(f"Sign in to the console, once, with {url}/console/login?token={token}")
        await run(server, listener)
