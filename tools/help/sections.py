"""Cuts a Markdown article into sections, each with its path of headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from tools.help.blocks import Block, Listing, Paragraph, Span, Spans, Table

T = TypeVar("T")

LONGEST = 2400  # bytes. A longer section is cut between its paragraphs, items or rows
MARKDOWN = MarkdownIt("js-default", {"maxNesting": 20})  # this preset reads tables, and leaves HTML as text
COMMENT = re.compile(r"<!--.*?(-->|\Z)", re.DOTALL)
FRONT_MATTER = re.compile(r"\A\s*---\n(\w+:.*?\n)---\n", re.DOTALL)
FRONT_TITLE = re.compile(r"^title: *[\"']?(.*?)[\"']?$", re.MULTILINE)
# A first line that is short, and is neither a sentence nor Markdown.
BARE_TITLE = re.compile(r"\A\s*((?!keywords|关键词|\d+\.)\w.{0,80}(?<![.。:：]))$(?!\n[=-]+$)", re.I | re.M)
KEYWORDS = re.compile(r"^[*_]*(?:keywords|关键词)[*_ \t]*[:：](.*)$", re.IGNORECASE | re.MULTILINE)
# A question with its answer on the very next line, which Markdown would take for one paragraph.
RUN_ON = re.compile(
    r"^(\*\*.+[?？]\*\*|(?:问|Q)[:：].+?|(?<=\n\n)\w.+[?？](?=  \n))[ \\]*\n(?=\S)", re.MULTILINE
)
QUESTION = re.compile(r"[^.。!！\n]{1,150}[?？]|(?:问|Q)[:：].{1,150}")
BOLD = re.compile(r"\*\*([^*]+)\*\*")  # Markdown overlooks it between Chinese characters
SENTENCE = re.compile(r".{1,600}?(?:[.!?]\s+|[。！？]|\Z)|.{1,600}", re.DOTALL)
BELOW_ALL_HEADINGS = 7


@dataclass(frozen=True)
class Section:
    language: str
    headings: tuple[str, ...]  # the article's title first
    keywords: str  # the article's
    blocks: Sequence[Block]
    text: str

    @property
    def title(self) -> str:
        return " › ".join(self.headings)


def sections_of(markdown: str, language: str, name: str) -> list[Section]:
    """`name` is the title of an article that has none. One with only a title has no sections."""
    markdown = COMMENT.sub("", markdown)
    if front := FRONT_MATTER.match(markdown):
        markdown, name = markdown[front.end() :], next(iter(FRONT_TITLE.findall(front[1])), name)
    else:
        markdown = BARE_TITLE.sub(r"# \1", markdown)
    keywords = " ".join(KEYWORDS.findall(markdown))
    nodes = Node(MARKDOWN.parse(RUN_ON.sub(r"\1\n\n", KEYWORDS.sub("", markdown)))).children
    if nodes and _is_a_title(nodes[0], nodes[1:]):
        name, nodes = _text(nodes[0]), nodes[1:]
    return [
        Section(language, (name, *headings), keywords, part, "\n\n".join(map(str, part)))
        for headings, blocks in _under_headings(nodes)
        for part in _in_parts([piece for block in blocks for piece in _pieces(block)])
    ]


def _is_a_title(first: Node, rest: list[Node]) -> bool:
    """An `h1`, or a heading that is the only one of its level."""
    return first.tag == "h1" or (first.type == "heading" and all(node.tag != first.tag for node in rest))


def _under_headings(nodes: list[Node]) -> Iterator[tuple[list[str], list[Block]]]:
    path: dict[int, str] = {}
    blocks: list[Block] = []
    for position, node in enumerate(nodes, 1):
        level = _level(node)
        is_last = position == len(nodes) or _level(nodes[position])
        if level and not (level == BELOW_ALL_HEADINGS and is_last):
            yield list(path.values()), blocks
            is_a_question = QUESTION.fullmatch(_text(node))  # which never belongs to the question before it
            path = {
                at: heading
                for at, heading in path.items()
                if at < level and not (is_a_question and QUESTION.fullmatch(heading))
            }
            path[level], blocks = _text(node), []
        else:
            blocks += _blocks([node])
    yield list(path.values()), blocks


def _level(node: Node) -> int:
    """0 if it is no heading. Many a list of questions has them in bold instead, or unmarked."""
    if node.type == "heading":
        return int(node.tag[1])
    inline = node.children[0].children if node.type == "paragraph" else []
    is_bold = [each.type for each in inline if each.children or each.content] == ["strong"]
    is_a_label = is_bold and not _text(node).endswith((".", "。", "!", "！"))
    return BELOW_ALL_HEADINGS if is_a_label or (inline and QUESTION.fullmatch(_text(node))) else 0


def _blocks(nodes: list[Node]) -> list[Block]:
    blocks: list[Block] = []
    for node in nodes:
        if node.type in ("bullet_list", "ordered_list"):
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            blocks.append(Listing(start=start, items=[_blocks(item.children) for item in node.children]))
        elif node.type == "table":
            header, *rows = (
                [_spans(cell) for cell in row.children] for part in node.children for row in part.children
            )
            blocks.append(Table(header=header, rows=rows))
        elif node.type == "blockquote":
            blocks += _blocks(node.children)
        elif spans := _spans(node):
            blocks.append(Paragraph(spans=spans))
    return blocks


def _spans(node: Node) -> Spans:
    spans: Spans = []
    for child in node.children:
        href = str(child.attrs["href"]) if child.type == "link" else ""
        for span in _link(_text(child), href) if href else _spans(child):
            if spans and not (span.href or spans[-1].href):
                spans[-1].text += span.text
            else:
                spans.append(span)
    own = {"softbreak": " ", "hardbreak": "\n"}.get(node.type) or ("" if node.children else node.content)
    if node.type in ("image", "s"):  # `s` is struck out
        return []
    return [Span(text=BOLD.sub(r"\1", own))] if own else spans


def _link(text: str, href: str) -> Spans:
    if href.startswith(("http://", "https://")):
        return [Span(text=text, href=href)]
    scheme, _, contact = unquote(href).partition("?")[0].partition(":")
    says_it = "@" in text or any(character.isdecimal() for character in text)
    return [Span(text=f"{text} ({contact})" if scheme in ("mailto", "tel") and not says_it else text)]


def _text(node: Node) -> str:
    return "".join(span.text for span in _spans(node))


def _pieces(block: Block) -> list[Block]:
    """Every piece of a table has its header."""
    if _size(block) <= LONGEST:
        return [block]
    if isinstance(block, Table):
        sizes = [_size(Table(header=block.header, rows=[row])) for row in block.rows]
        return [Table(header=block.header, rows=rows) for rows in _in_parts(block.rows, sizes)]
    if isinstance(block, Listing):
        pieces, start = list[Block](), block.start
        for items in _in_parts(block.items, [sum(map(_size, item)) for item in block.items]):
            pieces.append(Listing(start=start, items=items))
            start = start if start is None else start + len(items)
        return pieces
    return [Paragraph(spans=[Span(text="".join(part))]) for part in _in_parts(SENTENCE.findall(str(block)))]


def _in_parts(things: Sequence[T], sizes: Sequence[int] = ()) -> list[list[T]]:
    parts: list[list[T]] = []
    room = 0
    for thing, size in zip(things, sizes or map(_size, things), strict=True):
        if not parts or size > room:
            parts.append([])
            room = LONGEST
        parts[-1].append(thing)
        room -= size
    return parts


def _size(thing: object) -> int:
    return len(str(thing).encode())
