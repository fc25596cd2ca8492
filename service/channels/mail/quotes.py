"""Removes the earlier mails that a mail quotes."""

import html
import re
from functools import cache
from itertools import takewhile

from mailparser_reply import EmailReplyParser

LONGEST_READ = 8000  # characters. The quote parser's time grows much faster than its input
# The quote parser misses these, which Chinese mail programs put above a quote.
_ABOVE_A_QUOTE = re.compile(
    r"^(?:.{0,200}写道[:：]|-+ *(?:原始邮件|Original|回复的原邮件) *-+) *$", re.MULTILINE
)
_ADDRESS_OR_YEAR = re.compile(r"@|(?<!\d)20\d\d(?!\d)|\d:\d\d")


def without_quotes(body: str) -> str:
    lines = (line.strip() for line in html.unescape(body).replace("\xa0", " ").splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    above = _above_the_quote(text[:LONGEST_READ])
    if len(above) > LONGEST_READ - 100:  # all of it is theirs, and the caller will find it too long
        return text[:LONGEST_READ]
    is_marked = any(line.startswith(">") for line in text.splitlines())
    if not above and is_marked:  # they wrote below the quote, or between its lines
        above = text.partition("\n>")[2].partition("\n")[2]
    return "\n".join(line for line in above.splitlines() if not line.startswith(">")).strip()[:LONGEST_READ]


def _above_the_quote(text: str) -> str:
    text = _ABOVE_A_QUOTE.split(text, maxsplit=1)[0]
    parts = _quote_parser().read(text).replies if text.strip() else []
    # The parser takes any "From:" for a quote's header, even the "From: 1 Old Street" of an address change.
    own = takewhile(lambda part: not _ADDRESS_OR_YEAR.search(part.headers or ""), parts)
    return "\n".join(part.content for part in own).strip("_ \n")


@cache
def _quote_parser() -> EmailReplyParser:
    return EmailReplyParser(languages=["en", "de", "zh", "fr", "es", "it", "nl"])
