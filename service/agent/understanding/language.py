"""One language's phrasebook, compiled: spelling, patterns and the scorer learnt from its examples."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cache
from sys import intern
from typing import TypeVar

from service.agent.understanding.details import DetailReader
from service.agent.understanding.periods import Periods
from service.agent.understanding.phrasebook import Phrasebook
from service.agent.understanding.reading import INTENTS, ORDER_INTENTS, Pleasantry, Pointer, Stance
from service.agent.understanding.scorer import Scorer
from service.agent.understanding.stances import SPACED_WORD, Stances
from service.store.agenda import Trouble
from tools.names import words as search_terms

K = TypeVar("K")

_CODE = re.compile(r"(?<![a-z0-9-])[a-z-]{0,6}\d[a-z0-9-]*")
_PRODUCT = re.compile(r"<[^<>]*>")  # how an example marks a product's name
_UNKNOWN_WORD = 0.3


def fold(text: str) -> str:
    """Lower case, ordinary widths and spaces, no apostrophes; a line break ends a clause."""
    text = unicodedata.normalize("NFKC", text).lower().replace("。", ".")
    text = re.sub("['’‘`\u200b-\u200d\ufeff]", "", text)
    return ", ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


class Language:
    """A method's `typed` is the customer's own words, and its `text` has been through `respell`."""

    def __init__(self, book: Phrasebook) -> None:
        self._word = book.model_copy(update={"spaced": False}).compile(book.word)
        self._spaced = book.spaced
        self._neutral = set(book.neutral)
        self._variants = {ord(each[0]): each[1:] for each in book.variants}
        self._spelling = book.spelling
        self._misspelt = book.compile(*map(re.escape, sorted(book.spelling, key=len, reverse=True)))
        self._keywords = {slip: word for word in map(self.standard, book.keywords) for slip in _slips(word)}
        self._fillers = book.compile(*book.fillers)

        condition = cache(book.compile)
        self._rules = [
            (intent, [(condition(part.removeprefix("!")), part[:1] != "!") for part in rule.split(" & ")])
            for entry in book.rules
            for intent, rule in entry.items()
        ]
        self._actions = {tool: book.compile(*verbs) for tool, verbs in book.actions.items()}
        self._pointers = {key: book.compile(*patterns) for key, patterns in book.pointers.items()}
        self._follow_ups = book.compile(*book.follow_ups)
        self._pleasantries = {key: book.compile(*patterns) for key, patterns in book.pleasantries.items()}
        self._problems = {key: book.compile(*patterns) for key, patterns in book.problems.items()}
        self._things = [book.compile(pattern) for pattern in book.things]
        self._sizes = {size: book.compile(*names) for size, names in book.sizes.items()}
        self.any_thing = book.any_thing
        self.negations = book.compile(*_negated_clause(book), book.any_of(book.negations))
        self.asks = book.compile(*book.asks)
        self.asks_about = book.compile(*book.asks_about)
        self.retries = book.compile(*book.retries)
        self.hedges = book.compile(*book.hedges, *book.corrections)
        self.corrections = book.compile(*book.corrections)
        self.exclusions = book.compile(*book.exclusions)
        self.sentence_breaks = book.compile(*book.sentence_breaks)
        self.clause_breaks = book.compile(*book.clause_breaks)
        self.idle_commas = re.compile(rf", *(?={book.compile(*book.clause_joins).pattern})", re.IGNORECASE)
        self.periods = Periods(book)
        self.details = DetailReader(book)
        self.stances = Stances(book, self.standard)

        examples = [
            (self.standard(phrase), intent) for intent, phrases in book.examples.items() for phrase in phrases
        ]
        self._vocabulary = {word for text, _ in examples for word in self._words(text)}
        self.has_examples = bool(examples)
        about_orders = " ".join(text for text, intent in examples if intent in ORDER_INTENTS)
        counts = Counter(search_terms(_PRODUCT.sub(" ", about_orders)))
        self._everyday_terms = {term for term, count in counts.items() if count > 1}
        self._examples = {words: intent for text, intent in examples if (words := self._content(text))}
        self._scorer = Scorer(list(self._examples.items()), INTENTS)

    def standard(self, typed: str) -> str:
        """Folded, and with the usual spelling of known words. No typo is guessed at."""
        text = fold(typed).translate(self._variants)
        return self._misspelt.sub(lambda match: self._spelling.get(match[0], match[0]), text)

    def respell(self, typed: str) -> str:
        text = self.standard(typed)
        return self._word.sub(self._mend, text) if self._keywords else text

    def stance(self, typed: str) -> Stance | None:
        return self.stances.read(self.negations.sub(" ", self.standard(typed)))

    def says_more(self, typed: str) -> bool:
        """Than a yes, a no or a "don't"."""
        return bool(self.stances.rest(self.negations.sub(" ", self.standard(typed))))

    def evidence(self, text: str) -> float:
        """About how many words of this language the text has."""
        unknown = _UNKNOWN_WORD if self._vocabulary else 0
        return sum(1 if word in self._vocabulary else unknown for word in self._telling_words(text))

    def knows_most(self, text: str) -> bool:
        words = self._telling_words(text)
        return 2 * sum(word in self._vocabulary for word in words) > len(words)

    def _telling_words(self, text: str) -> list[str]:
        """Whole ones, so that English finds no "stra" and "e" in "Straße"."""
        words = SPACED_WORD.findall(_CODE.sub(" ", text)) if self._spaced else self._words(text)
        return [word for word in words if word not in self._neutral]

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

    def tools(self, text: str) -> frozenset[str]:
        return frozenset(tool for tool, verbs in self._actions.items() if verbs.search(text))

    def pointer(self, text: str) -> Pointer | None:
        return _first(self._pointers, text)

    def pleasantry(self, text: str) -> Pleasantry | None:
        return _first(self._pleasantries, text)

    def problem(self, text: str) -> Trouble | None:
        return _first(self._problems, text)

    def thing(self, text: str) -> str:
        """The "tent" of "cancel the tent": a noun that is no part of everyday talk about orders."""
        for pattern in self._things:
            name = match["thing"].strip() if (match := pattern.search(text)) else ""
            terms = search_terms(name)
            if not self._everyday_terms.issuperset(terms if name.isascii() else terms[-1:]):
                return name
        return ""

    def ruled_out(self, typed: str) -> str:
        """The "not 1002" of "cancel 1001, not 1002"."""
        found = [match[0] for match in self.exclusions.finditer(typed)]
        # In "you sent a hat instead of the scarf", the scarf is the very thing that it is about.
        return "" if found and self.problem(self.standard(typed)) == "wrong" else " , ".join(found)

    def not_ruled_out(self, typed: str) -> str:
        return self.exclusions.sub(",", typed) if self.ruled_out(typed) else typed

    def has_unusual_words(self, text: str) -> bool:
        return not self._everyday_terms.issuperset(search_terms(_CODE.sub(" ", text)))

    def sizes(self, text: str) -> list[str]:
        """Such as "l" for "large"."""
        return [size for size, pattern in self._sizes.items() if pattern.search(text)]

    def only_points(self, text: str) -> bool:
        """True of "1002" and "and the other one?", which say which order and ask nothing new."""
        for pointer in self._pointers.values():
            text = pointer.sub(" ", text)
        return not self._words(self._follow_ups.sub(" ", text))

    def _words(self, text: str) -> tuple[str, ...]:
        # Interned, because thousands of examples are kept, and they share their words.
        return tuple(intern(match[0]) for match in self._word.finditer(_CODE.sub(" ", text)))

    def _content(self, text: str) -> tuple[str, ...]:
        """The words without "hello" and "please", unless those are all there is."""
        return self._words(self._fillers.sub(" ", text)) or self._words(text)

    def _mend(self, match: re.Match[str]) -> str:
        """An unknown word one keystroke away from a keyword is that keyword."""
        word = match[0]
        if word in self._vocabulary or not 4 <= len(word) <= 14:
            return word
        near = (self._keywords[slip] for slip in _slips(word) if slip in self._keywords)
        return next((keyword for keyword in near if keyword[0] == word[0]), word)


def _negated_clause(book: Phrasebook) -> list[str]:
    """A clause with one of the `negation_words` and the verb of a change, in either order."""
    if not book.negation_words:
        return []
    negation, harmless, verb = (
        rf"\b(?:{book.any_of(each)})\b" for each in (book.negation_words, book.not_negations, book.verbs)
    )
    inside = r"(?:[^,.;!?]|(?<=\d)[,.](?=\d))"
    negates = rf"(?=(?>{harmless}|{inside})*?(?!{harmless}){negation})"
    return [rf"(?:^|(?<=[,.;!?] )|(?<=\D[,.;!?])){negates}(?={inside}*?{verb}){inside}+"]


def _slips(word: str) -> list[str]:
    return [word, *(word[:i] + word[i + 1 :] for i in range(len(word)))]


def _first(patterns: Mapping[K, re.Pattern[str]], text: str) -> K | None:
    return next((key for key, pattern in patterns.items() if pattern.search(text)), None)
