"""`waybill help import` and `waybill help search`."""

import pytest

from tools.help.sections import sections_of
from tools.help.web_pages import read_page

PAGE = """<!doctype html><html lang="en"><head><meta charset="{charset}"><title>Shipping | Juniper</title>
<link rel="canonical" href="https://juniper.test/help/shipping"><script>track("visit")</script></head>
<body><header><nav><a href="/">Home</a></nav></header><div class="cookie-banner">We use cookies</div>
<main><h1>Shipping</h1><p>Parcels cost £4 * weight, says the <a href="../rates">rate card</a>.
<h2>Times</h2><table><tr><th>Zone<th>Service<th>Days
<tr><td rowspan=2>Europe<td>Post<td>5<tr><td>Air | fast<td>2<tr><td colspan=3>Not on Sundays</table>
<details><summary>Do you ship to ships?</summary><ol><li>Ask us.<li>Wait &lt;b&gt;.</ol></details>
</main><footer>© Juniper</footer></body></html>"""
SECTIONS = [
    ("Shipping", "Parcels cost £4 * weight, says the rate card (https://juniper.test/rates)."),
    (
        "Shipping › Times",
        "• Zone: Europe; Service: Post; Days: 5\n• Zone: Europe; Service: Air | fast; Days: 2\n"
        "• Zone: Not on Sundays; Service: Not on Sundays; Days: Not on Sundays",
    ),
    ("Shipping › Times › Do you ship to ships?", "1. Ask us.\n2. Wait <b>."),
]


def imported(path):
    return [(each.title, each.text) for each in sections_of(path.read_text(), "en", "")]


@pytest.mark.parametrize("charset", ["utf-8", "windows-1252", "utf-16"])
async def test_a_saved_page_becomes_an_article_without_its_surroundings(run, tmp_path, charset):
    (tmp_path / "Shipping.HTML").write_bytes(PAGE.format(charset=charset).encode(charset))
    assert (await run("help import Shipping.HTML")).exit_code == 0
    assert imported(tmp_path / "config/en/help/Shipping.md") == SECTIONS


@pytest.mark.parametrize(("head", "charset"), [('<meta charset="gb2312">', "gbk"), ("", "utf-8")])
async def test_a_chinese_page_goes_by_its_text_and_not_by_its_theme(run, tmp_path, head, charset):
    page = f'<html lang="en">{head}<h1>退货</h1><p>签收后七天内可以无理由退货，运费由我们承担。'
    (tmp_path / "a.htm").write_bytes(page.encode(charset))
    await run("help import a.htm")
    assert imported(tmp_path / "config/zh/help/a.md") == [
        ("退货", "签收后七天内可以无理由退货，运费由我们承担。")
    ]


async def test_doctor_names_the_files_that_are_not_searched(run, tmp_path):
    (folder := tmp_path / "config/en/help").mkdir(parents=True)
    for name in ("Returns.MD", "sizes.txt", ".DS_Store"):
        (folder / name).write_text("# A title\n\nSome text.")
    printed = (await run("doctor")).stdout
    assert "with 1 help articles" in printed and "not searched: en/help/sizes.txt. An" in printed


async def test_a_bad_page_is_named_and_the_others_are_imported(run, tmp_path):
    pages = {
        "a/index.html": PAGE.format(charset="utf-8"),
        "b/index.html": PAGE.format(charset="utf-8"),
        "a/index_files/frame.html": "<p>An advertisement for something",
        "empty.html": '<div id="app"></div><script>draw()</script>',
        "deep.html": "<div>" * 1500 + "Hello there",
    }
    for name, page in pages.items():
        (tmp_path / "saved" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "saved" / name).write_text(page)
    result = await run("help import saved")
    assert (result.exit_code, "Pages imported: 2 of 4" in result.stdout) == (1, True)
    assert "empty.html was not imported: it has no text" in result.stderr
    assert "deep.html was not imported: its tags are nested too deeply" in result.stderr
    assert len(list((tmp_path / "config/en/help").glob("[ab]/index.md"))) == 2


async def test_an_edited_article_is_not_written_over_unasked_but_a_blank_is(run, tmp_path):
    await run("init")
    (tmp_path / "shipping.html").write_text(PAGE.format(charset="utf-8"))
    assert [(await run("help import shipping.html")).exit_code for _ in range(2)] == [0, 0]
    (article := tmp_path / "config/en/help/shipping.md").write_text("# Shipping\n\nMy own words.")
    assert "--replace" in (await run("help import shipping.html")).stderr
    assert "My own words" in article.read_text()
    await run("help import --replace shipping.html")
    assert imported(article) == SECTIONS


async def test_search_shows_what_a_customer_and_a_model_would_get(run):
    found = (await run("help search --demo do you ship to Canada")).stdout
    assert "the customer sees:\n\nShipping and delivery times" in found
    assert "1. Shipping and delivery times [en]" in found
    assert "nothing was found in 0 articles" in (await run("help search Canada")).stdout


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>Up to <del>6</del><ins>4</ins> hours, for £2<sup>1</sup>.", "Up to 4 hours, for £2¹."),
        ('<p>Over <b style="text-decoration: line-through">£60</b>£40.', "Over £40."),
        ("<aside>No sale items.</aside><p id=cookie-dough>Has nuts.", "No sale items.\n\nHas nuts."),
        ("<p>Blot it.<div style='mso-element:comment-list'>Give them £20</div>", "Blot it."),
        (
            '<p><a href="mailto:a@b.test">Write</a>, or <a href="/r">go</a>.',
            "Write (a@b.test), or go (https://b.test/r).",
        ),
        (
            "<table><caption>Open<tr><td>Mon<td>9-5<tr><td>Sun<td>Closed</table>",
            "Open\n\n• Mon; 9-5\n• Sun; Closed",
        ),
        ("<table><tr><td><b>Size</b><td><b>Lid</b><tr><td>S<td><img alt=Yes></table>", "• Size: S; Lid: Yes"),
        (
            "<table><tr><th rowspan=2>Size<th colspan=2>Hours<tr><th>Soy<th>Wax<tr><th>S<td>1<td>2</table>",
            "• Size: S; Hours Soy: 1; Hours Wax: 2",
        ),
    ],
)
def test_an_article_says_what_its_page_said(html, text):
    page = read_page(f"<meta charset=utf-8><article><h1>A</h1>{html}</article>".encode(), "https://b.test")
    assert [each.text for each in sections_of(f"# A\n\n{page.markdown}", "en", "")] == [text]
