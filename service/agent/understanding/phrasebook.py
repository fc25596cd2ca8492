"""The format of `<language>/intents.yaml`, and how a shop's file extends the shipped one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from prompts.files import ConfigError
from service.agent.understanding.reading import Answer, Intent, Pleasantry, Pointer

Unit = Literal["day", "week", "month", "year"]
Text = Annotated[str, Field(min_length=1)]


class PeriodRule(BaseModel):
    """`match` may capture `unit`, `back`, `count`, `year`, `month`, `day` and `weekday`."""

    model_config = ConfigDict(extra="forbid")

    match: Text
    unit: Unit = "day"
    back: int = 0
    count: int = 0


class Phrasebook(BaseModel):
    """One language's words. docs/understanding.md describes each key."""

    model_config = ConfigDict(extra="forbid")

    word: Text = r"[^\W\d_]+"
    spaced: bool = True
    neutral: list[Text] = []
    variants: list[Annotated[str, Field(min_length=2, max_length=2)]] = []
    spelling: dict[Text, Text] = {}
    keywords: list[Text] = []
    fillers: list[Text] = []
    terms: dict[Text, Text] = {}
    negations: list[Text] = []
    rules: list[dict[Intent, Text]] = []
    changes: list[Text] = []
    clause_breaks: list[Text] = []
    answers: dict[Answer, list[Text]] = {}
    pointers: dict[Pointer, list[Text]] = {}
    follow_ups: list[Text] = []
    pleasantries: dict[Pleasantry, list[Text]] = {}
    numbers: dict[Text, int] = {}
    units: dict[Text, Unit] = {}
    periods: list[PeriodRule] = []
    not_periods: list[Text] = []
    examples: dict[Intent, list[Text]] = {}

    def compile(self, *patterns: str) -> re.Pattern[str]:
        """One expression that matches any of the patterns, with `{term}` and `~` filled in."""
        source = "|".join(self._expand(pattern) for pattern in patterns) or "(?!)"
        try:
            return re.compile(rf"(?<!\w)(?:{source})(?!\w)" if self.spaced else source)
        except re.error as error:
            raise ValueError(f"bad pattern in {list(patterns)}: {error.msg}") from error

    def _expand(self, pattern: str, inside: tuple[str, ...] = ()) -> str:
        def term(match: re.Match[str]) -> str:
            name = match[1]
            if name not in self.terms or name in inside:
                raise ValueError(f"unknown or circular term {match[0]} in {pattern!r}")
            return f"(?:{self._expand(self.terms[name], (*inside, name))})"

        # The gap is bounded, which keeps matching linear in the length of the message.
        gap = r"\b[^.;!?]{1,40}\b" if self.spaced else "[^.;!?。]{0,8}"
        return re.sub(r"\{([a-z_]+)\}", term, pattern.replace("~", gap))


def read_phrasebook(paths: Sequence[Path]) -> Phrasebook:
    """Merge the files of one language. What a later file lists comes first, so its rules win."""
    merged: dict[str, Any] = {}
    for path in paths:
        book = _read(path)
        # A phrase that is listed again moves to its new intent.
        moved = {phrase for phrases in book.get("examples", {}).values() for phrase in phrases}
        for phrases in merged.get("examples", {}).values():
            phrases[:] = [phrase for phrase in phrases if phrase not in moved]
        merged = _merge(merged, book)
    return Phrasebook.model_validate(merged)


def _read(path: Path) -> dict[str, Any]:
    try:
        content = _plain(yaml.compose(path.read_text(encoding="utf-8-sig"), yaml.CBaseLoader)) or {}
        return Phrasebook.model_validate(content).model_dump(exclude_unset=True)
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, e['loc'])) or 'top level'}: {e['msg']}" for e in error.errors())
        raise ConfigError(f"{path}: {'; '.join(causes)}") from error
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise ConfigError(f"{path}: {error}") from error


def _plain(node: yaml.Node | None) -> Any:
    """Unlike `safe_load`, keeps `yes` and `no` as strings, and lets no repeated key drop phrases."""
    if isinstance(node, yaml.MappingNode):
        mapping = {}
        for key, value in node.value:
            if (name := str(key.value)) in mapping:
                raise ValueError(f"line {key.start_mark.line + 1}: {name!r} appears twice")
            mapping[name] = _plain(value)
        return {name: value for name, value in mapping.items() if value != ""}
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    return node.value if node else None


def _merge(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _merge(old.get(key), value) for key, value in new.items()}
    return new + old if isinstance(old, list) else new
