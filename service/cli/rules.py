import re
from collections.abc import Iterator
from pathlib import Path

import click

from prompts.catalog import Catalog
from service.actions.rulebook import load_rules
from service.actions.rules import Rules
from service.cli.common import current_settings, demo_option, runs
from service.cli.data import existing_database
from service.store import action_rows
from service.store.tables import Action
from tools.records import Order
from tools.registry import TOOLS
from tools.writes import RESTORE, WriteTool

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
def rules() -> None:
    """Try out a rules file before it goes live."""


@rules.command()
@click.argument("file", type=FILE, required=False)
@runs
async def check(file: Path | None) -> None:
    """Validate FILE, or the configuration folder's rules.yaml, and list the rules that would apply."""
    for name, rule in _load(file or current_settings().config_dir / "rules.yaml").rules.items():
        click.echo(f"{rule.severity:8} {name}")
        for doubt in _doubts(rule.when):
            click.echo(f"{'':8} It may never hold: {doubt}")
    click.echo("The rules are valid.")


@rules.command()
@click.argument("file", type=FILE)
@demo_option
@runs
async def replay(file: Path, demo: bool) -> None:
    """Run FILE over the recorded actions, and list the verdicts that would change."""
    proposed = _load(file)
    async with existing_database(demo) as database:
        recorded = [each for each in reversed(await database.read(action_rows.latest)) if each.facts]
    changed = 0
    for action in recorded:
        old = {str(verdict) for verdict in action.verdicts if "write." not in verdict.condition}
        new = _verdicts(proposed, action)
        if old != new:
            changed += 1
            click.echo(f"{action.created_at:%Y-%m-%d %H:%M} {action.id} {action.tool} {action.record}")
            for sign, verdicts in (("-", old - new), ("+", new - old)):
                click.echo("".join(f"    {sign} {verdict}\n" for verdict in sorted(verdicts)), nl=False)
    click.echo(f"{changed} of {len(recorded)} recorded actions would get other verdicts.")


def _doubts(when: str) -> Iterator[str]:
    """Why a condition may never hold. These are not errors, since a fork may register more tools."""
    tools = [tool for tool in TOOLS if isinstance(tool, WriteTool)]
    compared = " ".join(re.findall(r"action\.tool +(?:==|!=|in|not in) +(\[.*?]|\S+)", when))
    for name in sorted(set(re.findall(r"\w+", compared)) - {RESTORE, *(tool.name for tool in tools)}):
        yield f"no write tool is called {name}."
    for name in re.findall(r"action\.arguments\.(\w+)", when):
        if not any(name in tool.schema["properties"] for tool in tools):
            yield f"no write tool has the argument {name}."
    for name, value in re.findall(r"attributes\.(\w+) *== *(true|false|\d+)", when):
        yield f'an attribute is text, so write {name} == "{value}".'


def _load(file: Path) -> Rules:
    catalog = Catalog([current_settings().config_dir], [tool.words for tool in TOOLS])
    return load_rules([file], catalog.reply_keys)


def _verdicts(rules: Rules, action: Action) -> set[str]:
    assert action.facts
    order = action.seen if isinstance(action.seen, Order) else None
    return {
        str(verdict)
        for verdict in (*rules.inspect(action.arguments, order, action.moved_at), *rules.judge(action.facts))
    }
