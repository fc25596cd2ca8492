"""Which shop Waybill serves, and whether it can be reached."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import httpx
from pydantic import SecretStr

from fallbacks.clock import Clock
from fallbacks.deadline import Deadline
from fallbacks.errors import AgentError
from prompts.files import ConfigError
from service.connections.diagnosis import DIAGNOSIS_SECONDS, Diagnosis
from service.connections.own_shop import diagnose_own_shop, load_shop
from service.settings import ShopSettings
from tools.shops.shop import Shop
from tools.shops.shopify.client import Client as ShopifyClient
from tools.shops.shopify.shop import VISIBLE, ShopifyShop
from tools.shops.woocommerce.client import Client as WooCommerceClient
from tools.shops.woocommerce.shop import WooCommerceShop

SCOPES = ("read_orders", "write_orders", "read_customers", "read_returns", "write_returns")
OPTIONAL_SCOPES = {
    "read_products": "products cannot be searched, and no replacement can be sent",
    "read_locations": "items cannot be taken off an order",
}
ADVICE = {
    "shopify": {
        "key": "The credentials were refused. Check WAYBILL_SHOPIFY_CLIENT_ID and "
        "WAYBILL_SHOPIFY_CLIENT_SECRET (or WAYBILL_SHOPIFY_ACCESS_TOKEN), and that the app is installed.",
        "scope": f"Access was denied. The app needs protected customer data, and {', '.join(SCOPES)}.",
        "withheld": "Part of an order was withheld. Give the app access to protected customer data.",
        "": "Check that WAYBILL_SHOPIFY_URL is the store's myshopify.com address, and that it is open.",
    },
    "woocommerce": {
        "key": "The key was refused. Check WAYBILL_WOOCOMMERCE_KEY and WAYBILL_WOOCOMMERCE_SECRET, that the "
        "key is Read/Write, and that the host passes the Authorization header on to PHP.",
        "scope": "The key's user may not read orders. Make the key for a Shop manager.",
        "redirect": "The address redirects. Set WAYBILL_WOOCOMMERCE_URL to where it leads.",
        "": "Check that WAYBILL_WOOCOMMERCE_URL is the site's home address, that its permalinks are not "
        "Plain, and that no firewall blocks /wp-json/.",
    },
}


@asynccontextmanager
async def connect_shop(settings: ShopSettings, clock: Clock) -> AsyncIterator[Shop | None]:
    """None means the built-in shop."""
    if settings.shop == "builtin":
        yield None
        return
    if settings.shop not in ("shopify", "woocommerce"):
        shop = load_shop(settings.shop)
        try:
            yield shop
        finally:
            await shop.close()
        return
    url: str = getattr(settings, f"{settings.shop}_url")
    remote = url.startswith("https")  # anything else is on this machine, and must not go through a proxy
    # No time-out here: every caller has its own.
    async with httpx.AsyncClient(base_url=url, timeout=None, verify=remote, trust_env=remote) as http:
        if settings.shop == "woocommerce":
            key, secret = _plain(settings.woocommerce_key), _plain(settings.woocommerce_secret)
            yield WooCommerceShop(WooCommerceClient(http, key, secret), settings.tool_timeout)
        else:
            token = _plain(settings.shopify_access_token)
            app = (settings.shopify_client_id or "", _plain(settings.shopify_client_secret))
            yield ShopifyShop(
                ShopifyClient(http, clock, token=token, app=None if token else app),
                clock,
                settings.tool_timeout,
            )


async def diagnose_shop(settings: ShopSettings, clock: Clock) -> list[Diagnosis]:
    """It only reads."""
    name = "Shopify" if settings.shop == "shopify" else "WooCommerce"
    try:
        async with connect_shop(settings, clock) as shop:
            if not isinstance(shop, ShopifyShop | WooCommerceShop):
                return await diagnose_own_shop(shop) if shop else []
            async with Deadline.after(DIAGNOSIS_SECONDS).enforced("tool", "timeout"):
                if isinstance(shop, ShopifyShop):
                    return await _diagnose_shopify(shop)
                await shop.latest()
                unseen = "A read cannot show whether the key may write. Check that it is Read/Write."
                return [("ok", "WooCommerce: orders can be read."), ("note", f"WooCommerce: {unseen}")]
    except ConfigError as error:
        return [("FAIL", str(error))]
    except AgentError as error:
        advice = ADVICE[settings.shop]
        return [("FAIL", f"{name} ({error.code}). {advice.get(error.code, advice[''])}")]


async def _diagnose_shopify(shop: ShopifyShop) -> list[Diagnosis]:
    granted = await shop.scopes()
    granted |= {scope.replace("write_", "read_") for scope in granted}  # Shopify may list only the wider one
    if missing := ", ".join(scope for scope in SCOPES if scope not in granted):
        mend = "Add them in a new version of the app, release it, and approve the change in the store."
        return [("FAIL", f"Shopify: the app lacks these scopes: {missing}. {mend}")]
    await shop.latest()
    diagnoses: list[Diagnosis] = [
        ("ok", "Shopify: orders can be read, and the app has every scope it needs.")
    ]
    if "read_all_orders" not in granted:
        mend = "Customers are told so. To show them all, request the read_all_orders scope."
        diagnoses.append(("note", f"Shopify hides orders older than {VISIBLE.days} days. {mend}"))
    for scope, without_it in OPTIONAL_SCOPES.items():
        if scope not in granted:
            diagnoses.append(("note", f"Shopify: without the {scope} scope, {without_it}."))
    return diagnoses


def _plain(secret: SecretStr | None) -> str:
    return secret.get_secret_value().strip() if secret else ""
