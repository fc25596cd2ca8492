"""From what a customer typed or pressed to a list of requests. It is read first as an answer."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import date

from service.agent.screen import Screen
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.clauses import Clause, Group, cut, grouped
from service.agent.understanding.follow_on import FollowOn
from service.agent.understanding.heard import Heard, Objection
from service.agent.understanding.language import Language
from service.agent.understanding.presses import request_of, typed_press
from service.agent.understanding.reading import (
    CHANGE_INTENTS,
    INTENT_OF_TOOL,
    ORDER_INTENTS,
    READ_INTENTS,
    Stance,
)
from service.agent.understanding.requests import request_in
from service.customers.contacts import contact_beside
from service.store.agenda import Request
from tools.cards import Press

MOST_REQUESTS = 8  # in one turn; a person gets the rest


@dataclass(frozen=True)
class Listener:
    classifier: Classifier
    language_name: str
    screen: Screen
    today: date

    def understand(self, text: str, press: Press | None) -> Heard:
        if press and press.intent == "proven":
            return self._after_the_form(press.order_id or "")
        if not press and self._is_a_retry(text):
            text = self.screen.last_typed
        stance = None if press else self._stance(text)
        if press := press or typed_press(text, stance, self.screen, self._language):
            return self._pressed(press)

        clauses = self._without_proof(cut(unicodedata.normalize("NFKC", text), self._language, self._clause))
        yes = self._opening_yes(text, clauses)
        if yes and all(map(self._asks_about_another_order, clauses[1:])):
            requests = [request_in(group, self.today) for group in grouped(clauses[1:])]
            return Heard(requests, stance=yes, says_more=True, asks_beside_yes=True)

        standing = _not_taken_back(clauses)
        objections = [
            _objection(each, each.reading.objects_to) for each in clauses if each.reading.objects_to
        ]
        objections += [_objection(each, _tools_meant(each)) for each in clauses if each not in standing]
        groups = grouped(standing) or [self._as_one(standing)]
        requests = [request_in(group, self.today) for group in groups]
        if named := [number for each in objections for number in each.order_ids]:
            # "Don't cancel 1001, just tell me where it is."
            requests = [each.model_copy(update={"order_ids": named[:1]}) for each in requests]
        says_more = self._language.says_more(text)
        withdraws = not says_more and "withdraw" in self._language.tools(self._language.standard(text))
        heard = Heard(requests, None, stance, objections, says_more=says_more, withdraws=withdraws)
        if yes and groups[0].lead.is_direct and groups[0].lead.subject:
            return replace(heard, requests=_within_limit(requests), asks_beside_yes=True)
        heard = FollowOn(heard, groups[0].lead, self.screen).joined()
        return replace(heard, requests=_within_limit(heard.requests))

    @property
    def _language(self) -> Language:
        return self.classifier.language(self.language_name)

    def _stance(self, typed: str) -> Stance | None:
        language = self._language
        plain, text = language.stance(typed), language.standard(typed)
        is_in_doubt = not plain or (plain.agrees and plain.rest)
        if is_in_doubt and self.screen.confirm_cards and not language.negations.search(text):
            return language.stances.to_a_card(text, self._gives_a_reason) or plain
        return plain

    def _gives_a_reason(self, text: str) -> bool:
        """The "I don't need it" of a yes to a cancellation: it asks the same, and names nothing new."""
        language, reading = self._language, self.classifier.read(text, self.language_name)
        if language.has_unusual_words(text) or language.sizes(text) or language.details.just_one.search(text):
            return False
        is_the_same = reading.intent == INTENT_OF_TOOL.get(self.screen.confirm_cards[0].tool)
        return reading.sure and is_the_same and reading.intent in ("cancel_order", "return_or_exchange")

    def _is_a_retry(self, text: str) -> bool:
        """A "try again" stands for the last message, unless that was a yes or a no."""
        language, earlier = self._language, self.screen.last_typed
        return bool(
            earlier and language.retries.search(language.standard(text)) and not language.stance(earlier)
        )

    def _clause(self, text: str) -> Clause:
        """In "cancel my tent", the product's name makes the request look like something else."""
        language = self._language
        clause = Clause(text, self.classifier.read(text, self.language_name), language)
        if (clause.intent == "other" or not clause.reading.sure) and (thing := language.thing(clause.spelt)):
            plain = self.classifier.read(clause.spelt.replace(thing, language.any_thing), self.language_name)
            is_the_same = (plain.tools, plain.negates) == (clause.reading.tools, clause.reading.negates)
            if is_the_same and plain.sure and plain.intent in ORDER_INTENTS:
                return Clause(text, plain, language)
        return clause

    def _pressed(self, press: Press) -> Heard:
        if press.intent in ("confirm", "decline"):
            return Heard(press=press)
        question = self.screen.agenda.question
        answers = bool(question and question.request.intent == press.intent)
        return Heard([request_of(press, self.screen)], press, answers_the_question=answers)

    def _after_the_form(self, order_id: str) -> Heard:
        """What the form interrupted goes on, but a request for one order never moves to another."""
        question = self.screen.agenda.question
        if question and question.ask == "proof" and question.request.order_ids in ([], [order_id]):
            return Heard([question.request.about(order_id)], answers_the_question=True)
        return Heard([Request(intent="track_order").about(order_id)])

    def _without_proof(self, clauses: list[Clause]) -> list[Clause]:
        """Beside an order number or the guest's form, "my phone is …" asks for no call."""
        if not (self.screen.form or any(clause.numbers for clause in clauses)):
            return clauses
        kept, typed = [], (number for clause in clauses for number in clause.numbers)
        order_id = (self.screen.form and self.screen.form.order_id) or next(typed, "")
        for clause in clauses:
            contact = contact_beside(order_id, clause.text)
            if not contact or ("change_address" in clause.reading.tools and "@" not in contact):
                kept.append(clause)
            elif clause.subject or clause.reading.tools or clause.intent in READ_INTENTS:
                kept.append(self._clause(clause.text.replace(contact, " ")))
        return kept

    def _as_one(self, clauses: list[Clause]) -> Group:
        """Where no clause asks anything by itself, the whole may."""
        kept = [clause for clause in clauses if not clause.reading.negates]
        whole = kept[0] if len(kept) == 1 else self._clause(", ".join(clause.text for clause in kept))
        return Group(whole, (whole,))

    def _opening_yes(self, text: str, clauses: list[Clause]) -> Stance | None:
        """The yes of "yes, and …" to the one card on screen, but not that of "yes, but …" or "ok, …"."""
        if len(clauses) < 2 or len(self.screen.confirm_cards) != 1:
            return None
        yes, is_hedged = clauses[0].stance, self._language.hedges.search(self._language.standard(text))
        return yes if yes and yes.agrees and yes.firm and not is_hedged else None

    def _asks_about_another_order(self, clause: Clause) -> bool:
        names_one = clause.subject or self._language.periods.find(clause.spelt, self.today)
        return bool(
            clause.intent in (*READ_INTENTS, "other")
            and clause.is_direct
            and not clause.reading.tools
            and names_one
            and self.screen.confirm_cards[0].order_id not in clause.subject
        )


