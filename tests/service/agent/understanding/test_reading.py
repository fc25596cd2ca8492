import pytest


def cases(table):
    return [(text, value) for value, texts in table.items() for text in texts]


INTENTS = {
    "track_order": ["hi, wheres my parcle?", "#1002", "亲我的快递到那了", "請問什麼時候到貨", "订单取消了吗"],
    "list_orders": ["show me all of my past orders", "看一下我的历史订单"],
    "cancel_order": ["pls cancle order 1001", "no, cancel it", "不要了取消吧", "能不能取消", "我不想要了亲"],
    "change_address": ["I don't want to cancel, just change the address", "地址填错了能改不"],
    "return_or_exchange": ["I'd like to exchange these boots", "不要退款要换货"],
    "refund_status": ["I did not get my refund", "怎么还不退款呀"],
    "request_refund": ["can you refund $20 for 1003", "不要了退款"],
    "delivery_problem": ["it says delivered but I have nothing", "你们发错货了", "都三天了怎么还不发货"],
    "policy_question": ["what happens if I cancel?", "do you ship to Norway", "亲这个包邮吗"],
    "human": ["let me talk to a real person", "给我转人工"],
    "smalltalk": ["thanks for everything", "亲在吗"],
    "other": ["I need to cancel my gym membership", "这个有红色的吗"],
}


NAMING_GOODS_OR_SUMS = {
    "track_order": ["where are my boots", "hi, where's my rain jacket?"],
    "cancel_order": ["Hi, cancel the fleece", "can you cancel my tent", "把帐篷取消了"],
    "return_or_exchange": ["return the boots", "please exchange the blue mug", "把冲锋衣退了", "靴子退掉"],
    "request_refund": ["refund $20 on order 1003", "I want $20 back for 1003", "给我退20块", "1003退我10元"],
    "delivery_problem": ["收到就是碎的了", "快递员电话打不通"],
}


@pytest.mark.parametrize("text", ["yes, but wait", "ok hang on a sec", "好的等一下", "确认，不过等等"])
def test_hesitation_is_no_request(request_in, text):
    assert request_in(text).intent == "smalltalk"


@pytest.mark.parametrize(("text", "intent"), cases(NAMING_GOODS_OR_SUMS))
def test_a_product_or_a_sum_does_not_hide_the_request(request_in, text, intent):
    assert request_in(text).intent == intent


@pytest.mark.parametrize(("text", "intent"), cases(INTENTS))
def test_intent_and_urgency(read, text, intent):
    reading = read(text)
    assert (reading.intent, reading.sure) == (intent, True)
    assert reading.urgent == (intent not in ("policy_question", "smalltalk", "other"))


@pytest.mark.parametrize(
    "text",
    [
        "don't cancel it",
        "Don’t cancel or refund anything",
        "I didn't ask you to cancel",
        "I won't cancel",
        "I do not want my order cancelled",
        "no need for a refund",
        "I don't need a human",
        "don't return the boots",
        "别把冲锋衣退了",
        "不要取消",
        "千万别给我取消订单",
        "别把我的订单取消了",
        "不退了",
        "我不是要退货",
        "地址不用改",
        "取消退款",
        "不用转人工",
    ],
)
def test_a_negated_request_is_no_request(understand, text):
    assert {request.intent for request in understand(text).requests} <= {"remark", "other"}


@pytest.mark.parametrize(
    "text", ["别退款，我就问下到哪了", "don't cancel my order, just tell me where it is"]
)
def test_the_rest_of_a_negated_message_counts(understand, text):
    assert [request.intent for request in understand(text).requests] == ["track_order"]


LANGUAGES = {
    "en": ["hello", "where is the order for 张三"],
    "zh": ["好", "我的order到哪了", "iPhone 15 Pro Max 到哪了"],
    None: ["1002", "ok", "WB1002003004", "ORD-123", "👍", ""],
}


@pytest.mark.parametrize(("text", "language"), cases(LANGUAGES))
def test_language(read, text, language):
    assert read(text).language == language


POINTERS = {
    "other": ["and the other one?", "另一个呢"],
    "same": ["where is it", "cancel that one", "这单到哪了"],
    "latest": ["track my last order", "最近一单"],
    "first": ["the first one", "第一个"],
    "second": ["the 2nd", "第二个呢"],
    "third": ["third order please", "第3单"],
    None: ["my order from last month", "the order from the other day", "这个月的订单", "最近一个月的订单"],
}


@pytest.mark.parametrize(("text", "pointer"), cases(POINTERS))
def test_pointer(request_in, text, pointer):
    assert request_in(text).pointer == pointer


PLEASANTRIES = {
    "greeting": ["good morning", "在吗"],
    "thanks": ["thx", "谢谢亲"],
    "goodbye": ["thanks, bye", "拜拜"],
    "identity": ["are you a bot?", "你是机器人吗"],
    None: ["ok"],
}


@pytest.mark.parametrize(("text", "pleasantry"), cases(PLEASANTRIES))
def test_pleasantry(classifier, text, pleasantry):
    language = classifier.language(classifier.language_of(text))
    assert language.pleasantry(language.respell(text)) == pleasantry


@pytest.mark.parametrize("text", ["", " \n", "???", "\x00\ud800", "qzxv " * 800, "龘" * 4000])
def test_noise_is_not_understood(understand, text):
    assert [request.intent for request in understand(text).requests] == ["other"]
