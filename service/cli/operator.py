import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import click

from service.cli.common import current_clock, current_settings, demo_option, runs, user
from service.cli.data import has_a_shop
from service.operators.accounts import ROLES, SHORTEST_PASSWORD, Accounts, Role
from service.store.setup import open_database, prepare, purpose

RESERVED = ("system", "agent", "customer")  # they are actors in the audit log


@click.group()
def operator() -> None:
    """Manage the console's accounts."""


@operator.command()
@click.argument("name")
@click.option(
    "--role", type=click.Choice(ROLES), help="A new account is an operator. Any other keeps its role."
)
@demo_option
@runs
async def add(name: str, role: Role | None, demo: bool) -> None:
    """Add an account, or give one a new password or role."""
    name = name.lower()
    if not re.fullmatch(r"[\w.@-]{1,60}", name) or name in RESERVED:
        raise click.BadParameter(
            "use up to 60 letters, digits and . @ - _, and not a reserved word", param_hint="NAME"
        )
    password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    if len(password) < SHORTEST_PASSWORD:
        raise click.ClickException(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    async with _accounts(demo) as accounts:
        given_role = await accounts.set(name, role, password, user())
    click.echo(f"{name} can sign in at /console as {given_role}.")


@operator.command()
@click.argument("name")
@demo_option
@runs
async def link(name: str, demo: bool) -> None:
    """Print a link that signs in once, with no password."""
    async with _accounts(demo) as accounts:
        if name.lower() not in [each.name for each in await accounts.all()]:
            raise click.ClickException(f"There is no account called {name}.")
        token = await accounts.one_time_link(name.lower())
    click.echo(f"{current_settings().public_url}/console/login?token={token}")


@operator.command()
@click.argument("name")
@demo_option
@runs
async def remove(name: str, demo: bool) -> None:
    """Remove an account, and end its sessions."""
    async with _accounts(demo) as accounts:
        if not await accounts.remove(name.lower(), user()):
            raise click.ClickException(f"There is no account called {name}.")


@operator.command("list")
@demo_option
@runs
async def list_accounts(demo: bool) -> None:
    """List the accounts."""
    async with _accounts(demo) as accounts:
        for each in await accounts.all():
            click.echo(f"{each.role:9} {each.name}")


@asynccontextmanager
async def _accounts(demo: bool) -> AsyncIterator[Accounts]:
    """A shop's first account is usually added before its first start, so this makes the database."""
    settings = current_settings()
    if not demo and not has_a_shop(settings) and settings.sqlite_file(demo=True).exists():
        demo = True
        click.echo(
            "These are the demo's accounts. For a shop's, import its orders or set WAYBILL_SHOP.", err=True
        )
    with open_database(settings, demo=demo) as database:
        await prepare(database, demo=demo or bool(await database.read(purpose)))
        click.echo(f"Using {database.engine.url}", err=True)
        yield Accounts(database, current_clock())
