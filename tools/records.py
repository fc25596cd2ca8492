"""What every shop's orders, products and customers are turned into."""

import re
import unicodedata
from collections import Counter
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, model_validator

from tools.money import Money

Status = Literal[
    "paid", "shipped", "delivered", "cancelled", "return_requested", "exchange_requested", "unknown"
]
SENT = ("shipped", "delivered", "return_requested", "exchange_requested")
Stage = Literal[
    "pre_transit", "in_transit", "out_for_delivery", "ready_for_pickup", "delivered", "returned", "exception"
]
Units = dict[str, int]  # how many of each item, by its id

# The journal compares stored fields with fresh ones, so a field that most records lack is left out of both.
RARE = Field(exclude_if=lambda value: not value)

_WORD = re.compile(r"[^\W\d_\u4e00-\u9fff]{3,}|\d{4,}")
_TWO_HAN = re.compile(r"(?=([\u4e00-\u9fff]{2}))")
_IN_ANY_ADDRESS = {"street", "road", "lane", "avenue", "drive", "the", "apt", "unit", "suite", "flat"}


def _pieces(text: str) -> set[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    return {*_WORD.findall(text), *_TWO_HAN.findall(text)} - _IN_ANY_ADDRESS


class Address(BaseModel):
    name: str = ""
    company: Annotated[str, RARE] = ""
    line1: str
    line2: str = ""
    city: str
    region: str = ""
    postcode: str = ""
    country: str
    phone: Annotated[str, RARE] = ""  # the recipient's

    def masked(self) -> "Address":
        return Address(line1="•••", city=self.city, region=self.region, country=self.country)

    def is_quoted_in(self, text: str) -> bool:
        """Whether it has a word of what `masked` hides. A carrier spells a street its own way."""
        hidden = _pieces(f"{self.name} {self.company} {self.line1} {self.line2} {self.postcode} {self.phone}")
        shown = _pieces(f"{self.city} {self.region} {self.country}")
        return bool(_pieces(text) & (hidden - shown))

    def __str__(self) -> str:
        """Without the phone, since a model reads this."""
        return ", ".join(filter(None, self.model_dump(exclude={"phone"}).values()))


class Item(BaseModel):
    id: str  # the variant
    product_id: str
    name: str
    options: dict[str, str] = {}
    quantity: int = 1
    price: Money  # of one
    # For the whole line, after discounts and with tax. Without it, the line gets its share of the total.
    paid: Annotated[Money | None, RARE] = None
    attributes: Annotated[dict[str, str], RARE] = {}  # a shop's own fields, for its rules

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.options.values())})" if self.options else self.name

    def as_one(self, quantity: Decimal) -> "Item":
        """For what cannot be counted in whole units, such as 1.5 metres. Its price is that of the whole."""
        return self.model_copy(update={"options": self.options | {"quantity": f"× {quantity.normalize():f}"}})

    @property
    def is_several(self) -> bool:
        """Different goods that a file lists as one, with no price for each."""
        return "several" in self.attributes

    @property
    def counted(self) -> str:
        return f"{self.quantity} × {self}"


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


class Return(BaseModel):
    """Units that the customer gives up: for money, or in an exchange for `new_units`."""

    units: Units
    state: Literal["open", "received", "kept"] = "open"  # kept: refunded with nothing sent back
    number: str = ""  # the shop's own, if it gives one
    label_link: Annotated[str, RARE] = ""
    reason: str = ""
    method_id: str = ""  # where the money goes, if not back the way it came
    paid: dict[str, Money] = {}  # for these units, by item
    fee: Money | None = None
    refund: Money | None = None  # as promised. Without it, it is worked out when the goods arrive
    new_units: Units = {}
    difference: Money | None = None  # what the new units cost more than the old


