"""One language's phrasebook, compiled: spelling, patterns and the scorer learnt from its examples."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from service.agent.understanding.periods import Periods
from service.agent.understanding.phrasebook import Phrasebook
from service.agent.understanding.reading import Answer, Pleasantry, Pointer
from service.agent.understanding.scorer import Scorer

K = TypeVar("K")

_CODE = re.compile(r"(?<![a-z0-9-])[a-z-]{0,6}\d[a-z0-9-]*")
_UNKNOWN_WORD = 0.3
_QUESTIONS = ("track_order", "list_orders", "refund_status", "delivery_problem", "policy_question")


def fold(text: str) -> str:
    """Lower case, ordinary widths and spaces, no apostrophes; a line break ends a clause."""
    text = unicodedata.normalize("NFKC", text).lower().replace("。", ".")
    text = re.sub("['’‘`\u200b-\u200d\ufeff]", "", text)
    return ", ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class Language:
    """Takes text that went through `fold`, and from `without_negations` on, through `respell` too."""

    def __init__(self, book: Phrasebook) -> None:
        self._word = book.model_copy(update={"spaced": False}).compile(book.word)
        self._neutral = set(book.neutral)
        self._variants = {ord(variant): usual for variant, usual in map(tuple, book.variants)}
        self._spelling = book.spelling
        self._misspelt = book.compile(*map(re.escape, sorted(book.spelling, key=len, reverse=True)))
        self._keywords = {slip: word for word in book.keywords for slip in _slips(word)}
        self._fillers = book.compile(*book.fillers)

        condition = cache(book.compile)
        self._rules = [
            (intent, [(condition(part.removeprefix("!")), part[:1] != "!") for part in rule.split(" & ")])
            for entry in book.rules
            for intent, rule in entry.items()
        ]
        self._negations = book.compile(*book.negations)
        self._changes = book.compile(*book.changes)
        self._clause_break = re.compile(f"[,.;!?]|{book.compile(*book.clause_breaks).pattern}")
        self._answers = {key: book.compile(*patterns) for key, patterns in book.answers.items()}
        self._pointers = {key: book.compile(*patterns) for key, patterns in book.pointers.items()}
        self._follow_ups = book.compile(*book.follow_ups)
        self._pleasantries = {key: book.compile(*patterns) for key, patterns in book.pleasantries.items()}
        self.periods = Periods(book)

        examples = [
            (self._standard(fold(phrase)), intent)
            for intent, phrases in book.examples.items()
            for phrase in phrases
        ]
        self._vocabulary = {word for text, _ in examples for word in self._words(text)}
        self._examples = {self._content(text): intent for text, intent in examples if self._words(text)}
        self._scorer = Scorer(list(self._examples.items()))

    def evidence(self, text: str) -> float:
        """About how many words of this language the text has."""
        words = [word for word in self._words(self.respell(text)) if word not in self._neutral]
        unknown = _UNKNOWN_WORD if self._vocabulary else 0
        return sum(1 if word in self._vocabulary else unknown for word in words)

    def answer(self, text: str) -> Answer | None:
        # No spelling is mended and a question mark or "..." stays: a yes may move money.
        plain = " ".join(re.sub(r"[,!~、]|(?<!\.)\.(?!\.)", " ", text.translate(self._variants)).split())
        return next((key for key, pattern in self._answers.items() if pattern.fullmatch(plain)), None)

    def respell(self, text: str) -> str:
        text = self._standard(text)
        return self._word.sub(self._mend, text) if self._keywords else text

    def without_negations(self, text: str) -> str:
        return self._negations.sub(",", text)

    def scores(self, text: str) -> dict[str, float]:
        return self._scorer.score(self._content(text))

    def example(self, text: str) -> str | None:
        """The intent under which this very phrase is listed."""
        return self._examples.get(self._content(text))

    def rule(self, text: str) -> str | None:
        """The intent of the first rule whose conditions all hold."""
        matches = cache(lambda pattern: pattern.search(text) is not None)
        for intent, conditions in self._rules:
            if all(matches(pattern) == wanted for pattern, wanted in conditions):
                return intent
        return None

    def asks_for_change(self, text: str) -> bool:
        """Clause by clause, so that "where is 1002? also cancel 1001" counts."""
        clauses = {clause.strip() for clause in self._clause_break.split(text) if clause}
        return any(self.rule(clause) not in _QUESTIONS for clause in clauses if self._changes.search(clause))

    def pointer(self, text: str) -> Pointer | None:
        return _first(self._pointers, text)

    def is_follow_up(self, text: str) -> bool:
        for pointer in self._pointers.values():
            text = pointer.sub(" ", text)
        return not self._words(self._follow_ups.sub(" ", text))

    def pleasantry(self, text: str) -> Pleasantry | None:
        return _first(self._pleasantries, text)

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(match[0] for match in self._word.finditer(_CODE.sub(" ", text)))

    def _content(self, text: str) -> tuple[str, ...]:
        """The words without "hello" and "please", unless those are all there is."""
        return self._words(self._fillers.sub(" ", text)) or self._words(text)

    def _standard(self, text: str) -> str:
        return self._misspelt.sub(lambda match: self._spelling[match[0]], text.translate(self._variants))

    def _mend(self, match: re.Match[str]) -> str:
        """An unknown word one keystroke away from a keyword is that keyword."""
        word = match[0]
        if word in self._vocabulary or not 4 <= len(word) <= 14:
            return word
        near = (self._keywords[slip] for slip in _slips(word) if slip in self._keywords)
        return next((keyword for keyword in near if keyword[0] == word[0]), word)


def _slips(word: str) -> list[str]:
    return [word, *(word[:i] + word[i + 1 :] for i in range(len(word)))]


def _first(patterns: Mapping[K, re.Pattern[str]], text: str) -> K | None:
    return next((key for key, pattern in patterns.items() if pattern.search(text)), None)
