"""Takes the requests one by one. A reply asks one thing at most, so the rest wait for its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from fallbacks.errors import FallbackError
from service.agent import outages
from service.agent.changes import Changes
from service.agent.contact_forms import ContactForms
from service.agent.preload import Topic
from service.agent.self_service import problems, questions, reads, talk
from service.agent.self_service.asking import which_order
from service.agent.self_service.start_change import start_change
from service.agent.to_do import Work
from service.agent.turn import Answer, Draft, Turn, menu, told
from service.agent.understanding.reading import CHANGE_INTENTS
from service.store.agenda import Question


@dataclass(frozen=True)
class SelfService:
    changes: Changes
    contact_forms: ContactForms

    async def answer(
        self, turn: Turn, work: Work, topics: Sequence[Topic], given: Sequence[Answer] = ()
    ) -> Draft:
        """`given` is what a model had done before it failed."""
        answers, waiting = list(given), []
        unreachable = [topic for topic in topics if outages.is_unreachable(topic)]
        if unreachable and len(unreachable) == len(topics) and not (given or work.answered or work.taken_up):
            raise FallbackError("tool", "unavailable", level="canned")

        reachable = (topic for topic in topics if topic not in unreachable)
        for topic in sorted(
            reachable, key=lambda each: each.request.intent == "human"
        ):  # a handoff comes last
            would_ask = topic.request.intent in CHANGE_INTENTS or topic.to_pick or _needs_proof(topic)
            if would_ask and (work.card_first or any(answer.asks for answer in answers)):
                waiting.append(topic.request)
            elif found := await questions.answer(turn, topic, is_one_of_several=len(topics) > 1):
                answers += found
            elif topic.request.intent == "other" and not topic.results and len(topics) > 1:
                answers.append(talk.unsure_of_part(turn, topic.request))
            else:
                own = await self._answer(turn, topic)
                answers += [*questions.related(turn, topic.related if _asks_back(own) else []), *own]
        answers += await outages.record(turn, [topic.request for topic in unreachable])
        return Draft("self_service", answers, waiting)

    async def _answer(self, turn: Turn, topic: Topic) -> list[Answer]:
        request = topic.request
        if needed := _needs_proof(topic):
            is_about_refunds = request.intent == "refund_status" and not topic.related
            in_general = await questions.about_refunds(turn) if is_about_refunds else []
            return [*in_general, Answer(needed.told, Question(ask="proof", request=request))]
        if request.intent in CHANGE_INTENTS and not request.sure:
            return [talk.did_you_mean(turn, request)]
        if topic.to_pick:
            return [which_order(turn, topic)]
        match request.intent:
            case "cancel_order" | "change_address" | "return_or_exchange" | "request_refund":
                return await start_change(turn, topic, self.changes)
            case "track_order":
                return reads.tracking(turn, topic)
            case "delivery_problem":
                return await problems.answer(turn, topic)
            case "refund_status":
                return await reads.refund_status(turn, topic)
            case "list_orders":
                return reads.as_found(topic)
            case "human" | "rest" if request.sure:
                reason = request.text or turn.text
                return [Answer(await turn.tools.call("handoff", {"reason": reason}, turn.terms.deadline))]
            case "other_change":
                return [told(turn.say("change.by_person"), menu(turn.say, ["human"]))]
            case "photo":
                return [await self.contact_forms.photo_attached(turn)]
            case "leave_contact":
                return [await self.contact_forms.leave_contact(turn, request.text.strip())]
            case "send_code":
                return [await self.contact_forms.send_code(turn)]
            case "ask_again":
                return [Answer(result) for result in await self.changes.ask_again(turn)]
            case "smalltalk":
                return talk.smalltalk(turn, request)
        return talk.unsure(turn, topic)


def _asks_back(answers: Sequence[Answer]) -> bool:
    return any(each.question and each.question.ask != "confirm" for each in answers)


def _needs_proof(topic: Topic) -> Answer | None:
    return next((Answer(each) for each in topic.results if each.refusal == "verify.needed"), None)
