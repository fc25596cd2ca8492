import asyncio
import json
import logging
import os
from pathlib import Path
from typing import Any
from urllib.request import getproxies

import click
import yaml

from prompts.catalog import SHIPPED
from prompts.files import ConfigError
from service.agent.understanding.classifier import Classifier
from service.cli.common import current_settings, runs
from service.evals import claims, intents, scenarios, tau2, tau2_play
from service.evals.configured_models import models
from service.models.vendors import WRITERS, ModelRole
from service.ops.logs import configure_logs

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
folder_argument = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
runs_option = click.option(
    "--runs", "times", type=click.IntRange(1), default=3, show_default=True, help="How often each is played."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")


@click.group("eval")
def evaluate() -> None:
    """Measure Waybill on scenarios and labelled data."""


@evaluate.command("intents")
@file_argument
@json_option
@runs
async def evaluate_intents(file: Path, as_json: bool) -> None:
    """Measure the classifier on JSON lines of {"text", "intent"}."""
    _print(intents.evaluate(Classifier.load([SHIPPED, current_settings().config_dir]), file), as_json)


@evaluate.command("claims")
@file_argument
@click.option(
    "--sample", type=click.IntRange(1), default=200, show_default=True, help="How many replies are judged."
)
@json_option
@runs
async def evaluate_claims(file: Path, sample: int, as_json: bool) -> None:
    """Measure your checker on recorded conversations. Each reply is one paid call to it."""
    _prepare()
    _print(await claims.evaluate(file, current_settings(), sample, _progress), as_json)


@evaluate.command("scenarios")
@folder_argument
@runs_option
@click.option(
    "--threshold", type=click.FloatRange(0, 1), default=0.9, show_default=True, help="The lowest pass rate."
)
@click.option("--verbose", is_flag=True, help="Show every conversation.")
@json_option
@runs
async def evaluate_scenarios(
    folder: Path, times: int, threshold: float, verbose: bool, as_json: bool
) -> None:
    """Play YAML conversations against your models, on a throwaway sample shop.

    Exits with 1 below the threshold, or if any run breaks one of the six promises.
    """
    _prepare()
    settings, found = current_settings(), scenarios.load(folder)
    if not models(settings):
        _progress("No model is configured, so this measures self-service.")
    try:
        figures = await scenarios.evaluate(found, settings, times, _progress, verbose=verbose)
    except asyncio.CancelledError:  # an interrupted run has not passed
        raise click.Abort from None
    _print(figures, as_json)
    if figures["pass_rate"] < threshold or any(figures["runs_that_broke_a_promise"].values()):
        raise click.exceptions.Exit(1)


@evaluate.command("tau2")
@folder_argument
@click.option("--replay", is_flag=True, help="Send each task's gold actions, with no model.")
@runs_option
@click.option("--limit", type=click.IntRange(1), help="Play only the first tasks.")
@click.option(
    "--customer", type=click.Choice(WRITERS), default="primary", help="The model that plays the customer."
)
@json_option
@runs
async def evaluate_tau2(
    folder: Path, replay: bool, times: int, limit: int | None, customer: ModelRole, as_json: bool
) -> None:
    """Play tau2-bench's retail tasks with a simulated customer. This is not the benchmark's score."""
    _prepare()
    if replay:
        _print(await tau2.replay(folder), as_json)
    elif {"primary", customer} <= models(settings := current_settings()).keys():
        _print(await tau2_play.play(folder, settings, customer, times, limit, _progress), as_json)
    else:
        raise ConfigError(
            "Set WAYBILL_PRIMARY_MODEL, and the model that --customer names. --replay needs none."
        )


def _prepare() -> None:
    configure_logs(logging.ERROR)
    # The throwaway's notifications stay on this machine, while the models may need the proxy.
    os.environ["no_proxy"] = ",".join(filter(None, [getproxies().get("no"), "127.0.0.1"]))


def _progress(line: str) -> None:
    click.echo(line, err=True)


def _print(figures: dict[str, Any], as_json: bool) -> None:
    brief = {name: value for name, value in figures.items() if name != "details"}
    click.echo(json.dumps(figures) if as_json else yaml.safe_dump(brief, sort_keys=False))
