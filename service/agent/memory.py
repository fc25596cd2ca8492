"""What a model is told of the conversation, and keeping that inside its window.

Only what was said is history. Orders and tracking are loaded afresh each turn, so old facts never
linger in a prompt, and no cut can part a tool call from its result.
"""

from dataclasses import replace

from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from fallbacks.trace import span
from prompts.catalog import Catalog
from service.actions.receipts import present
from service.agent.models import GuardedModel
from service.agent.turn import Turn
from service.models.messages import Assistant, Message, Request, User
from service.store import tables

MOST_MESSAGES, KEPT_MESSAGES = 48, 16
SUMMARY_LENGTH = 1500  # characters


class Memory:
    def __init__(self, catalog: Catalog, window: int) -> None:
        self._catalog = catalog
        self._room = window // 4  # the rest is for the prompt, tools, their results and the reply

    def recall(self, turn: Turn, *, brief: bool = False) -> list[Message]:
        """The history, then this turn's facts and message. What changes comes last, so prompt caches hit."""
        latest = self._catalog.prompt(
            "turn",
            turn=turn,
            viewer=turn.viewer,
            summary="" if brief else turn.conversation.summary,
            changes=[present(action, turn.say).for_model() for action in turn.actions],
            looked_up=[
                {"tool": name, "arguments": arguments, "result": result.for_model()}
                for (name, arguments), result in turn.tools.results.items()
                if not brief or result is not turn.recent
            ],
            text=_as_text(turn.text),
        )
        history = [
            User(_as_text(message.text))
            if message.role == "customer"
            else Assistant(
                self._catalog.prompt("history", message=message) if message.role != "agent" else message.text
            )
            for message in turn.history
        ]
        if history and isinstance(history[0], Assistant):  # some servers insist that the user speaks first
            history.insert(0, User("…"))
        return [*history, User(latest)]

    async def make_room(self, turn: Turn, model: GuardedModel, terms: Terms) -> None:
        if len(turn.history) > MOST_MESSAGES or _tokens(turn.history) > self._room:
            keep = min(KEPT_MESSAGES, len(turn.history))
            while keep and _tokens(turn.history[-keep:]) > self._room // 2:
                keep -= 1
            await self.shrink(turn, model, terms, keep)

    async def shrink(self, turn: Turn, model: GuardedModel, terms: Terms, keep: int) -> None:
        """Keep at most `keep` messages, as whole turns. The rest are summarised or, failing that, dropped."""
        history = turn.history
        starts = (i for i in range(max(1, len(history) - keep), len(history)) if _starts_a_turn(history, i))
        cut = next(starts, len(history))
        older, turn.history = history[:cut], history[cut:]
        if not older:
            return
        # Never past this turn's own message, which a reply to an earlier one may have overtaken.
        turn.conversation.summary_through = min(older[-1].seq, turn.asked[0].seq - 1)
        said = [{"role": message.role, "text": message.text[:500]} for message in older]
        request = Request(
            self._catalog.prompt("summary"),
            [User(self._catalog.prompt("summary_input", summary=turn.conversation.summary, said=said))],
        )
        # One short try: a summary is never worth the customer's answer.
        once = replace(terms, retries=False, deadline=terms.deadline.within(terms.deadline.remaining / 3))
        with span("summary", model.role) as entry:
            try:
                completion = await model.ask(turn, request, once)
            except AgentError as error:
                entry.error_type = error.error_type
            else:
                turn.conversation.summary = (
                    completion.message.text[:SUMMARY_LENGTH] or turn.conversation.summary
                )


def _starts_a_turn(history: list[tables.Message], index: int) -> bool:
    return history[index].role == "customer" and history[index - 1].role != "customer"


def _tokens(messages: list[tables.Message]) -> int:
    return sum(len(message.text.encode()) for message in messages) // 3  # errs high for English


def _as_text(text: str) -> str:
    """A customer cannot write the tag that marks the shop's facts."""
    return text.replace("<", "‹")
