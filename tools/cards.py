"""What the widget draws beside a reply. Code builds every card, already in the customer's language."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, field_validator

from tools.help.blocks import Block
from tools.records import RARE

MOST_VALUES = 200  # in one press
ReceiptStatus = Literal["done", "pending", "failed", "rejected"]
Short = Annotated[str, Field(max_length=500), AfterValidator(lambda text: text.replace("\0", ""))]


class Option(BaseModel):
    value: str
    label: str


class FormField(BaseModel):
    """Text, unless it has `most` or `options`."""

    name: str
    label: str
    value: str = ""
    required: bool = True
    most: Annotated[int, RARE] = 0  # a whole number, from 0 to this. A form needs one that is above 0
    options: Annotated[list[Option], RARE] = []


class Button(BaseModel):
    """Pressing it sends `label` as the message, with the rest beside it, and code answers.

    With `form`, the widget first asks for those fields and adds them to `values`.
    """

    label: str
    intent: str
    order_id: str | None = None
    values: dict[str, str] = {}
    form: list[FormField] = []


class Press(BaseModel):
    """A button that the customer pressed. It comes from the browser, so it is trusted no more than text."""

    intent: Short
    order_id: Short | None = None
    values: dict[Short, Short] = {}

    @field_validator("values")  # with `max_length`, the OpenAPI document would call it an array
    @classmethod
    def _few(cls, values: dict[str, str]) -> dict[str, str]:
        if len(values) > MOST_VALUES:
            raise ValueError(f"must have at most {MOST_VALUES} entries")
        return values


class Line(BaseModel):
    label: str
    value: str


class OrderItem(BaseModel):
    name: str
    detail: str
    quantity: int
    price: str


class OrderCard(BaseModel):
    type: Literal["order"] = "order"
    order_id: str
    status: str
    status_text: str
    placed_text: str
    total: str
    items: list[OrderItem]
    address: str
    stale: bool
    buttons: list[Button]


class Scan(BaseModel):
    at: datetime
    at_text: str
    text: str
    location: str


class TrackingCard(BaseModel):
    type: Literal["tracking"] = "tracking"
    order_id: str
    tracking_number: str
    carrier: str
    situation: str
    status_text: str
    contents: list[str]
    eta_text: str = ""
    events: list[Scan] = []  # newest first
    as_of: datetime | None = None  # None when no provider has ever answered
    stale: bool = False
    note: str = ""


class ConfirmCard(BaseModel):
    type: Literal["confirm"] = "confirm"
    action_id: str
    tool: str = ""
    order_id: str | None = None  # None for a change to the account
    title: str
    lines: list[Line]
    expires_at: datetime


class ReceiptCard(BaseModel):
    type: Literal["receipt"] = "receipt"
    action_id: str
    tool: str = ""
    order_id: str | None = None
    status: ReceiptStatus
    state: str  # the finer state behind `status`, such as "paused" or "unknown"
    status_text: str
    title: str
    lines: list[Line]
    buttons: list[Button] = []


class ChoicesCard(BaseModel):
    type: Literal["choices"] = "choices"
    buttons: list[Button]


class VerifyCard(BaseModel):
    type: Literal["verify"] = "verify"
    order_id: str = ""


class HandoffCard(BaseModel):
    type: Literal["handoff"] = "handoff"
    reference: str
    note: str


class ArticleCard(BaseModel):
    type: Literal["article"] = "article"
    title: str  # its path of headings
    text: str
    blocks: list[Block]  # the same, to be drawn
    folded: bool = False


ActionCard = ConfirmCard | ReceiptCard
Card = Annotated[
    OrderCard
    | TrackingCard
    | ConfirmCard
    | ReceiptCard
    | ChoicesCard
    | VerifyCard
    | HandoffCard
    | ArticleCard,
    Field(discriminator="type"),
]
