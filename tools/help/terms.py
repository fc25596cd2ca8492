"""The terms by which a text is searched: its words' stems, and the topics that its words name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import Stemmer
from pydantic import BaseModel

from prompts.files import read_model

HAN = "\u4e00-\u9fff"
# Chinese has no spaces, so each of its characters is a token.
TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|[$€£¥%]|[^\w\s]")
TOPIC = "§"  # begins a topic's term, which no word can be


class SearchWords(BaseModel, extra="forbid"):
    """A language's `search.yaml`."""

    ignore: list[str] = []
    topics: dict[str, list[str]] = {}  # by a name that is the same in every language


@dataclass(frozen=True)
class Term:
    text: str
    places: range  # of the tokens that it was made from


def tokens(text: str) -> list[str]:
    return TOKEN.findall(re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold()))


def is_han(token: str) -> bool:
    return "\u4e00" <= token[:1] <= "\u9fff"


class Analyser:
    """For one language. What a shop's own `search.yaml` lists is added to the shipped one."""

    def __init__(self, language: str, folders: Sequence[Path]) -> None:
        self._stemmer = None
        with suppress(KeyError):  # Snowball has none for it
            self._stemmer = Stemmer.Stemmer(language, 0)  # its cache is not safe between threads
        files = [read_model(folder / language / "search.yaml", SearchWords) for folder in folders]
        self._ignored = {tuple(tokens(phrase)) for file in files for phrase in file.ignore}
        self._topics: dict[tuple[str, ...], set[str]] = {}
        for topic, phrases in (entry for file in files for entry in file.topics.items()):
            for phrase in phrases:
                self._topics.setdefault(tuple(self._stems(tokens(phrase))), set()).add(TOPIC + topic)
        self._beginnings = {
            phrase[:length]
            for phrase in (*self._ignored, *self._topics)
            for length in range(1, len(phrase) + 1)
        }

    def terms(self, words: list[str]) -> list[Term]:
        stems, idle = self._stems(words), self.idle(words)
        found = [Term(stem, range(at, at + 1)) for at, stem in enumerate(stems) if at not in idle]
        for at in range(len(words) - 1):
            if is_han(words[at]) and is_han(words[at + 1]) and idle.isdisjoint((at, at + 1)):
                found.append(Term(words[at] + words[at + 1], range(at, at + 2)))
        for phrase, places in self._phrases(stems):
            found += [Term(topic, places) for topic in sorted(self._topics.get(phrase, ()))]
        return found

    def idle(self, words: list[str]) -> set[int]:
        """The places of the words that say nothing of the subject."""
        ignored = {at for phrase, places in self._phrases(words) if phrase in self._ignored for at in places}
        return ignored | {at for at, word in enumerate(words) if not word.isalnum()}

    def _phrases(self, words: list[str]) -> Iterator[tuple[tuple[str, ...], range]]:
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and (phrase := tuple(words[start:end])) in self._beginnings:
                yield phrase, range(start, end)
                end += 1

    def _stems(self, words: list[str]) -> list[str]:
        return list(self._stemmer.stemWords(words)) if self._stemmer else words
