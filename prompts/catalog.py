"""Finds the words: the shipped files first, then each configuration folder laid over them."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from pydantic import RootModel

from prompts.files import ConfigError, Stamps, read_mapping, read_model, read_text, stamps_of
from prompts.profile import Profile
from prompts.replies import Replies

SHIPPED = Path(__file__).parent
SAMPLE = SHIPPED / "sample"
STARTER = SHIPPED / "starter"
DEFAULT_LANGUAGE = "en"
OWN_KEYS = ("rule.", "line.")  # a shop may add these: a rule's refusal, and a label on a receipt
SavedReplies = RootModel[dict[str, str]]
_TWO_BRACKETS = re.compile(r"\[(?=\[)")


def as_data(value: object) -> str:
    """JSON in which no text can close the tag around it, or pass for a line."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return _TWO_BRACKETS.sub("[ ", text).replace("<", "\\u003c").replace(">", "\\u003e")


def as_text(text: str) -> str:
    """Nobody but code can write a tag, or the id of a line."""
    return _TWO_BRACKETS.sub("[ ", text).replace("<", "‹")


class Catalog:
    def __init__(
        self, overrides: Sequence[Path], tools_words: Sequence[Mapping[str, Mapping[str, str]]] = ()
    ) -> None:
        self._tools_words = tools_words
        self.overrides = overrides
        self.folders = [SHIPPED, *overrides]
        self._stamps = self._current_stamps()
        self.shop = Profile.load(self.folders)
        self.languages = sorted(
            {path.parent.name for each in self.folders for path in each.glob("*/replies.yaml")}
        )
        self._replies = {language: self._load_replies(language) for language in self.languages}
        self.reply_keys = self._merged(DEFAULT_LANGUAGE, "replies.yaml").keys()
        self.widget = {language: self._merged(language, "widget.yaml") for language in self.languages}
        self.console = {language: self._merged(language, "console.yaml") for language in self.languages}
        self.console_languages = [each for each in self.languages if self._own_keys(each, "console.yaml")]
        self.saved_replies = {language: self._saved_replies(language) for language in self.languages}
        self.plants = {
            language: Replies(language, self._merged(language, "plants.yaml"), self.shop)
            for language in self.languages
        }
        self._check_the_shops_languages()
        self._jinja = self._load_prompts()

    def _check_the_shops_languages(self) -> None:
        choices = ", ".join(self.languages)
        if self.shop.language not in self.languages:
            raise ConfigError(f"shop.yaml: language: choose one of {choices}")
        for name, value in (("hours", self.shop.hours), ("hotline", self.shop.hotline)):
            if isinstance(value, dict) and (unknown := sorted(value.keys() - self.languages)):
                raise ConfigError(f"shop.yaml: {name}: `{unknown[0]}` is not one of the languages: {choices}")

    def _load_prompts(self) -> Environment:
        loader = FileSystemLoader([folder / "model" for folder in reversed(self.folders)])
        jinja = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, auto_reload=False)
        jinja.filters.update(data=as_data, text=as_text)
        # These are defaults: a turn passes its own.
        jinja.globals.update(shop=self.shop.in_language(self.shop.language), channel=None)
        for path in (path for folder in self.overrides for path in folder.glob("model/*.j2")):
            try:
                jinja.compile(read_text(path))
            except TemplateSyntaxError as error:
                raise ConfigError(f"{path}, line {error.lineno}: {error.message}") from error
        return jinja

    def refresh(self) -> list[str]:
        """Reload if a file has changed. It blocks. With a bad file it changes nothing, and returns why."""
        if (stamps := self._current_stamps()) == self._stamps:
            return []
        self._stamps = stamps
        try:
            fresh = Catalog(self.overrides, self._tools_words)
        except ConfigError as error:
            return [str(error)]
        vars(self).update(vars(fresh))  # in one step, and for all who hold this catalog
        return []

    def _current_stamps(self) -> Stamps:
        words = (f"*/{name}.yaml" for name in ("replies", "widget", "console", "plants", "saved_replies"))
        return stamps_of(self.overrides, "shop.yaml", "model/*.j2", *words)

    def replies(self, locale: str | None, channel: str | None = None) -> Replies:
        """The replies for a language or a locale such as `zh-CN`; English for any other."""
        language = (locale or "").replace("_", "-").partition("-")[0].lower()
        replies = self._replies.get(language, self._replies[DEFAULT_LANGUAGE])
        return replies.by(channel) if channel else replies

    def prompt(self, name: str, /, **values: object) -> str:
        return self._jinja.get_template(f"{name}.j2").render(values).strip()

    def missing_keys(self, language: str, name: str) -> list[str]:
        """The keys of a file that the language lacks, so that English stands in."""
        own = self._own_keys(language, name)
        return [key for key in self._shipped(DEFAULT_LANGUAGE, name) if key not in own]

    def _own_keys(self, language: str, name: str) -> set[str]:
        files = [read_mapping(folder / language / name) for folder in self.folders]
        of_tools = [words.get(language, {}) for words in self._tools_words if name == "replies.yaml"]
        return {key for texts in (*files, *of_tools) for key in texts}

    def _load_replies(self, language: str) -> Replies:
        shipped = self._shipped(language, "replies.yaml")
        replies = Replies(language, self._merged(language, "replies.yaml"), self.shop, shipped)
        for path in (folder / language / "replies.yaml" for folder in self.overrides):
            for key, text in read_mapping(path).items():
                try:
                    replies.template(text)
                except TemplateSyntaxError as error:
                    raise ConfigError(f"{path}: {key}: {error}") from error
        return replies

    def _saved_replies(self, language: str) -> dict[str, str]:
        """What operators often write, by name."""
        files = (
            read_model(folder / language / "saved_replies.yaml", SavedReplies) for folder in self.overrides
        )
        return {name: text.strip() for file in files for name, text in file.root.items()}

    def _shipped(self, language: str, name: str) -> dict[str, str]:
        texts = read_mapping(SHIPPED / DEFAULT_LANGUAGE / name)  # it stands in for what a language lacks
        if language != DEFAULT_LANGUAGE:
            texts |= read_mapping(SHIPPED / language / name)
        if name == "replies.yaml":
            for words in self._tools_words:
                texts |= {**words.get(DEFAULT_LANGUAGE, {}), **words.get(language, {})}
        return texts

    def _merged(self, language: str, name: str) -> dict[str, str]:
        texts = self._shipped(language, name)
        for path in (folder / language / name for folder in self.overrides):
            for key, text in read_mapping(path).items():
                is_known = key in texts or (name == "replies.yaml" and key.startswith(OWN_KEYS))
                if not is_known or not isinstance(text, str):
                    raise ConfigError(
                        f"{path}: `{key}` must be a key of the shipped {name}, with text after it."
                    )
                texts[key] = text
        return texts
