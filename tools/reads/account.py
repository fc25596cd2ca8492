"""What a change may need to know of the customer: "my default address", "my gift card"."""

from tools.signature import arguments
from tools.tool import Context, Result, Tool


async def get_account(context: Context) -> Result:
    account = await context.lookups.account(context.terms)
    methods = [
        {"id": each.id, "name": each.name, "gift_balance": each.gift_balance and str(each.gift_balance)}
        for each in account.payment_methods
    ]
    return Result("ok", "", {"default_address": account.address.model_dump(), "payment_methods": methods})


TOOLS = [
    Tool(
        "get_account",
        "The customer's default address and saved payment methods.",
        arguments(),
        get_account,
        for_changes=True,
    )
]
