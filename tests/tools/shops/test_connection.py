"""Settings, and what `waybill doctor` says of a shop."""

import pytest

from prompts.files import ConfigError
from service.connections.shops import diagnose_shop
from service.settings import ShopSettings, load_settings
from tests.tools.shops.test_shopify import failure


async def diagnosis(backend, **settings):
    diagnoses = await diagnose_shop(ShopSettings(**backend.settings | settings), backend.fake.clock)
    assert backend.fake.writes == []
    return "\n".join(" ".join(diagnosis) for diagnosis in diagnoses)


@pytest.mark.parametrize(
    ("variables", "problem"),
    [
        ({"SHOP": "shopify"}, "needs WAYBILL_SHOPIFY_URL and WAYBILL_SHOPIFY_CLIENT_ID"),
        ({"SHOP": "woocommerce", "WOOCOMMERCE_KEY": "ck_1"}, "_URL and WAYBILL_WOOCOMMERCE_SECRET. See docs"),
        ({"WOOCOMMERCE_URL": "http://shop.example.com"}, "WAYBILL_WOOCOMMERCE_URL: write it as https://"),
    ],
)
def test_missing_or_unsafe_settings_are_named(monkeypatch, tmp_path, variables, problem):
    monkeypatch.chdir(tmp_path)
    for name, value in variables.items():
        monkeypatch.setenv(f"WAYBILL_{name}", value)
    with pytest.raises(ConfigError, match=problem):
        load_settings()


def test_a_bare_domain_is_https():
    assert ShopSettings(shopify_url="mill.myshopify.com/").shopify_url == "https://mill.myshopify.com"


async def test_a_working_shop_passes_and_a_broken_one_names_its_address(remote):
    assert (await diagnosis(remote)).startswith("ok ")
    remote.fake.read_fault = "html"
    assert f"Check that WAYBILL_{remote.settings['shop'].upper()}_URL" in await diagnosis(remote)


async def test_a_wrong_key_is_named_and_not_quoted(shopify, woocommerce):
    app = {"shopify_access_token": None, "shopify_client_id": "app", "shopify_client_secret": "hunter2"}
    for text, name in [
        (await diagnosis(shopify, shopify_access_token="hunter2"), "WAYBILL_SHOPIFY_ACCESS_TOKEN"),
        (await diagnosis(shopify, **app), "WAYBILL_SHOPIFY_CLIENT_SECRET"),
        (await diagnosis(woocommerce, woocommerce_secret="hunter2"), "WAYBILL_WOOCOMMERCE_SECRET"),
    ]:
        assert text.startswith("FAIL") and name in text and "hunter2" not in text


async def test_what_shopify_withholds_is_named(shopify):
    assert "note Shopify hides orders older than 60 days" in await diagnosis(shopify)
    assert "read_all_orders" in await diagnosis(shopify)
    shopify.fake.scripted = [None, failure("ACCESS_DENIED", "orders", "nodes", 0, "email")]
    assert "access to protected customer data" in await diagnosis(shopify)
    shopify.fake.scopes = ["read_orders", "write_returns"]
    assert "FAIL Shopify: the app lacks these scopes: write_orders, read_customers." in await diagnosis(
        shopify
    )
