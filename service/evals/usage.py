"""What a run cost, how long its turns took, and how often a guard stepped in: all from the traces."""

import math
from collections.abc import Sequence
from typing import Any

from fallbacks.trace import Span
from service.ops.recorder import cost_of
from service.settings import OpsSettings
from service.store.tables import TurnRecord

BAD_CALLS = ("unknown_tool", "bad_json", "bad_schema")


def usage(turns: Sequence[TurnRecord], prices: OpsSettings) -> dict[str, Any]:
    spans = [span for turn in turns for span in turn.spans]
    seconds = sorted(turn.duration_ms / 1000 for turn in turns if turn.outcome) or [0]

    def errors(*kinds: str) -> list[str]:
        return [span.error_type or "" for span in spans if span.event_type in kinds]

    return {
        "cost": cost(spans, prices),
        "turn_seconds": {
            name: round(seconds[math.ceil(share * len(seconds)) - 1], 2)
            for name, share in (("p50", 0.5), ("p95", 0.95), ("max", 1))
        },
        "guards": {
            "reasks": len(errors("reask")),
            "checked_replies": len(errors("checker")),
            "stopped_replies": sum(map(bool, errors("reply_check"))),
            "rejected_calls": sum(error.startswith("business.") for error in errors("tool_call"))
            + sum(error.endswith(BAD_CALLS) for error in errors("reask")),
            "fallbacks": len(errors("fallback", "failover")),
        },
    }


def cost(spans: Sequence[Span], prices: OpsSettings) -> dict[str, float]:
    calls = [span for span in spans if span.event_type == "model_call"]
    return {
        "model_calls": len(calls),
        "input_tokens": sum(call.input_tokens for call in calls),
        "output_tokens": sum(call.output_tokens for call in calls),
        "total": round(sum(cost_of(call, prices) for call in calls), 6),
    }
