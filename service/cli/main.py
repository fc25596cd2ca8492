from pkgutil import resolve_name

import click

# Named rather than imported, so that each command loads only what it uses.
COMMANDS = {
    "action": "action:action",
    "chat": "chat:chat",
    "conversation": "conversation:conversation",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "drill": "drill:drill",
    "eval": "evals:evaluate",
    "forget": "forget:forget",
    "help": "help:help_centre",
    "import": "import_orders:import_orders",
    "init": "init:init",
    "operator": "operator:operator",
    "queue": "queue:queue",
    "rules": "rules:rules",
    "serve": "serve:serve",
    "status": "status:status",
    "switch": "switch:switch",
    "trace": "trace:trace",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"service.cli.{COMMANDS[cmd_name]}") if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup)
@click.version_option(package_name="waybill")
def waybill() -> None:
    """An order and logistics support agent."""


if __name__ == "__main__":
    waybill()
