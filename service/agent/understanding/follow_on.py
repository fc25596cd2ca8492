"""Whether a message goes on from what came before: an answer, a correction, or the same of another order."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from service.agent.screen import Screen
from service.agent.understanding.clauses import Clause
from service.agent.understanding.heard import Heard
from service.agent.understanding.reading import CHANGE_INTENTS
from service.store.agenda import Details, Question, Request
from tools import order_numbers
from tools.names import words

QUESTIONS = ("track_order", "list_orders", "refund_status", "policy_question")
WAYS: dict[str, Literal["return", "exchange"]] = {"return_items": "return", "exchange_items": "exchange"}
LONGEST_THREAD = 4  # messages that are kept with one request


@dataclass(frozen=True)
class FollowOn:
    heard: Heard
    lead: Clause  # of its first request, which is the one that may go on from an earlier one
    screen: Screen

    def joined(self) -> Heard:
        new, *others = self.heard.requests
        question = self.screen.agenda.question
        if question and self._answers(answer := self._as_answer(new, question), question):
            request = _joined(question.request, answer)
            # A product that is merely mentioned moves no request to another order.
            if request.order_ids and not (self._points(answer) or answer.thing):
                request = request.about(*request.order_ids)
            return replace(self.heard, requests=[request, *others], answers_the_question=True)
        return replace(self.heard, requests=[self._by_itself(new), *others])

    @cached_property
    def _numbers(self) -> list[str]:
        return order_numbers.find(self.heard.requests[0].text)

    def _as_answer(self, new: Request, question: Question) -> Request:
        """Some words mean something only as an answer: "20", "Chicago", "a refund", "the other one"."""
        reader, ask = self.lead.language.details, question.ask
        may_be_a_sum = ask == "amount" or (ask == "confirm" and not self._numbers)
        if question.request.intent == "request_refund" and may_be_a_sum and not new.details.amount:
            return new.knowing(Details(amount=reader.bare_amount(self._spelt(new))))
        if question.request.details.address.get("line1") and "city" not in new.details.address:
            return self._with_address(new, question.request.details.address)
        if ask in ("item", "variant") and new.pointer == "other":
            return new.model_copy(update={"settled": True})  # another colour, not another order
        wants_money = "request_refund" in self.lead.reading.tools and not new.details.amount
        return (
            new.knowing(Details(way="return"))
            if ask == "way" and wants_money and not new.details.way
            else new
        )

    def _with_address(self, new: Request, known: dict[str, str]) -> Request:
        """The rest of an address that was begun, or a correction to one part of it."""
        reader, lead = self.lead.language.details, self.lead
        address = reader.corrected(known, new.details.address, new.text)
        is_other = (lead.is_a_request or lead.intent == "smalltalk") and lead.intent != "change_address"
        is_talk = self.heard.stance or (is_other and lead.reading.sure)
        if not (address or is_talk or new.details.address or "postcode" in known):
            address = reader.completed(known, new.text)
        # Its words are spent, so that a postcode is not then taken for an order number.
        return new.model_copy(update={"said": [""]}).knowing(Details(address=address)) if address else new

    def _answers(self, new: Request, question: Question) -> bool:
        lead, asked, ask = self.lead, question.request, question.ask
        fills = _fills(new.details, asked.intent)
        if ask == "withdraw":
            return False
        if ask == "proof" and self._numbers and not lead.reading.tools:
            # A request for one order never moves to another that the guest can prove.
            return not asked.order_ids or set(self._numbers) <= set(asked.order_ids)
        if lead.is_a_request and lead.is_direct and lead.intent == asked.intent:
            return ask != "confirm" or self._corrects(new) or bool(self.heard.stance)
        if lead.is_a_request and lead.is_direct:  # "change it to $30" is no change of address
            return lead.intent in CHANGE_INTENTS and fills and not new.details.everything
        if fills or (self._only_points(new) and not self.heard.objections):
            return True
        if self.heard.refuses:
            return self._mends()
        is_another_change = (
            lead.is_a_request and lead.intent in CHANGE_INTENTS and lead.intent != asked.intent
        )
        corrects = self._corrects(new) and (self._numbers or (ask == "confirm" and not is_another_change))
        if corrects or self._names_a_button(new):
            return True
        if lead.is_a_request and lead.intent != asked.intent:  # "the one that is late" says which order
            return ask in ("order", "proof") and lead.intent in ("track_order", "delivery_problem")
        if lead.intent == "smalltalk" and lead.reading.sure:
            return ask != "confirm" and bool(self.heard.stance)  # an "ok" is no answer, so it is asked again
        return ask not in ("confirm", "unknown")  # whatever else follows is taken as a try at answering

    def _by_itself(self, new: Request) -> Request:
        lead, heard, question = self.lead, self.heard, self.screen.agenda.question
        if self._only_points(new) and not (heard.objections or (question and question.ask == "proof")):
            return asked_again(self.screen.agenda.last, new)
        if (last := self.screen.agenda.last) and self._adds_to_report(last, new):
            more = Request(intent=last.intent, said=new.said, details=last.details)
            return more.about(*self.screen.order_ids).knowing(Details(adds_to_report=True))
        if further := self._more_of_the_same(new):
            return further
        if self._asks_for_news(new):
            return new.model_copy(update={"intent": "other"})
        if new.intent == "other" and self._numbers and not lead.is_direct:
            return new.model_copy(update={"intent": "track_order"})
        is_a_reason = heard.refuses and bool(question or heard.objections) and lead.intent not in QUESTIONS
        is_a_remark = not lead.is_a_request or (is_a_reason and not lead.is_direct)
        # "No confirmation email", with nothing on screen to refuse, is no refusal.
        is_unprompted = not (self.screen.cards or question or heard.objections)
        is_news = is_unprompted and lead.language.has_unusual_words(new.text)
        is_for_consent = heard.refuses or self.screen.confirm_cards
        if is_a_remark and not is_news and is_for_consent:
            return new.model_copy(update={"intent": "remark", "sure": False})
        return new

    def _adds_to_report(self, last: Request, new: Request) -> bool:
        """True of "a replacement, please" and "found it!", straight after a problem was reported."""
        lead = self.lead
        if not (self.screen.ticket and last.intent == "delivery_problem" and last.details.problem):
            return False
        if self._points(new) or new.thing or new.details.problem or len(self.screen.order_ids) != 1:
            return False
        wants_money = new.intent == "request_refund" and not new.details.amount
        is_a_remark = not (
            lead.is_direct or self.heard.stance or (lead.intent == "smalltalk" and lead.reading.sure)
        )
        return bool(wants_money or is_a_remark or lead.language.details.replacement.search(self._spelt(new)))

    def _more_of_the_same(self, new: Request) -> Request | None:
        """As "the other pair too" asks, straight after the receipt of a return."""
        receipts = (card for card in self.screen.cards if card.type == "receipt")
        receipt = next((card for card in receipts if card.tool in WAYS), None)
        asks_something_else = self.lead.is_direct or self._numbers or (new.sure and new.intent != "other")
        if not (receipt and receipt.order_id and new.details.further) or asks_something_else:
            return None
        details = new.details.updated(Details(way=WAYS[receipt.tool]))
        return Request(
            intent="return_or_exchange", said=new.said, details=details, order_ids=[receipt.order_id]
        )

    def _asks_for_news(self, new: Request) -> bool:
        """Straight after a ticket was opened, "any news?" is about that, and not about parcels."""
        is_vague = new.intent == "track_order" and not (new.sure or new.thing or self._points(new))
        return is_vague and bool(self.screen.ticket)

    def _corrects(self, new: Request) -> bool:
        language, spelt = self.lead.language, self._spelt(new)
        has_a_number = self._has_a_size(spelt) or language.details.counts(spelt)
        says_what = language.has_unusual_words(spelt) or has_a_number or new.details != Details()
        return bool((language.hedges.search(spelt) or self.heard.stance) and says_what)

    def _mends(self) -> bool:
        """True of "no, only the socks" and "no, size 11", but not of "no, leave the socks"."""
        rest = " ".join(self.heard.stance.rest) if self.heard.stance and not self.heard.objections else ""
        return bool(self.lead.language.corrections.search(rest)) or self._has_a_size(rest)

    def _has_a_size(self, text: str) -> bool:
        return bool(self.lead.language.sizes(text)) or any(map(str.isdigit, text))

    def _points(self, new: Request) -> bool:
        return bool(self._numbers or new.period or new.pointer not in (None, "same"))

    def _only_points(self, new: Request) -> bool:
        """True of "1002" and of "sorry, I meant the other one"."""
        return self._points(new) and self.lead.language.only_points(self._spelt(new))

    def _names_a_button(self, new: Request) -> bool:
        labels = [set(words(button.label)) for button in self.screen.buttons if button.order_id]
        telling = set().union(*labels) - set.intersection(*labels) if labels else set()
        fields = (field for button in self.screen.buttons for field in button.form)
        telling.update(word for field in fields if field.most for word in words(field.label))
        return not telling.isdisjoint(words(new.text))

    def _spelt(self, request: Request) -> str:
        return self.lead.language.respell(request.text)


def asked_again(last: Request | None, pointing: Request) -> Request:
    """What "1002" or "and the boots?" asks: the same as before, of another order."""
    if not last or last.intent == "list_orders":
        last = Request(intent="list_orders" if pointing.period else "track_order")
    return _joined(last, pointing)


def _fills(details: Details, intent: str) -> bool:
    match intent:
        case "change_address":
            return bool(details.address)
        case "request_refund":
            return bool(details.amount or details.everything)
        case "return_or_exchange":
            return bool(details.way or details.everything or details.problem)
    return False


def _joined(earlier: Request, answer: Request) -> Request:
    details = earlier.details
    if answer.details.everything:
        details = details.model_copy(update={"amount": "", "units": {}})
    return answer.model_copy(
        update={
            "intent": earlier.intent,
            "sure": True,
            "said": [*earlier.said, *answer.said][-LONGEST_THREAD:],
            "order_ids": earlier.order_ids,
            "among": earlier.among,
            "details": details.updated(answer.details),
        }
    )
