"""Replies are plain text, with no link that the shop did not give."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

_NOT_PROSE = re.compile(
    r"""<[|｜]|</\w|<(?:tool|function|invoke|facts|reply)|\[TOOL_CALLS]|```|[{,]\s*["']\w+["']\s*:"""
    r"|\b[a-z]+_[a-z_]+\(|\bhandoff\(",
    re.IGNORECASE,
)
_IMAGE = re.compile(r"!\[[^\[\]]*]\([^()]*\)")
_LINK = re.compile(r"\[([^\[\]]*)]\(([^()\s]*)\)")
_URL = re.compile(r"(?:\b[a-z]{2,10}://|\bwww\.)[!#-'*-;=?-~]*[\w/]", re.IGNORECASE | re.ASCII)
_EMPHASIS = re.compile(r"\*\*|^#+ ", re.MULTILINE)


def is_prose(text: str, tool_names: Collection[str]) -> bool:
    """As against a tool call, code or markup."""
    return not (_NOT_PROSE.search(text) or any("_" in name and name in text for name in tool_names))


def plain(text: str) -> str:
    return _LINK.sub(r"\1 \2", _IMAGE.sub("", _EMPHASIS.sub("", text.replace("\0", ""))))


def foreign_links(text: str, hosts: Collection[str], articles: str) -> list[str]:
    published = _URL.findall(articles)
    return [url for url in _URL.findall(text) if url not in published and _host_of(url) not in hosts]


def _host_of(url: str) -> str | None:
    if set(url) & set("\\[]"):  # browsers and urlsplit disagree about these
        return None
    return urlsplit(url if "://" in url else f"https://{url}").hostname
