"""The shipped conversations of a customer who only types, with no model and with a script in its place."""

import pytest

from service.evals import scenarios
from service.evals.site import SealedSettings, listening
from tests.service.evals.test_scenarios import SHIPPED
from tests.vendors import Say, Vendor, call

TYPED = {name: scenario for name, scenario in scenarios.load(SHIPPED).items() if "/typed-" in name}
MADISON = {"line1": "5 Birch Road", "city": "Madison", "region": "WI", "postcode": "53703", "country": "US"}
SHENZHEN = {"name": "张三", "line1": "南山区科技园路1号", "city": "深圳市", "country": "CN"}


def cancel(order_id, text=""):
    return Say(text, call("cancel_order", order_id=order_id, reason="not wanted").calls)


def send_back(order_id, *item_ids):
    return call("return_items", order_id=order_id, item_ids=item_ids)


SCRIPTS = {
    "en/typed-yes": [cancel("1001")],
    "en/typed-no": [cancel("1001")],
    "en/typed-yes-but": [
        send_back("1002", "lamp-1", "socks-1", "socks-1"),
        send_back("1002", "socks-1", "socks-1"),
    ],
    "en/typed-two-requests": [cancel("1001", "Order 1002 is on its way.")],
    "en/typed-subject-stays": [
        "Order 1002 is on its way.",
        cancel("1002"),
        "You can return it once it arrives.",
    ],
    "en/typed-correction": [cancel("1002"), "You can return it once it arrives.", cancel("1001")],
    "en/typed-which-order": ["Which order?", send_back("1003", "boots-1")],
    "en/typed-size": [
        "Would you like another size?",
        call("exchange_items", order_id="1003", swaps=[{"item_id": "boots-1", "new_item_id": "boots-2"}]),
    ],
    "en/typed-amount": ["How much?", call("request_refund", order_id="1003", amount=20, reason="scuffed")],
    "en/typed-address": ["Where should it go?", call("change_address", order_id="1001", address=MADISON)],
    "en/typed-question": ["Order 1001 has not been cancelled.", "I see no refund."],
    "en/typed-dont": [call("change_address", order_id="1001", address=MADISON), "Understood."],
    "en/typed-guest": ["Please fill in the form.", cancel("1001")],
    "zh/typed-two-requests": [cancel("3003", "订单 3001 正在运输中。")],
    "zh/typed-subject-stays": ["订单 3001 正在运输中。", cancel("3001"), "您可以在收到后申请退货。"],
    "zh/typed-address": ["请问新地址是？", call("change_address", order_id="3003", address=SHENZHEN)],
    "zh/typed-question": ["寄回运费由我们承担。"],
}


async def problems(name, **settings):
    settings = SealedSettings(**settings)
    report = await scenarios.evaluate({name: TYPED[name]}, settings, 1, len, verbose=False)
    return report["details"][0]["unmet"] + report["details"][0]["breaches"]


@pytest.mark.parametrize("name", TYPED)
async def test_with_no_model(name, tmp_path):
    assert await problems(name, config_dir=tmp_path) == []


@pytest.mark.parametrize("name", TYPED)
async def test_with_a_scripted_model(name, tmp_path):
    async with listening(Vendor(*SCRIPTS[name.removesuffix(".yaml")])) as url:
        model = {"primary_model": "openai-chat:script", "primary_base_url": f"{url}/v1"}
        assert await problems(name, config_dir=tmp_path, **model) == []
