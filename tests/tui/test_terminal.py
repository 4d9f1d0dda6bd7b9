"""The installed program in a real pty."""

import base64
import re
import subprocess
import sys

import pytest

pytest.importorskip("termios")

from tests.support.reminders import reminder_files
from tests.support.samples import HOSTILE, demo_files, recorder
from tests.support.terminal import DOWN, ENTER, TRAILVIEW, Session

LEAVE_THE_SCREEN = b"\x1b[?1049l"


def test_the_demo_opens_takes_a_burst_of_keys_and_quits():
    with Session(*TRAILVIEW, "demo", size=(80, 24)) as session:
        session.expect("priceVehicle")
        session.send("/quay voucher")  # The q belongs to the query, however fast it follows.
        session.expect("Nothing found")
        session.send("\x15vouchr" + ENTER)
        session.expect("Hit 1 of")
        session.send("q")
        assert session.wait() == 0 and LEAVE_THE_SCREEN in session.output


def test_a_move_is_cheap_and_idling_is_free(demo):
    with Session(*TRAILVIEW, demo, size=(80, 24)) as session:
        session.expect("(inferred)")
        session.rest(1)
        before = len(session.output)
        session.send(DOWN)
        session.expect("▸ 2 high")
        session.rest(1)
        assert len(session.output) - before < 8000
        session.send("/")
        session.expect("typos are forgiven")
        session.rest(1)
        assert session._pump(1.5) is None


def test_a_page_that_has_played_to_its_end_sends_nothing(folder):
    with Session(*TRAILVIEW, folder(reminder_files()), size=(80, 24)) as session:
        session.expect("p page")
        session.send("p")
        session.expect("Could not send the reminder")
        session.send(" ")
        session.expect("That was the last action")
        session.rest(1)
        assert session._pump(1.5) is None


def test_hostile_text_never_reaches_the_terminal(folder):
    recording = recorder()
    recording.rank(recording.emit("err", {"msg": HOSTILE}), "x", HOSTILE, "high")
    with Session(*TRAILVIEW, folder(recording.files())) as session:
        session.expect("@1 · err")
        assert not any(raw.encode() in session.output for raw in ("\x1b]0;title", "\x9b", "\u202e"))


def test_a_bundle_on_standard_input_leaves_the_keys_working(pikopod):
    with pikopod.open("rb") as file, Session(*TRAILVIEW, "-", stdin=file) as session:
        session.expect("‹token")
        session.send("\x03")
        assert session.wait() == 130


def test_copying_goes_through_osc_52_and_text_can_be_shown_bare(demo):
    with Session(*TRAILVIEW, demo, env={"TMUX": "/nonexistent,0,0", "PATH": "", "SSH_CONNECTION": "1"}) as session:
        session.expect("(inferred)")
        session.send("y")
        session.expect("Copied the line")
        encoded = base64.b64encode(b"1 high Backend HTTP 200 from POST /api/bookings")
        assert (
            b"\x1b]52;c;" + encoded + b"\a" in session.output
            and b"\x1bPtmux;\x1b\x1b]52;c;" + encoded in session.output
        )
        session.send("Y")
        session.expect("show bare")
        session.send("b")
        session.expect("Select the text above")
        session.send(ENTER)
        session.rest(1)
        session.send("s")
        session.expect("Story")


@pytest.mark.parametrize(
    ("env", "ascii_only", "forbidden"),
    [
        ({"LANG": "C"}, True, None),
        ({"TERM": "linux"}, True, rb"\b[34]8;[25];"),
        ({"TERM": "xterm"}, False, rb"\b[34]8;[25];"),
        ({"NO_COLOR": "1"}, False, rb"[\[;](?:[349][0-7]|[34]8;\d+)[;\d]*m"),
    ],
)
def test_plain_terminals(demo, env, ascii_only, forbidden):
    with Session(*TRAILVIEW, demo, size=(80, 24), env=env) as session:
        session.expect("(inferred)")
        session.send("f")
        session.expect("negated")
        assert session.output.isascii() == ascii_only
        assert forbidden is None or not re.search(forbidden, session.output)


def test_resizing(demo):
    with Session(*TRAILVIEW, demo, size=(80, 24)) as session:
        session.expect("(inferred)")
        for size in ((3, 2), (200, 5), (120, 40)):
            session.resize(*size)
            session.rest(0.3)
        session.expect("written before the failure")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only SIGHUP tells")
@pytest.mark.parametrize("controlling", [True, False])
def test_a_dropped_connection_ends_the_process(demo, controlling):
    with Session(*TRAILVIEW, demo, controlling=controlling) as session:
        session.expect("(inferred)")
        session.hang_up()
        assert session.process.wait(20) != 0


@pytest.mark.parametrize(
    "victim", ["trailview.bundle.bundle.Bundle.story", "trailview.tui.explorer.launcher.Launcher.action_story"]
)
def test_a_crash_restores_the_terminal_and_shows_no_evidence(demo, victim):
    script = f"""
import trailview.tui.explorer.launcher, trailview.cli.main
def crash(*_):
    evidence = "morag" + ".tulloch"
    raise ValueError(evidence)
{victim} = crash
trailview.cli.main.main()
"""
    with Session(sys.executable, "-c", script, demo) as session:
        session.expect("(inferred)")
        session.send("s")
        assert session.wait() == 2
        last_words = session.output.rpartition(LEAVE_THE_SCREEN)[2]
        assert b"internal error: ValueError" in last_words and b"morag" not in last_words


def test_text_has_colour_on_a_terminal_only(folder):
    path = folder(demo_files("mcec"))
    assert b"\x1b" not in subprocess.run([*TRAILVIEW, "story", path], capture_output=True, check=True).stdout
    with Session(*TRAILVIEW, "story", path) as session:
        assert session.wait() == 0 and b"\x1b[31m" in session.output


def test_a_header_that_grows_leaves_no_old_row_behind(folder):
    """A trace shows that it has failed only once it is read, and its headline then takes a second row."""
    with Session(*TRAILVIEW, folder(demo_files("playwright")), size=(80, 24)) as session:
        session.expect("(inferred)")
        session.rest(1)
        axes = [row for row in session.text.splitlines() if re.match(r" \d\d:\d\d:\d\d [─━›✖▲!]", row)]
        assert len(axes) == 1
