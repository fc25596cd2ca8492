import getpass
import re

import click

from fallbacks.clock import Clock
from service.cli.common import demo_option, existing_database, runs
from service.customers import forgetting
from service.settings import load_settings


@click.command()
@click.argument("email")
@click.option("--dry-run", is_flag=True, help="Count what would be erased, and erase nothing.")
@demo_option
@runs
async def forget(email: str, dry_run: bool, demo: bool) -> None:
    """Erase a customer's text and details, for good. The money trail stays."""
    email, actor = email.strip().lower(), f"cli:{getpass.getuser()}"
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise click.BadParameter("write a whole address, such as name@example.com", param_hint="EMAIL")
    with existing_database(load_settings(), demo) as database:
        found = await database.read(lambda session: forgetting.find(session, email))
        if not dry_run:
            await database.write(lambda session: forgetting.forget(session, found, actor, Clock().now()))
    click.echo(f"{'Would erase' if dry_run else 'Erased'} {found}.")
