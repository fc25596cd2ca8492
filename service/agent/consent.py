"""The customer's yes, no or second thoughts about a change. Only code hears these, never a model."""

import json
from dataclasses import dataclass, field, replace

from fallbacks.deadline import Deadline
from service.actions.actions import Actions
from service.actions.receipts import present, title_of
from service.actions.states import can_move
from service.agent.turn import Answer, Draft, Turn, menu, told
from service.agent.understanding.heard import Heard, Objection
from service.agent.understanding.items import items_named
from service.agent.understanding.reading import Stance
from service.agent.understanding.stances import tokens
from service.store.agenda import Question, Request
from service.store.state import State
from service.store.tables import Action
from tools.records import Order

# What else a customer may call the change on a card: "yes, refund me" to a return.
ALSO_MEANS = {"return_items": "request_refund", "change_items": "exchange_items"}


@dataclass(frozen=True)
class Decided:
    actions: list[Action]  # the conversation's, as they now stand
    answers: list[Answer] = field(default_factory=list)
    is_all: bool = False  # the message asked for nothing else
    confirmed: bool = False
    card_again: Action | None = None


@dataclass(frozen=True)
class Consent:
    actions: Actions
    can_email: bool

    async def decide(self, turn: Turn, heard: Heard, deadline: Deadline) -> Decided:
        if heard.press and heard.press.intent in ("confirm", "decline"):
            action_id = heard.press.values.get("action_id", "")
            if not await self.actions.was_offered(action_id, turn.conversation.id):
                return Decided(turn.actions, is_all=True)
            return await self._act(turn, action_id, deadline, yes=heard.press.intent == "confirm")
        if heard.press or not turn.asked:
            return Decided(turn.actions)

        if answer := _answer_to_card(turn, heard):
            card, yes = answer
            decided = await self._act(turn, card.id, deadline, yes=yes)
            # Of the changes that were proposed together, the next now comes before them alone.
            others = (each for each in turn.open_cards if each.request == card.request and each.id != card.id)
            is_all = not heard.asks_beside_yes if yes else not heard.says_more
            return replace(decided, is_all=is_all, card_again=next(others, None))
        if doubted := _second_thoughts(turn, heard):
            return Decided(turn.actions, _offers_to_withdraw(turn, doubted), is_all=not heard.says_more)
        if late := _too_late(turn, heard):
            return Decided(turn.actions, late, is_all=not heard.says_more)
        return _undecided(turn, heard)

    async def close_corrected(self, turn: Turn, heard: Heard, draft: Draft) -> list[Answer]:
        """After "no, make it $30", the card for $20 must not stay live beside the new one."""
        question = turn.screen.agenda.question
        asking = [answer for answer in draft.answers if answer.asks]
        if not (question and heard.answers_the_question and turn.typed and asking):
            return []
        shown = {card.action_id for each in asking for card in each.told.cards if card.type == "confirm"}
        if question.action_id in shown or question.action_id not in (each.id for each in turn.open_cards):
            return []
        closed = present(await self.actions.decline(question.action_id), turn.say)
        return [Answer(replace(closed, message=""))]

    async def _act(self, turn: Turn, action_id: str, deadline: Deadline, *, yes: bool) -> Decided:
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


def _answer_to_card(turn: Turn, heard: Heard) -> tuple[Action, bool] | None:
    """The action that the message agrees to or refuses, and which of the two."""
    stance, question = heard.stance, turn.screen.agenda.question
    if question and question.ask == "withdraw" and stance and stance.agrees and not stance.rest:
        shown = (card.action_id for card in turn.screen.cards if card.type == "receipt")
        if question.action_id in shown and stance.tools <= {"cancel_order"}:
            return next((each, False) for each in turn.actions if each.id == question.action_id)

    refused = [card for card in turn.open_cards if any(_names(each, card) for each in heard.objections)]
    if len(refused) == 1 and not turn.conversation.operator:
        return refused[0], False
    on_screen = _on_screen(turn)
    if not stance or heard.objections or len(on_screen) != 1:
        return None
    (card,) = on_screen
    if stance.is_bare and _asked_more(turn):
        return None
    if not stance.agrees:  # but "no, cancel it" may mean either
        return (
            None if "?" in stance.rest or (card.tool in stance.tools and not stance.rest) else (card, False)
        )
    repeats_the_request = turn.text == turn.screen.last_typed and not stance.is_bare
    return (card, True) if _only_restates(stance, card) and not repeats_the_request else None


