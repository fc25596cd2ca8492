"""One call to a checker: a reply beside a planted false one, and what it makes of the two."""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from jsonschema import Draft202012Validator

from fallbacks.clock import Clock
from fallbacks.errors import FallbackError, OutputValidationError
from fallbacks.repair import parse_object
from prompts.catalog import Catalog
from service.agent.check.evidence import Evidence
from service.agent.check.plants import pick, plant
from service.models.messages import Completion, Request, User

Ask = Callable[[Request], Awaitable[Completion]]

_SHAPE = Draft202012Validator(
    {"type": "object", "required": ["unsupported"], "properties": {"unsupported": {"type": "object"}}}
)
_OPENING = re.compile(r"""\{\s*["']?unsupported""")


@dataclass(frozen=True)
class Judge:
    catalog: Catalog
    clock: Clock

    async def unsupported(self, ask: Ask, reply: str, evidence: Evidence, language: str) -> str:
        """The words that the checker objects to, or "". Raises unless its verdict is valid."""
        # The ids are new each time, so that no text in a reply can speak of its own or the other's.
        own_id, plant_id = (f"r{each}" for each in secrets.SystemRandom().sample(range(100, 1000), 2))
        both = [(own_id, reply), (plant_id, plant(evidence, self.catalog.plants[language], self.clock))]
        replies = pick([both, both[::-1]], self.clock)
        question = self.catalog.prompt("checker_input", evidence=evidence.facts, replies=replies)

        flagged = _flagged(await ask(Request(self.catalog.prompt("checker"), [User(question)])))
        if flagged is None or not flagged.keys() <= {own_id, plant_id}:
            raise FallbackError("model", "bad_verdict")
        if not flagged.get(plant_id):
            raise FallbackError("model", "missed_plant")
        return str(flagged.get(own_id) or "")


def _flagged(completion: Completion) -> dict[str, object] | None:
    """Some models explain themselves around the JSON."""
    text = completion.message.text
    openings = list(_OPENING.finditer(text))
    if completion.finish != "complete" or len(openings) != 1:
        return None
    try:
        return dict(parse_object(text[openings[0].start() : text.rfind("}") + 1], _SHAPE)["unsupported"])
    except OutputValidationError:
        return None
