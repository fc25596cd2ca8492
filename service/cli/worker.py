"""For the commands that act on a Waybill that runs elsewhere."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from fallbacks.errors import BusinessError
from service.actions.journal import Overtaken
from service.cli.common import current_clock, current_settings
from service.cli.data import existing_database
from service.demo.demo import Demo
from service.ops.logs import configure_logs
from service.store.setup import purpose
from service.wiring import Waybill, open_waybill


@asynccontextmanager
async def extra_worker(asked_for_demo: bool) -> AsyncIterator[Waybill]:
    """A worker for one command. It runs no timers: the running workers finish whatever it leaves."""
    configure_logs(logging.ERROR)
    settings = current_settings()
    async with existing_database(asked_for_demo) as database:
        demo = Demo(settings) if await database.read(purpose) else None
    async with open_waybill(settings, current_clock(), demo=demo, run_timers=False) as waybill:
        try:
            yield waybill
        except Overtaken as error:
            raise click.ClickException("That cannot be done to it as it now stands. Look again.") from error
        except BusinessError as error:
            say = waybill.catalog.replies("en")
            raise click.ClickException(say.either(error.code, "state.rejected", **error.values)) from error
