"""Which size or colour a customer's words ask for."""

import re
from collections import Counter

from service.agent.turn import Turn
from service.agent.understanding.stances import tokens
from service.store.agenda import Request
from tools.records import Item, Variant

LETTER_SIZES = ["XXS", "XS", "S", "M", "L", "XL", "XXL", "XXXL"]


def variant_named(turn: Turn, request: Request, item: Item, others: list[Variant]) -> str:
    """The one whose options have the most of the customer's words, leaving out what all of them share."""
    shared = set(tokens(" ".join([*item.options, *item.options.values(), item.name])))
    for text in map(turn.language.standard, reversed(request.said)):
        said = {*tokens(turn.language.exclusions.sub(",", text)), *turn.language.sizes(text)} - shared
        hits = Counter({each.id: len(said & set(tokens(" ".join(each.options.values())))) for each in others})
        best, *rest = hits.most_common() or [("", 0)]
        if best[1] and all(count < best[1] for _, count in rest):
            return best[0]
        if direction := ("larger" in said) - ("smaller" in said):
            return _next_size(item, others, direction)
    return ""


def _next_size(item: Item, others: list[Variant], direction: int) -> str:
    """The nearest one up, or down, that differs in nothing else."""
    steps = {}
    for variant in others:
        differing = [
            (item.options.get(name, ""), value)
            for name, value in variant.options.items()
            if item.options.get(name) != value
        ]
        if len(differing) == 1 and None not in (sizes := [_size(each) for each in differing[0]]):
            steps[variant.id] = ((sizes[1] or 0) - (sizes[0] or 0)) * direction
    return min((each for each in steps if steps[each] > 0), key=steps.__getitem__, default="")


def _size(option: str) -> float | None:
    if option.upper() in LETTER_SIZES:
        return LETTER_SIZES.index(option.upper())
    return float(number[0]) if (number := re.search(r"\d+(\.\d+)?", option)) else None
