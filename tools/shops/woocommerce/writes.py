"""The request that each write becomes, and the evidence that it happened."""

import html

from fallbacks.errors import BusinessError
from tools.records import Address, Order
from tools.shops.addresses import first_and_last, folded
from tools.shops.remote import Json, has_moved, mark, new_address
from tools.shops.woocommerce.client import Client
from tools.shops.woocommerce.mapping import destination
from tools.writes import Outcome, Write

# Every failed refund is the same HTTP 500, even when the gateway timed out and may have paid.
# Only these messages come before the gateway is asked.
BEFORE_THE_GATEWAY = (
    "Invalid refund amount.",
    "The payment gateway for this order does not exist.",
    "The payment gateway for this order does not support automatic refunds.",
)


async def request_for(client: Client, row: Json, write: Write) -> tuple[str, str, Json]:
    """Its method, path and body."""
    path = f"orders/{row['id']}"
    match write.tool:
        case "cancel_order":
            return "PUT", path, {"status": "cancelled"}
        case "change_address":
            return "PUT", path, {"shipping": await _shipping(client, destination(row), new_address(write))}
        case "request_refund":
            (transfer,) = write.transfers
            # The mark is in the reason because `meta_data` is saved only after the money has gone.
            reason = f"{write.arguments.get('reason', '')[:200]} {mark(write)}".replace("<", "").strip()
            body = {
                "amount": str(transfer.amount),
                "reason": reason,
                "api_refund": True,
                "api_restock": False,
            }
            return "POST", f"{path}/refunds", body
    raise BusinessError("unsupported")


def outcome_of(order: Order, refunds: list[Json], write: Write) -> Outcome:
    """Either "applied" or "unknown": a change that does not show yet may still be running in WordPress."""
    match write.tool:
        case "cancel_order":
            applied = order.status == "cancelled"
        case "change_address":
            applied = has_moved(order, write)
        case _:
            applied = any(refund["refunded_payment"] for refund in marked(refunds, write))
    return "applied" if applied else "unknown"


def marked(refunds: list[Json], write: Write) -> list[Json]:
    return [refund for refund in refunds if mark(write) in refund["reason"]]


async def _shipping(client: Client, old: Json, new: Address) -> Json:
    first, last = first_and_last(new.name, old["first_name"], old["last_name"])
    return {
        "first_name": first,
        "last_name": last,
        "address_1": new.line1,
        "address_2": new.line2,
        "city": new.city,
        "state": await _state_code(client, new),
        "postcode": new.postcode,
        "country": new.country,
    }


async def _state_code(client: Client, address: Address) -> str:
    """WooCommerce stores whatever it is sent, but labels and taxes need the code."""
    country = await client.call("GET", f"data/countries/{address.country.lower()}")
    for state in country["states"]:
        names = (str(state["code"]), *html.unescape(state["name"]).split("/"))  # "Zhejiang / 浙江"
        if folded(address.region).rstrip("省市") in map(folded, names):
            return str(state["code"])
    return address.region
