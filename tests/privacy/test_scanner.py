import pytest

from tests.support.leaks import ENCODINGS, LEAKS, LOOK_ALIKES, found


@pytest.mark.parametrize("encoding", ["plain", *ENCODINGS])
@pytest.mark.parametrize("leak", range(len(LEAKS)))
def test_each_family_is_found_in_each_encoding(leak, encoding):
    kind, value, frame = LEAKS[leak]
    assert found(ENCODINGS.get(encoding, str)(frame.format(value))) == [(kind, value)]


@pytest.mark.parametrize("position", range(len(LOOK_ALIKES)))
def test_look_alikes_are_left_alone(position):
    assert found(LOOK_ALIKES[position]) == []
