"""Nothing that a model wrote reaches a customer before it has been through here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from fallbacks.dependency import Terms
from fallbacks.errors import AgentError, OutputValidationError
from fallbacks.trace import span
from prompts.catalog import Catalog
from service.agent.check.checker import Checker
from service.agent.check.evidence import evidence_of
from service.agent.check.plain_text import foreign_links, is_prose, plain
from service.agent.language import CustomersLanguage
from service.agent.lines.lines import Filled, Lines
from service.agent.room import BYTES_PER_TOKEN, shortened
from service.agent.turn import Turn
from service.store.stopped import Stopped, Why

LONGEST_DRAFT = 4000  # characters, with a line counted as its id
# After one re-ask for any of these, code writes the reply.
NOT_SHOWN_TRUE: tuple[Why, ...] = ("unsupported", "unknown_number", "unchecked", "no_verdict")


@dataclass(frozen=True)
class Writer:
    """The model whose draft it is."""

    role: str
    tool_names: Sequence[str]
    checker: Checker | None  # without one, it may use lines only


@dataclass
class Review:
    """It serves one turn."""

    turn: Turn
    lines: Lines
    language: CustomersLanguage
    catalog: Catalog
    link_hosts: Collection[str]
    context_window: int
    stopped: list[Stopped] = field(default_factory=list)

    async def passed(self, draft: str, writer: Writer, terms: Terms) -> Filled:
        """The draft as it may be shown. Otherwise `OutputValidationError`, saying what to correct."""
        with span("reply_check", writer.role):
            if len(draft) > LONGEST_DRAFT:
                raise self._stop("too_long", draft[:LONGEST_DRAFT])
            filled = self.lines.fill(plain(draft))
            if not is_prose(filled.own_words, [*self.turn.tools.tools, *writer.tool_names]):
                raise self._stop("call_as_text", draft)
            if filled.unknown:
                raise self._stop("unknown_line", draft, ", ".join(filled.unknown))
            if filled.has_a_line_in_a_sentence:
                raise self._stop("misplaced_line", draft)
            if links := foreign_links(filled.own_words, self.link_hosts, self._articles()):
                raise self._stop("link", filled.text, ", ".join(links))  # cut out, it would leave a hole
            if not filled.text:
                raise self._stop("empty", draft)
            if filled.own_words:
                await self._check_own_words(filled, writer, terms)
            return filled

    async def _check_own_words(self, filled: Filled, writer: Writer, terms: Terms) -> None:
        if not (writer.checker and await writer.checker.is_trusted()):
            raise self._stop("unchecked", filled.text, filled.own_words)
        if not self.language.suits_own_words(filled.own_words):
            raise self._stop("language", filled.text, filled.own_words)
        evidence = evidence_of(self.turn, writer.tool_names)
        if numbers := evidence.unknown_numbers(filled.own_words):
            raise self._stop("unknown_number", filled.text, ", ".join(numbers))
        in_window = replace(
            evidence, facts=shortened(evidence.facts, self.context_window * BYTES_PER_TOKEN * 3 // 4)
        )
        try:
            words = await writer.checker.unsupported(filled.text, in_window, self.turn, terms)
        except AgentError as error:
            raise self._stop("no_verdict", filled.text, error.error_type) from error
        if words:
            raise self._stop("unsupported", filled.text, words[:LONGEST_DRAFT])

    def _articles(self) -> str:
        results = self.turn.tools.results.values()
        return " ".join(section.text for each in results if each.help for section in each.help.ranked)

    def _stop(self, why: Why, text: str, words: str = "") -> OutputValidationError:
        if text.strip():
            self.stopped.append(Stopped(why=why, text=text, words=words))
        return OutputValidationError(why, self.catalog.prompt("stopped", why=why, words=words), text)
