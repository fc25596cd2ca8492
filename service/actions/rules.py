"""Rules, and the verdicts that they give."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import cache, cached_property
from operator import attrgetter

import rule_engine
from pydantic import BaseModel, field_validator

from service.actions.constraints import Constraint, values_at
from service.store.facts import Facts, Severity, Verdict
from tools.records import Order, Status
from tools.writes import Arguments

IMPORTED_ORDER = "imported_order"  # approving this rule says that a person has made the change by hand
NAME = re.compile(r"\b(?:action|order|clock|write)\.\w+")
ENTRY = re.compile(r"(?<=\.)(attributes|options|arguments)((?:\.\w+)+)")


@cache
def _compiled(expression: str) -> rule_engine.Rule:
    types = rule_engine.type_resolver_from_dataclass(Facts, strict=False)  # an argument can be of any type
    # rule-engine writes `attributes.colour` as `attributes&["colour"]`, which is null if there is none.
    expression = ENTRY.sub(lambda found: found[1] + re.sub(r"\.(\w+)", r'&["\1"]', found[2]), expression)
    try:
        return rule_engine.Rule(
            expression, rule_engine.Context(type_resolver=types, resolver=rule_engine.resolve_attribute)
        )
    except rule_engine.EngineError as error:
        raise ValueError(error.message) from error


class Rule(BaseModel, extra="forbid"):
    severity: Severity
    when: str
    expected: str = ""
    reply: str = "rule.refused"  # what the customer is told, if it is hard
    hand_over: bool = False
    fix: dict[str, str] = {}
    fixed: bool = False

    @field_validator("when")
    @classmethod
    def _is_a_condition(cls, when: str) -> str:
        if _compiled(when).statement.expression.result_type != rule_engine.DataType.BOOLEAN:
            raise ValueError("this is not a true-or-false condition")
        return when

    @field_validator("fix")
    @classmethod
    def _compiles(cls, fix: dict[str, str]) -> dict[str, str]:
        return {argument: _compiled(expression).text for argument, expression in fix.items()}

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(NAME.findall(re.sub(r"""(["']).*?\1""", "", self.when))))

    def fixed_arguments(self, facts: Facts) -> Arguments:
        values = {
            argument: _compiled(expression).evaluate(facts) for argument, expression in self.fix.items()
        }
        return {name: float(value) if isinstance(value, Decimal) else value for name, value in values.items()}


class Rules(BaseModel, extra="forbid"):
    rules: dict[str, Rule] = {}
    refund_limits: dict[str, Decimal] = {}
    transitions: dict[Status, list[Status]] = {}
    fields: dict[str, Constraint] = {}

    def judge(self, facts: Facts, *, after_write: bool = False) -> list[Verdict]:
        facts, verdicts = self._completed(facts), []
        for name, rule in self.rules.items():
            if any(each.startswith("write.") for each in rule.names) != after_write:
                continue
            severity, actual = rule.severity, {each: str(attrgetter(each)(facts)) for each in rule.names}
            try:
                if not _compiled(rule.when).evaluate(facts):
                    continue
                rule.fixed_arguments(facts)
            except rule_engine.EngineError as error:  # it pauses, and never passes
                severity, actual = "soft", actual | {"error": error.message}
            verdicts.append(
                Verdict(
                    rule=name,
                    severity=severity,
                    condition=rule.when,
                    actual=actual,
                    expected=rule.expected,
                    hand_over=rule.hand_over,
                )
            )
        return verdicts

    def inspect(self, arguments: Arguments, order: Order | None, now: datetime) -> Iterator[Verdict]:
        for path, constraint in self.fields.items():
            for value in values_at({"arguments": arguments, "order": order}, path.split(".")):
                if not constraint.holds(value, now):
                    yield Verdict(
                        rule=path,
                        severity="hard" if path.startswith("arguments.") else "soft",
                        condition=f"{path} is outside its constraint",
                        actual={path: str(value)},
                        expected=str(constraint),
                    )

    def _completed(self, facts: Facts) -> Facts:
        """With the three facts that the rules file itself supplies."""
        action = facts.action
        limit = self.refund_limits.get(action.currency)
        allowed = next((to for status, to in self.transitions.items() if status == facts.order.status), [])
        return replace(
            facts,
            action=replace(
                action,
                has_limit=limit is not None,
                refund_limit=Decimal("Infinity") if limit is None else limit,
                allowed_transition=not action.new_status or action.is_undo or action.new_status in allowed,
            ),
        )
