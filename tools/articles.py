"""The shop's help articles: Markdown files in `LANGUAGE/help/`, searched with BM25."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import bm25s
from bm25s.stopwords import STOPWORDS_CHINESE, STOPWORDS_EN_PLUS

from prompts.files import read_text

COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
KEYWORDS = re.compile(r"^(?:keywords|关键词)\s*[:：](.*)$", re.IGNORECASE | re.MULTILINE)
# Two Chinese characters (in a lookahead, so that pairs overlap), or a word in any other script.
TERM = re.compile(r"(?=([\u4e00-\u9fff]{2}))|([^\W_\u4e00-\u9fff]+)")
PARTICLES = re.compile("[的了吗呢吧啊呀是我你您们亲]")
ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|s|e)$")
DOUBLED = re.compile(r"([a-z])\1$")
# Words that say a question is about policy, but not which one.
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
HEADING_WEIGHT = 3
EXCERPT = 1200  # characters


@dataclass(frozen=True)
class Article:
    language: str
    title: str
    text: str
    keywords: str


def words(text: str) -> list[str]:
    """Search terms. Chinese has no spaces, so each pair of characters is one; English loses its endings."""
    text = PARTICLES.sub(" ", unicodedata.normalize("NFKC", text).lower())
    terms = [pair or word for pair, word in TERM.findall(text)]
    return [DOUBLED.sub(r"\1", ENDING.sub("", term)) for term in terms if term not in STOPWORDS]


class Articles:
    def __init__(self, folders: Sequence[Path]) -> None:
        found: dict[Path, Article] = {}
        for folder in folders:
            for path in sorted(folder.glob("*/help/**/*.md")):
                name = path.relative_to(folder)
                article = _read(path, language=name.parts[0])
                # An article with only a title is a blank that the shop has not filled in.
                if article.text:
                    found[name] = article
        self.all = list(found.values())
        self._index = bm25s.BM25()
        if self.all:
            corpus = [words(_searchable(article)) for article in self.all]
            self._index.index(corpus, show_progress=False)

    def search(self, query: str, language: str, limit: int = 2) -> list[Article]:
        """The best matches, in `language` where there are any, each cut down to the paragraphs that match."""
        terms = words(query)
        if not terms or not self.all:
            return []
        scores = self._index.get_scores(terms)
        ranked = sorted(zip(scores, self.all, strict=True), key=lambda pair: -pair[0])
        top_score, _ = ranked[0]
        matches = [article for score, article in ranked if score > top_score / 2]
        best = [article for article in matches if article.language == language] or matches
        return [replace(article, text=_excerpt(article.text, set(terms))) for article in best[:limit]]


def _searchable(article: Article) -> str:
    """The title and keywords are repeated, so that they count for more than the text."""
    headings = [article.title, article.keywords] * HEADING_WEIGHT
    return " ".join([*headings, article.text])


def _read(path: Path, language: str) -> Article:
    text = COMMENT.sub("", read_text(path))
    keywords = " ".join(KEYWORDS.findall(text))
    text = KEYWORDS.sub("", text).strip()
    if not text.startswith("#"):
        return Article(language, path.stem, text, keywords)
    title, _, body = text.partition("\n")
    return Article(language, title.strip("# "), body.strip(), keywords)


def _excerpt(text: str, terms: set[str]) -> str:
    if len(text) <= EXCERPT:
        return text
    paragraphs = re.split(r"\n\s*\n", text)
    hits = [len(terms.intersection(words(paragraph))) for paragraph in paragraphs]
    start = hits.index(max(hits))
    kept = paragraphs[start]
    for paragraph in paragraphs[start + 1 :]:
        if len(kept) + len(paragraph) > EXCERPT:
            break
        kept += "\n\n" + paragraph
    return kept
