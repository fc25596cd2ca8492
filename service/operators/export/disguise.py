"""Replaces a customer's personal details with those of the sample shop."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from service.operators.export.stand_ins import (
    CHINESE,
    ENGLISH,
    NEW_ADDRESS,
    NO_SUCH_ORDER,
    NO_SUCH_PARCEL,
    StandInOrder,
)
from service.store.tables import Action, Conversation, Message
from tools import order_numbers
from tools.records import Address, Order

# What gives itself away by its shape. An amount and a date stay.
SHAPES = {
    "email": r"[a-z0-9_.+'-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+",
    "link": r"https?://[!-~]+",
    "kept": r"[$€£¥]\s?\d[\d,.]*|(?<![\d-])\d{4}-\d\d-\d\d(?![\d-])",
    "street": r"(?<![a-z0-9])\d{1,5}[a-z]?,? (?:(?!(?:to|is|at|on|the|my|for)\b)[a-z.'-]+ ){1,3}"
    r"(?:street|st|avenue|ave|road|rd|lane|ln|drive|dr|way|court|ct|place|boulevard|blvd|terrace)\b",
    "street_zh": r"(?:(?![改成到是为寄址在])[一-鿿]){2,20}[路街道巷弄] ?\d+ ?号"
    r"(?: ?\d+ ?(?:号楼|栋|幢|单元|楼|室))*",
    "phone": r"(?<![a-z0-9])\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?![a-z0-9])",
    "code": r"(?<![a-z0-9])[a-z0-9]*\d{5}[a-z0-9]*",
    "name": r"(?<=my name is )[a-z'-]+(?: (?-i:[A-Z])[a-z'-]+)*|(?<=我叫)[一-鿿]{2,3}",
}


class Disguise:
    """Gives each real detail a stand-in from the sample shop. An order gets one in the same state."""

    def __init__(
        self,
        conversation: Conversation,
        messages: Sequence[Message],
        orders: Sequence[Order],
        actions: Sequence[Action],
    ) -> None:
        self.customer = customer = CHINESE if conversation.language == "zh" else ENGLISH
        self._orders: dict[str, StandInOrder] = {}
        self._known: dict[str, str] = {}
        self._by_shape = {
            "email": customer.email,
            "link": "https://example.com",
            "phone": customer.phone,
            "code": "00000",
            "name": customer.address.name,
            "street": NEW_ADDRESS.line1,
            "street_zh": "示例街 12 号",
        }

        cards = [card for message in messages for card in message.cards]
        # The earliest sight of an order comes first, since the conversation may have changed it.
        seen = [each.seen for each in actions if isinstance(each.seen, Order)]
        for card in cards:
            if card.type == "order":
                self._pair(card.order_id, card.status)
        for order in (*seen, *orders):
            self._learn_order(order)
        for card in cards:
            if card.type == "tracking":
                self._learn(card.tracking_number, self._tracking(card.order_id))
            elif card.type == "order":
                *parts, _country = card.address.split(", ")
                for part in parts:
                    self._learn(part, customer.address.city)
        for action in actions:
            self._learn_address(action.arguments.get("address", {}), NEW_ADDRESS)
        for message in (each for each in messages if each.role == "customer"):
            self._learn_address(message.button.values if message.button else {}, NEW_ADDRESS)
            for number in order_numbers.find(message.text):
                self._learn(number, NO_SUCH_ORDER)

    def order(self, order_id: str) -> StandInOrder | None:
        return self._orders.get(order_numbers.normalize(order_id))

    def text(self, text: str) -> str:
        """In one pass, so that no stand-in is replaced in its turn."""
        known = "|".join(map(re.escape, sorted(self._known, key=len, reverse=True))) or "(?!)"
        # A Latin word must stand alone, while Chinese has no spaces.
        whole = rf"(?:(?<![a-z0-9])|(?![a-z0-9]))(?:{known})(?:(?![a-z0-9])|(?<![a-z0-9]))"
        first = ("email", "link", "kept")
        shapes = {name: SHAPES[name] for name in first} | {"known": whole} | SHAPES
        pattern = "|".join(f"(?P<{name}>{shape})" for name, shape in shapes.items())

        def stand_in(match: re.Match[str]) -> str:
            if match.lastgroup == "known":
                return self._known.get(match[0].lower(), "")
            return self._by_shape.get(match.lastgroup or "", match[0])

        # Full-width digits and letters are matched as plain ones; punctuation stays as it was typed.
        plain = re.sub(r"[０-９Ａ-Ｚａ-ｚ＠]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
        return re.sub(pattern, stand_in, plain, flags=re.IGNORECASE)

    def _pair(self, order_id: str, status: str) -> None:
        if order_id not in self._orders:
            alike = [each for each in self.customer.orders if each.status == status]
            alike = alike or [each for each in self.customer.orders if each.status == "delivered"]
            unused = [each for each in alike if each not in self._orders.values()]
            self._orders[order_id] = (unused or alike)[0]
            self._learn(order_id, self._orders[order_id].id)

    def _tracking(self, order_id: str) -> str:
        order = self.order(order_id)
        return order.tracking_number if order else NO_SUCH_PARCEL

    def _learn_order(self, order: Order) -> None:
        self._pair(order.id, order.status)
        for phone in order.phones:
            self._learn(phone, self.customer.phone)
        self._learn_address(order.address.model_dump(), self.customer.address)
        for parcel in order.parcels:
            self._learn(parcel.tracking_number, self._tracking(order.id))

    def _learn_address(self, address: Mapping[str, str], stand_in: Address) -> None:
        for field in ("name", "line1", "line2", "city", "region", "postcode"):
            self._learn(address.get(field, ""), getattr(stand_in, field))
        for word in address.get("name", "").split():
            self._learn(word, stand_in.name)

    def _learn(self, real: str, stand_in: str) -> None:
        if len(real) > (2 if real.isascii() else 1):  # "IN" and "OR" are words as well as states
            self._known.setdefault(real.lower(), stand_in)
