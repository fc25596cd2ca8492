import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import structlog

from fallbacks.errors import AgentError
from fallbacks.trace import current_trace


class _Logger(structlog.WriteLogger):
    def msg(self, message: str) -> None:
        with suppress(OSError):  # a full disk or a closed pipe must not cost a customer their reply
            super().msg(message)

    debug = info = warning = error = critical = msg


def configure_logs(level: int = logging.INFO) -> None:
    """One JSON object a line, on standard error."""
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.JSONRenderer(),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_name: _Logger(sys.stderr),
    )


def log_bug(error: BaseException) -> None:
    """Where it happened, but not its message or locals, which may quote a customer."""
    structlog.get_logger().error(
        "bug",
        trace_id=current_trace().id,
        event_type="bug",
        error_type=type(error).__name__,
        stack=[f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)],
    )


def log_if_a_bug(error: Exception) -> None:
    """An `AgentError` is an expected failure, and is in the trace already."""
    if not isinstance(error, AgentError):
        log_bug(error)


@contextmanager
def surviving_errors() -> Iterator[None]:
    """Go on after the block, whatever it raises."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        log_if_a_bug(error)
