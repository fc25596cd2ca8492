"""The order system that the adapter in docs/forking.md is written for."""

import json
from datetime import datetime
from decimal import Decimal

from tests.tools.shops.fake import Fake
from tools.records import Order

STATES = {"paid": "new", "shipped": "sent", "delivered": "arrived", "cancelled": "cancelled"}
EVER_SINCE, FOR_EVER = ("since", "2000-01-01T00:00Z"), ("before", "3000-01-01T00:00Z")


class AcmeService(Fake):
    def __init__(self, clock):
        super().__init__(clock)
        self.orders, self.changes = {}, {}

    def add(self, order):
        self.orders[order.id] = {
            "number": order.id,
            "customer": order.customer_id,
            "email": order.email,
            "state": STATES.get(order.status, "held"),
            "created": order.placed_at.isoformat(),
            "currency": order.total.currency,
            "total": str(order.total),
            "postage": str(order.shipping or 0),
            "lines": [
                {"sku": each.id, "title": each.name, "count": each.quantity, "price": str(each.price)}
                for each in order.items
            ],
            "ship_to": order.address.model_dump(),
            "parcels": [
                {"number": each.tracking_number, "by": each.carrier, "at": each.shipped_at.isoformat()}
                for each in order.parcels
            ],
            "money": [
                {"kind": each.kind, "amount": str(each.amount), "at": each.at.isoformat()}
                for each in order.payments
            ],
            "returns": [],
        }

    def is_write(self, request):
        return request.method == "PUT" and request.path.startswith("/changes/")

    def answer(self, request):
        if request.headers.get("authorization") != "Bearer secret":
            return 401, {}, {}
        match request.method, request.path.split("/")[1:]:
            case "GET", ["orders"]:
                return 200, self._listed(request.query), {}
            case "GET", ["orders", number] if number in self.orders:
                return 200, self.orders[number], {}
            case "GET", ["changes", key] if key in self.changes:
                return 200, self.changes[key], {}
            case "PUT", ["changes", key]:
                return self._change(key, json.loads(request.body))
            case "DELETE", ["test", "orders"]:
                self.orders.clear()
                return 200, {}, {}
            case "PUT", ["test", "orders"]:
                for each in json.loads(request.body):
                    self.add(Order.model_validate(each))
                return 200, {}, {}
        return 404, {}, {}

    def _listed(self, query):
        def wanted(row):
            asked = [query.get("customer"), query.get("email")]
            is_theirs = not any(asked) or {row["customer"], row["email"].lower()} & set(filter(None, asked))
            since, before = (datetime.fromisoformat(query.get(*each)) for each in (EVER_SINCE, FOR_EVER))
            return is_theirs and since <= datetime.fromisoformat(row["created"]) < before

        found = sorted(filter(wanted, self.orders.values()), key=lambda row: row["created"], reverse=True)
        return found[: int(query["limit"])]

    def _change(self, key, change):
        row = self.orders[change["order"]]
        if key in self.changes:
            return 200, row, {}
        left = sum(Decimal(e["amount"]) * (1 if e["kind"] == "payment" else -1) for e in row["money"])
        if Decimal(change.get("refund", 0)) > left:
            return 409, {}, {}
        self.changes[key] = {}
        row["state"] = change.get("state", row["state"])
        if "refund" in change:
            row["money"].append(
                {"kind": "refund", "amount": change["refund"], "at": self.clock.now().isoformat()}
            )
        if "open_return" in change:
            rma = f"RMA-{len(self.changes)}"
            row["returns"].append(change["open_return"] | {"key": key, "rma": rma, "state": "open"})
            self.changes[key] = {"rma": rma, "label": f"https://labels.acme.example/{rma}"}
        for each in row["returns"]:
            if each["key"] == change.get("receive_return"):
                each["state"] = "received"
        return 200, row, {}
