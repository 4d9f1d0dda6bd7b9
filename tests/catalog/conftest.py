import pytest

from tests.support.sessions import write_fleet


@pytest.fixture
def fleet(folder, tmp_path):
    return write_fleet(folder, tmp_path)
