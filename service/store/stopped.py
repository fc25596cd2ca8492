"""A model's draft that was kept from the customer. Only operators see it."""

from typing import Literal

from pydantic import BaseModel

# The console's `stopped.WHY` explains each.
Why = Literal[
    "unsupported",
    "unknown_number",
    "unchecked",
    "no_verdict",
    "language",
    "link",
    "unknown_line",
    "misplaced_line",
    "call_as_text",
    "too_long",
    "empty",
]


class Stopped(BaseModel):
    why: Why
    text: str
    words: str  # those at fault, or the checker's error
