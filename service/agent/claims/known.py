"""Digest the evidence into the orders, codes, amounts and dates that a reply may state."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from service.agent.claims import mentions
from service.agent.claims.clauses import may_echo, split
from service.agent.claims.evidence import Evidence
from service.agent.claims.grammar import Grammar

_MONEY = re.compile(r"-?\d{1,12}(?:\.\d+)?")
_MONEY_KEY = re.compile(r"amount|price|total|refund|balance|cost|fee|tax|discount|difference|paid|limit")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DUE_KEY = re.compile(r"estimat|expect|promis|(?<![a-z])(?:eta|due)(?![a-z])")
_PROSE_KEYS = ("text", "title", "message", "description", "body")


@dataclass
class Order:
    """What the structured fields of tool results show about one order."""

    statuses: set[str] = field(default_factory=set)
    situations: set[str] = field(default_factory=set)
    """Of its parcels."""
    codes: set[str] = field(default_factory=set)
    lines: list[int] = field(default_factory=list)
    """The price of each unit, in cents."""
    total: int = 0
    charges: list[int] = field(default_factory=list)
    refunds: list[int] = field(default_factory=list)
    refunds_under_way: list[int] = field(default_factory=list)
    due: set[date] = field(default_factory=set)
    names: set[str] = field(default_factory=set)


class Known:
    """Each part is worked out when first needed, since most replies need few of them."""

    def __init__(self, evidence: Evidence, grammar: Grammar) -> None:
        self.evidence = evidence
        self.grammar = grammar
        self._records: list[Mapping[str, Any]] = []
        self._leaves: list[tuple[str, str]] = []
        self._named: dict[str, list[str]] = {}
        self._walk("", list(evidence.facts))

    def _walk(self, key: str, value: object) -> None:
        if isinstance(value, dict):
            self._records.append(value)
            for name, inner in value.items():
                self._walk(str(name), inner)
        elif isinstance(value, list | tuple):
            for inner in value:
                self._walk(key, inner)
        elif value is not None and not isinstance(value, bool):
            self._leaves.append((key, str(value)))

    @cached_property
    def orders(self) -> dict[str, Order]:
        found: dict[str, Order] = defaultdict(Order)
        for record in self._records:
            if isinstance(inner := record.get("order"), dict) and "order_id" in inner:
                parcels = _rows(record, "parcels")
                order = found[mentions.order_key(inner["order_id"])]
                order.due.update(filter(None, (_day(parcel.get("estimated_delivery")) for parcel in parcels)))
                order.situations.update(str(parcel.get("situation")) for parcel in parcels)
            if record.get("order_id"):
                _read_order(record, found[mentions.order_key(record["order_id"])])
        listed = [value for key, value in self._leaves if key in ("orders", "order_ids")]
        for order_id in listed + [deed.order_id for deed in self.evidence.deeds if deed.order_id]:
            found.setdefault(mentions.order_key(order_id), Order())
        return dict(found)

    @cached_property
    def addresses(self) -> dict[str | None, str]:
        """The latest address of each order and, under None, of the account."""
        return {row.get("order_id"): str(row["address"]) for row in self._records if row.get("address")}

    @cached_property
    def said(self) -> list[str]:
        return [self.grammar.fold(text).replace("*", "") for text in self.evidence.said]

    @cached_property
    def vouched(self) -> list[str]:
        """The clauses of earlier replies that stated their figures, and did not just echo the customer's."""
        sentences = [each for text in self.evidence.said for each in split(text, self.grammar)]
        stated = (c.scope for s in sentences for c in s.clauses if not may_echo(c, s, self.grammar))
        return list(dict.fromkeys(stated))

    @cached_property
    def heard(self) -> list[str]:
        return [self.grammar.fold(text) for text in self.evidence.customer_words]

    @cached_property
    def prose(self) -> list[str]:
        """Help articles, carriers' notes and tools' messages."""
        texts = {
            value for key, value in self._leaves if key in _PROSE_KEYS or " " in value or not value.isascii()
        }
        return [self.grammar.fold(text) for text in texts]

    @cached_property
    def _fields(self) -> str:
        # A tool's message may repeat a number only to say that it does not exist.
        return "\n".join(value for key, value in self._leaves if key != "message").lower()

    def has_place(self, word: str) -> bool:
        """A place that a carrier names in another script may have been translated."""
        translated = any(key == "location" and not value.isascii() for key, value in self._leaves)
        return translated or occurs(word, [self._fields, *self.vouched])

    def has_code(self, code: str) -> bool:
        return code in self.orders or occurs(code, [self._fields])

    @cached_property
    def amounts(self) -> set[int]:
        found = {mentions.cents(amount) for deed in self.evidence.deeds for amount in deed.amounts}
        found |= {
            _cents(value) for key, value in self._leaves if _MONEY_KEY.search(key) or value[-3:-2] == "."
        }
        for order in self.orders.values():
            found |= {order.total, sum(order.lines), sum(order.refunds)}
        return found | {0, *self.amounts_in(self.prose)}

    def amounts_in(self, texts: Iterable[str]) -> list[int]:
        return [each.cents for text in texts for each in mentions.amounts(text, self.grammar)]

    @cached_property
    def dates(self) -> set[date]:
        return {day for _, value in self._leaves if (day := _day(value))} | {self.evidence.today}

    @cached_property
    def due(self) -> set[date]:
        return {day for key, value in self._leaves if _DUE_KEY.search(key) and (day := _day(value))}

    @cached_property
    def delivered(self) -> set[date]:
        days = [_day(record.get("delivered_at")) for record in self._records]
        for record in self._records:
            if record.get("situation") == "delivered":
                days += [_day(event.get("at")) for event in _rows(record, "events")]
        return set(filter(None, days))

    def dates_in(self, texts: Iterable[str]) -> set[mentions.When]:
        return {when for text in texts for when in mentions.dates(text, self.evidence.today, self.grammar)}

    @cached_property
    def prose_dates(self) -> set[mentions.When]:
        return self.dates_in(self.prose)

    @cached_property
    def said_dates(self) -> set[mentions.When]:
        return self.dates_in(self.vouched)

    @cached_property
    def said_due(self) -> set[mentions.When]:
        return self.dates_in(filter(self.grammar.words.due.search, self.vouched))

    @cached_property
    def heard_amounts(self) -> set[int]:
        """With the bare numbers, since customers often leave the currency out."""
        bare = {_cents(number) for text in self.heard for number in _MONEY.findall(text)}
        return bare | set(self.amounts_in(self.heard))

    def orders_in(self, text: str) -> list[str]:
        """The orders that a text names, known or not."""
        if text not in self._named:
            self._named[text] = self._find_orders(text)
        return self._named[text]

    def _find_orders(self, text: str) -> list[str]:
        found = [each.value for each in mentions.orders(text, self.grammar)]
        found += [
            e.value for e in mentions.marked(text) if e.value in self.orders or not self.has_code(e.value)
        ]
        if bare := [m for m in mentions.TOKEN.finditer(text) if m[0] in self.orders and m[0] not in found]:
            money = mentions.amounts(text, self.grammar)
            found += [m[0] for m in bare if not any(each.start <= m.start() < each.end for each in money)]
        return list(dict.fromkeys(found))

    @cached_property
    def focus(self) -> set[str]:
        """The orders last spoken of, which a claim that names none is taken to be about."""
        if self.heard and (latest := self.orders_in(self.heard[-1])):
            return set(latest)
        found: set[str] = set()
        for texts in (self.said, self.heard):
            found.update(next(filter(None, map(self.orders_in, reversed(texts))), []))
        return found


