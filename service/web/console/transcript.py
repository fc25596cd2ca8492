"""A conversation as an operator reads it."""

from service.store import conversations
from service.store.tables import Message
from service.web.console.page import Page

NOT_SHOWN = ("action_id", "code")  # an id, and a secret
EARLIER = 10  # messages, in which a form's labels may be

Entered = list[tuple[str, str]]


async def transcript(page: Page, conversation_id: str, count: int) -> list[tuple[Message, Entered]]:
    """The latest messages, each with what the customer entered in its form."""
    messages = await page.database.read(conversations.latest_messages, conversation_id, count + EARLIER)
    buttons = (
        each for message in messages for card in message.cards for each in getattr(card, "buttons", [])
    )
    fields = {field.name: field for button in buttons for field in button.form}

    def labelled(name: str, value: str) -> tuple[str, str]:
        """In the console's own words or, for an item, in those that the customer saw."""
        if page.word.has(f"input.{name}") or name not in fields:
            return page.word(f"input.{name}"), value
        chosen = (each.label for each in fields[name].options or [] if each.value == value)
        return fields[name].label, next(chosen, value)

    def entered(message: Message) -> Entered:
        values = (
            {"order_id": message.button.order_id or "", **message.button.values} if message.button else {}
        )
        return [labelled(name, value) for name, value in values.items() if value and name not in NOT_SHOWN]

    return [(message, entered(message)) for message in messages[-count:]]
