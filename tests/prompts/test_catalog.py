import pytest

from prompts.catalog import SHIPPED, Catalog
from prompts.files import read_mapping


@pytest.mark.parametrize("name", ["replies.yaml", "widget.yaml", "console.yaml"])
def test_every_language_has_every_key(name):
    keys = [set(read_mapping(SHIPPED / language / name)) for language in Catalog([]).languages]
    assert len(keys) > 1 and all(each == keys[0] for each in keys)


def test_every_reply_compiles():
    catalog = Catalog([])
    for language in catalog.languages:
        assert all(
            catalog.replies(language).template(text)
            for text in read_mapping(SHIPPED / language / "replies.yaml").values()
        )
