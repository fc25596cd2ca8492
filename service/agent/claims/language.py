"""Tell whether a reply is written in languages that the grammar covers."""

import re
import unicodedata

from service.agent.claims.clauses import pieces
from service.agent.claims.grammar import Grammar

_NOT_PROSE = re.compile(r"[A-Za-z0-9_@./:#+-]*[A-Za-z0-9]")
_WORD = re.compile(r"[^\W\d_\u2e80-\u9fff]+(?:'[a-z]+)?")


def covered(text: str, grammar: Grammar) -> bool:
    # Addresses, links and codes are in no language.
    text = _NOT_PROSE.sub(lambda run: " " if re.search(r"[@_\d]|://", run[0]) else run[0], text)
    return all(_covered(sentence, grammar) for line in text.splitlines() for sentence in pieces(line))


def _covered(sentence: str, grammar: Grammar) -> bool:
    strange = [char for char in grammar.letters.sub("", grammar.fold(sentence)) if char.isalpha()]
    # One letter of another alphabet may be a symbol, such as µ. One kana or hangul is a syllable.
    alien = [char for char in strange if "LATIN" not in unicodedata.name(char, "LATIN")]
    if len(alien) > 1 or any(unicodedata.east_asian_width(char) == "W" for char in alien):
        return False
    words = _WORD.findall(sentence.replace("’", "'"))
    ours = sum(
        word.lower().partition("'")[0] in grammar.common or word.endswith(("ed", "ing")) for word in words
    )
    # A capital inside a sentence marks a name, which may come from any language.
    plain = [
        word.lower() for index, word in enumerate(words) if index == 0 or word.islower() or sentence.isupper()
    ]
    theirs = sum(
        word in grammar.foreign or (word not in grammar.common and any(char in word for char in strange))
        for word in plain
    )
    if theirs > ours or (theirs > 2 and theirs * 2 >= ours):
        return False
    listing = bool(re.search(r"[:(/\u2e80-\u9fff]", sentence)) or sentence.count(",") * 4 > len(words)
    # With no sign either way, a sentence of some length that lacks our frequent words is not ours.
    ours += sum(word in grammar.shared for word in plain if not theirs)
    return listing or len(plain) < 3 or ours * 7 > len(plain)
