"""The mutation that each write becomes, and the evidence that it happened."""

from fallbacks.errors import BusinessError
from tools.records import Units
from tools.shops.addresses import REGION_CODE, first_and_last
from tools.shops.remote import Json, has_moved, mark, new_address, note_for
from tools.shops.shopify import queries, replacements, returns
from tools.shops.shopify.client import Client
from tools.shops.shopify.mapping import BEING_PACKED, line_id, order_of, returns_in
from tools.writes import Outcome, Write

Mutation = tuple[str, Json]  # the operation and its variables


async def mutation_for(client: Client, node: Json, write: Write) -> Mutation:
    match write.tool:
        case "cancel_order":
            refund = {"originalPaymentMethodsRefund": True} if write.transfers else None
            return queries.CANCEL, {"id": node["id"], "refund": refund, "note": note_for(write)}
        case "change_address":
            return queries.UPDATE, {"input": {"id": node["id"], "shippingAddress": _address(node, write)}}
        case "request_refund" | "refund_items" | "remove_items":
            return queries.REFUND, {"input": await _refund(client, node, write), "key": write.key}
        case "return_items":
            return queries.RETURN, {"input": await returns.to_open(client, node, write)}
        case "receive_return":
            return queries.PROCESS_RETURN, {"input": returns.to_process(node, write)}
        case "reship_items":
            return queries.CREATE_ORDER, {"order": await replacements.to_create(client, node, write)}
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
            applied = write.key in returns_in(node)
        case "receive_return":
            applied = await returns.is_processed(client, node, write)
        case "reship_items":
            applied = bool(await replacements.name_of(client, write))
        case _:
            statuses = await refund_statuses(client, node, write)
            if statuses == {"FAILURE"}:  # its key is spent, so it cannot be paid later
                return "never"
            is_paid = bool(statuses and statuses <= {"SUCCESS", "FAILURE"})
            applied = is_paid or (statuses is not None and not write.transfers)  # a free item is removed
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
        "company": new.company or None,
        "phone": new.phone or None,
    }


async def _refund(client: Client, node: Json, write: Write) -> Json:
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
        "currency": order_of(node).total.currency,
        "refundLineItems": await _refunded_lines(client, node, write),
        "note": note_for(write),
        "notify": True,
        "transactions": transactions,
    }


def refund_lines(units: Units, restock: str) -> list[Json]:
    return [
        {"lineItemId": line_id(item), "quantity": count, "restockType": restock}
        for item, count in units.items()
    ]


async def _refunded_lines(client: Client, node: Json, write: Write) -> list[Json]:
    if write.tool != "remove_items":
        return refund_lines(write.units, "NO_RESTOCK")
    if node["displayFulfillmentStatus"] in BEING_PACKED:
        raise BusinessError("being_packed")
    # Units go back into stock at a location, and Shopify suggests which.
    lines = refund_lines(write.units, "CANCEL")
    answer = await client.run_if_allowed(queries.RESTOCK_AT, "no_scope", id=node["id"], lines=lines)
    suggested = answer["order"]["suggestedRefund"]["refundLineItems"]
    places = {each["lineItem"]["id"]: each["location"]["id"] for each in suggested if each["location"]}
    for line in lines:
        place = places.get(line["lineItemId"])  # an item whose stock is not tracked has none
        line |= {"locationId": place} if place else {"restockType": "NO_RESTOCK"}
    return lines
