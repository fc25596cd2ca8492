"""Turns a saved web page into a Markdown article."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from itertools import takewhile
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag, UnicodeDammit
from markdownify import ATX, MarkdownConverter

# Where a page keeps its article, the most exact first.
CONTENT = ("[itemprop=articleBody]", ".article-body", "article", "main", "[role=main]", "#content", "body")
NO_TEXT = "script, style, template, noscript, svg, iframe, dialog, input, select, textarea"
# Struck-out text, and Word's comments and bullet signs.
NOT_MEANT = (
    "s, del, strike, [style*=line-through], "
    "[style*='mso-element:comment'], .MsoCommentReference, .msocomanchor, [style*='mso-list:Ignore']"
)
MENUS = "nav, [role=navigation], [role=search], [role=dialog], [class*=breadcrumb]"
# Only where a page does not mark its article: inside one, an `aside` may be its most important line.
AROUND_THE_BODY = (
    "body > header, footer, [role=banner], [role=contentinfo], [id*=cookie-consent], [class*=cookie-banner]"
)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # or £2 with footnote 1 would read £21
FOLDED_QUESTIONS = "summary, dt, button[aria-expanded]"
HEADING = re.compile("h[1-6]")
WIDEST_SPAN = 100  # rows or columns of one cell


@dataclass(frozen=True)
class Page:
    title: str
    markdown: str  # without the title
    language: str  # as the page declares it, if it does


def read_page(saved: bytes, site: str) -> Page:
    """`site` is where its links lead if it does not name its own address."""
    text = UnicodeDammit(saved, is_html=True).unicode_markup or ""
    soup = BeautifulSoup(text, "html5lib")  # as a browser would, whatever tags are left open
    address, language = _address(soup) or site, str(soup.html.get("lang", "")) if soup.html else ""
    in_the_tab = _text(soup.title) if soup.title else ""
    _remove(soup, f"{NO_TEXT}, {NOT_MEANT}, {MENUS}")
    content = next((found[0] for each in CONTENT if len(found := soup.select(each)) == 1), soup)
    _remove(content, AROUND_THE_BODY if content.name == "body" else "footer")
    heading = content.find("h1") or content.find_previous("h1")
    title = _text(heading.extract()) if isinstance(heading, Tag) else ""

    _make_headings(content)
    for button in content.select("button"):
        if button.find_parent(HEADING):
            button.unwrap()
        else:
            button.extract()
    for image in content.select("img"):  # in a table, it may be the tick or the cross
        image.replace_with(str(image.get("alt", "")) if image.find_parent(["td", "th"]) else "")
    for raised in content.select("sup"):
        raised.replace_with(raised.get_text().translate(RAISED))
    for table in content.select("table"):
        _tidy_table(table)
    for link in content.select("a[href]"):
        link["href"] = urljoin(address, str(link["href"]))
    converter = MarkdownConverter(heading_style=ATX, escape_misc=True)
    return Page(
        title or in_the_tab, converter.convert_soup(content).strip(), language.partition("-")[0].lower()
    )


def _remove(within: Tag, selector: str) -> None:
    for each in within.select(selector):
        if each.name not in ("html", "body") and not each.find("h1"):
            each.extract()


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


def _tidy_table(table: Tag) -> None:
    """A table that only lays out the page is undone."""
    if table.find(["table", HEADING]):
        for each in [table, *table.find_all(["tbody", "thead", "tr", "td", "th"])]:
            if each is table or each.find_parent("table") is None:
                each.name = "div"
        return
    _fill_spans(table)
    _make_one_header(table)


def _make_one_header(table: Tag) -> None:
    """Markdown has exactly one header row, which is empty if the table has none."""
    rows = table.select("tr")
    header = list(takewhile(lambda row: not row.find("td") or row.find_parent("thead"), rows))
    if not header and rows and _looks_like_a_header(rows[0].select("td, th")):
        header = rows[:1]
    names = Tag(name="tr")
    for column in range(max((len(row.select("td, th")) for row in rows), default=0)):
        above = (_text(cell) for row in header for cell in row.select("td, th")[column : column + 1])
        names.append(name := Tag(name="th"))
        name.string = " ".join(dict.fromkeys(filter(None, above)))
    body = [row.extract() for row in rows[len(header) :]]
    if caption := table.find("caption"):
        caption.name = "p"
        table.insert_before(caption)
    table.clear()
    table.extend([names, *body])


def _looks_like_a_header(cells: Sequence[Tag]) -> bool:
    """Word, and many an editor, marks none."""
    filled = [each for each in cells if _text(each)]
    has_a_figure = any(character.isdecimal() for each in filled for character in _text(each))
    return all(each.find(["b", "strong"]) for each in filled) or (len(cells) > 2 and not has_a_figure)


def _fill_spans(table: Tag) -> None:
    """Markdown has no merged cells, so each is repeated."""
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
