import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial

from fallbacks.errors import BusinessError, FallbackError
from tools.http import reading
from tools.order_numbers import normalize
from tools.records import Order, Product
from tools.shops.remote import REFUNDS, Json, or_else, preparing, require_possible, writing
from tools.shops.shop import Shop
from tools.shops.woocommerce import products
from tools.shops.woocommerce.client import Client, Refused
from tools.shops.woocommerce.mapping import HIDDEN, order_of, unreadable
from tools.shops.woocommerce.refusals import came_before_the_gateway, was_overtaken
from tools.shops.woocommerce.writes import marked, outcome_of, replacement_of, request_for
from tools.viewer import Viewer
from tools.writes import Applied, Outcome, Write, fields_of

ID = re.compile(r"[1-9][0-9]{0,17}")


class WooCommerceShop(Shop):
    tools = ("cancel_order", "change_address", *REFUNDS, "reship_items")  # its API has no returns

    def __init__(self, client: Client, timeout: float) -> None:
        self._timeout = timeout
        self._client = client

    async def orders(
        self, owner: Viewer, since: datetime | None, before: datetime | None, limit: int
    ) -> list[Order]:
        # There is no filter by email, and `search` matches any part of many fields.
        searches = [{"search": owner.verified_email}] if owner.verified_email else []
        if owner.customer_id and ID.fullmatch(owner.customer_id):
            searches.append({"customer": owner.customer_id})
        period = {"orderby": "date", "order": "desc", "dates_are_gmt": "true"}
        if since:
            after = since - timedelta(seconds=1)  # `after` leaves out the moment itself
            period["after"] = f"{after.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
        if before:
            period["before"] = f"{before.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"
        with reading():
            rows = {}  # by id, since both searches can find the same order
            for search in searches:
                for row in await self._owned(owner, search | period, limit):
                    rows[row["id"]] = row
            newest = sorted(rows.values(), key=lambda row: row["date_created_gmt"] or "", reverse=True)
            return [
                or_else(partial(order_of, row, await self._refunds(row)), unreadable(row))
                for row in newest[:limit]
            ]

    async def order(self, order_id: str) -> Order | None:
        with reading():
            row = await self._numbered(order_id)
            return order_of(row, await self._refunds(row)) if row else None

    async def search_products(self, words: Sequence[str]) -> list[Product]:
        with reading():
            return await products.search(self._client, words)

    async def taxes_by_address(self, order_id: str) -> bool:
        """Any change of address makes it tax the order at today's rates, or drop a tax that has no rate."""
        with reading():
            row = await self._numbered(order_id)
            if row and Decimal(row["total_tax"]):
                return True
            try:
                return bool(await self._client.call("GET", "taxes", params={"per_page": 1}))
            except Refused as error:  # a key that may not look proves nothing
                return error.reason != "rest_no_route"

    async def latest(self) -> Order | None:
        """The shop's newest order, to check the connection."""
        with reading():
            rows = await self._client.call("GET", "orders", params={"per_page": 1})
            return order_of(rows[0], []) if rows else None

    async def apply(self, write: Write) -> Applied:
        async with preparing(self._timeout):
            row, refunds = await self._subject(write)
            request = None
            if await self._outcome(row, refunds, write) != "applied" and not marked(refunds, write):
                require_possible(order_of(row, refunds), write)
                request = await request_for(self._client, row, refunds, write)
        with reading():
            if request:
                answer = await self._send(write, *request)
                if write.tool in REFUNDS:
                    refunds = [*refunds, answer]
                elif write.tool != "reship_items":  # whose answer is the new order
                    row = answer
            order = order_of(row, refunds)
            if write.tool in REFUNDS and outcome_of(order, refunds, write) != "applied":
                raise FallbackError("tool", "unfinished")
        return Applied(records=[write.record], stored=fields_of(order, write.changes))

    async def outcome(self, write: Write) -> Outcome:
        with reading():
            return await self._outcome(*await self._subject(write), write)

    async def created(self, write: Write) -> dict[str, str]:
        if write.tool != "reship_items":
            return {}
        with reading():
            row, _ = await self._subject(write)
            made = await replacement_of(self._client, row, write)
            return {"new_order": str(made["number"])} if made else {}

    async def has_mark_of(self, write: Write) -> bool:
        with reading():
            _, refunds = await self._subject(write)
            return bool(marked(refunds, write) or await self.created(write))

    async def _outcome(self, row: Json, refunds: list[Json], write: Write) -> Outcome:
        if write.tool == "reship_items":
            return "applied" if await replacement_of(self._client, row, write) else "unknown"
        return outcome_of(order_of(row, refunds), refunds, write)

    async def _send(self, write: Write, method: str, path: str, body: Json) -> Json:
        try:
            with writing():
                return dict(await self._client.call(method, path, json=body))
        except Refused as error:
            if came_before_the_gateway(error) or was_overtaken(*await self._subject(write), write):
                raise BusinessError("refused") from error
            raise

    async def _subject(self, write: Write) -> tuple[Json, list[Json]]:
        if row := await self._numbered(write.record.removeprefix("order:")):
            return row, await self._refunds(row)
        raise FallbackError("tool", "order_gone")

    async def _owned(self, owner: Viewer, filters: dict[str, str], limit: int) -> list[Json]:
        rows = []
        async for row in self._client.each("orders", **filters):
            if row["status"] not in HIDDEN and owner.owns(unreadable(row)):
                rows.append(row)
            if len(rows) == limit:
                break
        return rows

    async def _numbered(self, number: str) -> Json | None:
        """The number that customers see is the id, unless a plugin has renumbered the orders."""

        def is_it(row: Json) -> bool:
            return normalize(str(row["number"])) == number and row["status"] not in HIDDEN

        if ID.fullmatch(number):
            try:
                row = await self._client.call("GET", f"orders/{number}")
                if is_it(row):
                    return dict(row)
            except Refused as error:
                if not error.reason.endswith("_invalid_id"):
                    raise
        async for row in self._client.each("orders", search=number):
            if is_it(row):
                return row
        return None

    async def _refunds(self, row: Json) -> list[Json]:
        """The order's own list has no dates, and does not say whether the gateway paid."""
        if not row["refunds"]:
            return []
        return [refund async for refund in self._client.each(f"orders/{row['id']}/refunds")]