class Order(BaseModel):
    id: str
    customer_id: str | None
    email: str = ""
    phone: str = ""
    other_phone: Annotated[str, RARE] = ""  # such as a billing phone or a landline
    status: Status
    partly_shipped: Annotated[bool, RARE] = False  # for a shop that does not say what is `unsent`
    # Of an order that has begun to ship. None leaves it to be worked out from the parcels.
    unsent: Units | None = Field(default=None, exclude_if=lambda units: units is None)
    placed_at: AwareDatetime
    delivered_at: AwareDatetime | None = None
    total: Money
    shipping: Money | None = None  # the part of the total that a return does not pay back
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
    is_unreadable: Annotated[bool, RARE] = False  # it only stands for an order: see `unreadable`
    # Both by the key of the write that made each, or by the shop's own id:
    returns: dict[str, Return] = {}
    replacements: dict[str, list[Item]] = {}  # sent at no charge, or in an exchange

    @model_validator(mode="after")
    def _one_currency(self) -> "Order":
        amounts = [*(item.price for item in self.items), *(payment.amount for payment in self.payments)]
        amounts += filter(None, [self.shipping, *(item.paid for item in self.items)])
        if any(amount.currency != self.total.currency for amount in amounts):
            raise ValueError("an order has one currency")
        return self

    @classmethod
    def unreadable(cls, order_id: str, customer_id: str | None, email: str, placed_at: object) -> "Order":
        """For a list of orders, in place of one that makes no sense. Its owner is told only its number."""
        whose = {"id": order_id, "customer_id": customer_id, "email": email, "placed_at": placed_at or 0}
        nothing = {
            "total": Money.zero("XXX"),
            "items": [],
            "address": Address(line1="", city="", country=""),
        }
        return cls.model_validate(whose | nothing | {"status": "unknown", "is_unreadable": True})

    @property
    def numbers(self) -> list[str]:
        """Each number by which a customer may name it."""
        return [self.id, *(parcel.tracking_number for parcel in self.parcels)]

    @property
    def phones(self) -> list[str]:
        return list(filter(None, (self.phone, self.other_phone, self.address.phone)))

    @property
    def still_to_ship(self) -> Counter[str]:
        """Of an order that has begun to ship, as far as the shop says."""
        if self.status not in SENT:
            return Counter()
        if self.unsent is not None:
            return Counter(self.unsent) & self.units
        packed = {item_id for parcel in self.parcels for item_id in parcel.item_ids}
        return Counter({item: count for item, count in self.units.items() if packed and item not in packed})

    @property
    def told_status(self) -> Status | Literal["partly_shipped"]:
        """For people. To the rules, an order that has begun to ship has shipped."""
        is_partial = self.status in ("shipped", "delivered") and (self.partly_shipped or self.still_to_ship)
        return "partly_shipped" if is_partial else self.status

    @property
    def units(self) -> Counter[str]:
        units = Counter[str]()
        for item in self.items:
            units[item.id] += item.quantity
        return units

    @property
    def given_up(self) -> Counter[str]:
        """The units that are in a return, of any state."""
        return sum((Counter(each.units) for each in self.returns.values()), Counter[str]())

    @property
    def free_units(self) -> Counter[str]:
        return self.units - self.given_up

    @property
    def open_returns(self) -> dict[str, Return]:
        return {key: each for key, each in self.returns.items() if each.state == "open"}

    @property
    def expected_back(self) -> Counter[str]:
        return sum((Counter(each.units) for each in self.open_returns.values()), Counter[str]())

    def items_for(self, units: Units) -> list[Item]:
        """One line for each item, with that many as its quantity."""
        lines = {item.id: item for item in self.items if units.get(item.id)}
        return [item.model_copy(update={"quantity": units[item.id], "paid": None}) for item in lines.values()]

    def status_with_returns(self) -> Status:
        """An open return sets the status, and the last one to close gives the earlier status back."""
        oldest = next(iter(self.open_returns.values()), None)
        if oldest and self.status != "cancelled":
            return "exchange_requested" if oldest.new_units else "return_requested"
        if self.status in ("return_requested", "exchange_requested"):
            return "delivered" if self.delivered_at else "shipped"
        return self.status

    @property
    def refunded(self) -> Money:
        return self._refunds("settled")

    @property
    def refunding(self) -> Money:
        return self._refunds("pending")

    def _refunds(self, state: str) -> Money:
        amounts = (each.amount for each in self.payments if (each.kind, each.state) == ("refund", state))
        return sum(amounts, Money.zero(self.total.currency))

    @property
    def refundable(self) -> Money:
        return Money(minor=sum(payment.signed for payment in self.payments), currency=self.total.currency)

    @property
    def payment_method_id(self) -> str:
        return self.paid_with or next((payment.method_id for payment in self.payments), "")


Problem = Literal["damaged", "wrong", "missing", "lost"]


class Report(BaseModel):
    """What a ticket is about."""

    order_id: str
    problems: list[Problem] = []
    units: Units = {}

    def joined(self, later: "Report") -> "Report":
        problems = list(dict.fromkeys([*self.problems, *later.problems]))
        return Report(order_id=self.order_id, problems=problems, units=self.units | later.units)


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
    description: str = ""  # plain text
    variants: list[Variant]
