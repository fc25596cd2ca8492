import shutil

import click

from prompts.catalog import STARTER
from service.cli.common import current_settings, runs


@click.command()
@runs
async def init() -> None:
    """Write the shop's configuration folder. Files that are already there are kept."""
    folder = current_settings().config_dir
    for source in sorted(path for path in STARTER.rglob("*") if path.is_file()):
        target = folder / source.relative_to(STARTER)
        if target.exists():
            click.echo(f"kept   {target}")
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        click.echo(f"wrote  {target}")
    click.echo("Edit shop.yaml and the help articles, then run `waybill doctor`.")
