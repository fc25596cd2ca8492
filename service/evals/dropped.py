"""Whether anything that was asked in a conversation came to nothing.

It goes by the order numbers that the customer typed, and not by the requests that Waybill read: the reading
cannot judge itself. So a dropped question that names no order is found only by a scenario's `expect`.
"""

from collections.abc import Iterator, Sequence

from service.actions.states import STATES
from service.agent.screen import Screen
from service.agent.understanding.classifier import Classifier
from service.store.tables import Action, Message
from tools import order_numbers


def dropped(
    messages: Sequence[Message], own_orders: Sequence[str], actions: Sequence[Action], classifier: Classifier
) -> Iterator[str]:
    for asked in (message for message in messages if message.role == "customer"):
        replies = [each for each in messages if asked.answered_by and each.seq >= asked.answered_by]
        if not replies:
            yield f"no reply to: {asked.text}"
        elif not _is_with_a_person(replies[0]):
            since = " ".join(
                each.model_dump_json(include={"text", "cards"}) for each in replies if each.role != "customer"
            )
            for order_id in _asked_about(asked, own_orders, classifier):
                if order_id not in since:
                    yield f"no word about order {order_id} after: {asked.text}"

    agenda = Screen.of(messages, []).agenda
    pending = {action.id for action in actions if STATES[action.state].status == "pending"}
    if agenda.waiting and not (agenda.question or pending.intersection(agenda.waits_for)):
        yield f"still waiting, for nothing: {agenda.waiting[0].text}"


def _is_with_a_person(reply: Message) -> bool:
    return reply.level == "human" or any(card.type == "handoff" for card in reply.cards)


def _asked_about(message: Message, own_orders: Sequence[str], classifier: Classifier) -> list[str]:
    """Nothing need be said of the 1002 in "not 1002", or of an order in a message with a "don't"."""
    if message.button:
        return [each for each in own_orders if each == message.button.order_id]
    if classifier.read(message.text).negates:
        return []
    text = classifier.language(message.language).exclusions.sub(" ", message.text)
    return [number for number in order_numbers.find(text) if number in own_orders]
