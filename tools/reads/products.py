"""What the shop sells, and what is in stock."""

from typing import Any

from tools.names import words
from tools.records import Product
from tools.signature import arguments, text
from tools.tool import Context, Result, Tool

SHOWN = 3
MOST_WORDS = 12
LONGEST_DESCRIPTION = 800  # characters


async def get_product(context: Context, product_id: str) -> Result:
    return Result("ok", "", _facts(await context.lookups.product(product_id, context.terms)))


async def search_products(context: Context, query: str) -> Result:
    terms = list(dict.fromkeys(words(query)))[:MOST_WORDS]
    found = await context.lookups.search_products(terms, context.terms) if terms else []

    def score(product: Product) -> tuple[int, int]:
        """A word of the name counts for more than any number in the description."""
        in_name, in_description = (set(words(each)) for each in (product.name, product.description))
        return len(in_name.intersection(terms)), len(in_description.intersection(terms))

    best = sorted(found, key=score, reverse=True)[:SHOWN]
    best = [each for each in best if score(each)[0] == score(best[0])[0]]
    message = "\n\n".join(described(context, each) for each in best) or context.say("product.not_found")
    return Result("ok", message, {"products": [_facts(each) for each in best]}, products=best)


def described(context: Context, product: Product) -> str:
    def names(*, available: bool) -> list[str]:
        return [" ".join(each.options.values()) for each in product.variants if each.available == available]

    return context.say(
        "product.found",
        name=product.name,
        prices=sorted({variant.price for variant in product.variants}),
        description=_description(product),
        in_stock=names(available=True),
        sold_out=names(available=False),
    )


def _description(product: Product) -> str:
    whole = " ".join(product.description.split())
    return whole if len(whole) <= LONGEST_DESCRIPTION else whole[:LONGEST_DESCRIPTION] + "…"


def _facts(product: Product) -> dict[str, Any]:
    variants = [
        {
            "item_id": variant.id,
            "options": variant.options,
            "price": str(variant.price),
            "currency": variant.price.currency,
            "available": variant.available,
        }
        for variant in product.variants
    ]
    description = _description(product)
    return {"product_id": product.id, "name": product.name, "description": description, "variants": variants}


TOOLS = [
    Tool(
        "get_product",
        "A product's variants, with item ids, prices and stock.",
        arguments(product_id=text("The product_id of an item in an order.", 60)),
        get_product,
    ),
    Tool(
        "search_products",
        "Find products by name, with their descriptions, prices and stock.",
        arguments(query=text("The product's name, or a few words about it.", 500)),
        search_products,
    ),
]
