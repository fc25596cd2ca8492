import re

import click

from service.cli.common import current_clock, demo_option, runs, user
from service.cli.data import existing_database
from service.customers import erasure


@click.command()
@click.argument("email")
@click.option("--dry-run", is_flag=True, help="Count what would be erased, and erase nothing.")
@demo_option
@runs
async def forget(email: str, dry_run: bool, demo: bool) -> None:
    """Erase a customer's text and details, for good. The money trail stays."""
    email = email.strip().lower()
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
        raise click.BadParameter("write a whole address, such as name@example.com", param_hint="EMAIL")
    async with existing_database(demo) as database:
        theirs = await database.read(erasure.find, email)
        if not dry_run:
            await database.write(erasure.forget, theirs, user(), current_clock().now())
    click.echo(f"{'Would erase' if dry_run else 'Erased'} {theirs}.")
