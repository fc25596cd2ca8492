"""What every shop's orders, products and customers are turned into."""

import re
import unicodedata
from typing import Literal

from pydantic import AwareDatetime, BaseModel, model_validator

from tools.money import Money

Status = Literal[
    "paid", "shipped", "delivered", "cancelled", "return_requested", "exchange_requested", "unknown"
]
Stage = Literal[
    "pre_transit", "in_transit", "out_for_delivery", "ready_for_pickup", "delivered", "returned", "exception"
]


_WORD = re.compile(r"[^\W\d_\u4e00-\u9fff]{3,}|\d{4,}")
_TWO_HAN = re.compile(r"(?=([\u4e00-\u9fff]{2}))")
_IN_ANY_ADDRESS = {"street", "road", "lane", "avenue", "drive", "the", "apt", "unit", "suite", "flat"}


def _pieces(text: str) -> set[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    return {*_WORD.findall(text), *_TWO_HAN.findall(text)} - _IN_ANY_ADDRESS


class Address(BaseModel):
    name: str = ""
    line1: str
    line2: str = ""
    city: str
    region: str = ""
    postcode: str = ""
    country: str

    def masked(self) -> "Address":
        return Address(line1="•••", city=self.city, region=self.region, country=self.country)

    def is_quoted_in(self, text: str) -> bool:
        """Whether it has a word of what `masked` hides. A carrier spells a street its own way."""
        hidden = _pieces(f"{self.name} {self.line1} {self.line2} {self.postcode}")
        return bool(_pieces(text) & hidden - _pieces(f"{self.city} {self.region} {self.country}"))

    def __str__(self) -> str:
        return ", ".join(filter(None, self.model_dump().values()))


class Item(BaseModel):
    id: str  # the variant
    product_id: str
    name: str
    options: dict[str, str] = {}
    quantity: int = 1
    price: Money  # of one

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.options.values())})" if self.options else self.name


class Event(BaseModel):
    at: AwareDatetime
    stage: Stage
    text: str = ""  # the carrier's own words, if it has any
    location: str = ""


class Parcel(BaseModel):
    tracking_number: str
    carrier: str = ""
    item_ids: list[str] = []
    shipped_at: AwareDatetime | None = None
    events: list[Event] = []  # what the shop itself knows of its journey


class Payment(BaseModel):
    kind: Literal["payment", "refund"]
    amount: Money
    method_id: str
    method: str  # as a customer knows it: "Visa 4242"
    state: Literal["settled", "pending"] = "settled"
    at: AwareDatetime
    manual: bool = False  # cash or a bank transfer, which only a person can send back

    @property
    def signed(self) -> int:
        """Money on its way in cannot be refunded yet, and money on its way out cannot be refunded again."""
        if self.kind == "refund":
            return -self.amount.minor
        return self.amount.minor if self.state == "settled" else 0


class ReturnRequest(BaseModel):
    item_ids: list[str]
    method_id: str
    new_item_ids: list[str] = []  # for an exchange, pair by pair
    difference: Money | None = None


class Order(BaseModel):
    id: str
    customer_id: str | None
    email: str = ""
    phone: str = ""
    status: Status
    placed_at: AwareDatetime
    delivered_at: AwareDatetime | None = None
    total: Money
    items: list[Item]
    address: Address
    parcels: list[Parcel] = []
    payments: list[Payment] = []
    payment_known: bool = True  # false where a file only implies it: the order may be cash on delivery
    paid_with: str = ""  # set once the payment method has been changed
    copied_at: AwareDatetime | None = None  # set on an imported order, which is only a copy of the real one
    cancel_reason: str = ""
    cancel_refunds: bool = True  # whether the shop sends the money back when it cancels
    attributes: dict[str, str] = {}  # a shop's own fields, for a fork's own tools
    items_changed: bool = False
    return_request: ReturnRequest | None = None

    @model_validator(mode="after")
    def _one_currency(self) -> "Order":
        amounts = [*(item.price for item in self.items), *(payment.amount for payment in self.payments)]
        if any(amount.currency != self.total.currency for amount in amounts):
            raise ValueError("an order has one currency")
        return self

    @property
    def numbers(self) -> list[str]:
        """Each number by which a customer may name it."""
        return [self.id, *(parcel.tracking_number for parcel in self.parcels)]

    @property
    def unpacked(self) -> list[Item]:
        """What is in no parcel yet, where the shop says what its parcels hold."""
        packed = {item_id for parcel in self.parcels for item_id in parcel.item_ids}
        return [item for item in self.items if packed and item.id not in packed]

    @property
    def refunded(self) -> Money:
        return self._refunds("settled")

    @property
    def refunding(self) -> Money:
        return self._refunds("pending")

    def _refunds(self, state: str) -> Money:
        amounts = (each.amount for each in self.payments if (each.kind, each.state) == ("refund", state))
        return sum(amounts, self.total * 0)

    @property
    def refundable(self) -> Money:
        return Money(minor=sum(payment.signed for payment in self.payments), currency=self.total.currency)

    @property
    def payment_method_id(self) -> str:
        return self.paid_with or next((payment.method_id for payment in self.payments), "")


class PaymentMethod(BaseModel):
    id: str
    name: str
    gift_balance: Money | None = None


class Account(BaseModel):
    id: str
    address: Address
    payment_methods: list[PaymentMethod] = []


class Variant(BaseModel):
    id: str
    options: dict[str, str] = {}
    price: Money
    available: bool = True


class Product(BaseModel):
    id: str
    name: str
    variants: list[Variant]
