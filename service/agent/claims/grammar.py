"""Compile each language's `claims.yaml` into one grammar, so that a reply may mix languages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from prompts.files import ConfigError, read_model

Pattern = re.Pattern[str]
_TERM = re.compile(r"(?<!\?P)<([a-z_]+)>")
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) != "，"}
_PLAIN |= str.maketrans("’‘İ￥", "''i¥")


class _File(BaseModel):
    """One language. `prompts/en/claims.yaml` explains every section."""

    model_config = ConfigDict(extra="forbid")

    letters: str = ""
    spaced: bool = True
    fold: str = ""
    common: str = ""
    shared: str = ""
    foreign: str = ""
    numbers: dict[str, int] = {}
    names: dict[str, dict[str, int]] = {}
    terms: dict[str, str] = {}
    patterns: dict[str, str] = {}
    verbs: dict[str, str] = {}
    topics: dict[str, str] = {}
    stages: dict[str, str] = {}
    amounts: str = ""
    dates: str = ""

    def source(self, choices: str) -> str:
        """One regular expression for any line of `choices`, matching whole words where words are spaced."""
        source = self._expand(choices)
        return rf"(?<!\w(?=\w)){source}(?!(?<=\w)\w)" if self.spaced else source

    def _expand(self, choices: str, inside: tuple[str, ...] = ()) -> str:
        def term(match: re.Match[str]) -> str:
            name = match[1]
            if table := self.numbers if name == "number" else self.names.get(name):
                return self._expand("|".join(sorted(table, key=len, reverse=True)))
            if name not in self.terms or name in inside:
                raise ValueError(f"the term <{name}> is undefined or refers to itself")
            return self._expand(self.terms[name], (*inside, name))

        return "(?:" + _TERM.sub(term, "|".join(_lines(choices))) + ")"


@dataclass(frozen=True)
class Patterns:
    """The `patterns` section, every language's alternatives joined."""

    joint: Pattern
    fresh_start: Pattern
    predicate: Pattern
    question: Pattern
    doubt: Pattern
    condition: Pattern
    none: Pattern
    negation: Pattern
    denial: Pattern
    modal: Pattern
    offer: Pattern
    wish: Pattern
    general: Pattern
    example: Pattern
    asks: Pattern
    awaits: Pattern
    own: Pattern
    done: Pattern
    state: Pattern
    chained: Pattern
    expected: Pattern
    errand: Pattern
    withdrawn: Pattern
    shop: Pattern
    requested: Pattern
    waiting: Pattern
    draft: Pattern
    whole: Pattern
    several: Pattern
    transfer: Pattern
    working: Pattern
    follow_up: Pattern
    intent: Pattern
    glance: Pattern
    appointment: Pattern
    no_parcel: Pattern
    place: Pattern
    bare_answer: Pattern
    another: Pattern
    order: Pattern
    order_list: Pattern
    reference: Pattern
    street: Pattern
    due: Pattern
    delivered: Pattern
    event: Pattern
    not_delivery: Pattern


@dataclass(frozen=True)
class Grammar:
    words: Patterns
    verbs: Pattern
    """Its matching group is named after the kind of action, as is that of `topics`."""
    topics: Pattern
    stages: Pattern
    """Its matching group is named after a stage of shipping."""
    amounts: tuple[Pattern, ...]
    dates: tuple[Pattern, ...]
    numbers: dict[str, int]
    names: dict[str, dict[str, int]]
    letters: Pattern
    common: frozenset[str]
    shared: frozenset[str]
    foreign: frozenset[str]
    folding: dict[int, int]

    def fold(self, text: str) -> str:
        """The form that patterns are written for. Every character keeps its position."""
        return text.translate(self.folding).lower()


def load_grammar(folders: Sequence[Path]) -> Grammar:
    """Read `<folder>/<language>/claims.yaml`. A later folder adds to the earlier ones."""
    languages: dict[str, dict[str, Any]] = {}
    paths = [path for folder in folders for path in sorted(folder.glob("*/claims.yaml"))]
    if not paths:
        raise ValueError(f"no <language>/claims.yaml in {', '.join(map(str, folders))}")
    for path in paths:
        languages[path.parent.name] = _merge(languages.get(path.parent.name), _read(path))
    try:
        return _compile([_File(**each) for each in languages.values()])
    except (re.error, ValueError) as error:
        raise ConfigError(f"bad pattern in one of {', '.join(map(str, paths))}: {error}") from error


def _merge(old: Any, new: Any) -> Any:
    if isinstance(old, dict):
        return old | {key: _merge(old.get(key), value) for key, value in new.items()}
    return f"{old}\n{new}" if isinstance(old, str) else new


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line]


def _read(path: Path) -> dict[str, Any]:
    file = read_model(path, _File, typed=True)
    if unknown := file.patterns.keys() - {field.name for field in fields(Patterns)}:
        raise ConfigError(f"{path}: unknown patterns: {', '.join(sorted(unknown))}")
    return file.model_dump(exclude_unset=True)


def _compile(files: list[_File]) -> Grammar:
    def joined(section: str) -> dict[str, str]:
        sources = defaultdict(list)
        for file in files:
            for name, choices in getattr(file, section).items():
                sources[name].append(file.source(choices))
        return {name: "|".join(parts) for name, parts in sources.items()}

    def by_kind(section: str) -> Pattern:
        groups = (f"(?P<{kind}>{source})" for kind, source in joined(section).items())
        return re.compile("|".join(groups) or "(?!)")

    patterns = joined("patterns")
    names: dict[str, dict[str, int]] = defaultdict(dict)
    for file in files:
        for name, table in file.names.items():
            names[name] |= table
    pairs = [pair for file in files for pair in file.fold.split()]
    common = frozenset(word for file in files for word in file.common.split())
    return Grammar(
        words=Patterns(**{f.name: re.compile(patterns.get(f.name, "(?!)")) for f in fields(Patterns)}),
        verbs=by_kind("verbs"),
        topics=by_kind("topics"),
        stages=by_kind("stages"),
        amounts=tuple(re.compile(file.source(each)) for file in files for each in _lines(file.amounts)),
        dates=tuple(re.compile(file.source(each)) for file in files for each in _lines(file.dates)),
        numbers={word: value for file in files for word, value in file.numbers.items()},
        names=names,
        letters=re.compile(f"[{''.join(file.letters for file in files)}]"),
        common=common,
        shared=frozenset(word for file in files for word in file.shared.split()),
        foreign=frozenset(word for file in files for word in file.foreign.split()) - common,
        folding=_PLAIN | {ord(pair[0]): ord(pair[1]) for pair in pairs},
    )
