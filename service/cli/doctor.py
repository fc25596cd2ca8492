"""Checks the set-up without changing it, and says how to mend what is wrong."""

import os
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import click
import httpx
from redis import RedisError
from redis.asyncio import Redis

from fallbacks.database import Database
from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.agent.configuration import Configuration, load_configuration
from service.channels.diagnosis import diagnose_channels
from service.cli.common import current_clock, current_settings, given, runs
from service.cli.data import has_a_database, has_a_shop
from service.cli.doctor_languages import diagnose_languages
from service.cli.doctor_models import diagnose_models
from service.connections.carriers import diagnose_carriers
from service.connections.diagnosis import Diagnosis
from service.connections.shops import diagnose_shop
from service.operators import smtp
from service.operators.notifiers import Notice, Notifiers
from service.ops.logs import configure_logs
from service.settings import Settings, unknown_variables
from service.store.setup import has_any, purpose, try_a_write
from service.store.tables import Operator
from tools.help.articles import ARTICLE_FILES
from tools.registry import TOOLS
from tools.shops.builtin.tables import OrderRow

COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@runs
async def doctor() -> None:
    """Check the settings, the configuration folder, the database, Redis, the channels and the models."""
    configure_logs()
    failed = False
    async for verdict, text in _examine():
        click.echo(f"{click.style(verdict.ljust(4), fg=COLOURS[verdict])}  {text}")
        failed |= verdict == "FAIL"
    if failed:
        raise click.exceptions.Exit(1)


async def _examine() -> AsyncIterator[Diagnosis]:
    if "settings" not in given():
        for problem in unknown_variables():
            yield "FAIL", problem
    try:
        settings = current_settings()
    except ConfigError as error:
        for line in str(error).splitlines():
            yield "FAIL", line
        return
    for diagnosis in _configuration(settings):
        yield diagnosis
    if unread := _unread_help_files(settings.config_dir):
        advice = (
            "An article's name ends in .md. Rename a text file, and use `waybill help import` for a web page."
        )
        yield "note", f"These are not searched: {', '.join(unread)}. {advice}"
    yield _identity(settings)
    if not settings.allowed_origins:
        yield "note", "No other site may embed the widget. List yours in WAYBILL_ALLOWED_ORIGINS."
    verdict, text = await _database(settings)
    yield verdict, text
    if verdict == "ok":
        for diagnosis in await _contents(settings):
            yield diagnosis
    if settings.redis_url:
        yield await _redis(settings.redis_url)
    for diagnosis in await diagnose_shop(settings, current_clock()):
        yield diagnosis
    with suppress(ConfigError):  # the configuration's line has said so
        for diagnosis in await diagnose_carriers(settings, current_clock()):
            yield diagnosis
    async for diagnosis in diagnose_channels(settings):
        yield diagnosis
    async for diagnosis in _notifications(settings):
        yield diagnosis
    async for diagnosis in diagnose_models(settings, current_clock()):
        yield diagnosis


def _configuration(settings: Settings) -> list[Diagnosis]:
    try:
        configuration = load_configuration(settings, TOOLS)
    except ConfigError as error:
        return [("FAIL", f"Configuration: {error}")]
    return [_articles(settings, configuration), *diagnose_languages(configuration.catalog)]


def _articles(settings: Settings, configuration: Configuration) -> Diagnosis:
    if not (articles := configuration.articles.count):
        has_blanks = any(settings.config_dir.glob("*/help/*.md"))
        advice = "Fill in the blanks there" if has_blanks else "`waybill init` writes blanks to fill in"
        return "note", f"No help articles in {settings.config_dir}. {advice}, or use `waybill help import`."
    return "ok", f"Configuration: {configuration.catalog.shop.name}, with {articles} help articles."


def _unread_help_files(folder: Path) -> list[str]:
    others = set(folder.glob("*/help/**/[!.]*.*")) - set(folder.glob(ARTICLE_FILES))
    return sorted(str(path.relative_to(folder)) for path in others if path.is_file())


