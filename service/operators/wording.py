"""A change in an operator's words, for the console and for notifications. None of it quotes a customer."""

from dataclasses import dataclass
from functools import cache

from fallbacks.errors import BusinessError
from prompts.catalog import Catalog
from prompts.files import read_model
from prompts.replies import Replies
from service.actions.receipts import title_of
from service.actions.rulebook import DEFAULTS
from service.actions.rules import Rules
from service.actions.states import STATES
from service.actions.suggestions import Forbidden
from service.store.facts import Verdict
from service.store.state import State
from service.store.tables import Action

ONLY_A_REFUND = ("request_refund", "refund_items")


@cache
def _shipped_conditions() -> dict[str, str]:
    return {name: rule.when for name, rule in read_model(DEFAULTS, Rules).rules.items()}


@dataclass(frozen=True)
class Wording:
    catalog: Catalog
    say: Replies

    def __call__(self, key: str, /, **values: object) -> str:
        """A key with no words, such as a fork's own field, is shown as it is."""
        text = self.catalog.console[self.say.language].get(key, key.rpartition(".")[2])
        return text.format(**values) if values else text

    def has(self, key: str) -> bool:
        return key in self.catalog.console[self.say.language]

    def title(self, action: Action) -> str:
        what = title_of(action.tool, action.record, self.say)
        return self("undo_of", what=what) if action.undoes else what

    def state(self, action: Action) -> str:
        if action.state == State.PROPOSED:
            return self("state.proposed")
        return self.say(f"receipt.{STATES[action.state].told}")

    def button(self, action: Action) -> str:
        """What approving it does, such as "Refund $80.00"."""
        what = self(f"do.{action.tool}") if self.has(f"do.{action.tool}") else self("do.other")
        for kind in ("payment", "refund"):
            if amounts := [each.amount for each in action.plan.transfers if each.kind == kind]:
                key = "do.only_refund" if action.tool in ONLY_A_REFUND else f"do.with_{kind}"
                what = self(key, what=what, amount=self.say.money(sum(amounts[1:], amounts[0])))
        return what

    def why_it_stopped(self, action: Action, sentence: str = "why.because") -> str:
        causes = [self._cause(each, action) for each in action.verdicts if each.severity != "warning"]
        return self(sentence, causes=self.say.listed(causes)) if causes else ""

    def why_refused(self, error: BusinessError) -> str:
        if isinstance(error, Forbidden):
            causes = [self._cause(each, error.draft) for each in error.verdicts]
            return self("why.forbidden", causes=self.say.listed(causes))
        return self.say.either(error.code, "state.rejected", **error.values)

    def why_not_undone(self, undo: Action) -> str:
        """Nothing for one that is done, or still under way."""
        if undo.state == State.REJECTED:
            return self.why_it_stopped(undo, "undo.because") or self("undo.gone")
        return self(f"undo.{undo.state}") if self.has(f"undo.{undo.state}") else ""

    def _cause(self, verdict: Verdict, action: Action) -> str:
        """A shipped rule's words would be false of a shop's own rule with the same name."""
        if verdict.rule == "needs_approval":  # which most shops narrow down
            if verdict.actual.get("action.moves_money") == "True":
                return self("why.moves_money")
            if verdict.actual.get("action.has_inverse") == "False":
                return self("why.no_undo")
        is_shipped = verdict.condition == _shipped_conditions().get(verdict.rule)
        if is_shipped and action.facts and "error" not in verdict.actual:
            return self(f"why.{verdict.rule}", days=action.facts.order.days_since_delivery)
        key = "why.own_rule" if verdict.expected else "why.own_rule_alone"
        return self(key, rule=verdict.rule.replace("_", " "), expected=verdict.expected)
