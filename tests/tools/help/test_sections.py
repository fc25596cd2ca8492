import pytest

from tools.help.sections import LONGEST, sections_of


def cut(markdown):
    return [(each.title, each.text) for each in sections_of(markdown, "en", "file")]


def test_each_section_has_its_path_of_headings():
    article = (
        "# Tea\n\nIntro.\n\n## Green\n\n### Water\n\nCool.\n\n## Black\n\nHot.\n\n**Milk?**\n\nIf you like."
    )
    assert cut(article) == [
        ("Tea", "Intro."),
        ("Tea › Green › Water", "Cool."),
        ("Tea › Black", "Hot."),
        ("Tea › Black › Milk?", "If you like."),
    ]


@pytest.mark.parametrize(
    "article",
    [
        "# Gifts\n\nWe wrap.",
        "## Gifts\nWe wrap.",
        "Gifts\n\nWe wrap.",
        "Gifts\nKeywords: paper\nWe wrap.",
        "Gifts\n=====\n\nWe wrap.",
        "---\ntitle: 'Gifts'\nslug: g\n---\nWe wrap.",
        "<!-- a note -->\n\n# Gifts\n\n关键词：纸\n\nWe wrap. <!-- for now -->",
    ],
)
def test_a_title_is_read_however_it_is_written(article):
    assert [(title, text.strip()) for title, text in cut(article)] == [("Gifts", "We wrap.")]


def test_an_article_with_no_title_is_named_by_its_file():
    assert cut("We wrap any order.\n\nIt is free.") == [("file", "We wrap any order.\n\nIt is free.")]


def test_every_row_of_a_long_table_keeps_its_header():
    rows = "".join(f"| Town {n} | {n} days |\n" for n in range(300))
    sections = sections_of(f"# Times\n\n| Place | Takes |\n|---|---|\n{rows}", "en", "")
    assert len(sections) > 1 and all(len(each.text.encode()) <= LONGEST * 1.1 for each in sections)
    assert {each.blocks[0].header[1][0].text for each in sections} == {"Takes"}
    lines = [line for each in sections for line in each.text.splitlines()]
    assert lines == [f"• Place: Town {n}; Takes: {n} days" for n in range(300)]


def test_a_long_list_keeps_its_numbers_and_a_long_paragraph_its_words():
    steps = cut("# Steps\n\n" + "1. Turn the next screw by half a turn.\n" * 200)
    assert len(steps) > 1 and steps[-1][1].endswith("200. Turn the next screw by half a turn.")
    text = "茶叶应当避光保存。" * 500
    parts = cut(f"# 保存\n\n{text}")
    assert len(parts) > 1 and "".join(part for _, part in parts) == text


def test_only_a_web_address_is_a_link_and_html_stays_text():
    (section,) = sections_of(
        "# A\n\n[Form](https://a.test/f), [b](mailto:b@a.test), ![c](https://a.test/c.png)<b>d</b>", "en", ""
    )
    assert [(span.text, span.href) for span in section.blocks[0].spans] == [
        ("Form", "https://a.test/f"),
        (", b (b@a.test), <b>d</b>", ""),
    ]


@pytest.mark.parametrize(
    "faq",
    [
        "Vegan?\n\nYes.\n\nSafe for cats?\n\nNo.",
        "**Vegan?**  \nYes.\n\n**Safe for cats?**\nNo.",
        "## Vegan?\n\nYes.\n\n### Safe for cats?\n\nNo.",
        "Vegan?  \nYes.\n\nSafe for cats?  \nNo.",
    ],
)
def test_an_answer_is_never_under_another_question(faq):
    assert cut(f"# FAQ\n\n{faq}") == [("FAQ › Vegan?", "Yes."), ("FAQ › Safe for cats?", "No.")]


def test_struck_out_text_and_marks_are_not_shown():
    article = "# A\n\n**Keywords:** wick\n\nUp to ~~6~~4 hours.\n\n**注意：**点燃前剪短。"
    assert cut(article) == [("A", "Up to 4 hours.\n\n注意：点燃前剪短。")]
