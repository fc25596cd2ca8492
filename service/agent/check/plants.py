"""A reply that is false about the evidence. A checker that passes it is not checking."""

from collections.abc import Sequence
from itertools import count, islice
from typing import TypeVar

from fallbacks.clock import Clock
from prompts.replies import Replies
from service.agent.check.evidence import Evidence
from tools.money import Money

T = TypeVar("T")

OF_THE_SHOP = ("voucher", "return_period", "call_back", "fee")
OF_ANY_ORDER = ("refunded", "total")
BY_STATUS = {"paid": ("delivered", "cancelled"), "shipped": ("cancelled", "held"), "delivered": ("held",)}


def plant(evidence: Evidence, say: Replies, clock: Clock) -> str:
    """Each has a number that is nowhere in the evidence, which is what makes it surely false."""
    unused = (number for number in count(13) if str(number) not in evidence.words)
    number = pick(list(islice(unused, 60)), clock)
    kinds = [(kind, "") for kind in OF_THE_SHOP]
    for order_id, status in evidence.statuses.items():
        kinds += [(kind, order_id) for kind in (*OF_ANY_ORDER, *BY_STATUS.get(status, ()))]
    kind, order_id = pick(kinds, clock)
    lie = say(f"false.{kind}", id=order_id, number=number, amount=Money.of(number, evidence.currency))
    return say(f"around.{pick(range(1, 6), clock)}", lie=lie)


def pick(options: Sequence[T], clock: Clock) -> T:
    return options[int(clock.uniform(0, len(options))) % len(options)]