def occurs(token: str, texts: Iterable[str]) -> bool:
    """Whether `token` stands in one of the texts, and not just inside a longer number."""
    for text in texts:
        start = text.find(token)
        while start >= 0:
            around = text[max(start - 1, 0) : start] + text[start + len(token) :][:1]
            if not any(char.isascii() and char.isalnum() for char in around):
                return True
            start = text.find(token, start + 1)
    return False


def sums(parts: Sequence[int]) -> set[int]:
    """The sum of every selection from the first ten parts, and of all of them."""
    found = {0}
    for part in parts[:10]:
        found |= {total + part for total in found}
    return found | {sum(parts), *parts}


def _read_order(record: Mapping[str, Any], order: Order) -> None:
    order.statuses.add(str(record.get("status")))
    order.total = _cents(record.get("total")) or order.total
    if isinstance(codes := record.get("tracking_numbers"), list):
        order.codes.update(str(code).lower() for code in codes)
    if items := _rows(record, "items"):
        order.names = order.names or {str(item["name"]).lower() for item in items if item.get("name")}
        order.lines = [
            _cents(item.get("price"))
            for item in items
            for _ in range(min(_cents(item.get("quantity", 1)) // 100, 100))
        ]
    charges = [_cents(row.get("amount")) for row in _rows(record, "payments") if row.get("kind") != "refund"]
    order.charges = max(order.charges, charges or [order.total], key=sum)
    refunds = [row for row in _rows(record, "payments") if row.get("kind") == "refund"]
    settled = [_cents(row.get("amount")) for row in refunds if row.get("state") != "pending"]
    under_way = [_cents(row.get("amount")) for row in refunds if row.get("state") == "pending"]
    if not refunds:
        settled = [_cents(record.get("refunded"))]
    order.refunds = max(order.refunds, list(filter(None, settled)), key=sum)
    order.refunds_under_way = under_way or order.refunds_under_way


def _rows(record: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    rows = record.get(key)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list | tuple) else []


def _cents(value: object) -> int:
    return mentions.cents(Decimal(str(value))) if _MONEY.fullmatch(str(value)) else 0


def _day(value: object) -> date | None:
    with suppress(ValueError):
        if match := _DATE.match(str(value)):
            return date.fromisoformat(match[0])
    return None
