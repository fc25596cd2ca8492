from datetime import date

import pytest

from service.store.agenda import Period


@pytest.mark.parametrize(
    ("texts", "since", "until"),
    [
        (["where's my order from last month?", "帮我查一下上个月的订单物流"], "2026-02-01", "2026-02-28"),
        (["has last month's order arrived", "上月的快递到了吗"], "2026-02-01", "2026-02-28"),
        (["the month before last", "上上个月"], "2026-01-01", "2026-01-31"),
        (["my orders this week", "本周的订单"], "2026-03-09", "2026-03-12"),
        (["what did I buy last week", "上个礼拜买的"], "2026-03-02", "2026-03-08"),
        (["yesterday's order", "昨天买的今天能到吗"], "2026-03-11", "2026-03-11"),
        (["I ordered it today", "今天下的单"], "2026-03-12", "2026-03-12"),
        (["the day before yesterday", "two days ago", "前天的快递"], "2026-03-10", "2026-03-10"),
        (["orders in the last 3 days", "最近三天"], "2026-03-10", "2026-03-12"),
        (["in the past month", "最近一个月"], "2026-02-13", "2026-03-12"),
        (["Wednesday last week", "上周三"], "2026-03-04", "2026-03-04"),
        (["I ordered it on Friday", "last Friday", "周五买的"], "2026-03-06", "2026-03-06"),
        (["last Thursday"], "2026-03-05", "2026-03-05"),
        (["in November", "11月", "去年十一月份"], "2025-11-01", "2025-11-30"),
        (["may I see my orders from May"], "2025-05-01", "2025-05-31"),
        (["ordered on Feb 3rd", "the 3rd of February", "2月3号的订单"], "2026-02-03", "2026-02-03"),
        (["in February 2024", "2024年2月"], "2024-02-01", "2024-02-29"),
        (["last year", "orders in 2025", "去年"], "2025-01-01", "2025-12-31"),
    ],
)
def test_period(request_in, texts, since, until):
    expected = Period(date.fromisoformat(since), date.fromisoformat(until))
    assert {text: request_in(text).period for text in texts} == dict.fromkeys(texts, expected)


@pytest.mark.parametrize(
    "text",
    [
        "may I track my order",
        "order 1024",
        "order 2025",
        "will it arrive today",
        "it was due yesterday",
        "can I have it by March 20",
        "tracking has not moved in the last 3 days",
        "ordered on February 30",
        "orders in 2031",
        "今天能到吗",
        "昨天就该到了",
        "下周三能到吗",
        "保质期12个月",
    ],
)
def test_no_period(request_in, text):
    assert request_in(text).period is None


def test_last_month_across_a_year_end_and_from_a_long_month(request_in):
    assert request_in("last month", date(2027, 1, 1)).period == Period(date(2026, 12, 1), date(2026, 12, 31))
    assert request_in("last month", date(2024, 3, 31)).period == Period(date(2024, 2, 1), date(2024, 2, 29))
