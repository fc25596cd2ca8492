"""A replacement is an order of its own that costs nothing, tagged so that it can be found again."""

from fallbacks.errors import BusinessError
from tools.shops.remote import Json
from tools.shops.shopify import queries
from tools.shops.shopify.client import Client
from tools.shops.shopify.mapping import line_id, number_of
from tools.writes import Write


async def to_create(client: Client, node: Json, write: Write) -> Json:
    answer = await client.run_if_allowed(queries.VARIANTS, "no_scope", ids=list(map(line_id, write.units)))
    if not (node["shippingAddress"] and all(line and line["variant"] for line in answer["nodes"])):
        raise BusinessError("no_longer_sold")
    free = {"shopMoney": {"amount": "0", "currencyCode": answer["shop"]["currencyCode"]}}
    address = dict(node["shippingAddress"])
    address["countryCode"] = address.pop("countryCodeV2")
    lines = [
        {
            "variantId": line["variant"]["id"],
            "quantity": write.units[number_of(line)],
            "priceSet": free,
            "requiresShipping": True,
        }
        for line in answer["nodes"]
    ]
    # It names no customer, because Shopify would make this address their default one.
    return {
        "email": node["email"],
        "shippingAddress": address,
        "lineItems": lines,
        "financialStatus": "PAID",
        "note": f"Replacement for {node['name']}",
        "tags": [_tag(write)],
    }


async def name_of(client: Client, write: Write) -> str | None:
    """None also while the search has not caught up with a new order."""
    answer = await client.run(queries.TAGGED, search=f"tag:{queries.quoted(_tag(write))}")
    return next((each["name"] for each in answer["orders"]["nodes"] if _tag(write) in each["tags"]), None)


def _tag(write: Write) -> str:
    return f"waybill-{write.key}"
