"""Exports finished traces over OTLP/HTTP, under OpenTelemetry's GenAI names."""

import asyncio
from typing import Any

from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.trace import SpanKind, StatusCode, set_span_in_context

from fallbacks.trace import Span
from service.ops.objective import is_fault
from service.settings import Settings
from service.store.tables import TurnRecord

MILLISECOND = 1_000_000  # in nanoseconds
TIMEOUT = 3  # seconds: a collector that is down must not hold up a restart


class OurIds(RandomIdGenerator):
    """So that a reply's `X-Trace-Id` finds its trace in Jaeger too."""

    trace_id = 0

    def generate_trace_id(self) -> int:
        return self.trace_id


class Exporter:
    def __init__(self, settings: Settings) -> None:
        secret = settings.otlp_authorization
        sender = OTLPSpanExporter(
            f"{str(settings.otlp_endpoint).rstrip('/').removesuffix('/v1/traces')}/v1/traces",
            headers={"Authorization": secret.get_secret_value()} if secret else None,
            timeout=TIMEOUT,
        )
        self._settings = settings
        self._ids = OurIds()
        # Not the global provider: the vendors' SDKs would add spans of their own to that.
        self._provider = TracerProvider(
            resource=Resource.create({"service.name": "waybill"}), id_generator=self._ids
        )
        self._provider.add_span_processor(BatchSpanProcessor(sender))
        self._tracer = self._provider.get_tracer("waybill")

    def export(self, turn: TurnRecord) -> None:
        """Only queues: a thread does the sending."""
        self._ids.trace_id = int(turn.trace_id, 16)
        end = int(turn.at.timestamp() * 1000) * MILLISECOND
        start = end - turn.duration_ms * MILLISECOND
        about = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.name": "waybill",
            "gen_ai.conversation.id": turn.conversation_id,
            "waybill.level": turn.level,
        }
        root = self._tracer.start_span("invoke_agent waybill", Context(), attributes=about, start_time=start)
        for span in turn.spans:
            name, attributes = self._described(span)
            began = start + span.start_ms * MILLISECOND
            kind = (
                SpanKind.CLIENT if span.event_type in ("model_call", "provider_call") else SpanKind.INTERNAL
            )
            child = self._tracer.start_span(
                name, set_span_in_context(root), kind, attributes, start_time=began
            )
            if span.error_type:
                child.set_attribute("error.type", span.error_type)
            if is_fault(span):
                child.set_status(StatusCode.ERROR)
            child.end(began + span.duration_ms * MILLISECOND)
        root.end(end)

    async def close(self) -> None:
        await asyncio.to_thread(self._provider.shutdown)

    def _described(self, span: Span) -> tuple[str, dict[str, Any]]:
        match span.event_type:
            case "model_call":
                dialect = getattr(self._settings, f"{span.name}_model").partition(":")[0]
                return f"chat {span.model_name}", {
                    "gen_ai.operation.name": "chat",
                    "gen_ai.provider.name": dialect.removesuffix("-chat"),
                    "gen_ai.request.model": span.model_name,
                    "gen_ai.usage.input_tokens": span.input_tokens,
                    "gen_ai.usage.output_tokens": span.output_tokens,
                }
            case "tool_call" | "write":
                about = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": span.name}
                return f"execute_tool {span.name}", about
        return f"{span.event_type} {span.name}", {}
