"""A drill is a scenario that is held to its runbook: it runs the same commands, in the same order."""

import re

import click
import yaml

from service.evals.chat import Unexpected
from service.evals.player import Show, play
from service.evals.scenario_file import Scenario
from service.ops.sop import FOLDER


def names() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "drills").glob("*.yaml"))


def load(name: str) -> Scenario:
    return Scenario.load(FOLDER / f"drills/{name}.yaml")


async def rehearse(name: str, program: click.Command, show: Show) -> None:
    hold_to_runbook(name, scenario := load(name))
    show(f"{scenario.about}\n")
    await play(scenario, program, show)


def hold_to_runbook(name: str, scenario: Scenario) -> None:
    steps = scenario.every_step()
    run = [step.run for step in steps if step.run]
    written = [yaml.safe_load(text) for step in steps for text in (step.write or {}).values()]
    for page in (f"runbooks/{name}.md", f"zh/runbooks/{name}.md"):
        text = (FOLDER / page).read_text(encoding="utf-8")
        if (commands := [line for block in blocks(text, "sh") for line in block.splitlines()]) != run:
            raise Unexpected(f"{page} gives the commands {commands}, but the drill runs {run}")
        if any(yaml.safe_load(block) not in written for block in blocks(text, "yaml")):
            raise Unexpected(f"{page} gives rules that the drill does not try")


def blocks(markdown: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE)