def _objection(clause: Clause, tools: frozenset[str]) -> Objection:
    return Objection(tools, clause.numbers, clause.language.thing(clause.spelt))


def _tools_meant(change: Clause) -> frozenset[str]:
    """A wish such as "I ordered it by mistake" has no verb."""
    of_its_intent = frozenset(tool for tool, intent in INTENT_OF_TOOL.items() if intent == change.intent)
    return change.reading.tools or of_its_intent


def _not_taken_back(clauses: list[Clause]) -> list[Clause]:
    """Without the change in "cancel 1001. No, never mind", which asks for nothing."""

    def takes_back(later: Clause, change: Clause) -> bool:
        if later.reading.negates:
            return bool(later.reading.objects_to & change.reading.tools) and later.subject in (
                [],
                change.subject,
            )
        says_no = later.stance and not later.stance.agrees and later.stance.is_bare
        return bool(says_no) and later.intent not in CHANGE_INTENTS  # "不要了" may be the request again

    return [
        clause
        for position, clause in enumerate(clauses, 1)
        if clause.intent not in CHANGE_INTENTS
        or not any(takes_back(each, clause) for each in clauses[position:])
    ]


def _within_limit(requests: list[Request]) -> list[Request]:
    rest = [words for request in requests[MOST_REQUESTS:] for words in request.said]
    return [*requests[:MOST_REQUESTS], Request(intent="rest", said=rest)] if rest else requests
