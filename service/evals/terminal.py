"""An engineer's terminal: it runs the real `waybill` commands, on the throwaway site alone."""

import asyncio
import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from string import Template

import click
import structlog

from service.evals.chat import Unexpected
from service.evals.site import Site

# Variables are filled from earlier commands' output, so a drill uses only ids that an engineer could copy.
IDS = {
    "TRACE": r"\btrace ([0-9a-f]{32})",
    "ACTION": r"\baction ([0-9a-f]{24})",
    "CONVERSATION": r"\bconversation ([0-9a-f]{24})",
    "TICKET": r"\b(T-[0-9A-Z]{8})",
    "PROVIDER": r"\bfailing +(?!primary|backup|checker)([\w-]+):",
    "TOOL": r"(?:\btool-failures |\baction [0-9a-f]{24}  )([a-z]+_[a-z_]+)",
}


class Terminal:
    def __init__(self, program: click.Command, site: Site, given: dict[str, str]) -> None:
        self._program = program
        self._site = site
        config = site.settings.config_dir
        self.variables = {"RULES": str(config / "rules.yaml"), "DRAFT": str(config.with_name("draft.yaml"))}
        self.variables |= given

    def write(self, variable: str, text: str) -> None:
        path = Path(self.variables[variable])
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")

    async def run(self, line: str) -> tuple[int, str]:
        """The exit code and the output."""
        try:
            program, *words = (Template(word).substitute(self.variables) for word in shlex.split(line))
        except KeyError as error:
            raise Unexpected(f"no earlier command has shown a value for ${error.args[0]}") from error
        if program != "waybill":
            raise Unexpected("only `waybill` commands can be rehearsed")
        code, output = await asyncio.to_thread(self._invoke, words)
        for name, pattern in IDS.items():
            if found := re.search(pattern, output):
                self.variables[name] = found[1]
        return code, output

    def _invoke(self, words: list[str]) -> tuple[int, str]:
        """In this process: a new one would spend seconds on imports, and not share the site's clock."""
        given = {"settings": self._site.settings, "clock": self._site.clock}
        output = io.StringIO()
        logging = structlog.get_config()  # a command may reconfigure it, so it is put back afterwards
        try:
            with redirect_stdout(output), redirect_stderr(io.StringIO()):
                code = self._program.main(words, "waybill", standalone_mode=False, obj=given)
        except click.ClickException as error:
            return error.exit_code, f"{output.getvalue()}Error: {error.format_message()}"
        finally:
            structlog.configure(**logging)
        return code or 0, output.getvalue()
