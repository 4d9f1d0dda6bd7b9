"""What is said about a session's missing, broken and empty files."""

import pytest
import zstandard

from tests.support.samples import COLD, LOG, demo_files, recorder


@pytest.mark.parametrize("command", ["summary", "explain", "story"])
@pytest.mark.parametrize(
    ("change", "notice"),
    [({"index.json": None}, "index.json is missing"), ({"meta.json": "{"}, "meta.json: not valid")],
)
def test_every_command_tells_of_a_lost_file(cli, folder, command, change, notice):
    assert notice in " ".join(cli.json(command, folder(demo_files() | change))["notices"])


def test_an_empty_stream_is_not_called_damaged(cli, folder):
    files = demo_files() | {"manifest.json": None, COLD: zstandard.compress(b""), LOG: b""}
    notices = " ".join(cli.json("explain", folder(files))["notices"])
    assert f"{COLD} is empty" in notices and "damaged" not in notices


def test_a_failure_without_a_time_has_no_zone(cli, folder):
    session = recorder()
    session.emit("native-crash", {"msg": "boom"})
    shown = cli("explain", folder(session.files() | {COLD: None, LOG: None})).out
    assert "unknown time" in shown and "? UTC" not in shown