def _on_screen(turn: Turn) -> list[Action]:
    """An expired card too, so that a late yes is told what became of it."""
    actions = {each.id: each for each in turn.actions if each.state in (State.PROPOSED, State.EXPIRED)}
    return [actions[card.action_id] for card in turn.screen.confirm_cards if card.action_id in actions]


def _asked_more(turn: Turn) -> bool:
    """Whether the reply put a question of its own beside code's question about the card."""
    beside = turn.screen.text.rpartition("\n\n")[0]
    return any(mark in beside for mark in "?？¿")


def _only_restates(yes: Stance, card: Action) -> bool:
    """True of "yes, cancel 1001", and not of "yes, but only the socks" or "yes, and 1002"."""
    if not all(card.tool in verb or ALSO_MEANS.get(card.tool) in verb for verb in yes.verbs):
        return False
    amounts = [transfer.amount.amount for transfer in (*card.plan.transfers, *card.plan.later)]
    own_words = [card.order_id or "", *map(str, amounts), *(f"{amount.normalize():f}" for amount in amounts)]
    if isinstance(card.seen, Order):
        arguments = json.dumps(card.arguments)
        items = [item for item in card.seen.items if json.dumps(item.id) in arguments] or card.seen.items
        if len(items) == 1:  # naming one of several would narrow it
            own_words.append(items[0].name)
    return set(yes.rest) <= set(tokens(" ".join(own_words)))


def _names(objection: Objection, action: Action) -> bool:
    items = action.seen.items if isinstance(action.seen, Order) else []
    return (
        action.tool in objection.tools
        and (not objection.order_ids or action.order_id in objection.order_ids)
        and (not objection.thing or bool(items_named(objection.thing, items)))
    )


def _second_thoughts(turn: Turn, heard: Heard) -> list[Action]:
    """The confirmed changes that the customer may be taking back."""
    withdrawable = [each for each in turn.under_way if can_move(each.state, State.DECLINED)]
    if named := [each for each in withdrawable if any(_names(no, each) for no in heard.objections)]:
        return named
    stance, screen = heard.stance, turn.screen
    if not stance or stance.agrees or heard.says_more or screen.agenda.question:
        return []
    shown = [card.action_id for card in screen.cards if card.type == "receipt"]
    return [each for each in withdrawable if each.id in shown]


def _offers_to_withdraw(turn: Turn, actions: list[Action]) -> list[Answer]:
    """Code says that they still stand, so that no model can answer "all right" while they go ahead."""
    receipts = [card for action in actions for card in present(action, turn.say).cards]
    titles = [title_of(action.tool, action.record, turn.say) for action in actions]
    if len(actions) > 1:
        return [told(turn.say("change.withdraw_which", titles=titles), *receipts)]
    question = Question(ask="withdraw", request=Request(intent="other"), action_id=actions[0].id)
    return [told(turn.say("change.withdraw", title=titles[0]), *receipts, question=question)]


def _too_late(turn: Turn, heard: Heard) -> list[Answer]:
    """A "don't" that names a change which has been made, or has been sent."""
    sent = (each for each in turn.actions if each.write and each.state != State.FAILED)
    named = [present(each, turn.say) for each in sent if any(_names(no, each) for no in heard.objections)]
    if not named:
        return []
    return [*map(Answer, named), told(turn.say("change.too_late"), menu(turn.say, ["human"]))]


def _undecided(turn: Turn, heard: Heard) -> Decided:
    """A yes that cannot count, or a reply to the card that is no answer, gets one card to answer."""
    stance = heard.stance
    on_screen = [each for each in _on_screen(turn) if each in turn.open_cards]
    if stance and stance.agrees and len(on_screen) > 1 and not stance.rest:
        meant = [each for each in on_screen if each.tool in stance.tools] or on_screen
        return Decided(turn.actions, is_all=True, card_again=meant[0])
    if on_screen and (stance or all(each.intent == "remark" for each in heard.requests)):
        return Decided(turn.actions, card_again=on_screen[0])
    if stance and stance.agrees and not (stance.rest or (heard.answers_the_question and stance.is_bare)):
        meant = [each for each in turn.open_cards if _only_restates(stance, each)]
        if meant and (stance.firm or stance.verbs):
            return Decided(turn.actions, is_all=bool(stance.verbs), card_again=meant[-1])
    return Decided(turn.actions)
