"""The reply check: what a model's text says, against what is known. See docs/reply-check.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from service.agent.claims import actions, clauses, figures, language, orders, promises
from service.agent.claims.evidence import Evidence
from service.agent.claims.grammar import Grammar, load_grammar
from service.agent.claims.known import Known


@dataclass(frozen=True)
class Problem:
    kind: Literal["action", "fact", "transfer", "promise"]
    quote: str


@dataclass(frozen=True)
class ReplyCheck:
    grammar: Grammar

    @classmethod
    def load(cls, folders: Sequence[Path]) -> "ReplyCheck":
        """Read `<folder>/<language>/claims.yaml`. Later folders add words, and need not exist."""
        return cls(load_grammar(folders))

    def problems(self, text: str, evidence: Evidence) -> list[Problem]:
        """Why `text` must not be shown; empty if it may be."""
        sentences = clauses.split(text, self.grammar)
        known = Known(evidence, self.grammar)
        found = [Problem("action", quote) for quote in actions.unconfirmed(sentences, known)]
        found += [Problem("fact", quote) for quote in figures.unsupported(sentences, known)]
        found += [Problem("fact", quote) for quote in orders.misstated(sentences, known)]
        found += [
            Problem("transfer", quote) for quote in promises.transfers(sentences, evidence, self.grammar)
        ]
        found += [Problem("promise", quote) for quote in promises.unscheduled(sentences, known)]
        return list(dict.fromkeys(found))

    def knows_language(self, text: str) -> bool:
        """False if any sentence is in a language whose claims `problems` cannot read."""
        return language.covered(text, self.grammar)
