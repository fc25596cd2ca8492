"""Reads a customer's message: example phrases give each intent a score, and rules tip it."""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

from prompts.files import ConfigError
from service.agent.understanding.language import Language, fold
from service.agent.understanding.phrasebook import read_phrasebook
from service.agent.understanding.reading import CHANGE_INTENTS, INTENTS, SUPPORT_INTENTS, Reading
from tools import order_numbers

_EXAMPLE_BONUS = 2.0
_RULE_BONUS = 0.9
_ORDER_NUMBER_BONUS = 0.4
_FLOOR = 0.27  # A message that resembles nothing more than this is `other`.
_SURE_SCORE = 0.4
_SURE_LEAD = 0.2  # Over the next intent.
_ALTERNATIVES = 3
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

    def language_of(self, text: str) -> str | None:
        evidence = {name: language.evidence(fold(text)) for name, language in self._languages.items()}
        return max(evidence, key=evidence.__getitem__) if max(evidence.values()) >= _MIN_EVIDENCE else None

    def read(self, text: str, today: date) -> Reading:
        folded, name = fold(text), self.language_of(text)
        language = self._languages[name or next(iter(self._languages))]
        spelt = language.respell(folded)
        asked = language.without_negations(spelt)

        scores = language.scores(asked)
        if matched := language.example(spelt):
            scores[matched] += _EXAMPLE_BONUS
        elif matched := language.rule(asked):
            scores[matched] += _RULE_BONUS
        elif order_numbers.find(text):
            scores["track_order"] += _ORDER_NUMBER_BONUS
        if asked != spelt:
            # Beside a "don't", resembling a request is not enough.
            scores |= {intent: -1 for intent in (*CHANGE_INTENTS, "human") if intent != matched}

        ranked = sorted(INTENTS, key=scores.__getitem__, reverse=True)
        best, runner_up = scores[ranked[0]], scores[ranked[1]]
        intent = ranked[0] if best >= _FLOOR else "other"
        sure = best >= _SURE_SCORE and best - runner_up >= _SURE_LEAD
        if intent in CHANGE_INTENTS and intent != matched:
            sure = False
        wants_change = (sure and intent in CHANGE_INTENTS) or language.asks_for_change(asked)
        return Reading(
            intent=intent,
            sure=sure,
            alternatives=tuple(each for each in ranked if each in SUPPORT_INTENTS)[:_ALTERNATIVES],
            urgent=wants_change or (intent in SUPPORT_INTENTS and intent != "policy_question"),
            language=name,
            period=language.periods.find(spelt, today),
            pointer=language.pointer(spelt),
            follow_up=language.is_follow_up(spelt),
            negates=asked != spelt,
            answer=language.answer(folded),
            pleasantry=language.pleasantry(spelt) if intent == "smalltalk" else None,
            wants_change=wants_change,
        )
