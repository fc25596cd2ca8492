from datetime import date
from pathlib import Path

import pytest

import prompts
from service.agent.understanding.classifier import Classifier

SHIPPED = Path(prompts.__file__).parent
TODAY = date(2026, 3, 12)  # A Thursday.


@pytest.fixture(scope="session")
def classifier():
    return Classifier.load([SHIPPED])


@pytest.fixture
def read(classifier):
    return lambda text, today=TODAY: classifier.read(text, today)
