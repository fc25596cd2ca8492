"""What was understood from a message, or from one clause of it."""

from dataclasses import dataclass
from typing import Literal, get_args

Intent = Literal[
    "track_order",
    "list_orders",
    "cancel_order",
    "change_address",
    "return_or_exchange",
    "refund_status",
    "request_refund",
    "delivery_problem",
    "policy_question",
    "human",
    "smalltalk",
    "other",
]
Pointer = Literal["other", "same", "latest", "first", "second", "third", "paid", "shipped", "delivered"]
Pleasantry = Literal["greeting", "thanks", "goodbye", "identity"]

INTENTS: tuple[str, ...] = get_args(Intent)
SUPPORT_INTENTS = tuple(intent for intent in INTENTS if intent not in ("smalltalk", "other"))
READ_INTENTS: tuple[Intent, ...] = ("track_order", "list_orders", "refund_status", "delivery_problem")
CHANGE_INTENTS = ("cancel_order", "change_address", "return_or_exchange", "request_refund")
ORDER_INTENTS = (*READ_INTENTS, *CHANGE_INTENTS)
INTENT_OF_TOOL = {
    "cancel_order": "cancel_order",
    "remove_items": "cancel_order",
    "change_address": "change_address",
    "request_refund": "request_refund",
    "return_items": "return_or_exchange",
    "exchange_items": "return_or_exchange",
    "change_items": "return_or_exchange",
}


def change_named(tools: frozenset[str]) -> str | None:
    """The intent that the verbs of these tools ask for, if it is only one."""
    changes = {INTENT_OF_TOOL[tool] for tool in tools if tool in INTENT_OF_TOOL}
    if "return_or_exchange" in changes:
        changes.discard("request_refund")  # "return it for a refund"
    return changes.pop() if len(changes) == 1 else None


@dataclass(frozen=True)
class Reading:
    intent: str
    sure: bool  # otherwise the customer is asked what they mean
    language: str | None  # None when the text gives no sign, as in "1002" or "ok"
    tools: frozenset[str]  # whose verbs it uses, outside any "don't"
    objects_to: frozenset[str]  # the tools that a "don't" names
    negates: bool

    @property
    def urgent(self) -> bool:
        return self.intent in (*ORDER_INTENTS, "human") or "change_payment" in self.tools

    @property
    def names_its_change(self) -> bool:
        """True of "return them", and not of "they are too small"."""
        if "change_payment" in self.tools:  # its "change" is no change of address
            return False
        return any(INTENT_OF_TOOL.get(tool) == self.intent for tool in self.tools)


@dataclass(frozen=True)
class Stance:
    """A yes or a no, and all that was said beside it."""

    agrees: bool
    firm: bool  # more than an "ok", which may only mean "I see"
    verbs: tuple[frozenset[str], ...]  # each as the tools that it may mean: "change it" fits several
    rest: tuple[str, ...]  # the words, numbers and signs that are neither those nor mere politeness

    @property
    def tools(self) -> frozenset[str]:
        return frozenset().union(*self.verbs)

    @property
    def is_bare(self) -> bool:
        return not (self.verbs or self.rest)
