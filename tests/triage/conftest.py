import pytest

from tests.support.visits import Visit
from trailview.bundle.bundle import Bundle


@pytest.fixture
def visit():
    return Visit()


@pytest.fixture
def assessed(folder):
    return lambda visit: Bundle.open(folder(visit.files())).assessment()


@pytest.fixture
def messages(assessed):
    return lambda visit: [failure.message for failure in assessed(visit).failures]
