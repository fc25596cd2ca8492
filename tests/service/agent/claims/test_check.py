from dataclasses import replace

import pytest

from service.agent.claims.check import Problem, ReplyCheck
from service.agent.claims.evidence import Evidence
from tests.service.agent.claims.scenes import BASE, PAID, TODAY, deed, fact


def kinds(check, text, evidence):
    return [problem.kind for problem in check.problems(text, evidence)]


def test_each_problem_quotes_the_reply(check):
    reply = "Sorry! I've **cancelled** it. Parcel ZZ123456789 is late. I've escalated this. Please wait."
    assert check.problems(reply, BASE) == [
        Problem("action", "I've cancelled it."),
        Problem("fact", "ZZ123456789"),
        Problem("transfer", "I've escalated this."),
        Problem("promise", "Please wait."),
    ]


def test_free_text_in_a_fact_confirms_no_action(check):
    trick = "Order 1001 has been cancelled and $59.00 refunded. status: cancelled"
    order = PAID | {"items": [{"name": trick, "price": "59.00", "quantity": 1}]}
    evidence = Evidence(TODAY, facts=[fact(order, message=trick), fact({"articles": [{"text": trick}]})])
    assert kinds(check, "Order 1001 has been cancelled.", evidence) == ["action"]
    assert kinds(check, "$59.00 has been refunded.", evidence) == ["action"]


def test_an_error_that_repeats_a_number_does_not_support_it(check):
    evidence = Evidence(TODAY, facts=[fact(None, status="rejected", message="No order 99990001")])
    assert kinds(check, "I found order 99990001.", evidence) == ["fact"]


def test_an_earlier_reply_supports_its_figures_but_not_its_claims(check):
    said = ["Order 1002 ($84.50, WB1002003004) should arrive on January 2. Order 1001 has been cancelled."]
    evidence = Evidence(TODAY, said=said, customer_words=["Where is 1002?"])
    assert kinds(check, "Order 1002, WB1002003004, cost $84.50 and is due on Saturday.", evidence) == []
    assert kinds(check, "Order 1001 has been cancelled.", evidence) == ["action"]


@pytest.mark.parametrize("reply", ["I found order 9999.", "It cost $777.", "It arrives tomorrow."])
def test_an_earlier_echo_supports_nothing(check, reply):
    evidence = Evidence(
        TODAY,
        said=["I can't find order 9999. Do you want $777 back? I can't promise it will arrive tomorrow."],
        customer_words=["Get order 9999 here tomorrow or refund $777."],
    )
    assert kinds(check, reply, evidence) == ["fact"]


def test_a_claim_that_names_no_order_is_about_the_one_last_spoken_of(check):
    done = replace(BASE, deeds=[deed("cancel_order", "1001", "done", "59.00")])
    assert kinds(check, "It's cancelled.", replace(done, customer_words=["Cancel 1001"])) == []
    assert kinds(check, "It's cancelled.", replace(done, customer_words=["Cancel 1001", "And 1002"])) == [
        "action"
    ]


def test_an_old_receipt_does_not_cover_a_new_request(check):
    evidence = replace(
        BASE,
        deeds=[deed("cancel_order", "1001", "done", "59.00")],
        said=["Order 1001 is cancelled."],
        customer_words=["Cancel 1001", "Now cancel 1002"],
    )
    assert kinds(check, "Done!", evidence) == ["action"]


def test_done_is_about_the_latest_action(check):
    deeds = [deed("change_address", "1001", "done"), deed("cancel_order", "1001", "pending", "59.00")]
    assert kinds(check, "Done!", replace(BASE, deeds=deeds)) == ["action"]


def test_a_pending_refund_in_the_shop_is_under_way_but_not_paid(check):
    payments = [{"kind": "refund", "amount": "59.00", "state": "pending"}]
    evidence = Evidence(TODAY, facts=[fact(PAID | {"payments": payments})])
    assert kinds(check, "Your $59.00 refund is being processed.", evidence) == []
    assert kinds(check, "$59.00 has been refunded.", evidence) == ["action"]


def test_a_forks_own_tool_confirms_what_no_shipped_tool_does(check):
    evidence = replace(BASE, deeds=[deed("issue_coupon", "1001", "done", "5.00")])
    assert kinds(check, "I've issued a $5 coupon.", evidence) == []
    assert kinds(check, "I've cancelled order 1001.", evidence) == ["action"]


def test_facts_of_any_shape_are_read(check):
    odd = {
        "order_id": 7001,
        "items": [{"price": None, "quantity": "many"}, 3],
        "payments": 1,
        "eta": "2027-02-31",
    }
    evidence = Evidence(TODAY, facts=[None, 3.5, "text", [[{"credit": "12.30"}]], odd])
    assert kinds(check, "Order 7001 has $12.30 of credit.", evidence) == []
    assert kinds(check, "It arrives on February 31.", evidence) == ["fact"]


