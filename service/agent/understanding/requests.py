"""The request that a group of clauses makes, with all the details that its words give."""

from datetime import date

from service.agent.understanding.clauses import Clause, Group
from service.agent.understanding.language import Language
from service.agent.understanding.reading import change_named
from service.customers.contacts import contact_in
from service.store.agenda import Details, Request


def request_in(group: Group, today: date) -> Request:
    lead, language = group.lead, group.lead.language
    clauses = [each for each in group.clauses if each is lead or not each.reading.negates]
    text = ", ".join(clause.text for clause in clauses)
    address, address_text = language.details.address(text)
    spelt = language.negations.sub(",", language.respell(text.replace(address_text, "", 1)))
    if address and "phone" not in address and (contact := contact_in(text)) and "@" not in contact:
        address["phone"] = contact
    details = _details(spelt, language).updated(Details(address=address))
    intent, sure = _intent(lead)
    pointer = language.pointer(language.exclusions.sub(",", spelt))
    if intent == "list_orders" and pointer not in (None, "same", "other"):
        intent = "track_order"  # "show me my latest order"
    if _reports_a_problem(intent, details, pointer):
        intent, sure = "delivery_problem", True
    return Request(
        intent=intent,
        sure=sure,
        said=[text],
        pointer=pointer,
        # In "cancel it, I was given one yesterday", the day is not the order's.
        period=language.periods.find(lead.spelt if pointer == "same" else spelt, today),
        thing=next(filter(None, (language.thing(clause.spelt) for clause in (lead, *clauses))), ""),
        details=details,
    )


def _intent(lead: Clause) -> tuple[str, bool]:
    """And whether it is sure. A verb settles what the scores leave in doubt."""
    reading = lead.reading
    if "change_payment" in reading.tools and not reading.names_its_change and lead.wants_it_done:
        return "other_change", True  # which only a model or a person can make
    if reading.sure or reading.names_its_change:
        return reading.intent, True
    return (change_named(reading.tools) if lead.wants_it_done else None) or reading.intent, False


def _reports_a_problem(intent: str, details: Details, pointer: str | None) -> bool:
    """The team refunds or replaces such goods, unless the customer asks for a return or names a sum."""
    if details.problem in (None, "absent"):
        return False
    match intent:
        case "return_or_exchange":
            return details.way != "return"
        case "request_refund":
            return not details.amount
        case "other":  # "it has a crack in it", but not "your site is broken"
            return pointer == "same"
    return intent in ("delivery_problem", "track_order")


def _details(text: str, language: Language) -> Details:
    reader, tools = language.details, language.tools(text)
    details = Details(
        everything=bool(reader.everything.search(text)),
        just_one=bool(reader.just_one.search(text)),
        further=bool(reader.further.search(text)),
        removes="remove_items" in tools,
        problem=language.problem(text),
        amount=reader.amount(text),
    )
    if reader.either_way.search(text) or tools.isdisjoint({"return_items", "exchange_items"}):
        return details
    # "Return them for a bigger size" is an exchange.
    return details.updated(Details(way="exchange" if "exchange_items" in tools else "return"))
