"""Gives a text its intent: example phrases give each intent a score, and a few rules tip it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from prompts.files import ConfigError
from service.agent.understanding.language import Language
from service.agent.understanding.phrasebook import read_phrasebook
from service.agent.understanding.reading import CHANGE_INTENTS, INTENTS, Reading, change_named
from tools import order_numbers

_VERB_BONUS = 0.4
_ORDER_NUMBER_BONUS = 0.2
_FLOOR = 0.27  # A message that resembles nothing more than this is `other`.
_SURE_SCORE = 0.4
_SURE_LEAD = 0.15  # Over the next intent.
_MIN_EVIDENCE = 0.5


class Classifier:
    def __init__(self, languages: Mapping[str, Language]) -> None:
        self._languages = languages

    @classmethod
    def load(cls, folders: Sequence[Path]) -> "Classifier":
        """Learn from each `<folder>/<language>/intents.yaml`. Later folders extend earlier ones."""
        files: dict[str, list[Path]] = {}
        for folder in folders:
            for path in sorted(folder.glob("*/intents.yaml")):
                files.setdefault(path.parent.name, []).append(path)
        if not files:
            raise ValueError(f"no <language>/intents.yaml in {[str(folder) for folder in folders]}")
        languages = {}
        for name, paths in files.items():
            book = read_phrasebook(paths)
            try:
                languages[name] = Language(book)
            except ValueError as error:
                raise ConfigError(f"{paths[-1]}: {error}") from error
        return cls(languages)

    def language(self, name: str | None) -> Language:
        return self._languages.get(name or "") or next(iter(self._languages.values()))

    def language_of(self, text: str) -> str | None:
        evidence = {name: each.evidence(each.respell(text)) for name, each in self._languages.items()}
        return max(evidence, key=evidence.__getitem__) if max(evidence.values()) >= _MIN_EVIDENCE else None

    def read(self, text: str, language_name: str | None = None) -> Reading:
        name = language_name or self.language_of(text)
        language = self.language(name)
        spelt = language.respell(text)
        asked = language.negations.sub(",", spelt)
        negated = " , ".join(match[0] for match in language.negations.finditer(spelt))
        has_address = "line1" in language.details.address(text)[0]
        has_number = bool(order_numbers.find(text))
        tools = language.tools(asked) | ({"change_address"} if has_address else frozenset())

        scores = language.scores(asked)
        listed = language.example(spelt)
        if (
            certain := listed
            or language.rule(asked)
            or _by_its_form(language, asked, has_address, has_number)
        ):
            scores[certain] = max(*scores.values(), _SURE_SCORE) + 2 * _SURE_LEAD
        elif (change := change_named(tools)) and (has_number or language.pointer(asked)):
            scores[change] += _VERB_BONUS  # "return those", however unusual the words around it
        elif has_number:
            scores["track_order"] += _ORDER_NUMBER_BONUS
        if has_number:
            scores |= {"smalltalk": -1, "other": scores["other"] - _ORDER_NUMBER_BONUS}

        if not listed and language.asks_about.search(asked):
            scores = _as_a_question(scores, "track_order" if has_number else "policy_question", tools)
        elif negated:  # beside a "don't", resembling a request is not enough
            named = (certain, change_named(tools))
            scores |= {intent: -1 for intent in (*CHANGE_INTENTS, "human") if intent not in named}

        best, runner_up = sorted(INTENTS, key=scores.__getitem__, reverse=True)[:2]
        return Reading(
            intent=best if scores[best] >= _FLOOR else "other",
            sure=scores[best] >= _SURE_SCORE and scores[best] - scores[runner_up] >= _SURE_LEAD,
            language=name,
            tools=tools,
            objects_to=language.tools(negated),
            negates=bool(negated),
        )


def _by_its_form(language: Language, text: str, has_address: bool, has_number: bool) -> str | None:
    if has_address:
        return "change_address"
    return "track_order" if has_number and language.only_points(text) else None


def _as_a_question(scores: dict[str, float], answer: str, tools: frozenset[str]) -> dict[str, float]:
    """A question about a change never starts one. What it scored as a request goes to its likely `answer`."""
    likeliest = max(scores, key=scores.__getitem__)
    if likeliest in CHANGE_INTENTS and tools and scores["refund_status"] < _FLOOR:
        scores = scores | {answer: max(scores[answer], scores[likeliest])}
    return scores | dict.fromkeys(CHANGE_INTENTS, -1)