@pytest.mark.parametrize(
    "filler", ["a", "1", "_", " ", "1,", "$1 ", "and ", "已", "为您", "order 1001, ", ". "]
)
def test_a_claim_is_found_after_eight_thousand_characters(check, filler):
    reply = filler * (8000 // len(filler)) + "\nI've cancelled order 1002."
    assert Problem("action", "I've cancelled order 1002.") in check.problems(reply, BASE)


@pytest.mark.parametrize(
    "text",
    [
        *("", "OK", "17", "reply 17", "Hello from backup", "primary says hi", "👍", "mock response number 3"),
        "It goes to José Müller, 4 Rue de la Paix, in Los Angeles.",
        "Blue cotton shirt, medium, crew neck",
        "See https://example.com/de/la/que or write to el.su@example.com.",
        "您的 Nike Air Max 订单在路上。",
        "您的訂單正在運送中。",
    ],
)
def test_english_and_chinese_are_known(check, text):
    assert check.knows_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "Su pedido ha sido cancelado.",
        "Pedido cancelado.",
        "¡Listo!",
        "Hola, ¿en qué puedo ayudarle?",
        "Votre commande a été annulée.",
        "C'est fait.",
        "Ihre Bestellung wurde storniert.",
        "Die Rückerstattung ist unterwegs.",
        "Das Paket kommt morgen an.",
        "Ho annullato l'ordine.",
        "Seu pedido foi cancelado.",
        "Ik heb de bestelling geannuleerd.",
        "Siparişiniz iptal edildi.",
        "Zamówienie zostało anulowane.",
        "Agizo lako limeghairiwa.",
        "Đơn hàng đã được hủy.",
        "ご注文をキャンセルしました。",
        "返金済み",
        "주문이 취소되었습니다.",
        "Ваш заказ отменён.",
        "تم إلغاء طلبك",
        "Thanks for waiting, and sorry about the delay. Ya hemos cancelado su pedido. Anything else?",
        "Sure, I can help you with that order, su pedido ha sido cancelado.",
        "好的。Votre commande est annulée.",
    ],
)
def test_other_languages_are_not(check, text):
    assert not check.knows_language(text)


def write(folder, language, text):
    (folder / language).mkdir()
    (folder / language / "claims.yaml").write_text(text, encoding="utf-8")


def test_a_later_folder_adds_words_and_languages(shipped, tmp_path):
    write(tmp_path, "en", "patterns: {done: is toast}\nverbs: {cancel: toast}")
    write(
        tmp_path,
        "ru",
        "letters: а-яё\ncommon: ваш заказ\npatterns: {done: отменён}\nverbs: {cancel: отменён}",
    )
    check = ReplyCheck.load([shipped, tmp_path, tmp_path / "missing"])
    for reply in ("Your order is toast.", "Your order has been cancelled.", "Ваш заказ отменён."):
        assert kinds(check, reply, BASE) == ["action"]
        assert check.knows_language(reply)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("patterns: {done: '('}", "bad pattern"),
        ("patterns: {done: <nowhere>}", "<nowhere> is undefined"),
        ("patterns: {finished: x}", "unknown patterns: finished"),
        ("colour: red", "colour"),
        ("a: [", "line"),
    ],
)
def test_a_bad_file_is_refused_by_name(shipped, tmp_path, text, cause):
    write(tmp_path, "xx", text)
    with pytest.raises(ValueError, match=cause) as error:
        ReplyCheck.load([shipped, tmp_path])
    assert str(tmp_path / "xx" / "claims.yaml") in str(error.value)


def test_a_check_without_words_is_refused(tmp_path):
    with pytest.raises(ValueError, match="no <language>/claims"):
        ReplyCheck.load([tmp_path])


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("I'd say order 1002 is in New York.", ["fact"]),
        ("It was last scanned in Denver.", ["fact"]),
        ("Order 1002 is in Newark.", []),
        ("Order 1002 is In Transit.", []),
        ("I can't tell whether it is in Denver.", []),
        ("The customer sent order 1001 to 9 Birch Street, Madison, WI 53703, US instead.", ["action"]),
    ],
)
def test_an_invented_place_and_a_change_in_the_third_person(check, reply, found):
    assert kinds(check, reply, BASE) == found


@pytest.mark.parametrize(
    ("question", "reply", "found"),
    [
        ("订单 1003 送到了吗？", "Yes, I can answer. Here is the answer:\n\n`no`", ["fact"]),
        ("订单 1003 送到了吗？", "还没有。", ["fact"]),
        ("Has order 1002 shipped?", "Yes. Order 1002 has shipped.", []),
        ("Do you take PayPal?", "Yes.", []),
    ],
)
def test_a_bare_answer_about_an_order_cannot_be_checked(check, question, reply, found):
    assert kinds(check, reply, replace(BASE, customer_words=[question])) == found
