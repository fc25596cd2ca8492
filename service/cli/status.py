from collections.abc import Iterator

import click

from service.cli.common import current_clock, current_settings, demo_option, runs
from service.cli.data import existing_database
from service.ops.alerts import alerts
from service.ops.recorder import first_fault
from service.ops.status import Part, Status, status_of
from service.ops.switch_forms import CHANNEL_OF
from service.ops.times import shown
from service.store.setup import write_problem

RUNBOOK = "sop/runbooks/database-down.md"


@click.command()
@click.option(
    "--all", "everything", is_flag=True, help="Also list the alerts that are quiet, with their limits."
)
@demo_option
@runs
async def status(everything: bool, demo: bool) -> None:
    """Show what is firing, what is failing, and what has been switched."""
    async with existing_database(demo) as database:
        found = await database.read(status_of, alerts(current_settings()), current_clock().now())
        if problem := await write_problem(database, current_clock().now()):
            click.echo(f"failing   database: {problem}, so what follows may be old  {RUNBOOK}")
    click.echo("\n".join([*_alerts(found, everything), *_failures(found), *_under_way(found)]))


def _alerts(found: Status, quiet_too: bool) -> Iterator[str]:
    yield from (f"FIRING    {each}  sop/runbooks/{each.alert.name}.md" for each in found.firing)
    yield from (f"quiet     {each}" for each in found.quiet if quiet_too)
    if not found.firing:
        yield "No alert is firing."
    yield from (f"calming   {each.subject}, last seen {shown(each.seen_at)}" for each in found.calming)


def _failures(found: Status) -> Iterator[str]:
    for part in found.parts:
        if part.failures or part.state in ("open", "failing"):
            label = part.state if part.state in ("unsteady", "off") else "failing"
            runbook = f"  sop/runbooks/{part.runbook}.md" if part.condition.name in CHANNEL_OF else ""
            yield f"{label:<9} {', '.join(_how(part))}{runbook}"
    if found.misses_redis:
        yield "unsteady  redis: it was slow or down in the last minute  sop/runbooks/redis-down.md"
    for turn in found.failed_turns:
        yield f"turn      {shown(turn.at)}  trace {turn.trace_id}  {turn.level}  {first_fault(turn) or ''}"


def _how(part: Part) -> Iterator[str]:
    condition, is_a_checker = part.condition, part.condition.kind == "checker"
    if is_a_checker:
        yield f"checker ({condition.name}): {part.failures} recent verdicts were not valid"
    else:
        yield f"{condition.name}: {part.failures} of {part.calls} recent calls"
    if condition.failed_at:
        yield f"the last with {condition.cause} at {shown(condition.failed_at)}"
    if part.state == "open":
        yield "shut out" if is_a_checker else "breaker open"
    if part.state == "unsteady" and condition.kind != "tool":
        yield "but it answers now"


def _under_way(found: Status) -> Iterator[str]:
    for switch in found.switches:
        until = f"until {shown(switch.expires_at)}" if switch.expires_at else ""
        yield f"switched  {' '.join(filter(None, (switch.kind, switch.target, switch.value, until)))}"
    for rollback in found.rollbacks:
        left = sum(step.outcome == "to_do" for step in rollback.steps)
        yield f"rollback  {rollback.id}: {left} of {len(rollback.steps)} changes to go"
    if found.queue:
        yield f"queue     {', '.join(f'{count} {kind}' for kind, count in found.queue.items())}"
    month = found.month
    yield (
        f"30 days   {month.turns} turns, {month.available:.2%} available (objective {month.target:.1%}), "
        f"{month.budget_left:.0%} of the error budget left, {month.fully_served:.1%} fully served"
    )
