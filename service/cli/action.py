from collections.abc import Iterator, Sequence
from datetime import datetime

import click
import yaml

from service.actions.states import UNDOABLE
from service.cli.common import demo_option, runs, user
from service.cli.data import existing_database, found
from service.cli.times import moment
from service.cli.worker import extra_worker
from service.ops.times import shown
from service.store import action_rows, audit
from service.store.tables import Action, AuditEntry
from tools.writes import fields_of

LISTED = 50
STORED = {"arguments", "verdicts", "cleared", "before", "intended", "read_back"}


@click.group()
def action() -> None:
    """Look into the journal of changes, and undo them."""


@action.command("list")
@click.option("--state", help="Such as waiting, paused, unknown, done or rolled_back.")
@click.option("--order", "order_id", metavar="ID")
@demo_option
@runs
async def list_actions(state: str | None, order_id: str | None, demo: bool) -> None:
    """List the latest changes, newest first."""
    async with existing_database(demo) as database:
        listed = await database.read(action_rows.latest, LISTED, state=state, order_id=order_id)
    click.echo("\n".join(map(_heading, listed)) or "No such change is in the journal.")


@action.command()
@click.argument("action_id")
@demo_option
@runs
async def show(action_id: str, demo: bool) -> None:
    """Show all that is stored of a change. It may include a customer's address."""
    async with existing_database(demo) as database:
        action = await found(database, Action, action_id)
        steps = await database.read(audit.latest, None, action_id=action_id)
    click.echo("\n".join(_stored(action, steps)))


@action.command()
@click.argument("action_ids", nargs=-1)
@click.option("--tool", help="Everything that this tool did. Needs --since.")
@click.option("--since", callback=moment, metavar="WHEN", help="2h, or 2026-03-18T14:00.")
@click.option("--yes", is_flag=True, help="Do it. Without this, it is only a preview.")
@demo_option
@runs
async def rollback(
    action_ids: Sequence[str], tool: str | None, since: datetime | None, yes: bool, demo: bool
) -> None:
    """Undo completed changes, the latest first."""
    async with existing_database(demo) as database:
        if action_ids and not (tool or since):
            chosen = await database.read(action_rows.written_among, action_ids, UNDOABLE)
        elif tool and since and not action_ids:
            chosen = await database.read(action_rows.written_by, tool, since, UNDOABLE)
        else:
            raise click.UsageError("Give either the actions' ids, or both --tool and --since.")
    if not chosen:
        raise click.ClickException("No completed change matches.")
    if not yes:
        for each in chosen:
            click.echo(f"{_heading(each)}  {'can be undone' if each.reversible else 'CANNOT be undone'}")
        click.echo(f"A preview of {len(chosen)}. Add --yes to roll back.")
        return
    async with extra_worker(demo) as waybill:
        started = await waybill.rollbacks.start([each.id for each in chosen], user())
    for step in started.steps:
        click.echo(f"action {step.action_id}  {step.outcome}")
    if started.consistent is None:
        click.echo("The running workers do the rest. Follow it with `waybill status`.")
    elif started.consistent:
        click.echo("Finished, and the shop reads as it should.")
    else:
        raise click.ClickException("The rollback failed. See sop/runbooks/failed-rollback.md.")


def _heading(action: Action) -> str:
    rules = ", ".join(verdict.rule for verdict in action.verdicts)
    words = (
        action.tool,
        action.record,
        action.state,
        action.why,
        action.undoes and "(an undo)",
        rules and f"[{rules}]",
    )
    return f"{shown(action.created_at)}  action {action.id}  {' '.join(filter(None, words))}"


def _stored(action: Action, steps: Sequence[AuditEntry]) -> Iterator[str]:
    yield _heading(action)
    yield f"trace {action.trace_id}  conversation {action.conversation_id}"
    if action.due_at:
        yield f"next looked at {shown(action.due_at)}"
    stored = action.model_dump(mode="json", include=STORED)
    stored["planned"] = action.plan.changes
    stored["last_seen"] = action.seen and fields_of(action.seen, action.plan.changes)
    yield yaml.safe_dump(
        {name: value for name, value in stored.items() if value},
        allow_unicode=True,
        default_flow_style=None,
        width=110,
    )
    for entry in steps:
        yield f"{shown(entry.at)}  {entry.step:11} {entry.actor}  {entry.detail}"
