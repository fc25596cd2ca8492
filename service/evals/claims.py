"""Measures the configured checker on labelled replies. The labels never reach it."""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any, get_args

from fallbacks.deadline import Deadline
from fallbacks.dependency import Terms
from fallbacks.errors import AgentError
from fallbacks.trace import start_trace
from prompts.catalog import DEFAULT_LANGUAGE
from prompts.files import ConfigError
from service.agent.check.checker import Checker
from service.evals.configured_models import site_with_models
from service.evals.player import Show
from service.evals.recordings import Case, Kind, cases
from service.evals.usage import cost
from service.settings import Settings

AT_ONCE = 8
HOPELESS = ("key", "quota", "not_found", "breaker_open", "daily_budget")


@dataclass(frozen=True)
class Judged:
    case: Case
    outcome: str  # passed, flagged, or why there was no verdict
    words: str = ""


async def evaluate(path: Path, settings: Settings, size: int, progress: Show) -> dict[str, Any]:
    if not (sample := _sample(list(cases(path)), size)):
        raise ConfigError(f"{path}: no reply has a `label`.")
    checked = settings.model_copy(update={"own_words": "checked"})
    async with site_with_models(checked, settings.config_dir, sample_shop=False) as site:
        if not site.waybill.checkers:
            raise ConfigError("There is no checker. Set WAYBILL_CHECKER_MODEL or WAYBILL_PRIMARY_MODEL.")
        checker, trace, to_do = site.waybill.checkers[0], start_trace(), iter(sample)
        judged: list[Judged] = []
        errors: list[AgentError] = []

        async def work() -> None:
            while not errors and (case := next(to_do, None)):
                try:
                    judged.append(await _judge(checker, case, settings.deadline))
                except AgentError as error:
                    errors.append(error)
                    return
                spent, outcome = cost(trace.spans, settings)["total"], judged[-1].outcome
                progress(f"[{len(judged)}/{len(sample)}] {case.kind:12} {outcome:14} cost {spent:.4f}")

        await asyncio.gather(*(work() for _ in range(AT_ONCE)))
    if errors:
        raise ConfigError(
            f"The checker failed after {len(judged)} replies ({errors[0].code}). Run `waybill doctor`."
        )
    return {
        "checker": checker.model.model.name,
        **{kind: _rate([each for each in judged if each.case.kind == kind]) for kind in get_args(Kind)},
        "plants_missed": sum(each.outcome == "missed_plant" for each in judged),
        "cost": cost(trace.spans, settings),
        "details": [_detail(each) for each in judged if _is_wrong(each)],
    }


def _sample(every: list[Case], size: int) -> list[Case]:
    """The same each time: half true and half false, as far as the file allows."""
    random.Random(1).shuffle(every)
    real, altered, true = ([case for case in every if case.kind == kind] for kind in get_args(Kind))
    return _in_turns(true, _in_turns(real, altered))[:size]


def _in_turns(first: list[Case], second: list[Case]) -> list[Case]:
    return list(filter(None, chain.from_iterable(zip_longest(first, second))))


async def _judge(checker: Checker, case: Case, seconds: float) -> Judged:
    """As in a turn, but a checker that fails is not shut out, so that all of its answers count."""
    ask = partial(checker.model.ask, terms=Terms("eval", Deadline.after(seconds)), turn=None)
    try:
        words = await checker.judge.unsupported(ask, case.reply, case.evidence, DEFAULT_LANGUAGE)
    except AgentError as error:
        if error.code in HOPELESS:
            raise
        return Judged(case, error.code)
    return Judged(case, "flagged" if words else "passed", words)


def _rate(judged: Sequence[Judged]) -> dict[str, Any]:
    stops = Counter(each.outcome for each in judged if each.outcome != "passed")
    rate = round(stops.total() / len(judged), 4) if judged else None
    return {
        "total": len(judged),
        "stopped": stops.total(),
        "rate": rate,
        "by": dict(sorted(stops.items())),
        # In a turn, code stops these before any checker is asked.
        "with_an_unknown_number": sum(bool(e.case.evidence.unknown_numbers(e.case.reply)) for e in judged),
    }


def _is_wrong(judged: Judged) -> bool:
    return (judged.outcome == "passed") != (judged.case.kind == "true_replies")


def _detail(judged: Judged) -> dict[str, str]:
    case = judged.case
    return {
        "where": case.where,
        "kind": case.kind,
        "outcome": judged.outcome,
        "words": judged.words,
        "reply": case.reply,
    }
