"""Cut a reply into sentences and clauses, and tell which clauses assert something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from service.agent.claims.grammar import Grammar

_MARKUP = re.compile(r"[*`\"“”「」『』【】\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]|(?<!\w)_++|(?<!_)_++(?!\w)")
_SPACES = re.compile(r"[^\S\n]+")
_BULLET = re.compile(r" ?(?:[-•*+] |\d{1,2}(?:[.)] |、))")
# A full stop ends a sentence unless it is inside a number or address, or ends "no." or "Jan." before one.
_SENTENCE_END = re.compile(r"(?:[!?。！？]+|(?<!\.\w)\.+(?= (?!#?\d)|$)|(?<=\w{5})\.(?= )|…+) ?")
# A comma between numbers belongs to an amount, a date or a list of orders.
_PAUSE = re.compile(r"(?<!\d),|,(?!\d| #?[a-z]?\d{4})|[，;|]|—|(?<!\d) [-–] | [-–] (?!\d)")
_LONGEST = 600
"""A longer sentence is cut up, which bounds the work of every pattern."""


@dataclass(frozen=True)
class Clause:
    quote: str
    """As written, less markup."""
    text: str
    """As patterns see it."""
    lead: str
    """The text since the last pause, which governs this clause: "if it is lost and" for "we refund"."""
    scope: str
    """The clause with the verbless fragments around it: "order 1001, the kettle, is cancelled"."""
    question: bool


@dataclass(frozen=True)
class Sentence:
    text: str
    heading: str
    """For a list item, the line that introduces the list."""
    clauses: tuple[Clause, ...]

    @property
    def quote(self) -> str:
        return ", ".join(clause.quote for clause in self.clauses)


def split(text: str, grammar: Grammar) -> list[Sentence]:
    sentences = []
    heading = ""
    for line in text.splitlines():
        bullet = _BULLET.match(line.lstrip())
        line = _SPACES.sub(" ", _MARKUP.sub("", line.lstrip()[bullet.end() if bullet else 0 :])).strip()
        for written in pieces(line):
            folded = grammar.fold(written)
            sentences.append(Sentence(folded, heading if bullet else "", _clauses(written, folded, grammar)))
        if line and not bullet and sentences:
            heading = sentences[-1].text
    return sentences


def pieces(line: str) -> Iterator[str]:
    """The sentences of one line."""
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(line)), len(line)]:
        while start < end:
            stop = end
            if end - start > _LONGEST:
                stop = max(line.rfind(mark, start + 1, start + _LONGEST) for mark in ",，;") + 1
                stop = stop or line.rfind(" ", start + 1, start + _LONGEST) + 1 or start + _LONGEST
            if piece := line[start:stop].strip():
                yield piece
            start = stop


def doubted(clause: Clause, position: int, grammar: Grammar) -> bool:
    """Whether the words at `position` are asked, supposed or reported, and so not asserted."""
    markers = (
        each.search(clause.lead + clause.text) for each in (grammar.words.doubt, grammar.words.condition)
    )
    if grammar.words.none.search(clause.text[:position].rpartition(":")[2]):
        return True
    return clause.question or any(each and each.end() <= len(clause.lead) + position for each in markers)


def disowned(clause: Clause, grammar: Grammar) -> bool:
    """Whether a clause only asks about its figures, denies them or gives them as the customer's wish."""
    words = grammar.words
    return doubted(clause, len(clause.text), grammar) or bool(
        words.denial.search(clause.scope) or words.wish.search(clause.lead + clause.text)
    )


def may_echo(clause: Clause, sentence: Sentence, grammar: Grammar) -> bool:
    """Whether a clause can hold the customer's own figure without vouching for it."""
    words = grammar.words
    introduced = words.offer.search(sentence.heading) or words.wish.search(sentence.heading)
    return bool(introduced or words.offer.search(clause.lead + clause.text)) or disowned(clause, grammar)


def _clauses(written: str, text: str, grammar: Grammar) -> tuple[Clause, ...]:
    words = grammar.words
    cuts = [(m.start(), m.end(), True) for m in _PAUSE.finditer(text)]
    fresh = list(words.fresh_start.finditer(text))
    cuts += [(m.start(), m.end(), True) for m in fresh]
    cuts += [(m.start(), m.start(), False) for m in words.joint.finditer(text)]
    spans: list[tuple[int, int, int]] = []  # where the lead starts, where the clause starts, where it ends
    lead = start = 0
    for end, resume, pause in [*sorted(cuts), (len(text), len(text), True)]:
        if piece := text[start:end].strip():
            start = text.index(piece, start)
            spans.append((lead, start, start + len(piece)))
        start = max(start, resume)
        lead = start if pause else lead

    asked = range(0)
    if spans and text.rstrip(")! ").endswith("?"):
        openers = (lead for lead, start, end in spans if words.question.search(text[start:end]))
        opener = next(openers, spans[-1][0])
        asked = range(opener, next((m.start() for m in fresh if m.start() > opener), len(text)))
    verbal = [len(spans) == 1 or bool(words.predicate.search(text[start:end])) for _, start, end in spans]
    clauses = []
    for index, (lead, start, end) in enumerate(spans):
        first = last = index
        while first > 0 and not verbal[first - 1] and index - first < 8:
            first -= 1
        while last + 1 < len(spans) and not verbal[last + 1] and last - index < 8:
            last += 1
        # Fragments between two verbs belong to the later one: "1001 is cancelled, and 1002, a lamp, is not".
        if last + 1 < len(spans):
            last = index if verbal[index] else last + 1
        scope = text[spans[first][1] : spans[last][2]]
        clauses.append(Clause(written[start:end], text[start:end], text[lead:start], scope, start in asked))
    return tuple(clauses)
