from datetime import date
from pathlib import Path

import pytest

import prompts
from service.agent.screen import Screen
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.understand import Listener

SHIPPED = Path(prompts.__file__).parent
TODAY = date(2026, 3, 12)  # A Thursday.


@pytest.fixture(scope="session")
def classifier():
    return Classifier.load([SHIPPED])


@pytest.fixture
def read(classifier):
    return classifier.read


@pytest.fixture
def understand(classifier):
    """As the first message of a conversation."""

    def understand(text, today=TODAY):
        listener = Listener(classifier, classifier.language_of(text) or "en", Screen.of([], []), today)
        return listener.understand(text, None)

    return understand


@pytest.fixture
def request_in(understand):
    return lambda text, today=TODAY: understand(text, today).requests[0]
