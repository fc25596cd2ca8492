import re
from collections.abc import Iterator
from typing import get_args

import click

from fallbacks.database import Database
from fallbacks.errors import RetryableError
from service.cli.common import current_clock, demo_option, runs, user
from service.cli.data import existing_database
from service.customers import erasure, whose
from service.customers.whose import Found, Kind
from tools.phones import same_phone


@click.command()
@click.argument("who")
@click.option("--as", "kind", type=click.Choice(get_args(Kind)), help="What WHO is, if it could be either.")
@click.option("--dry-run", is_flag=True, help="Count what would be erased, and erase nothing.")
@demo_option
@runs
async def forget(who: str, kind: Kind | None, dry_run: bool, demo: bool) -> None:
    """Erase a customer's text and details, for good. The money trail stays.

    WHO is their email address, phone number or customer id.
    """
    who, now = who.strip(), current_clock().now()
    async with existing_database(demo) as database:
        found = await _find(database, who, kind)
        to_ship = await database.read(erasure.still_to_ship, found, now)
        if not dry_run:
            try:
                await database.write(erasure.forget, found, user(), now)
            except RetryableError as error:
                raise click.ClickException(f"Nothing was erased: {error}. Try again.") from error
            await database.clear_log()
    click.echo(f"{'Would erase' if dry_run else 'Erased'} {found}.")
    for note in _notes(found, who, to_ship):
        click.echo(note)


def _notes(found: Found, who: str, to_ship: list[str]) -> Iterator[str]:
    if not (found or found.shared_order_ids):
        yield f"Nothing is held under {who}. Check its spelling, or try their phone or customer id."
    if found.mentioned_in:
        yield f"Other people's conversations, which lose only that email or phone: {len(found.mentioned_in)}."
    if to_ship:
        yield f"Still to ship, so the address stays until an import shows it shipped: {', '.join(to_ship)}."
    if orders := ", ".join(sorted(found.shared_order_ids)):
        yield (
            f"Orders left alone, since they may be somebody else's: {orders}. "
            "If they are this person's, forget the email, phone or customer id on each as well."
        )
    if accounts := ", ".join(sorted(found.shared_accounts)):
        yield f"Accounts left alone, since somebody else seems to use them too: {accounts}."


async def _find(database: Database, who: str, kind: Kind | None) -> Found:
    if kind == "email" or (not kind and "@" in who):
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", who):
            raise click.BadParameter("write a whole address, such as name@example.com", param_hint="WHO")
        return await database.read(whose.find, "email", who.lower())

    kinds: list[Kind] = [kind] if kind else ["customer-id", "phone"]
    readings = [
        await database.read(whose.find, each, who) for each in kinds if each != "phone" or _is_a_phone(who)
    ]
    matches = [found for found in readings if found or found.shared_order_ids]
    if not matches:
        raise click.ClickException(f"No customer id or phone number {who} is known here. Nothing was erased.")
    if len(matches) > 1:
        raise click.ClickException(
            f"{who} is both a customer id and a phone number. Add --as customer-id or --as phone."
        )
    return matches[0]


def _is_a_phone(who: str) -> bool:
    # `same_phone` matches nothing that is too short or masked, not even with itself.
    return not any(map(str.isalpha, who)) and same_phone(who, who)
