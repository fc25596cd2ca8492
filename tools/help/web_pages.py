"""Turns a saved web page into a Markdown article."""

import re
from copy import copy
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag, UnicodeDammit
from markdownify import ATX, MarkdownConverter

# Where a page keeps its article, the most exact first.
CONTENT = ("[itemprop=articleBody]", ".article-body", "article", "main", "[role=main]", "#content", "body")
AROUND_IT = (
    "script, style, template, noscript, svg, img, iframe, nav, aside, footer, dialog, "
    "input, select, textarea, [class*=breadcrumb], [class*=cookie-], [id*=cookie-], "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], [role=dialog]"
)
FOLDED_QUESTIONS = "summary, dt, button[aria-expanded]"
HEADING = re.compile("h[1-6]")
WIDEST_SPAN = 100  # rows or columns of one cell


@dataclass(frozen=True)
class Page:
    title: str
    markdown: str  # without the title
    language: str  # as the page declares it, if it does


def read_page(saved: bytes) -> Page:
    text = UnicodeDammit(saved, is_html=True).unicode_markup or ""
    soup = BeautifulSoup(text, "html5lib")  # as a browser would, whatever tags are left open
    address, language = _address(soup), str(soup.html.get("lang", "")) if soup.html else ""
    in_the_tab = _text(soup.title) if soup.title else ""
    for each in soup.select(AROUND_IT):
        if each.name not in ("html", "body") and not each.find("h1"):
            each.extract()
    content = next((found[0] for each in CONTENT if len(found := soup.select(each)) == 1), soup)
    for each in content.select("header") if content.name == "body" else []:
        if each.parent is content:  # the site's own
            each.extract()
    heading = content.find("h1") or content.find_previous("h1")
    title = _text(heading.extract()) if isinstance(heading, Tag) else ""

    _make_headings(content)
    for each in content.select("button"):
        each.unwrap() if each.find_parent(HEADING) else each.extract()
    for table in content.select("table"):
        _fill_spans(table)
    for link in content.select("a[href]"):
        link["href"] = urljoin(address, str(link["href"]))
    converter = MarkdownConverter(heading_style=ATX, escape_misc=True, table_infer_header=True)
    return Page(
        title or in_the_tab, converter.convert_soup(content).strip(), language.partition("-")[0].lower()
    )


def _address(soup: BeautifulSoup) -> str:
    named = soup.select_one("link[rel=canonical][href], base[href], meta[property='og:url'][content]")
    return str(named.get("href") or named.get("content")) if named else ""


def _make_headings(content: Tag) -> None:
    """A question that unfolds is a heading, one level below the last real one."""
    level = 1
    questions = {id(each) for each in content.select(FOLDED_QUESTIONS)}
    for each in content.find_all(True):
        if HEADING.fullmatch(each.name):
            level = int(each.name[1])
        elif id(each) in questions and not (each.find_parent(HEADING) or each.find(HEADING)):
            each.name = f"h{min(level + 1, 6)}"
        elif id(each) in questions or each.name in ("dd", "details"):
            each.name = "span" if each.find_parent(HEADING) else "div"


def _fill_spans(table: Tag) -> None:
    """Markdown has no merged cells, so each is repeated. A table that only lays out the page is undone."""
    if table.find(["table", HEADING]):
        for each in [table, *table.find_all(["tbody", "thead", "tr", "td", "th"])]:
            if each is table or each.find_parent("table") is None:
                each.name = "div"
        return
    above: dict[int, tuple[Tag, int]] = {}  # by column: a cell, and the rows that it still spans
    for row in table.select("tr"):
        cells = [copy(e) for e in row.find_all(["td", "th"]) for _ in range(_span(e, "colspan"))]
        for column, (cell, _) in sorted(above.items()):
            cells.insert(column, copy(cell))
        above = {column: (cell, rows - 1) for column, (cell, rows) in above.items() if rows > 1}
        for column, cell in enumerate(cells):
            rows, cell.attrs = _span(cell, "rowspan"), {}
            if rows > 1:
                above[column] = cell, rows - 1
        row.clear()
        row.extend(cells)


def _span(cell: Tag, name: str) -> int:
    given = str(cell.get(name, ""))
    return max(1, min(int(given), WIDEST_SPAN)) if given.isdecimal() else 1


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
