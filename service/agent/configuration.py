"""Loads and checks all that a shop configures. `serve` and `doctor` both use it, so they cannot disagree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from prompts.catalog import SAMPLE, Catalog
from prompts.files import ConfigError
from service.actions.rulebook import load_rules
from service.agent.room import BYTES_PER_TOKEN
from service.agent.understanding.classifier import Classifier
from service.connections.carriers import check_carrier_settings
from service.settings import Settings
from tools.help.articles import Articles
from tools.tool import Tool
from tools.writes import WriteTool


@dataclass(frozen=True)
class Configuration:
    catalog: Catalog
    read_tools: Mapping[str, Tool]
    write_tools: Mapping[str, WriteTool]
    rules_files: Sequence[Path]
    classifier: Classifier
    articles: Articles


def load_configuration(
    settings: Settings, tools: Sequence[Tool | WriteTool], *, sample: bool = False
) -> Configuration:
    """With `sample`, the folder is laid over the sample shop's. Raises `ConfigError`."""
    check_carrier_settings(settings)
    folders = [SAMPLE, settings.config_dir] if sample else [settings.config_dir]
    catalog = Catalog(folders, [tool.words for tool in tools])

    write_tools = {tool.name: tool for tool in tools if isinstance(tool, WriteTool)}
    if missing := {key for tool in write_tools.values() for key in tool.words_needed} - catalog.reply_keys:
        raise ConfigError(f"A write tool lacks these words: {', '.join(sorted(missing))}")
    rules_files = [folder / "rules.yaml" for folder in folders]
    load_rules(rules_files, catalog.reply_keys)

    return Configuration(
        catalog=catalog,
        read_tools={tool.name: tool for tool in tools if isinstance(tool, Tool)},
        write_tools=write_tools,
        rules_files=rules_files,
        classifier=Classifier.load(catalog.folders),
        articles=load_articles(settings, catalog),
    )


def load_articles(settings: Settings, catalog: Catalog) -> Articles:
    """One search may fill a fifth of a model's window."""
    return Articles(catalog.folders, catalog.languages, settings.context_window // 5 * BYTES_PER_TOKEN)
