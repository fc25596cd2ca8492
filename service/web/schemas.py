"""The API's request and response bodies."""

from datetime import datetime
from functools import cache
from typing import Annotated, Self
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, Field, model_validator

from fallbacks.errors import Level
from service.store.leases import LONGEST_MESSAGE, LONGEST_TURN, length_of
from tools.cards import Card, Press

_zones = cache(available_timezones)


def _not_blank(text: str) -> str:
    if not (text := text.replace("\0", "").strip()):
        raise ValueError("must not be empty")
    return text


def _known_zone(name: str | None) -> str | None:
    """A browser may know a zone that this server does not, which is no reason to refuse the chat."""
    return name if name in _zones() else None


class Start(BaseModel):
    identity: str | None = Field(default=None, max_length=8000)
    locale: str | None = Field(default=None, max_length=40)
    time_zone: Annotated[str | None, Field(max_length=60), AfterValidator(_known_zone)] = None


class Started(BaseModel):
    id: str
    token: str


class NewMessage(BaseModel):
    client_id: Annotated[str, Field(max_length=100), AfterValidator(_not_blank)]
    text: Annotated[str, Field(max_length=LONGEST_MESSAGE), AfterValidator(_not_blank)]
    button: Press | None = None

    @model_validator(mode="after")
    def _can_be_read_in_one_turn(self) -> Self:
        if self.length > LONGEST_TURN:
            raise ValueError(f"must have at most {LONGEST_TURN} characters, with its ligatures written out")
        return self

    @property
    def length(self) -> int:
        return length_of("".join([self.text, *(self.button.values.values() if self.button else [])]))


class Proof(BaseModel):
    order_id: Annotated[str, Field(max_length=60), AfterValidator(_not_blank)]
    contact: Annotated[str, Field(max_length=254), AfterValidator(_not_blank)]


class Thumb(BaseModel):
    seq: int = Field(gt=0)
    helpful: bool


class Reply(BaseModel):
    seq: int | None
    role: str
    trace_id: str
    level: Level
    model: str | None
    language: str
    text: str
    cards: list[Card]
    at: datetime
