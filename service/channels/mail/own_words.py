"""What the sender of a mail has newly written: no quoted history, greeting or signature."""

import re
from dataclasses import dataclass

from prompts.catalog import Catalog
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.reading import SUPPORT_INTENTS
from service.channels.mail.quotes import without_quotes
from service.store.leases import LONGEST_MESSAGE

WRAPPED_FROM = 60  # characters: a line this long that ends in mid-sentence was broken by a mail program
LONGEST_GREETING, LONGEST_AFTERTHOUGHT = 40, 200
_A_NAME_ALONE = re.compile(r"\n\n([^\W\d]+(?:[ .'-]+[^\W\d]+){0,3})\n")
_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.IGNORECASE)
_SIGNS = " ,.!:;，。！：-–—"


@dataclass(frozen=True)
class OwnWords:
    classifier: Classifier
    catalog: Catalog

    def of(self, body: str) -> str:
        """It blocks, so call it in a thread."""
        text = without_quotes(body)
        text = self._without_small_print(text)
        text = self._without_name_block(text)
        lines = [line for line in text.splitlines() if line]
        lines = self._without_greeting(lines)
        lines = self._without_signature(lines)
        return "\n".join(_unwrapped(lines))

    def _without_greeting(self, lines: list[str]) -> list[str]:
        if len(lines) < 2:
            return lines
        first = lines[0].lower()
        greets = any(
            re.match(rf"{re.escape(each)}(?![a-z])", first) for each in self._phrases("mail.greetings")
        )
        is_only_that = len(first) <= LONGEST_GREETING and not re.search(r"[,，!.].*\w|[?？\d]", first)
        return lines[1:] if greets and is_only_that and not self._asks(first) else lines

    def _without_small_print(self, text: str) -> str:
        """Its "please return it to the sender" is no request."""
        first, *others = text.split("\n\n")
        signs = self._phrases("mail.small_print")
        kept = (each for each in others if not any(sign in " ".join(each.lower().split()) for sign in signs))
        return "\n\n".join([first, *kept])

    def _without_name_block(self, text: str) -> str:
        """A signature with no sign-off. It starts with a name, under a request that needs no address."""
        for name in _A_NAME_ALONE.finditer(text, 0, LONGEST_MESSAGE):
            above, below = text[: name.start()], text[name.end() :].splitlines()
            if not name[1].istitle() or above.endswith((":", "：")) or self.classifier.read(name[1]).urgent:
                continue
            reading = self.classifier.read(above)
            if "change_address" in (reading.intent, *reading.tools):
                break
            if reading.sure and reading.intent in SUPPORT_INTENTS and any(map(str.isdecimal, "".join(below))):
                return "\n".join([above, *filter(self._is_an_afterthought, below)])
        return text

    def _without_signature(self, lines: list[str]) -> list[str]:
        """Its street would read as a new address, and its phone as a wish to be called."""
        sign_offs = self._phrases("mail.sign_offs")
        for position, line in enumerate(lines[1:], 1):
            if line == "--" or line.lower().strip(_SIGNS) in sign_offs:
                return [*lines[:position], *filter(self._is_an_afterthought, lines[position + 1 :])]
        return lines

    def _is_an_afterthought(self, line: str) -> bool:
        """A postscript or a short request below the signature. A long line there is small print."""
        return bool(_POSTSCRIPT.match(line)) or (len(line) <= LONGEST_AFTERTHOUGHT and self._asks(line))

    def _asks(self, line: str) -> bool:
        reading = self.classifier.read(line)
        names_a_change = reading.sure and reading.tools - {"change_address"}
        return bool(names_a_change or (line.endswith(("?", "？")) and reading.intent in SUPPORT_INTENTS))

    def _phrases(self, key: str) -> set[str]:
        listed = ",".join(self.catalog.replies(each)(key) for each in self.catalog.languages)
        return {phrase.strip().lower() for phrase in listed.split(",")} - {""}


def _unwrapped(lines: list[str]) -> list[str]:
    """Joins lines that break in mid-sentence, since the agent takes a line's end for a clause's."""
    joined: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_unfinished = before and before[-1] not in ".!?。！？"
        runs_on = before[-1:].isalpha() and not before.islower() and line[0].islower()
        introduces = before.endswith((":", "：")) and line[0].isalnum()
        if is_unfinished and (len(before) >= WRAPPED_FROM or runs_on or introduces):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined
