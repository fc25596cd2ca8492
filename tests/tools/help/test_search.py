import pytest

from prompts.catalog import SAMPLE, SHIPPED
from prompts.files import ConfigError
from tools.help.articles import LARGEST, Articles

BREWING = "# Brewing oolong\n\nUse water at 90°C.\n\n## Again\n\nThe leaves give five cups."
SHIPPING = (
    "# Shipping\n\nParcels take 3 days. We pay the postage, and take care of customs at checkout.\n\n"
    "## Islands\n\nThose take a week."
)


def centre(folder, room=20_000, **articles):
    for name, text in articles.items():
        language, _, name = name.partition("_")
        (folder / language / "help").mkdir(parents=True, exist_ok=True)
        (folder / language / "help" / f"{name}.md").write_text(text)
    return Articles([SHIPPED, folder], ["en", "zh"], room)


@pytest.fixture(scope="module")
def sample():
    return Articles([SHIPPED, SAMPLE], ["en", "zh"], 20_000)


@pytest.mark.parametrize(
    ("question", "language", "title"),
    [
        ("Do you ship to Canada?", "en", "Shipping and delivery times"),
        ("is there a guarantee", "en", "Warranty and damaged items"),
        ("can I pay cash on delivery", "en", "Payment methods"),
        ("warrenty", "en", "Warranty and damaged items"),
        ("退款多久到账", "zh", "退款"),
        ("支持七天无理由吗", "zh", "退货与换货"),
    ],
)
def test_the_right_section_comes_first(sample, question, language, title):
    found = sample.search(question, language)
    assert (found.shown[0].title, found.ranked[0].title, found.answers) == (title, title, True)


@pytest.mark.parametrize("question", ["what is your privacy policy", "XQZ-123 *", "的", ""])
def test_nothing_is_better_than_an_unrelated_section(sample, question):
    assert sample.search(question, "en").shown == []


def test_a_question_with_a_topic_of_its_own_does_not_lean_on_the_one_before(sample):
    found = sample.search("Do you take PayPal?", "en", after="what is your returns policy")
    assert found.shown[0].title == "Payment methods"


def test_the_question_before_counts_only_for_one_with_no_subject(tmp_path):
    articles = centre(
        tmp_path,
        en_paying="# Paying\n\nWe charge your card in a day, before delivery of oolong. Keep the receipt.",
        en_delivery="# Delivery\n\nParcels take 3 days, or an hour by courier to Narnia. Invoice inside.",
        en_oolong="# Oolong\n\nA tea.",
    )
    assert articles.search("how long does it take?", "en").shown[0].title == "Delivery"
    for question, title in [
        ("how long does it take?", "Paying"),
        ("courier?", "Delivery"),
        ("invoice?", "Delivery"),
        ("oolong?", "Oolong"),
        ("Narnia?", "Delivery"),
    ]:
        assert articles.search(question, "en", after="paying by card").shown[0].title == title, question


@pytest.mark.parametrize("question", ["Brewing oolong", "how do I brew oolongs?"])
def test_an_articles_title_finds_it_from_the_top(tmp_path, question):
    others = {
        f"en_{n}": f"# Tea {n}\n\nThis oolong is easy to brew. Brewing oolong is fun." for n in range(5)
    }
    found = centre(tmp_path, en_brewing=BREWING, **others).search(question, "en")
    assert [each.title for each in found.shown[:2]] == ["Brewing oolong", "Brewing oolong › Again"]


def test_paypal_does_not_get_the_shipping_article(tmp_path):
    assert centre(tmp_path, en_shipping=SHIPPING).search("Do you take PayPal?", "en").shown == []


def test_one_topic_in_passing_is_related_but_no_answer(tmp_path):
    found = centre(tmp_path, en_a=f"{SHIPPING} Give the driver cash.").search("Do you take PayPal?", "en")
    assert (len(found.shown), found.answers) == (1, False)


def test_a_language_with_a_stemmer_needs_no_other_file(tmp_path):
    articles = centre(tmp_path, de_a="# Tee\n\nWir verpacken Geschenke.", de_b="# Post\n\nDrei Tage.")
    assert [each.title for each in articles.search("Geschenk", "en").shown] == ["Tee"]


def test_a_section_in_another_language_counts_after_ones_own(tmp_path):
    articles = centre(tmp_path, en_a="# Warranty\n\nTwo years.", zh_b="# 配送\n\n三天送达。")
    assert articles.search("保修多久", "zh").ranked[0].title == "Warranty"
    articles = centre(tmp_path, zh_a="# 保修\n\n两年。")
    assert [each.title for each in articles.search("保修", "zh").ranked] == ["保修", "Warranty", "配送"]


def test_a_shops_own_words_are_added(tmp_path):
    assert not centre(tmp_path, en_a=BREWING).search("steeping", "en").shown
    (tmp_path / "en/search.yaml").write_text("topics: {brewing: [brew, steep]}")
    assert centre(tmp_path).search("steeping", "en").answers


def test_a_small_centre_arrives_whole_and_a_large_one_fills_the_room(tmp_path):
    assert len(centre(tmp_path, en_a=BREWING, en_b=SHIPPING).search("kayak", "en").ranked) == 4
    many = {f"en_{n}": f"# Note {n}\n\n{'Other things. ' * 30}" for n in range(100)}
    ranked = (
        centre(tmp_path, 5000, en_z="# Kayaks\n\nThey go by freight.", **many).search("kayak", "en").ranked
    )
    assert ranked[0].title == "Kayaks" and 4000 < sum(len(each.title + each.text) for each in ranked) <= 5000


@pytest.mark.parametrize(
    ("content", "cause"),
    [("# 退货".encode("gbk"), "this is not UTF-8"), (b"a" * (LARGEST + 1), "1,000,000 characters")],
    ids=["encoding", "size"],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    (tmp_path / "zh/help").mkdir(parents=True)
    (tmp_path / "zh/help/old.md").write_bytes(content)
    with pytest.raises(ConfigError, match=rf"old\.md: .*{cause}"):
        centre(tmp_path)
