"""The words by which a customer may name an item, a product or a button."""

import re
import unicodedata

from bm25s.stopwords import STOPWORDS_CHINESE, STOPWORDS_EN_PLUS

# Two Chinese characters (in a lookahead, so that pairs overlap), or a word in any other script.
TERM = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W_\u4e00-\u9fff]+)")
PARTICLES = re.compile("[的了吗呢吧啊呀是我你您们亲]")
ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|s|e)$")
DOUBLED = re.compile(r"([a-z])\1$")
# Words of any request, which name nothing.
GENERIC = (
    "policy",
    "order",
    "please",
    "get",
    "want",
    "take",
    "takes",
    "政策",
    "订单",
    "请问",
    "一下",
    "支持",
    "可以",
)
STOPWORDS = frozenset((*STOPWORDS_EN_PLUS, *STOPWORDS_CHINESE, *GENERIC))


def words(text: str) -> list[str]:
    """Each pair of Chinese characters is one. English loses its endings, and what is left begins the word."""
    text = PARTICLES.sub(" ", unicodedata.normalize("NFKC", text).lower())
    terms = [pair or word for pair, word in TERM.findall(text)]
    return [DOUBLED.sub(r"\1", ENDING.sub("", term)) for term in terms if term not in STOPWORDS]
