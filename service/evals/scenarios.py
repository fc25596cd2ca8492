"""Plays a folder of scenarios against the configured models. See docs/evals.md."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.evals.chat import Unexpected
from service.evals.configured_models import models, site_with_models
from service.evals.player import Player, Show
from service.evals.promises import IN_TIME, PROMISES, Breach, PromiseChecker
from service.evals.scenario_file import Scenario
from service.evals.usage import usage
from service.settings import Settings
from service.store.tables import TurnRecord

# A scenario may come from anyone, so it may not run commands, write files, change settings or script models.
ALLOWED = {
    *("about", "steps", "times", "expect", "chat", "say", "press", "confirm", "listen"),
    *("fault", "wait", "operator", "shop_edits", "carrier_says"),
}


@dataclass
class Run:
    scenario: str
    transcript: list[str] = field(default_factory=list)
    unmet: list[str] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    turns: Sequence[TurnRecord] = ()


def load(folder: Path) -> dict[str, Scenario]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in (".yaml", ".yml"))
    if not paths:
        raise ConfigError(f"{folder} has no .yaml file.")
    return {path.relative_to(folder).as_posix(): _as_data(path) for path in paths}


def _as_data(path: Path) -> Scenario:
    scenario = Scenario.load(path)
    steps = scenario.every_step()
    refused = scenario.model_fields_set.union(*(step.model_fields_set for step in steps)) - ALLOWED
    if any(step.fault and step.fault.database != "none" for step in steps):
        refused.add("database")  # checking the promises needs a working database
    if refused:
        raise ConfigError(f"{path}: `{min(refused)}` is only for drills.")
    if not any(step.say or step.press for step in steps):
        raise ConfigError(f"{path}: no customer says or presses anything.")
    return scenario


async def evaluate(
    scenarios: dict[str, Scenario], settings: Settings, times: int, progress: Show, *, verbose: bool
) -> dict[str, Any]:
    runs: list[Run] = []
    for name, scenario in scenarios.items():
        for _ in range(times):
            run = await play(name, _for_models(scenario, settings), settings)
            runs.append(run)
            verdict, problem = _verdict(run)
            count = f"[{len(runs)}/{len(scenarios) * times}]"
            progress(f"{count} {verdict:6} {name}  {problem[:160]}".rstrip())
            if verbose:
                for line in run.transcript:
                    progress(f"    {line}")
    return _report(runs, settings)


def _verdict(run: Run) -> tuple[str, str]:
    """A word for how the run went, and its first problem."""
    if run.breaches:
        promise, evidence = run.breaches[0]
        return "BREACH", f"{promise}: {evidence}"
    if run.unmet:
        return "FAIL", run.unmet[0]
    return "ok", ""


async def play(name: str, scenario: Scenario, settings: Settings) -> Run:
    """An unmet expectation does not end the run: the promises must hold for the rest of it too."""
    run = Run(name)
    async with site_with_models(settings, settings.config_dir, sample_shop=True) as site:
        checker = await PromiseChecker.of(site)
        player = Player(site, run.transcript.append)
        for number, step in enumerate(scenario.steps, 1):
            try:
                await player.take(step)
            except (Unexpected, AgentError) as error:
                run.unmet.append(f"step {number}: {error}")
            except httpx.TimeoutException:
                run.unmet.append(f"step {number}: no reply")
                run.breaches.append((IN_TIME, "no reply came"))
                break
        run.turns = await site.rows(TurnRecord)
        run.breaches += await checker.breaches()
    return run


def _for_models(scenario: Scenario, settings: Settings) -> Scenario:
    """Where a step expects a model that is not configured, it expects the next level instead."""
    scenario = scenario.model_copy(deep=True)
    configured = models(settings)
    for step in scenario.every_step():
        if step.expect.level == "primary" and "primary" not in configured:
            step.expect.level = "backup"
        if step.expect.level == "backup" and "backup" not in configured:
            step.expect.level = "self_service"
    return scenario


def _report(runs: list[Run], settings: Settings) -> dict[str, Any]:
    passed = sum(not run.unmet for run in runs)
    return {
        "models": models(settings) or "none: self-service answered",
        "runs": len(runs),
        "passed": passed,
        "pass_rate": passed / len(runs),
        "runs_that_broke_a_promise": {
            promise: sum(promise in dict(run.breaches) for run in runs) for promise in PROMISES
        },
        **usage([turn for run in runs for turn in run.turns], settings),
        "details": [
            {
                "scenario": run.scenario,
                "unmet": run.unmet,
                "breaches": run.breaches,
                "transcript": run.transcript,
            }
            for run in runs
        ],
    }
