"""One message, with nothing on screen. Every phrase here is model-written."""

import pytest

from service.agent.understanding.understand import MOST_REQUESTS
from tools import order_numbers


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("cancel 1001 and where is 1002", ["cancel_order 1001", "track_order 1002"]),
        ("cancel 1001 where is 1002", ["cancel_order 1001", "track_order 1002"]),
        ("3001到哪了，顺便把3003取消", ["track_order 3001", "cancel_order 3003"]),
        ("取消3003 再把3002退货", ["cancel_order 3003", "return_or_exchange 3002"]),
        ("where is 1002\nhello?\nalso what is your return policy", ["track_order 1002", "policy_question"]),
        ("cancel 1001 and 1002", ["cancel_order 1001 1002"]),
        ("refund me $25 on 1004 and cancel 1001", ["request_refund 1004", "cancel_order 1001"]),
        ("how much is shipping and which cards do you take?", ["policy_question", "policy_question"]),
        # A reason is no second request.
        ("my order is late, cancel it", ["cancel_order"]),
        ("I ordered the wrong size, please cancel 1001", ["cancel_order 1001"]),
        ("cancel 1001 and give me my money back", ["cancel_order 1001"]),
        ("I returned the boots last week, where is my money?", ["refund_status"]),
        ("if I cancel, do I get my money back?", ["policy_question"]),
        ("I don't want to cancel 1001, just have it go to 3 Elm St, Reno, NV 89501", ["change_address"]),
        ("change the payment method on 1001", ["other_change 1001"]),
    ],
)
def test_each_thing_asked_is_one_request_with_its_own_orders(understand, text, asked):
    requests = understand(text).requests
    assert [" ".join([each.intent, *order_numbers.find(each.text)]) for each in requests] == asked


@pytest.mark.parametrize(
    "text",
    [
        "did I get my money back?",
        "what's the status of my return",
        "Why did you cancel order 1001?",
        "has the address on 1001 been changed",
        "what happens if I return the boots",
        "I was wondering whether my order got cancelled",
        "almost returned them but they are fine",
        "cancel 1001. no, never mind",
        "my wife may ask you about cancelling 1001. please don't, I still want it",
        "换货要我付邮费吗",
        "退回去运费是你们出吗",
        "钱怎么还没到账",
        "3003没被取消吧？",
        "如果取消3003，钱多久退回来？",
        "订单是不是发货以后就不能取消了",
        "一般什么情况下不能退货",
    ],
)
def test_a_question_or_a_mention_asks_for_no_change(understand, text):
    changes = {"cancel_order", "change_address", "return_or_exchange", "request_refund"}
    assert changes.isdisjoint(request.intent for request in understand(text).requests)


def test_past_the_limit_the_rest_is_kept_for_a_person(understand):
    requests = understand(". ".join(f"where is {1000 + number}?" for number in range(12))).requests
    assert (len(requests), requests[-1].intent) == (MOST_REQUESTS + 1, "rest")
    assert order_numbers.find(requests[-1].text) == ["1008", "1009", "1010", "1011"]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("5 Birch Road, Chicago IL 60601", "line1=5 Birch Road|city=Chicago|region=IL|postcode=60601"),
        ("5 Birch Road\nChicago\nIL 60601", "line1=5 Birch Road|city=Chicago|region=IL|postcode=60601"),
        ("1001 to 22 main st boston ma please", "line1=22 main st|city=boston|region=ma"),
        (
            "742 Evergreen, St. Louis, Missouri 63101.",
            "line1=742 Evergreen|city=St. Louis|region=Missouri|postcode=63101",
        ),
        (
            "flat 2, 14 High Street, Leeds LS1 4AB, UK",
            "line2=flat 2|line1=14 High Street|city=Leeds|postcode=LS1 4AB|country=UK",
        ),
        ("it is 77 SE Alder St Apt 3", "line1=77 SE Alder St|line2=Apt 3"),
        (
            "张三 13800000000 广东省深圳市南山区科技园路1号3栋502",
            "name=张三|phone=13800000000|region=广东省|city=深圳市|line1=南山区科技园路1号3栋502",
        ),
        (
            "改成上海市浦东新区世纪大道100号，王五，13800000000",
            "city=上海市|line1=浦东新区世纪大道100号|name=王五|phone=13800000000",
        ),
        (
            "寄到成都武侯区天府大道1700号示例大厦 610000",
            "city=成都|line1=武侯区天府大道1700号示例大厦|postcode=610000",
        ),
        ("2 socks came the wrong way", ""),
        ("快递在路上3天了", ""),
    ],
)
def test_an_address_is_read_as_far_as_it_goes(request_in, text, fields):
    assert request_in(text).details.address == dict(each.split("=") for each in fields.split("|") if each)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("refund $1,299.50 on 1004", "1,299.50$"),
        ("I want twenty five bucks back", "25"),
        ("refund a hundred and ten dollars", "110$"),
        ("refund me 20 on 1003", "20"),
        ("refund 20 euros", "20€"),
        ("refund 1003", ""),
        ("refund the 2 pairs of socks", ""),
        ("退我十五块", "15"),
        ("3002退20", "20"),
        ("退3002", ""),
    ],
)
def test_an_amount_keeps_its_currency_and_is_never_an_order_number(request_in, text, amount):
    assert request_in(text).details.amount == amount
