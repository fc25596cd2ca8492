"""Opening a return in Shopify, and processing it when the goods are back."""

from collections import Counter

from fallbacks.errors import BusinessError
from tools.money import Money
from tools.records import Return
from tools.shops.remote import Json, note_for
from tools.shops.shopify import queries
from tools.shops.shopify.client import Client
from tools.shops.shopify.mapping import number_of, order_of, returns_in
from tools.writes import Write


async def to_open(client: Client, node: Json, write: Write) -> Json:
    opening = {"orderId": node["id"], "returnLineItems": await _return_lines(client, node, write)}
    (entry,) = map(Return.model_validate, write.changes.values())
    if entry.fee and entry.fee.minor:  # so that staff who refund it in Shopify take the fee off too
        opening["returnShippingFee"] = {"amount": _money(entry.fee)}
    return opening


def to_process(node: Json, write: Write) -> Json:
    returned = returns_in(node)[write.arguments["return_id"]]
    lines = returned["returnLineItems"]["nodes"]
    if any(line["processedQuantity"] for line in lines):
        raise BusinessError("partly_processed")  # staff have refunded some of it
    processing = {
        "returnId": returned["id"],
        "returnLineItems": [{"id": line["id"], "quantity": line["quantity"]} for line in lines],
        "note": note_for(write),
        "notifyCustomer": True,
    }
    if write.transfers:
        refunds = [
            {"parentId": each.method_id, "transactionAmount": _money(each.amount)} for each in write.transfers
        ]
        processing["financialTransfer"] = {"issueRefund": {"orderTransactions": refunds}}
    return processing


async def is_processed(client: Client, node: Json, write: Write) -> bool:
    """Whether the return is over, and its refund has been paid."""
    key = write.arguments["return_id"]
    if key not in returns_in(node) or key in order_of(node).open_returns:
        return False
    if not write.transfers:
        return True
    answer = await client.run(queries.RETURN_REFUNDS, id=returns_in(node)[key]["id"])
    refunds = answer["node"]["refunds"]["nodes"]
    return {each["status"] for refund in refunds for each in refund["transactions"]["nodes"]} == {"SUCCESS"}


def _money(amount: Money) -> Json:
    return {"amount": str(amount), "currencyCode": amount.currency}


async def _return_lines(client: Client, node: Json, write: Write) -> list[Json]:
    """A return names the lines of fulfilments, and one item's units may have gone out in several."""
    wanted = Counter(write.units)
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
                        "returnReasonNote": note_for(write),
                    }
                )
    if wanted.total():
        raise BusinessError("not_returnable")
    return lines
