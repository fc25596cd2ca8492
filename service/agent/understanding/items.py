"""Finds the customer's own items in their words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from service.agent.understanding.stances import tokens
from tools.names import words
from tools.records import Item


def items_named(text: str, items: Sequence[Item]) -> list[Item]:
    """By any word of the item's name, or by its end: "lamp" names a headlamp."""
    terms = {term for term in words(text) if not term.isdecimal()}
    return [item for item in items if not terms.isdisjoint(_terms_for(item.name))]


def items_best_named(text: str, items: Sequence[Item]) -> list[Item]:
    """Of a red shirt and a blue one, "the red shirt" names only the first."""
    said = {*words(text), *tokens(text.lower())}
    named = items_named(text, items)
    hits = [said & {*_terms_for(item.name), *words(str(item)), *tokens(str(item).lower())} for item in named]
    hits = [{term for term in each if term.isalnum()} for each in hits]
    return [item for item, own in zip(named, hits, strict=True) if not any(own < other for other in hits)]


def names_replaced(text: str, items: Sequence[Item], word: str) -> str:
    """With one `word` in the place of each run of words that name an item."""
    text = text.lower()
    terms = {term for item in items for term in (item.name.lower(), *words(item.name)) if term in text}
    name = "|".join(f"[a-z]*{re.escape(term)}[a-z]*" for term in sorted(terms, key=len, reverse=True))
    return re.sub(f"(?<![a-z])(?:{name})(?: ?(?:{name}))*", lambda _: word, text) if terms else text


@lru_cache(4096)
def _terms_for(name: str) -> frozenset[str]:
    own = words(name)
    if len(own) > 2 and not own[0].isascii():
        del own[0]  # a Chinese name begins with what it is for, which other goods share: 登山背包, 登山鞋
    endings = (word[-length:] for word in own for length in range(4, min(len(word), 20)))
    return frozenset([*own, *endings])
