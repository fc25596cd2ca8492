from datetime import timedelta

import click

from fallbacks.database import Database
from service.cli.common import current_clock, demo_option, runs, user
from service.cli.data import existing_database
from service.cli.times import duration
from service.connections.carriers import PROVIDERS
from service.demo.carriers import PROVIDERS as DEMO_PROVIDERS
from service.ops.switch_forms import CHANNEL_OF, FORMS, BadSwitch, SwitchForms
from service.ops.switches import Switchboard
from service.store import audit
from tools.registry import TOOLS


@click.command()
@click.argument("kind", type=click.Choice([*FORMS, "reset", "log"]), required=False, metavar="[KIND]")
@click.argument("words", nargs=-1)
@click.option("--for", "lasts", callback=duration, metavar="30m", help="Switch back after this long.")
@demo_option
@runs
async def switch(kind: str | None, words: tuple[str, ...], lasts: timedelta | None, demo: bool) -> None:
    """Change how every worker behaves, within a second. Alone, it lists the switches that are set.

    \b
    level backup|faq|self_service|canned|auto   the best level that may answer
    model primary|backup|checker on|off
    provider NAME on|off                        shop, a tracking provider, mailbox, smtp or chatwoot
    tool NAME|all on|off
    writes on|off                               off: confirmed changes wait
    retries TOOL on|off
    concurrency primary|backup|checker N|auto   calls at a time, for each worker
    interrupt CONVERSATION_ID|all               end the turns that are running now
    reset                                       put every switch back
    log                                         who switched what
    """
    async with existing_database(demo) as database:
        board, actor = Switchboard(database, current_clock()), user()
        await board.refresh()
        if kind == "log":
            await _print_log(database)
            return
        if kind == "reset":
            for each in board.active:
                await board.set(each.kind, each.target, None, actor=actor)
        elif kind:
            try:
                forms = SwitchForms(
                    board, ["shop", *PROVIDERS, *DEMO_PROVIDERS, *CHANNEL_OF], [tool.name for tool in TOOLS]
                )
                await forms.flip(kind, words, actor=actor, lasts=lasts)
            except BadSwitch as error:
                raise click.UsageError(f"Write: waybill switch {error}") from error
        for each in board.active:
            until = f"until {each.expires_at:%Y-%m-%d %H:%M:%S} UTC" if each.expires_at else ""
            click.echo(" ".join(filter(None, (each.kind, each.target, each.value, until))))
        if not board.active:
            click.echo("No switch is set.")


async def _print_log(database: Database) -> None:
    for entry in await database.read(audit.latest, 50, step="switch"):
        click.echo(f"{entry.at:%Y-%m-%d %H:%M:%S} UTC  {entry.actor}  {entry.detail}")
