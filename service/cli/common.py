"""What every command has."""

import functools
import getpass
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, ParamSpec

import click
import uvloop

from fallbacks.clock import Clock
from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.settings import Settings, load_settings

P = ParamSpec("P")

demo_option = click.option(
    "--demo", is_flag=True, help="Use the demo's data, although a shop's is there too."
)


def runs(command: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    """Run an async command. What the user can mend is told in a line, not a traceback."""

    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            with suppress(KeyboardInterrupt):
                uvloop.run(command(*args, **kwargs))
        except (ConfigError, OSError) as error:
            raise click.ClickException(str(error)) from error
        except AgentError as error:
            raise click.ClickException(f"{error.error_type}: {error}") from error

    return run


def user() -> str:
    """Who the audit log says ran this command."""
    return f"cli:{getpass.getuser()}"


def given() -> dict[str, Any]:
    """What the program was called with in place of the environment. A drill gives `settings` and `clock`."""
    return click.get_current_context().obj or {}


def current_settings() -> Settings:
    """Commands get their settings only from here, so that none can reach the real shop during a drill."""
    return given().get("settings") or load_settings()


def current_clock() -> Clock:
    return given().get("clock") or Clock()
