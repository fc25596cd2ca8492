"""Reads the YAML that people write. An error names the file, the line and the cause."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)
Stamps = dict[Path, tuple[int, int]]


class ConfigError(ValueError):
    """A file or setting is wrong. The message names it and the cause."""


class _UniqueKeys(yaml.constructor.BaseConstructor):
    """PyYAML lets a repeated key hide the earlier one."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} appears twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


class _TextLoader(_UniqueKeys, yaml.CBaseLoader):
    pass


class _TypedLoader(_UniqueKeys, yaml.CSafeLoader):
    pass


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from error
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from error


def stamps_of(folders: Sequence[Path], *patterns: str) -> Stamps:
    """They differ once a file has been saved, added or removed."""
    stamps = {}
    for path in (path for folder in folders for each in patterns for path in sorted(folder.glob(each))):
        with suppress(FileNotFoundError):  # an editor's lock, or a file that is just being replaced
            stat = path.stat()
            stamps[path] = stat.st_mtime_ns, stat.st_size
    return stamps


def read_mapping(path: Path, *, typed: bool = False) -> dict[str, Any]:
    """A file's top-level keys. A file that is missing or holds only comments has none.

    Values stay text, so that `NO` and `0123` are what was typed. With `typed`, YAML guesses their types.
    """
    if not path.exists():
        return {}
    try:
        content = yaml.load(read_text(path), _TypedLoader if typed else _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}, line {line}: {error.problem}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise ConfigError(f"{path}: {error}") from error
    if content and not isinstance(content, dict):
        raise ConfigError(f"{path}: expected lines of the form `name: value`.")
    return content or {}


def read_model(path: Path, model: type[Model], *, typed: bool = False) -> Model:
    try:
        return model.model_validate(read_mapping(path, typed=typed))
    except ValidationError as error:
        problems = (
            error_at(path, each["loc"], each["msg"].removeprefix("Value error, ")) for each in error.errors()
        )
        raise ConfigError("\n".join(map(str, problems))) from error


def error_at(path: Path, keys: Sequence[str | int], cause: str) -> ConfigError:
    return ConfigError(f"{path}, line {_line_of(path, keys)}: {'.'.join(map(str, keys))}: {cause}")


def _line_of(path: Path, keys: Sequence[str | int]) -> int:
    """The line of a nested key or, if it is missing, of the nearest one above it."""
    node, line = yaml.compose(read_text(path), _TextLoader), 1
    for wanted in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(wanted, int):
            node = node.value[wanted]
            line = node.start_mark.line + 1
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == wanted:
                    node, line = value, key.start_mark.line + 1
    return line
