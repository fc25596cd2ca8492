import logging
import os
import time
from collections.abc import Awaitable

import click

from service.cli.common import runs
from service.evals import drills
from service.evals.chaos import chaos
from service.evals.chat import Unexpected
from service.ops.logs import configure_logs


@click.command()
@click.argument("name", required=False)
@click.option("--all", "everything", is_flag=True, help="Run every drill, and print a table.")
@click.option("--seed", type=int, default=1, show_default=True, help="For `chaos`.")
@runs
async def drill(name: str | None, everything: bool, seed: int) -> None:
    """Rehearse a runbook on a throwaway Waybill with scripted models. Alone, it lists the drills.

    Your own shop, database, models and notification channels are never touched.
    """
    configure_logs(logging.ERROR)
    os.environ["no_proxy"] = "127.0.0.1"  # a company's proxy could not reach the scripts
    program, names = click.get_current_context().find_root().command, [*drills.names(), "chaos"]
    if name and (everything or name not in names):
        raise click.UsageError(f"Give --all, or one of: {', '.join(names)}.")
    if not name and not everything:
        for each in drills.names():
            click.echo(f"{each:20} {drills.load(each).about}")
        click.echo(f"{'chaos':20} Faults mixed at random, with the six promises checked.")
        return

    show = click.echo if name else lambda _line: None
    failed = False
    for each in [name] if name else names:
        began = time.monotonic()
        problem = await _problem(
            chaos(seed, show) if each == "chaos" else drills.rehearse(each, program, show)
        )
        verdict = click.style("FAIL", fg="red") if problem else click.style("ok  ", fg="green")
        click.echo(f"{verdict}  {each:20} {time.monotonic() - began:5.1f} s  {problem}".rstrip())
        failed |= bool(problem)
    if failed:
        raise click.exceptions.Exit(1)


async def _problem(rehearsal: Awaitable[None]) -> str:
    try:
        await rehearsal
    except Unexpected as error:
        return str(error)
    return ""
