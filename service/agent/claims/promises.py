"""Transfers that did not happen, and work that nobody scheduled."""

from collections.abc import Iterator, Sequence

from service.agent.claims import mentions, orders
from service.agent.claims.clauses import Clause, Sentence
from service.agent.claims.evidence import Evidence
from service.agent.claims.grammar import Grammar, Pattern
from service.agent.claims.known import Known


def transfers(sentences: Sequence[Sentence], evidence: Evidence, grammar: Grammar) -> Iterator[str]:
    if not evidence.handed_off:
        # An action that waits for an operator is with a person, though there is no ticket.
        paused = any(deed.state == "pending" for deed in evidence.deeds)
        kept = [each for each in sentences if not (paused and grammar.words.waiting.search(each.text))]
        yield from (clause.quote for clause in _stated(grammar.words.transfer, kept, grammar))


def unscheduled(sentences: Sequence[Sentence], known: Known) -> Iterator[str]:
    if promised := list(_promised(sentences, known)):
        kept = _answered(sentences, known)
        yield from (clause.quote for clause in promised if clause not in kept)


def _answered(sentences: Sequence[Sentence], known: Known) -> set[Clause]:
    """Each "let me check" that a status or an amount follows."""
    answered: set[Clause] = set()
    glances: set[Clause] = set()
    for sentence in sentences:
        for clause in sentence.clauses:
            if known.grammar.words.glance.fullmatch(clause.text):
                glances.add(clause)
            elif any(orders.stages(clause, sentence, known)) or mentions.amounts(clause.text, known.grammar):
                answered |= glances
    return answered


def _promised(sentences: Sequence[Sentence], known: Known) -> Iterator[Clause]:
    evidence, grammar, words = known.evidence, known.grammar, known.grammar.words
    yield from _stated(words.working, sentences, grammar)
    # A ticket says neither when nor how a person will answer. A help article may.
    for clause in _stated(words.appointment, sentences, grammar):
        times = mentions.dates(clause.text, evidence.today, grammar)
        policies = known.dates_in(filter(words.appointment.search, known.prose))
        if not any(when.counts and when.counts == each.counts for when in times for each in policies):
            yield clause
    if not evidence.handed_off and not any(deed.state == "pending" for deed in evidence.deeds):
        yield from _stated(words.follow_up, sentences, grammar)
    # Under a condition, "we will refund you" is a policy.
    firm = [sentence for sentence in sentences if not words.condition.search(sentence.text)]
    intents = list(_stated(words.intent, firm, grammar))
    # "I'll cancel it. Which order is it?" waits for the customer, and promises nothing until then.
    if intents and not any(words.asks.search(sentence.text) for sentence in sentences):
        for clause in intents:
            if not (words.transfer.search(clause.text) or words.follow_up.search(clause.text)):
                yield clause


def _stated(pattern: Pattern, sentences: Sequence[Sentence], grammar: Grammar) -> Iterator[Clause]:
    words = grammar.words
    for sentence in sentences:
        for clause in sentence.clauses:
            match = pattern.search(clause.text)
            if not match or clause.question or words.doubt.search(clause.lead + clause.text[: match.start()]):
                continue
            before = clause.text[: match.start()]
            if words.negation.search(before) or words.offer.search(before) or words.wish.search(before):
                continue
            if words.own.search(clause.text) or not words.awaits.search(
                f"{sentence.heading} {sentence.text}"
            ):
                yield clause
