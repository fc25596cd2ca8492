from pathlib import Path

import pytest

import prompts
from service.agent.claims.check import ReplyCheck


@pytest.fixture(scope="session")
def shipped():
    return Path(prompts.__file__).parent


@pytest.fixture(scope="session")
def check(shipped):
    return ReplyCheck.load([shipped])
