"""The help centre's files, which are read again when they change."""

from collections.abc import Collection, Sequence
from pathlib import Path

from prompts.files import ConfigError, Stamps, read_text, stamps_of
from tools.help.index import Found, Index
from tools.help.sections import Section, sections_of
from tools.help.terms import Analyser

ARTICLE_FILES = "*/help/**/*.[mM][dD]"
LARGEST = 1_000_000  # characters in one article


class Articles:
    """A later folder's article replaces an earlier one's at the same path, unless it is still a blank."""

    def __init__(self, folders: Sequence[Path], languages: Collection[str], room: int) -> None:
        """A search gives at most `room` bytes of sections."""
        self._folders, self._languages, self._room = folders, languages, room
        self._stamps: Stamps | None = None
        self._read: dict[Path, list[Section]] = {}
        self._analysers: dict[str, Analyser] = {}
        if problems := self.refresh():
            raise ConfigError("\n".join(problems))

    def search(self, question: str, language: str, after: str = "") -> Found:
        """`after` is the question before it, which gives "is it free?" its subject."""
        return self._index.search(question, language, self._room, after)

    def refresh(self) -> list[str]:
        """Read the changed files, blocking. Returns their faults. A bad file keeps its last good version."""
        stamps, before = stamps_of(self._folders, ARTICLE_FILES, "*/search.yaml"), self._stamps or {}
        if stamps == self._stamps:
            return []
        self._stamps, problems = stamps, []
        names = {path: self._name(path) for path in stamps if path.name != "search.yaml"}
        self._read = {path: self._read.get(path, []) for path in names}
        for path in (path for path in names if stamps[path] != before.get(path)):
            try:
                self._read[path] = _sections_in(path, language=names[path].parts[0])
            except ConfigError as error:
                problems.append(str(error))

        for language in {*self._languages, *(name.parts[0] for name in names.values())}:
            try:
                self._analysers[language] = Analyser(language, self._folders)
            except ConfigError as error:
                problems.append(str(error))
                self._analysers.setdefault(language, Analyser(language, []))
        articles = {names[path]: sections for path, sections in self._read.items() if sections}
        self.count, self._index = len(articles), Index(list(articles.values()), dict(self._analysers))
        return problems

    def _name(self, path: Path) -> Path:
        return next(path.relative_to(each) for each in reversed(self._folders) if path.is_relative_to(each))


def _sections_in(path: Path, language: str) -> list[Section]:
    if len(text := read_text(path)) > LARGEST:
        raise ConfigError(f"{path}: an article may have {LARGEST:,} characters. Split it.")
    return sections_of(text, language, path.stem)
