"""Everything that is checked before a write, on live data: ownership, the plan, field constraints, rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any

from sqlmodel import Session

from fallbacks.clock import Clock
from fallbacks.database import Database
from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import BusinessError
from fallbacks.trace import note
from prompts.catalog import Catalog
from service.actions.facts import facts_of
from service.actions.rulebook import Rulebook
from service.actions.rules import Rule, Rules
from service.actions.states import STATES
from service.store import action_rows
from service.store.done_changes import laid_over
from service.store.facts import ActionFacts, Facts, Verdict
from service.store.state import UNSENT, State
from service.store.tables import Action
from tools.records import Account, Order
from tools.sources import Sources
from tools.writes import Arguments, Balance, Fields, Plan, Record, Subject, Write, WriteTool, fields_of


@dataclass(frozen=True)
class Examined:
    record: Record  # with any done change that the shop's copy lacks
    arguments: Arguments  # with the warnings' fixes applied
    plan: Plan
    before: Fields  # those that the plan depends on or changes, as the shop itself has them
    facts: Facts
    verdicts: list[Verdict]
    refusal: Rule | None  # the first hard rule that holds

    def columns(self) -> dict[str, Any]:
        """What the journal keeps of every check."""
        why = self.refusal.reply if self.refusal else ""
        return {"seen": self.record, "facts": self.facts, "verdicts": self.verdicts, "why": why}


@dataclass(frozen=True)
class History:
    """What the journal knows that bears on an action."""

    done: Sequence[Action]  # to its order or account
    waiting: Sequence[Plan]  # to be done to it
    others_in_request: Sequence[State]
    latest_results: Sequence[State]  # of this customer's changes, the latest first

    @classmethod
    def load(cls, session: Session, action: Action) -> "History":
        others = action_rows.bearing_on(session, action)
        on_its_record = [each for each in others if each.record == action.record]
        return cls(
            [each for each in on_its_record if each.state == State.DONE],
            [each.plan for each in on_its_record if each.state in UNSENT and not each.undoes],
            [each.state for each in others if each.request == action.request],
            action_rows.latest_results(session, action.caller),
        )

    @property
    def failed_in_request(self) -> int:
        return sum(STATES[state].went_wrong or state == State.UNKNOWN for state in self.others_in_request)

    @property
    def failures_in_a_row(self) -> int:
        return len(list(takewhile(lambda state: state != State.DONE, self.latest_results)))


@dataclass(frozen=True)
class Checks:
    tools: Mapping[str, WriteTool]
    sources: Sources
    rulebook: Rulebook
    catalog: Catalog
    database: Database
    clock: Clock

    def terms(self, action: Action) -> Terms:
        """For a check that no turn gives a deadline: time to read the record, and one thing more."""
        return Terms(action.caller, Deadline.after(2 * self.sources.shop_timeout))

    async def read(self, action: Action, terms: Terms) -> Record:
        """The action's order or account as the shop has it now, if it is still its customer's."""
        viewer = action.viewer
        if action.order_id is None:
            if account := await self._account(viewer.customer_id, terms):
                return account
            raise BusinessError("refuse.no_account")
        order = await self.sources.order(action.order_id, terms)
        if order and viewer.owns(order):
            return order
        if viewer.is_guest:
            raise BusinessError("verify.needed", order_id=action.order_id)
        raise await self.sources.not_found(terms)

    async def examine(self, action: Action, in_shop: Record, terms: Terms) -> Examined:
        """Raises `BusinessError` when the arguments make no sense for this record."""
        rules, arguments = await self.rulebook.current(), action.arguments
        history = await self.database.read(History.load, action)
        order = laid_over(in_shop, history.done) if isinstance(in_shop, Order) else None
        record = order or in_shop

        verdicts = list(rules.inspect(arguments, order, self.clock.now()))
        if wrong := next((verdict for verdict in verdicts if verdict.severity == "hard"), None):
            raise BusinessError("refuse.field", field=wrong.rule.rpartition(".")[2])

        plan = await self._plan(action, arguments, record, history, terms)
        facts = self._facts(action, arguments, plan, record, history)
        judged = rules.judge(facts)
        warnings = [verdict for verdict in judged if verdict.severity == "warning"]
        if fixes := _fixes(rules, warnings, facts, arguments):
            arguments = arguments | fixes
            plan = await self._plan(action, arguments, record, history, terms)
            facts = self._facts(action, arguments, plan, record, history)
            judged = warnings + [verdict for verdict in rules.judge(facts) if verdict.severity != "warning"]
        verdicts += judged

        for verdict in verdicts:
            note("rule_verdict", verdict.rule, f"business.{verdict.severity}")
        refusal = next((rules.rules[each.rule] for each in verdicts if each.severity == "hard"), None)
        depends_on = () if action.undoes else self.tools[action.tool].depends_on
        before = fields_of(in_shop, [*depends_on, *plan.changes])
        return Examined(record, arguments, plan, before, facts, verdicts, refusal)

    async def was_sent_before(self, action: Action, terms: Terms) -> bool:
        """After a restore, the journal may have as waiting what the shop has had since."""
        return await self.sources.has_mark_of(write_of(action, action.plan), terms)

    def inverse(self, action: Action, plan: Plan) -> str | None:
        """The tool that would undo this action, if the shop has it. Money that was sent never comes back."""
        inverse = action.tool if action.undoes else self.tools[action.tool].inverse
        if isinstance(inverse, str) and inverse in self.sources.write_tools and not plan.transfers:
            return inverse
        return None

    async def _plan(
        self, action: Action, arguments: Arguments, record: Record, history: History, terms: Terms
    ) -> Plan:
        if action.undoes:
            return action.plan
        owner = record.customer_id if isinstance(record, Order) else record.id
        subject = Subject(
            record,
            account=lambda: self._account(owner, terms),
            product=lambda product_id: self.sources.product(product_id, terms),
            quote=lambda units: self.sources.quote(record.id, units, terms),
            key=action.id,
            waiting=history.waiting,
            policy=self.catalog.shop.returns,
            taxes_by_address=lambda: self.sources.taxes_by_address(record.id, terms),
        )
        own = {name: value for name, value in arguments.items() if name != "order_id"}
        make_plan = partial(self.tools[action.tool].plan, **own)
        try:
            plan = await make_plan(subject)
        except BusinessError:
            if not action.is_a_guests:
                raise
            # "That is the address already" would confirm a guess at what is masked.
            masked = record.model_copy(update={"address": record.address.masked()})
            plan = await make_plan(replace(subject, record=masked))
        return Plan.model_validate(plan.model_dump(mode="json"))  # as it will read from the journal

    def _facts(
        self, action: Action, arguments: Arguments, plan: Plan, record: Record, history: History
    ) -> Facts:
        about = ActionFacts(
            tool=action.tool,
            reason=arguments.get("reason", ""),
            arguments=arguments,
            confident=action.confident,
            has_inverse=self.inverse(action, plan) is not None,
            is_undo=bool(action.undoes),
            request_size=len(history.others_in_request) + 1,
            failed_in_request=history.failed_in_request,
            failures_in_a_row=history.failures_in_a_row,
        )
        local_now = self.clock.now().astimezone(self.catalog.shop.time_zone)
        return facts_of(about, plan, record, action.created_at, local_now)

    async def _account(self, customer_id: str | None, terms: Terms) -> Account | None:
        return await self.sources.account(customer_id, terms) if customer_id else None


def is_void(action: Action, examined: Examined) -> bool:
    """Whether the change is no longer the one that was on the card."""
    return (action.before, action.plan.on_the_card) != (examined.before, examined.plan.on_the_card)


def write_of(action: Action, plan: Plan, balance: Balance | None = None) -> Write:
    return Write(
        key=action.id,
        tool=action.tool,
        record=action.record,
        arguments=action.arguments,
        before=action.before,
        changes=plan.changes,
        transfers=plan.transfers,
        units=plan.units,
        balance=balance,
    )


def _fixes(rules: Rules, warnings: list[Verdict], facts: Facts, arguments: Arguments) -> Arguments:
    fixes: Arguments = {}
    for warning in warnings:
        fixes |= rules.rules[warning.rule].fixed_arguments(facts)
    return {name: value for name, value in fixes.items() if name in arguments}
