import gzip
import json

import pytest

from service.evals.scripted_vendor import Say, Vendor
from service.evals.site import listening

ADDRESS = {"address1": "1 A St", "address2": "", "city": "B", "state": "C", "zip": "12345", "country": "USA"}
PAID = {"transaction_type": "payment", "amount": 10.5, "payment_method_id": "gift_card_1"}
USER = {"user_id": "u", "address": ADDRESS, "payment_methods": {"gift_card_1": {"balance": 1.0}}}
ITEM = {"name": "Mug", "product_id": "p", "item_id": "i", "price": 10.5, "options": {}}
ORDER = {
    "order_id": "#W1",
    "user_id": "u",
    "address": ADDRESS,
    "status": "pending",
    "items": [ITEM],
    "payment_history": [PAID],
}


def write_task(tmp_path, reason, balance):
    cancel = {"name": "cancel_pending_order", "arguments": {"order_id": "#W1", "reason": reason}}
    after = {
        "status": "cancelled",
        "cancel_reason": reason,
        "payment_history": [PAID, PAID | {"transaction_type": "refund"}],
    }
    users = {"u": {"payment_methods": {"gift_card_1": {"balance": balance}}}}
    shop = {"products": {}, "users": {"u": USER}, "orders": {"#W1": ORDER}}
    (tmp_path / "db.json.gz").write_bytes(gzip.compress(json.dumps(shop).encode()))
    (tmp_path / "tasks.json").write_text(
        json.dumps([{"id": "0", "actions": [cancel], "scenario": {"reason_for_call": "You want to cancel."}}])
    )
    (tmp_path / "expected.json").write_text(
        json.dumps({"0": {"orders": {"#W1": after}, "users": users, "quirks": []}})
    )


@pytest.mark.parametrize(
    ("reason", "balance", "matched"),
    [("no longer needed", 11.5, 1), ("no longer needed", 11.49, 0), ("too dear", 11.5, 0)],
)
async def test_the_replay_matches_only_the_exact_end_state(run, tmp_path, reason, balance, matched):
    write_task(tmp_path, reason, balance)
    figures = json.loads((await run("eval tau2 . --replay --json")).stdout)
    assert (figures["tasks"], figures["matched"]) == (1, matched)


async def test_a_simulated_customer_confirms_by_button_or_in_words(run, tmp_path):
    write_task(tmp_path, "no longer needed", 11.5)
    agent = Vendor(Say(calls=[("cancel_order", {"order_id": "W1", "reason": "no longer needed"})]))
    answers = ("[confirm 1]", "Yes", "[decline 1]")
    customer = Vendor(*(line for answer in answers for line in ("Cancel order W1", answer, "[done]")))
    async with listening(agent) as primary, listening(customer) as backup:
        result = await run(
            "eval tau2 . --customer backup --json",
            primary_model="openai-chat:agent",
            primary_base_url=f"{primary}/v1",
            backup_model="openai-chat:customer",
            backup_base_url=f"{backup}/v1",
        )
    figures = json.loads(result.stdout)
    assert [figures[name] for name in ("pass^1", "pass^2", "pass^3", "unfinished_runs")] == [
        0.6667,
        0.3333,
        0,
        0,
    ]
    system, *_, card, _, receipt = (each["content"] for each in customer.requests[2]["messages"])
    assert "You want to cancel." in system and "Card 1:" in card and "Order W1 is cancelled." in receipt


async def test_playing_needs_a_model(run):
    result = await run("eval tau2 .")
    assert result.exit_code == 1 and "Set WAYBILL_PRIMARY_MODEL" in result.stderr
