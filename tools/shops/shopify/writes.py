"""The mutation that each write becomes, and the evidence that it happened."""

from collections import Counter

from fallbacks.errors import BusinessError
from tools.shops.addresses import REGION_CODE, first_and_last
from tools.shops.remote import Json, has_moved, mark, new_address
from tools.shops.shopify import queries
from tools.shops.shopify.client import Client
from tools.shops.shopify.mapping import BEING_PACKED, number_of, open_return_lines, order_of
from tools.writes import Outcome, Write

Mutation = tuple[str, Json]  # the operation and its variables


async def mutation_for(client: Client, node: Json, write: Write) -> Mutation:
    match write.tool:
        case "cancel_order":
            refund = {"originalPaymentMethodsRefund": True} if write.transfers else None
            return queries.CANCEL, {"id": node["id"], "refund": refund, "note": _note(write)}
        case "change_address":
            return queries.UPDATE, {"input": {"id": node["id"], "shippingAddress": _address(node, write)}}
        case "request_refund":
            return queries.REFUND, {"input": _refund(node, write), "key": write.key}
        case "return_items":
            lines = await _return_lines(client, node, write)
            return queries.RETURN, {"input": {"orderId": node["id"], "returnLineItems": lines}}
    raise BusinessError("unsupported")


async def outcome_of(client: Client, node: Json, write: Write) -> Outcome:
    order = order_of(node)
    match write.tool:
        case "cancel_order":
            still_owed = write.transfers and (order.refundable.minor or order.refunding.minor)
            applied = order.status == "cancelled" and not still_owed
        case "change_address":
            applied = has_moved(order, write)
        case "return_items":
            applied = any(mark(write) in line["returnReasonNote"] for line in open_return_lines(node))
        case _:
            statuses = await refund_statuses(client, node, write)
            if statuses == {"FAILURE"}:  # its key is spent, so it cannot be paid later
                return "never"
            applied = bool(statuses and statuses <= {"SUCCESS", "FAILURE"})
    return "applied" if applied else "unknown"


async def refund_statuses(client: Client, node: Json, write: Write) -> set[str] | None:
    """The statuses of the transactions in this write's refund, or None if there is no such refund.

    A refund can exist without having paid anything, so only its transactions are proof.
    """
    answer = await client.run(queries.REFUNDS, id=node["id"])
    for refund in answer["order"]["refunds"]:
        if mark(write) in (refund["note"] or ""):
            return {transaction["status"] for transaction in refund["transactions"]["nodes"]}
    return None


def _note(write: Write) -> str:
    return f"{mark(write)} {write.arguments.get('reason', '')}".strip()[:255]


def _address(node: Json, write: Write) -> Json:
    if node["displayFulfillmentStatus"] in BEING_PACKED:
        raise BusinessError("being_packed")  # the warehouse already has the old address
    old = node["shippingAddress"] or {}
    new = new_address(write)
    first, last = first_and_last(new.name, old.get("firstName") or "", old.get("lastName") or "")
    region: Json
    if not new.region or REGION_CODE.fullmatch(new.region):
        region = {"provinceCode": new.region.upper() or None}
    else:
        region = {"province": new.region}  # deprecated, but the only field that takes a region's name
    return {
        **region,
        "firstName": first,
        "lastName": last,
        "address1": new.line1,
        "address2": new.line2,
        "city": new.city,
        "zip": new.postcode,
        "countryCode": new.country,
        # The whole address is overwritten, so these would be lost.
        "company": old.get("company"),
        "phone": old.get("phone"),
    }


def _refund(node: Json, write: Write) -> Json:
    gateways = {each["id"]: each["gateway"] for each in node["transactions"]}
    transactions = [
        {
            "orderId": node["id"],
            "parentId": transfer.method_id,
            "gateway": gateways[transfer.method_id],
            "kind": "REFUND",
            "amount": str(transfer.amount),
        }
        for transfer in write.transfers
    ]
    return {
        "orderId": node["id"],
        "currency": write.transfers[0].amount.currency,
        "note": _note(write),
        "notify": True,
        "transactions": transactions,
    }


async def _return_lines(client: Client, node: Json, write: Write) -> list[Json]:
    """A return names the lines of fulfilments, and one item's units may have gone out in several."""
    wanted = Counter[str](write.changes["return_request"]["item_ids"])
    answer = await client.run(queries.RETURNABLE, id=node["id"])
    lines = []
    for fulfilment in answer["returnableFulfillments"]["nodes"]:
        for each in fulfilment["returnableFulfillmentLineItems"]["nodes"]:
            line = each["fulfillmentLineItem"]
            item_id = number_of(line["lineItem"])
            quantity = min(wanted[item_id], each["quantity"])
            if quantity:
                wanted[item_id] -= quantity
                lines.append(
                    {
                        "fulfillmentLineItemId": line["id"],
                        "quantity": quantity,
                        "returnReasonNote": mark(write),
                    }
                )
    if wanted.total():
        raise BusinessError("not_returnable")
    return lines
