"""What a request asks of each item that it names, which can only be read once the orders are known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from service.agent.understanding.clauses import MOST_CLAUSES
from service.agent.understanding.items import items_named, names_replaced
from service.agent.understanding.language import Language
from service.store.agenda import Request, Trouble
from tools import order_numbers
from tools.records import Item, Order

BREAK = ", "  # between the clauses of a request's text
ABOUT_ITEMS = ("delivery_problem", "return_or_exchange", "cancel_order")
MOST_PARTS = 5  # the last takes the rest


@dataclass(frozen=True)
class ItemWords:
    """One clause or several, read beside the customer's items."""

    text: str
    items: Sequence[Item]
    language: Language

    @cached_property
    def spelt(self) -> str:
        return self.language.respell(self.text)

    @cached_property
    def products(self) -> set[str]:
        return {item.product_id for item in items_named(self.text, self.items)}

    @cached_property
    def problem(self) -> Trouble | None:
        return self.language.problem(self.spelt)

    @cached_property
    def asks(self) -> bool:
        language = self.language
        return bool(self.problem or language.tools(self.spelt) or language.details.further.search(self.spelt))

    @property
    def is_a_question(self) -> bool:
        return bool(self.language.asks.search(self.spelt))

    @property
    def is_listed(self) -> bool:
        """As "the socks" is, in "return the lamp and the socks"."""
        plain = names_replaced(self.text, self.items, self.language.any_thing)
        return bool(self.language.details.listed.search(self.language.standard(plain)))

    @property
    def is_an_aside(self) -> bool:
        return not (self.asks or self.is_listed or self.is_a_question)


def without_asides(text: str, items: Sequence[Item], language: Language) -> str:
    """So that "I love the lamp, but return the socks" is not about the lamp."""
    clauses = _clauses(text, items, language)
    if not any(each.asks and each.products for each in clauses):
        return text  # "the socks itch, return them"
    return BREAK.join(each.text for each in clauses if each.asks or each.is_listed)


def one_for_each(request: Request, orders: Sequence[Order], language: Language) -> list[Request]:
    """Several requests, if its items are in different orders or have different things wrong with them."""
    is_about_items = request.intent in ABOUT_ITEMS or request.details.problem
    if request.settled or len(request.said) != 1 or not is_about_items:
        return [request]
    numbers = order_numbers.find(request.text, [order.id for order in orders])
    first, *later = _clauses(request.text, [item for order in orders for item in order.items], language)
    parts = [first]
    for clause in later:
        if len(parts) < MOST_PARTS and _is_another_matter(parts[-1], clause, [] if numbers else orders):
            parts.append(clause)
        else:
            parts[-1] = replace(clause, text=parts[-1].text + BREAK + clause.text)
    if len(parts) == 1:
        return [request]
    whole = request.about(*numbers) if len(numbers) == 1 else request
    return [_part_of(whole, each) for each in parts if not each.is_an_aside] or [request]


def _clauses(text: str, items: Sequence[Item], language: Language) -> list[ItemWords]:
    return [ItemWords(each, items, language) for each in text.split(BREAK, MOST_CLAUSES)]


def _is_another_matter(part: ItemWords, clause: ItemWords, orders: Sequence[Order]) -> bool:
    """`orders` are those that it may be about, if it names none."""
    if not clause.products or clause.is_an_aside or clause.language.ruled_out(clause.text):
        return False
    if not part.products or part.products == clause.products:
        return False
    if part.problem and clause.problem and part.problem != clause.problem:
        return True
    contents = [{item.product_id for item in order.items} for order in orders]
    return bool(orders) and not any(each & part.products and each & clause.products for each in contents)


def _part_of(whole: Request, part: ItemWords) -> Request:
    """It asks what the whole does, unless its own words say otherwise."""
    intent, problem = whole.intent, part.problem
    if problem and not part.language.tools(part.spelt):
        intent = "delivery_problem"
    elif part.is_listed:
        problem = whole.details.problem
    elif part.is_a_question and not part.asks:
        intent = "track_order"
    details = whole.details.model_copy(update={"problem": problem})
    return whole.model_copy(update={"intent": intent, "said": [part.text], "thing": "", "details": details})
