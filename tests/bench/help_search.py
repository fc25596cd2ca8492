"""A search in 2,000 articles, beside SQLite's FTS5 on the same sections."""

import itertools
import random
import resource
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

from prompts.catalog import SAMPLE, SHIPPED
from service.agent.room import BYTES_PER_TOKEN
from service.settings import Settings
from tools.help.articles import Articles
from tools.help.sections import sections_of
from tools.help.terms import tokens

ARTICLES, SECTIONS, WORDS, QUESTIONS = 2000, 5, 70, 500
ROOM = Settings.model_fields["context_window"].default // 5 * BYTES_PER_TOKEN
chance = random.Random(1)


def writer(language):
    """The sample shop's words, and 20,000 made-up ones, as often as Zipf's law has them."""
    real = {word for path in (SAMPLE / language).glob("help/*.md") for word in tokens(path.read_text())}
    letters = "etaoinshrdlucmfw" if language == "en" else [chr(0x4E00 + n) for n in range(2500)]
    length, gap = (7, " ") if language == "en" else (2, "")
    made_up = ["".join(chance.choices(letters, k=length)) for _ in range(20_000)]
    words = [*sorted(filter(str.isalpha, real)), *made_up]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return lambda count: gap.join(chance.choices(words, cum_weights=weights, k=count))


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return (time.perf_counter() - started) * 1000, result


def main(folder, language):
    write = writer(language)
    (folder / language / "help").mkdir(parents=True)
    peer = sqlite3.connect(":memory:")
    peer.execute("CREATE VIRTUAL TABLE help USING fts5(text, tokenize = porter)")
    for n in range(ARTICLES):
        text = f"# {write(3)}\n\n" + "".join(f"## {write(4)}\n\n{write(WORDS)}.\n\n" for _ in range(SECTIONS))
        (folder / language / "help" / f"{n}.md").write_text(text)
        rows = [[" ".join(tokens(each.title + each.text))] for each in sections_of(text, language, "")]
        peer.executemany("INSERT INTO help VALUES (?)", rows)

    def ask_peer(question):
        query = " OR ".join(f'"{word}"' for word in tokens(question))
        return peer.execute("SELECT text FROM help(?) ORDER BY rank LIMIT 30", [query]).fetchall()

    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    building, articles = timed(Articles, [SHIPPED, folder], ["en", "zh"], ROOM)
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    ours, theirs, largest = [], [], 0
    for _ in range(QUESTIONS):
        question = f"{write(chance.randint(2, 16))} {'etaoinsh' if language == 'en' else ''}"  # with a typo
        took, found = timed(articles.search, question, language)
        ours.append(took)
        theirs.append(timed(ask_peer, question)[0])
        largest = max(largest, sum(len((each.title + each.text).encode()) for each in found.ranked))
    median, peers = statistics.median(ours), statistics.median(theirs)
    print(
        f"{language}: median {median:.1f} ms, p95 {statistics.quantiles(ours, n=20)[-1]:.1f} ms, "
        f"{median / peers:.2f} x FTS5 ({peers:.1f} ms); at most {largest:,} of {ROOM:,} bytes; "
        f"indexed in {building / 1000:.1f} s and {grown:.0f} MB; "
        f"looking for changes takes {timed(articles.refresh)[0]:.0f} ms"
    )


if __name__ == "__main__":
    for language in ("en", "zh"):
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder), language)
