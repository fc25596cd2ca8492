"""The timeline of one turn. A span holds names and timings, never a customer's words or details."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import structlog


@dataclass
class Span:
    event_type: str
    name: str
    model_name: str | None
    start_ms: int
    duration_ms: int = 0
    error_type: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass
class Trace:
    id: str
    started: float = field(default_factory=time.monotonic)
    spans: list[Span] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return sum(each.input_tokens + each.output_tokens for each in self.spans)

    def elapsed_ms(self) -> int:
        return round((time.monotonic() - self.started) * 1000)


_current: ContextVar[Trace] = ContextVar("trace")
_innermost: ContextVar[Span] = ContextVar("span")


def start_trace(continuing: str | None = None) -> Trace:
    """Begin a trace for this task and the tasks that it starts, under a new id or an earlier trace's."""
    trace = Trace(continuing or secrets.token_hex(16))
    _current.set(trace)
    return trace


def current_trace() -> Trace:
    return _current.get(None) or start_trace()


def current_span() -> Span:
    return _innermost.get()


@contextmanager
def span(event_type: str, name: str, model_name: str | None = None) -> Iterator[Span]:
    trace = current_trace()
    entry = Span(event_type, name, model_name, trace.elapsed_ms())
    trace.spans.append(entry)
    outer = _innermost.set(entry)
    try:
        yield entry
    except BaseException as error:
        entry.error_type = str(getattr(error, "error_type", type(error).__name__))
        raise
    finally:
        _innermost.reset(outer)
        entry.duration_ms = trace.elapsed_ms() - entry.start_ms
        structlog.get_logger().info(
            name,
            trace_id=trace.id,
            event_type=event_type,
            model_name=model_name,
            duration_ms=entry.duration_ms,
            error_type=entry.error_type,
        )


def note(event_type: str, name: str, error_type: str | None = None) -> None:
    """Record something that took no time."""
    with span(event_type, name) as entry:
        entry.error_type = error_type
