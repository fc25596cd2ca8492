"""What is said of one order and is not true of it: a status, a place, or another order's code or total."""

import re
from collections.abc import Iterator, Sequence

from service.agent.claims import mentions
from service.agent.claims.clauses import Clause, Sentence, doubted, may_echo
from service.agent.claims.known import Known, Order, sums

_NAME = re.compile(r" (?!Transit)([A-Z][a-z]+)")
_RECEIVED = {"delivered", "return_requested", "exchange_requested"}
_MOVING = {"in_transit", "out_for_delivery", "ready_for_pickup", "stalled", "exception"}
_SUPPORT = {
    "unshipped": {"paid", "cancelled", "pre_transit", "no_data"},
    "shipped": {"shipped", "returned", *_MOVING, *_RECEIVED},
    "moving": {"shipped", *_MOVING},
    "delivered": _RECEIVED,
    "lost": {"exception"},
}
"""The statuses and parcel situations that bear out a stage. Any other stage needs its own name."""


def misstated(sentences: Sequence[Sentence], known: Known) -> Iterator[str]:
    """Quote each status, tracking number and total that does not belong to the order spoken of."""
    # A clause that names no order is about the last one named, by the reply or else by the question.
    last = known.orders_in(known.heard[-1]) if known.heard else []
    if last and sentences and known.grammar.words.bare_answer.search(sentences[-1].text):
        yield from (clause.quote for clause in sentences[-1].clauses[-1:])
    for sentence in sentences:
        nearby = known.orders_in(sentence.text)
        for clause in sentence.clauses:
            named = known.orders_in(clause.text)
            last = named or last
            meant = _records(named or _implied(clause, sentence, last + nearby, known), known)
            agree = all if named else any
            for stage in stages(clause, sentence, known):
                support = _SUPPORT.get(stage, {stage})
                if not agree(support & _states(order) for order in meant):
                    yield clause.quote
            yield from _misplaced(clause, known)
            if (last or nearby) and not may_echo(clause, sentence, known.grammar):
                yield from _borrowed(clause, meant, known)


def stages(clause: Clause, sentence: Sentence, known: Known) -> Iterator[str]:
    """The stages of shipping that a clause asserts."""
    grammar, words = known.grammar, known.grammar.words
    for match in grammar.stages.finditer(clause.text):
        before = clause.lead + clause.text[: match.start()]
        if not (
            doubted(clause, match.start(), grammar)
            or words.negation.search(clause.text[: match.start()])
            or words.no_parcel.search(before)
            or words.condition.search(sentence.heading)
        ):
            yield str(match.lastgroup)


def _misplaced(clause: Clause, known: Known) -> Iterator[str]:
    """A parcel is said to be in a place that no tool has named. A capital letter marks the name."""
    grammar = known.grammar
    for match in grammar.words.place.finditer(clause.text):
        name = _NAME.match(clause.quote, match.end())
        if not name or doubted(clause, match.start(), grammar):
            continue
        if (word := name[1].lower()) not in grammar.names.get("month", {}) and not known.has_place(word):
            yield clause.quote


def _implied(clause: Clause, sentence: Sentence, named: list[str], known: Known) -> list[str]:
    if not named or sentence.text.endswith(":") or known.grammar.words.another.search(sentence.text):
        return [*named, *known.orders]
    # Goods are called by the end of their name: "boots" for "Summit boots".
    goods = (
        key
        for key, order in known.orders.items()
        if any(
            (name.rpartition(" ")[2] if name.isascii() else name[-2:]) in clause.scope for name in order.names
        )
    )
    return [*named, *goods]


def _records(keys: list[str], known: Known) -> list[Order]:
    return [known.orders.get(key, Order()) for key in keys]


def _states(order: Order) -> set[str]:
    """A shop may still say "shipped" when the carrier has finished with every parcel."""
    if order.situations and order.situations <= {"delivered", "returned"}:
        return order.situations | order.statuses - {"shipped"}
    return order.situations | order.statuses


def _borrowed(clause: Clause, meant: list[Order], known: Known) -> Iterator[str]:
    others = [order for order in known.orders.values() if order not in meant]
    codes = {code for order in others for code in order.codes}.difference(*(each.codes for each in meant))
    for code in mentions.TOKEN.finditer(clause.text):
        if code[0] in codes:
            yield clause.quote[code.start() : code.end()]
    if all(order.total for order in meant):
        for amount in mentions.amounts(clause.text, known.grammar):
            if any(amount.cents == order.total for order in others):
                own = [sums(order.lines) | {order.total, *order.charges, *order.refunds} for order in meant]
                if amount.cents not in set(known.amounts_in(known.prose)).union(*own):
                    yield clause.quote[amount.start : amount.end]
