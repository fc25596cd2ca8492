import click

from service.cli.common import current_clock, current_settings, demo_option, runs
from service.cli.data import existing_database
from service.ops.alerts import alerts
from service.ops.status import status_lines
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
        lines = await database.read(
            status_lines, alerts(current_settings()), current_clock().now(), everything
        )
        if problem := await write_problem(database, current_clock().now()):
            click.echo(f"failing   database: {problem}, so what follows may be old  {RUNBOOK}")
    click.echo("\n".join(lines))
