import pytest

from service.agent.understanding.classifier import Classifier
from tests.service.agent.understanding.conftest import SHIPPED


def shop(folder, content, language="en"):
    (folder / language).mkdir()
    (folder / language / "intents.yaml").write_text(content, encoding="utf-8")
    return Classifier.load([SHIPPED, folder, folder / "absent"])


def test_a_comment_only_file_changes_nothing(tmp_path, read):
    assert shop(tmp_path, "# Add phrases here.\n").read("where is it") == read("where is it")


def test_a_shop_adds_phrases_and_keeps_the_shipped_ones(tmp_path, read):
    classifier = shop(tmp_path, "examples:\n  delivery_problem: [the flowers wilted, my roses are wilted]")
    assert read("these roses wilted").intent == "other"
    assert classifier.read("these roses wilted").intent == "delivery_problem"
    assert classifier.read("the box was empty").intent == "delivery_problem"


def test_a_shops_phrases_and_rules_win(tmp_path):
    classifier = shop(
        tmp_path, "examples: {human: [cancel my subscription]}\nrules:\n- human: '{cancel} & cake'"
    )
    assert classifier.read("Cancel my subscription!").intent == "human"
    assert classifier.read("cancel my cake order").intent == "human"
    assert classifier.read("cancel my lamp order").intent == "cancel_order"


def test_a_new_language_is_one_file(tmp_path):
    content = "examples: {track_order: [dónde está mi pedido], smalltalk: [hola, sí]}\nanswers: {yes: [sí]}"
    classifier = shop(tmp_path, content, "es")
    reading = classifier.read("¿Dónde está el pedido?")
    assert (reading.intent, reading.language) == ("track_order", "es")
    assert classifier.language("es").stance("Sí").agrees
    assert classifier.read("where is my order").language == "en"


def test_an_empty_file_for_a_new_language_claims_no_messages(tmp_path):
    assert shop(tmp_path, "# Nothing yet.", "fr").read("qzxv vxzq").language != "fr"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("examples: [", "line 2"),
        ("- a list", "name: value"),
        ("exampels: {}", "exampels"),
        ("examples: {tracking: [hi]}", "examples.tracking"),
        ("examples: {human: hi}", "valid list"),
        ("examples:\n  human: [a]\n  human: [b]", "'human' appears twice"),
        ("rules: [human: '(']", "bad pattern"),
        ("rules: [human: '{nothing}']", "{nothing}"),
        ("terms: {order: '{order}'}", "circular"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(ValueError) as raised:
        shop(tmp_path, content)
    assert str(tmp_path / "en" / "intents.yaml") in str(raised.value)
    assert cause in str(raised.value)
