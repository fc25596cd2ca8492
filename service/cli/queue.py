import click
from sqlmodel import col, select

from service.cli.common import demo_option, runs, user
from service.cli.running import found, joined, read
from service.cli.times import shown
from service.operators.queue import PAGE, Choice, open_tickets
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
    of_kind = select(Ticket).filter_by(kind=kind, closed_at=None).order_by(col(Ticket.created_at)).limit(PAGE)
    tickets = await read(demo, lambda session: session.exec(of_kind).all() if kind else open_tickets(session))
    for each in tickets:
        # The reason of a ticket without an action is in a customer's words, which stay in the console.
        about = (
            f"action {each.action_id}  {each.reason}"
            if each.action_id
            else f"conversation {each.conversation_id}"
        )
        click.echo(f"{shown(each.created_at)}  {each.reference}  {each.kind}  {about}")
    if not tickets:
        click.echo("No such ticket is open.")


@queue.command()
@click.argument("reference")
@click.argument("choice", type=click.Choice(["continue", "abort", "handled"]))
@demo_option
@runs
async def decide(reference: str, choice: Choice, demo: bool) -> None:
    """Continue a paused change, abort it, or mark a ticket as handled elsewhere."""
    async with joined(demo) as waybill:
        await waybill.database.read(lambda session: found(session, Ticket, reference))
        action = await waybill.queue.decide(reference, choice, user())
    click.echo(f"{reference} is closed." + (f" Its action is {action.state}." if action else ""))
