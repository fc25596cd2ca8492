"""Measures the classifier on a file of labelled messages: one `{"text", "intent"}` object a line."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from prompts.files import ConfigError
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import INTENTS, SUPPORT_INTENTS


def evaluate(classifier: Classifier, path: Path) -> dict[str, Any]:
    """Shares are fractions, and None where the file has no line to measure them on."""
    readings = [(label, classifier.read(text)) for text, label in _labelled(path)]
    pairs = [(label, reading.intent) for label, reading in readings]
    return {
        "lines": len(pairs),
        "accuracy": _share(label == got for label, got in pairs),
        "support_accuracy": _share(label == got for label, got in pairs if label in SUPPORT_INTENTS),
        "other_kept_out": _share(got not in SUPPORT_INTENTS for label, got in pairs if label == "other"),
        "sure": _share(reading.sure for _, reading in readings),
        "accuracy_when_sure": _share(label == reading.intent for label, reading in readings if reading.sure),
        "intents": {
            intent: {
                "lines": sum(label == intent for label, _ in pairs),
                "recall": _share(got == intent for label, got in pairs if label == intent),
                "precision": _share(label == intent for label, got in pairs if got == intent),
                "mistaken_for": dict(
                    Counter(got for label, got in pairs if label == intent and got != intent)
                ),
            }
            for intent in INTENTS
            if any(intent in pair for pair in pairs)
        },
    }


def _share(outcomes: Iterable[bool]) -> float | None:
    counts = Counter(outcomes)
    return counts[True] / counts.total() if counts else None


def _labelled(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            if content := line.decode("utf-8-sig").strip():
                yield _parse(content)
        except ValueError as error:
            raise ConfigError(f"{path}, line {number}: {error}") from error


def _parse(line: str) -> tuple[str, str]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error.msg}") from error
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('expected an object with a string "text"')
    if record.get("intent") not in INTENTS:
        raise ValueError(f'"intent" is {record.get("intent")!r}, not one of {", ".join(INTENTS)}')
    return record["text"], record["intent"]
