"""The only errors that cross a boundary (a model, a tool, the database)."""

from typing import Literal

from fallbacks.trace import current_trace

ErrorClass = Literal["model", "tool", "orchestration", "business"]
Level = Literal["primary", "backup", "faq", "self_service", "canned", "human"]


class AgentError(Exception):
    retryable = False
    # Whether the dependency is at fault, and not this one request. Only outages count against a breaker.
    outage = False

    def __init__(self, error_class: ErrorClass, code: str, detail: str = "") -> None:
        super().__init__(detail or code)
        self.error_class = error_class
        self.code = code
        self.trace_id = current_trace().id

    @property
    def error_type(self) -> str:
        """Safe to log, unlike the detail, which may quote a customer."""
        return f"{self.error_class}.{self.code}"


class RetryableError(AgentError):
    """The same call may work in a moment."""

    retryable = True
    outage = True

    def __init__(
        self, error_class: ErrorClass, code: str, detail: str = "", *, retry_after: float | None = None
    ) -> None:
        super().__init__(error_class, code, detail)
        self.retry_after = retry_after


class FallbackError(AgentError):
    """The same call will not work, but something else may: `level`, or whatever comes next."""

    def __init__(
        self,
        error_class: ErrorClass,
        code: str,
        detail: str = "",
        *,
        level: Level | None = None,
        outage: bool = False,
    ) -> None:
        super().__init__(error_class, code, detail)
        self.level = level
        self.outage = outage


class NotSent(FallbackError):
    """There is proof that a write never ran, so it is safe to send it again later."""

    def __init__(self, cause: AgentError) -> None:
        super().__init__(cause.error_class, cause.code, outage=cause.outage)
        self.retry_after = cause.retry_after if isinstance(cause, RetryableError) else None


class FatalError(AgentError):
    """Nothing automatic will help."""


class BusinessError(FatalError):
    """A true answer of "no". It is never retried or degraded: `code` names the reply that explains it."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__("business", code)
        self.values = values


class OutputValidationError(AgentError):
    """A model wrote something unusable. The detail tells it what to correct."""

    def __init__(self, code: str, detail: str, raw_output: str) -> None:
        super().__init__("model", code, detail)
        self.raw_output = raw_output
