"""For the commands that look into the data of a Waybill that runs elsewhere."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from fallbacks.database import Database
from prompts.files import ConfigError
from service.cli.common import current_settings
from service.settings import Settings
from service.store import rows
from service.store.rows import Row
from service.store.setup import migrate, purpose


def has_a_database(settings: Settings, *, demo: bool) -> bool:
    return bool(settings.database_url) or settings.sqlite_file(demo=demo).exists()


def has_a_shop(settings: Settings) -> bool:
    return settings.shop != "builtin" or has_a_database(settings, demo=False)


@asynccontextmanager
async def existing_database(asked_for_demo: bool) -> AsyncIterator[Database]:
    settings = current_settings()
    demo = asked_for_demo or not has_a_shop(settings)
    if not has_a_database(settings, demo=demo):
        raise ConfigError(
            f"No Waybill data in {settings.data_dir}. Run this where Waybill runs, or set WAYBILL_DATA_DIR."
        )
    with Database(settings.database(demo=demo)) as database:
        click.echo(f"Using {database.engine.url}", err=True)
        if await database.read(purpose) is None:
            raise ConfigError("Waybill has never started on this database.")
        await migrate(database)  # a command may be the first thing that is run after an upgrade
        yield database


async def found(database: Database, table: type[Row], key: str) -> Row:
    if row := await database.read(rows.get, table, key):
        return row
    raise click.ClickException(f"There is no {table.__name__.lower()} {key}.")