def _identity(settings: Settings) -> Diagnosis:
    advice = "Set WAYBILL_IDENTITY_SECRET to the output of `openssl rand -hex 32`."
    if not settings.identity_secret:
        return "note", f"Every customer is a guest. {advice}"
    if len(settings.identity_secret.get_secret_value()) < 32:
        return "note", f"The identity secret is short enough to be guessed. {advice}"
    return "ok", "Identity secret."


async def _database(settings: Settings) -> Diagnosis:
    if not has_a_database(settings, demo=False):
        file = settings.sqlite_file(demo=False)
        folder = next(each for each in file.absolute().parents if each.exists())
        if folder.is_dir() and os.access(folder, os.W_OK):
            return "ok", f"Database: {file} will be made at the first start."
        return (
            "FAIL",
            f"Database: cannot write in {folder}. Set WAYBILL_DATA_DIR to a folder that can be written.",
        )
    try:
        with Database(settings.database(demo=False)) as database:
            is_the_demos = await database.write(purpose)
            if is_the_demos is not None:
                await database.write(try_a_write, current_clock().now())
    except AgentError as error:
        return "FAIL", f"Database: {str(error).rstrip('.?')}. Check WAYBILL_DATABASE_URL or WAYBILL_DATA_DIR."
    if is_the_demos:
        return "note", f"Database: {database.engine.url} is the demo's, so `waybill serve` will not use it."
    return "ok", f"Database: {database.engine.url}"


async def _contents(settings: Settings) -> list[Diagnosis]:
    accounts = orders = False
    if has_a_database(settings, demo=False):
        with Database(settings.database(demo=False)) as database:
            accounts, orders = [await database.read(has_any, table) for table in (Operator, OrderRow)]
    lacking = []
    if not accounts:
        lacking.append("Nobody can sign in to the console. Run `waybill operator add NAME --role admin`.")
    if not orders and settings.shop == "builtin":
        lacking.append("There are no orders. Run `waybill import FILE`, or set WAYBILL_SHOP.")
    return [(_once_live(settings), text) for text in lacking]


def _once_live(settings: Settings) -> Literal["FAIL", "note"]:
    """What a shop cannot do without is only a note until there is a shop."""
    return "FAIL" if has_a_shop(settings) else "note"


async def _redis(url: str) -> Diagnosis:
    try:
        async with Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2) as redis:
            await redis.ping()
    except (RedisError, ValueError) as error:
        return "FAIL", f"Redis: {error} Start it, or correct or unset WAYBILL_REDIS_URL."
    return "ok", "Redis."


async def _notifications(settings: Settings) -> AsyncIterator[Diagnosis]:
    """Sends one test notification down each channel: nothing less shows that it works."""
    async with httpx.AsyncClient() as client:
        notifiers = Notifiers(settings, client, current_clock())
        for name, send in notifiers.team.items():
            try:
                await send(Notice("test", "Waybill", "This is a test from `waybill doctor`."))
                yield "ok", f"Notifications by {name}."
            except AgentError as error:
                yield "FAIL", f"Notifications by {name}: {error}. Check its address and secret."
        if settings.smtp_url and "email" not in notifiers.team:
            try:
                await smtp.send(settings, None)
                yield "ok", "The SMTP server answers."
            except AgentError as error:
                yield (
                    "FAIL",
                    f"The SMTP server: {error}. Customers would get no email. Check WAYBILL_SMTP_URL.",
                )
    if not notifiers.team:
        advice = "Set WAYBILL_SLACK_WEBHOOK, or another channel from docs/console.md."
        yield _once_live(settings), f"No notification channel, so nobody would hear of a pause. {advice}"
    if "public_url" not in settings.model_fields_set:
        advice = "Set WAYBILL_PUBLIC_URL to the address at which your team reaches Waybill."
        yield _once_live(settings), f"Links in notifications would lead to this machine only. {advice}"
