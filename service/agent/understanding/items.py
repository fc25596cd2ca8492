"""Finds the customer's own items in their words."""

import re
from collections.abc import Sequence

from tools.articles import words
from tools.records import Item


def items_named(text: str, items: Sequence[Item]) -> list[Item]:
    """By any word of the item's name, or by its end: "lamp" names a headlamp."""
    terms = [term for term in words(text) if not term.isdecimal()]

    def is_named(item: Item) -> bool:
        return any(
            term == word or (len(term) > 3 and word.endswith(term))
            for term in terms
            for word in _telling(item)
        )

    return list(filter(is_named, items))


def names_replaced(text: str, items: Sequence[Item], word: str) -> str:
    """With one `word` in the place of each run of words that name an item."""
    terms = {term for item in items for term in (item.name.lower(), *words(item.name))}
    name = "|".join(f"[a-z]*{re.escape(term)}[a-z]*" for term in sorted(terms, key=len, reverse=True))
    return re.sub(f"(?<![a-z])(?:{name})(?: ?(?:{name}))*", lambda _: word, text.lower())


def _telling(item: Item) -> list[str]:
    """A Chinese name begins with what it is for, which other goods share: 登山背包, 登山鞋."""
    own = words(item.name)
    return own[1:] if len(own) > 2 and not own[0].isascii() else own
