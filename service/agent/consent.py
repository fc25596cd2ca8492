"""The customer's yes, no or second thoughts about a change. Only code hears these, never a model."""

from dataclasses import dataclass, field, replace

from fallbacks.deadline import Deadline
from service.actions.actions import Actions
from service.actions.receipts import present
from service.actions.states import can_move
from service.agent import second_thoughts, yes_or_no
from service.agent.turn import Answer, Draft, Turn, menu
from service.agent.understanding.heard import Heard
from service.store.agenda import Request
from service.store.state import State
from service.store.tables import Action


@dataclass(frozen=True)
class Decided:
    actions: list[Action]  # the conversation's, as they now stand
    answers: list[Answer] = field(default_factory=list)
    is_all: bool = False  # the message asked for nothing else
    confirmed: bool = False
    card_again: Action | None = None
    card_first: bool = False  # it is to be answered before any new change is proposed


@dataclass(frozen=True)
class Consent:
    actions: Actions
    can_email: bool

    async def decide(self, turn: Turn, heard: Heard, deadline: Deadline) -> Decided:
        if heard.press and heard.press.intent in ("confirm", "decline"):
            action_id = heard.press.values.get("action_id", "")
            is_on_screen = any(card.action_id == action_id for card in turn.screen.confirm_cards)
            if not (is_on_screen or await self.actions.was_offered(action_id, turn.conversation.id)):
                return Decided(turn.actions, is_all=True)
            return await self._act(turn, action_id, deadline, yes=heard.press.intent == "confirm")
        if heard.press or not turn.asked:
            return Decided(turn.actions)

        if card := yes_or_no.agreed_to(turn, heard):
            decided = await self._act(turn, card.id, deadline, yes=True)
            return replace(decided, is_all=not heard.asks_beside_yes, card_again=_next_card(turn, card))
        if card := yes_or_no.refused(turn, heard) or second_thoughts.withdrawn(turn, heard):
            decided = await self._act(turn, card.id, deadline, yes=False)
            is_all = not (heard.says_more and heard.refuses)
            return replace(decided, is_all=is_all, card_again=_next_card(turn, card))
        if answers := second_thoughts.answer(turn, heard):
            return Decided(turn.actions, answers, is_all=not heard.says_more)
        return _undecided(turn, heard)

    async def close_corrected(self, turn: Turn, heard: Heard, draft: Draft) -> Draft:
        """After "no, make it $30", the card for $20 must not stay live beside the new one."""
        question = turn.screen.agenda.question
        asking = [answer for answer in draft.answers if answer.asks]
        if not (question and heard.answers_the_question and turn.typed and asking):
            return draft
        shown = {card.action_id for each in asking for card in each.told.cards if card.type == "confirm"}
        if question.action_id in shown or question.action_id not in (each.id for each in turn.open_cards):
            return draft
        closed = present(await self.actions.decline(question.action_id), turn.say)
        return replace(draft, answers=[Answer(replace(closed, message="")), *draft.answers])

    async def drop_refused(self, turn: Turn, heard: Heard, draft: Draft) -> Draft:
        """A "no, rather tomorrow" reads like a correction. It must not bring the very same card back."""
        declined = {each.id for each in turn.actions if each.state == State.DECLINED}
        shown = turn.screen.confirm_cards if heard.refuses else []
        refused = [(each.title, each.lines) for each in shown if each.action_id in declined]
        kept = []
        for answer in draft.answers:
            cards = [each for each in answer.told.cards if each.type == "confirm"]
            if len(cards) == 1 and (cards[0].title, cards[0].lines) in refused:
                await self.actions.decline(cards[0].action_id)
            else:
                kept.append(answer)
        return replace(draft, answers=kept)

    async def _act(self, turn: Turn, action_id: str, deadline: Deadline, *, yes: bool) -> Decided:
        if turn.conversation.by_email and turn.typed:  # anyone can write any From
            action = await self.actions.get(action_id)
            if yes or action.state != State.PROPOSED:
                return Decided(turn.actions, [_with_its_link(turn, action, yes=yes)], is_all=True)
        turn.context.report(turn.say("progress.change"), [])
        if yes:
            action = await self.actions.confirm(action_id, turn.conversation.id, deadline)
        else:
            action = await self.actions.decline(action_id)
        result = present(action, turn.say)
        if action.state == State.UNVERIFIED and self.can_email:
            result.message += f" {turn.say('code.offer')}"
            result.cards.append(menu(turn.say, ["send_code"]))
        actions = [*(each for each in turn.actions if each.id != action.id), action]
        return Decided(actions, [Answer(result)], is_all=True, confirmed=yes)


def _with_its_link(turn: Turn, action: Action, *, yes: bool) -> Answer:
    """An email may close a card, which changes nothing. To confirm or withdraw takes the mailed link."""
    if not yes and can_move(action.state, State.DECLINED):
        return second_thoughts.offer_to_withdraw(turn, [action])
    return Answer(present(action, turn.say))


def _next_card(turn: Turn, answered: Action) -> Action | None:
    """Of the changes that were proposed together, the next now comes before the customer alone."""
    together = (
        each for each in turn.open_cards if each.request == answered.request and each.id != answered.id
    )
    return next(together, None)


def _undecided(turn: Turn, heard: Heard) -> Decided:
    """A yes that cannot count, or a reply to the card that is no answer, gets one card to answer."""
    yes = heard.stance if heard.stance and heard.stance.agrees and not heard.stance.rest else None
    shown = [each for each in yes_or_no.on_screen(turn) if each in turn.open_cards]
    if yes and len(shown) > 1:
        meant = [each for each in shown if each.tool in yes.tools] or shown
        return Decided(turn.actions, is_all=True, card_again=meant[0])
    if shown and (heard.stance or all(_is_about(shown[0], each, turn) for each in heard.requests)):
        return Decided(turn.actions, card_again=shown[0], card_first=heard.asks_beside_yes)
    if yes and (
        yes.verbs or (yes.firm and not heard.answers_the_question)
    ):  # to a card that has scrolled away
        meant = [each for each in turn.open_cards if yes_or_no.only_restates(yes, each)]
        return Decided(
            turn.actions, is_all=bool(meant and yes.verbs), card_again=meant[-1] if meant else None
        )
    question = turn.screen.agenda.question
    asked = [each for each in turn.open_cards if question and each.id == question.action_id]
    is_answer = heard.stance and heard.stance.is_bare  # an "ok" or a "no" after a side question
    return Decided(turn.actions, card_again=asked[0] if asked and is_answer else None)


def _is_about(card: Action, request: Request, turn: Turn) -> bool:
    """A remark, or what a customer asks before deciding: "wait, who pays the postage?"."""
    text = turn.language.respell(request.text)
    bears_on_it = turn.language.tools(text) & {card.tool, "request_refund"} or turn.language.hedges.search(
        text
    )
    is_a_question = request.intent in ("policy_question", "refund_status")
    return request.intent == "remark" or (is_a_question and bool(bears_on_it))
