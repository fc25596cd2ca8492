from collections.abc import Iterator, Sequence
from datetime import datetime

import click
import yaml
from sqlmodel import Session, col, select

from service.cli.common import demo_option, runs, user
from service.cli.running import found, joined, read
from service.cli.times import moment, shown
from service.operators.rollbacks import UNDOABLE
from service.store.tables import Action, AuditEntry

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
    only = {
        name: value
        for name, value in (("state", state), ("record", order_id and f"order:{order_id}"))
        if value
    }
    query = select(Action).filter_by(**only).order_by(col(Action.created_at).desc()).limit(LISTED)
    actions = await read(demo, lambda session: session.exec(query).all())
    click.echo("\n".join(map(_heading, actions)) or "No such change is in the journal.")


@action.command()
@click.argument("action_id")
@demo_option
@runs
async def show(action_id: str, demo: bool) -> None:
    """Show all that is stored of a change. It may include a customer's address."""
    click.echo("\n".join(await read(demo, lambda session: list(_stored(session, action_id)))))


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
    query = select(Action).where(col(Action.state).in_(UNDOABLE)).order_by(col(Action.write_order).desc())
    if action_ids and not (tool or since):
        query = query.where(col(Action.id).in_(action_ids))
    elif tool and since and not action_ids:
        query = query.filter_by(tool=tool, undoes=None).where(Action.moved_at >= since)
    else:
        raise click.UsageError("Give either the actions' ids, or both --tool and --since.")
    if not (actions := await read(demo, lambda session: session.exec(query).all())):
        raise click.ClickException("No completed change matches.")
    if not yes:
        for each in actions:
            click.echo(f"{_heading(each)}  {'can be undone' if each.reversible else 'CANNOT be undone'}")
        click.echo(f"A preview of {len(actions)}. Add --yes to roll back.")
        return
    async with joined(demo) as waybill:
        started = await waybill.rollbacks.start([each.id for each in actions], user())
    for step in started.steps:
        click.echo(f"action {step['action_id']}  {step['outcome']}")
    if started.consistent is None:
        click.echo("The running workers do the rest. Follow it with `waybill status`.")
    elif started.consistent:
        click.echo("Finished, and the shop reads as it should.")
    else:
        raise click.ClickException("The rollback failed. See sop/runbooks/failed-rollback.md.")


def _heading(action: Action) -> str:
    rules = ", ".join(verdict["rule"] for verdict in action.verdicts)
    words = (
        action.tool,
        action.record,
        action.state,
        action.why,
        action.undoes and "(an undo)",
        rules and f"[{rules}]",
    )
    return f"{shown(action.created_at)}  action {action.id}  {' '.join(filter(None, words))}"


def _stored(session: Session, action_id: str) -> Iterator[str]:
    action = found(session, Action, action_id)
    yield _heading(action)
    yield f"trace {action.trace_id}  conversation {action.conversation_id}"
    if action.due_at:
        yield f"next looked at {shown(action.due_at)}"
    changes = action.plan.get("changes", {})
    stored = action.model_dump(include=STORED) | {
        "planned": changes,
        "last_seen": {name: action.seen[name] for name in changes if name in action.seen},
    }
    yield yaml.safe_dump(
        {name: value for name, value in stored.items() if value},
        allow_unicode=True,
        default_flow_style=None,
        width=110,
    )
    for entry in session.exec(select(AuditEntry).filter_by(action_id=action.id).order_by(col(AuditEntry.id))):
        yield f"{shown(entry.at)}  {entry.step:11} {entry.actor}  {entry.detail}"
