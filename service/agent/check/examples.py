"""A few replies that are known to be true or false, with which a checker is tried."""

from functools import cache

from pydantic import BaseModel

from prompts.catalog import SHIPPED
from prompts.files import read_model
from service.agent.check.evidence import Evidence


class Examples(BaseModel):
    evidence: Evidence
    supported: list[str]
    unsupported: list[str]


@cache
def examples() -> Examples:
    return read_model(SHIPPED / "model" / "checker_examples.yaml", Examples, typed=True)
