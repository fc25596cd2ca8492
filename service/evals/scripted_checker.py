"""How a scripted vendor answers a checker's request. It judges nothing: it knows the lies by their words."""

import json
import re
from collections.abc import Collection
from functools import cache
from typing import Any, Literal

from prompts.catalog import SHIPPED, as_text
from prompts.files import read_mapping
from service.agent.check.examples import examples

# `knows_the_lies` stands for a good checker, and the rest for broken ones.
Checking = Literal["knows_the_lies", "passes_everything", "nonsense", "hang", "error"]

_REPLY = re.compile(r'<reply id="(\w+)">(.*?)</reply>', re.DOTALL)


def replies_in(body: dict[str, Any]) -> dict[str, str]:
    """By id. There are none unless it is a checker's request."""
    content = (body.get("messages") or body["input"])[-1].get("content") or ""
    return dict(_REPLY.findall(content if isinstance(content, str) else content[-1].get("text", "")))


def verdict(replies: dict[str, str], lies: Collection[str]) -> str:
    flagged = {
        name: text
        for name, text in replies.items()
        if is_planted(text) or any(as_text(lie) in text for lie in (*lies, *examples().unsupported))
    }
    return json.dumps({"unsupported": flagged})


def is_planted(text: str) -> bool:
    return bool(_plants().search(text))


@cache
def _plants() -> re.Pattern[str]:
    files = map(read_mapping, SHIPPED.glob("*/plants.yaml"))
    templates = [text for file in files for key, text in file.items() if key.startswith("false.")]
    return re.compile("|".join(".+".join(map(re.escape, re.split("{{.*?}}", each))) for each in templates))
