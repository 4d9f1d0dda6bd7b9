import pytest

from trailview.errors import UnreadableError
from trailview.files.limits import Limits
from trailview.files.source import Folder


def test_a_deleted_folder_is_said_to_be_gone(tmp_path):
    with pytest.raises(UnreadableError, match="is gone") as caught:
        Folder(tmp_path / "deleted", Limits()).children()
    assert "permissions" not in str(caught.value)
