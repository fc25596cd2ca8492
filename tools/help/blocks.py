"""An article's paragraphs, lists and tables. They hold only text, so the widget draws them without HTML."""

from typing import Annotated, Literal

from pydantic import BaseModel

from tools.records import RARE


class Span(BaseModel):
    text: str
    href: Annotated[str, RARE] = ""  # the widget links it only if its host is allowed


Spans = list[Span]


def plain(spans: Spans) -> str:
    return "".join(f"{e.text} ({e.href})" if e.href not in ("", e.text) else e.text for e in spans)


class Paragraph(BaseModel):
    kind: Literal["paragraph"] = "paragraph"
    spans: Spans

    def __str__(self) -> str:
        return plain(self.spans)


class Listing(BaseModel):
    kind: Literal["list"] = "list"
    start: int | None  # None for bullets
    items: list[list["Block"]]

    def __str__(self) -> str:
        lines = []
        for position, blocks in enumerate(self.items):
            marker = "•" if self.start is None else f"{self.start + position}."
            lines.append(f"{marker} " + "\n".join(map(str, blocks)).replace("\n", "\n  "))
        return "\n".join(lines)


class Table(BaseModel):
    kind: Literal["table"] = "table"
    header: list[Spans]
    rows: list[list[Spans]]

    def __str__(self) -> str:
        """Each cell is named by its column, so that a row can be read alone."""

        def labelled(row: list[Spans]) -> str:
            cells = ((plain(name), plain(cell)) for name, cell in zip(self.header, row, strict=True))
            return "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)

        return "\n".join(f"• {labelled(row)}" for row in self.rows)


Block = Paragraph | Listing | Table
