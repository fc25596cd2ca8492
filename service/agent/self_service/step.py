from dataclasses import dataclass

from service.agent.turn import Answer
from service.store.agenda import Request
from tools.writes import Arguments


@dataclass(frozen=True)
class Proposal:
    """The tool call that a request amounts to."""

    request: Request
    tool: str
    arguments: Arguments
    remark: str = ""  # why it is not quite what was asked


Step = Proposal | Answer  # or else the question that comes first
