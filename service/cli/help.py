"""Getting help articles in, and trying questions on them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from prompts.catalog import SAMPLE, SHIPPED, Catalog
from prompts.files import ConfigError
from prompts.profile import Profile
from service.agent.configuration import load_articles
from service.agent.language import language_of
from service.cli.common import current_settings, runs
from tools.help.articles import LARGEST
from tools.help.sections import sections_of
from tools.help.web_pages import read_page
from tools.registry import TOOLS

ENDINGS = (".html", ".htm", ".xhtml")
LANGUAGE_CODE = re.compile("[a-z]{2,3}")
LARGEST_PAGE = 10_000_000  # bytes
LISTED = 10  # sections


@click.group("help")
def help_centre() -> None:
    """Import help articles, and see what a question finds."""


@help_centre.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--language", help="Such as en. By default, that of each page's text.")
@click.option("--replace", is_flag=True, help="Write over an article that has other text.")
@runs
async def import_pages(paths: Sequence[Path], language: str | None, replace: bool) -> None:
    """Turn saved HTML pages, or folders of them, into articles in the configuration folder."""
    if language and not LANGUAGE_CODE.fullmatch(language):
        raise ConfigError("--language is a code of two or three small letters, such as en or zh.")
    folder, pages = current_settings().config_dir, list(_pages(paths))
    if not pages:
        raise ConfigError(f"There are no {', '.join(ENDINGS)} files there.")
    shop = Profile.load([SHIPPED, folder])
    written: set[Path] = set()
    failed = 0
    for path, name in pages:
        try:
            article, in_language = _article(path, language, shop)
            target = folder / in_language / "help" / name
            _write(target, article, may_replace=replace and target not in written)
            written.add(target)
            click.echo(f"{path} → {target} ({len(sections_of(article, in_language, ''))} sections)")
        except (ConfigError, OSError) as error:
            failed += 1
            click.echo(f"{path} was not imported: {error}", err=True)
    click.echo(f"Pages imported: {len(pages) - failed} of {len(pages)}.")
    if failed:
        raise click.exceptions.Exit(1)


@help_centre.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--language", help="The customer's. By default, that of the question.")
@click.option("--demo", is_flag=True, help="With the sample shop's articles too.")
@runs
async def search(question: Sequence[str], language: str | None, demo: bool) -> None:
    """Show what QUESTION finds."""
    settings, text = current_settings(), " ".join(question)
    catalog = Catalog(
        [SAMPLE, settings.config_dir] if demo else [settings.config_dir], [tool.words for tool in TOOLS]
    )
    articles = load_articles(settings, catalog)
    found = articles.search(
        text, catalog.replies(language or language_of(text) or catalog.shop.language).language
    )
    if found.answers:
        click.echo(f"With no model, the customer sees:\n\n{found.shown[0].title}\n{found.shown[0].text}\n")
    else:
        click.echo(
            f"With no model, the customer is told that nothing was found in {articles.count} articles."
        )
    for section in found.shown[1:] if found.answers else found.shown:
        click.echo(f"Folded under that: {section.title}")
    click.echo(f"\nA model is given {len(found.ranked)} sections, these first:")
    for place, section in enumerate(found.ranked[:LISTED], 1):
        click.echo(f"{place:3}. {section.title} [{section.language}]")


def _pages(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each with its article's name. A folder's own layout is kept, so that like names do not clash."""
    for given in paths:
        for path in sorted(given.rglob("*")) if given.is_dir() else [given]:
            name = path.relative_to(given) if given.is_dir() else Path(path.name)
            is_a_part = any(part.endswith("_files") for part in name.parts)  # a browser's, beside the page
            if path == given or (path.suffix.lower() in ENDINGS and path.is_file() and not is_a_part):
                yield path, name.with_suffix(".md")


def _article(path: Path, language: str | None, shop: Profile) -> tuple[str, str]:
    """Its Markdown, and its language."""
    if path.suffix.lower() not in ENDINGS:
        raise ConfigError("this is no HTML file. In the browser, save the page as HTML.")
    if path.stat().st_size > LARGEST_PAGE:
        raise ConfigError(f"it is larger than {LARGEST_PAGE // 1_000_000} MB.")
    try:
        page = read_page(path.read_bytes(), str(shop.url or ""))
    except RecursionError as error:
        raise ConfigError("its tags are nested too deeply.") from error
    article = f"# {page.title or path.stem}\n\n{page.markdown}\n"
    if not (sections := sections_of(article, "", "")):
        raise ConfigError(
            "it has no text. If a script fills the page in, save it from the browser as a complete page."
        )
    if len(article) > LARGEST:
        raise ConfigError(f"it has over {LARGEST:,} characters of text.")
    # Many a theme declares English whatever the page is in, so the text comes first.
    language = language or language_of(" ".join(each.text for each in sections)) or page.language
    return article, language if LANGUAGE_CODE.fullmatch(language) else shop.language


def _write(target: Path, article: str, *, may_replace: bool) -> None:
    earlier = target.read_text(encoding="utf-8-sig", errors="replace") if target.exists() else ""
    if earlier != article and sections_of(earlier, "", "") and not may_replace:
        raise ConfigError(f"{target} has other text. Rename the page, or use --replace.")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(article, encoding="utf-8")
