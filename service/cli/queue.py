from typing import get_args

import click

from service.cli.common import demo_option, runs, user
from service.cli.data import existing_database, found
from service.cli.worker import extra_worker
from service.operators.queue import Choice
from service.ops.times import shown
from service.store import tickets
from service.store.tables import Ticket


@click.group()
def queue() -> None:
    """Work the console's queue from a terminal."""


@queue.command("list")
@click.option("--kind", help="Such as approval, unknown_outcome or failed_rollback.")
@demo_option
@runs
async def list_tickets(kind: str | None, demo: bool) -> None:
    """List the first page of open tickets, the most urgent first."""
    async with existing_database(demo) as database:
        listed = await (database.read(tickets.open_with, kind=kind) if kind else database.read(tickets.queue))
    for each in listed:
        # The reason of a ticket without an action is in a customer's words, which stay in the console.
        about = (
            f"action {each.action_id}  {each.reason}"
            if each.action_id
            else f"conversation {each.conversation_id}"
        )
        click.echo(f"{shown(each.created_at)}  {each.reference}  {each.kind}  {about}")
    if not listed:
        click.echo("No such ticket is open." if kind else "The queue is empty.")


@queue.command()
@click.argument("reference")
@click.argument("choice", type=click.Choice([each for each in get_args(Choice) if each != "edit"]))
@demo_option
@runs
async def decide(reference: str, choice: Choice, demo: bool) -> None:
    """Decide a ticket, as its buttons in the console do.

    \b
    continue, abort                    a change that is paused or waiting
    went_through, did_not_go_through   an unknown outcome
    afresh, original                   a request that was abandoned, or an edit that was not accepted
    handled                            any ticket that has been dealt with elsewhere
    """
    async with extra_worker(demo) as waybill:
        await found(waybill.database, Ticket, reference)
        action = await waybill.queue.decide(reference, choice, user())
    click.echo(f"{reference} is closed." + (f" Its action is {action.state}." if action else ""))
