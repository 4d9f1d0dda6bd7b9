"""Ctrl+Z, in a real terminal."""

import shlex
import shutil

import pytest

pytest.importorskip("termios")

from tests.support.terminal import ENTER, TRAILVIEW, Session

CTRL_Z = "\x1a"
LEAVES_THE_SCREEN = b"\x1b[?1049l"

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")


def shell():
    return Session("bash", "--norc", "-i", env={"PS1": "$ ", "HISTFILE": "/dev/null"})


def suspend(terminal):
    terminal.send(CTRL_Z)
    terminal.expect("Stopped")
    assert LEAVES_THE_SCREEN in terminal.output
    terminal.send("printf '\\033[2J\\033[H'; echo $((6 * 7))" + ENTER)
    terminal.expect("42".ljust(120))
    assert "Candidates" not in terminal.text


@pytest.mark.parametrize(("keys", "shown"), [("", "Candidates"), ("s", "Story"), ("d", "Compare with")])
def test_fg_draws_the_screen_again(demo, keys, shown):
    with shell() as terminal:
        terminal.send(shlex.join([*TRAILVIEW, str(demo)]) + ENTER)
        terminal.expect("(inferred)")
        terminal.send(keys)
        terminal.expect(shown)
        suspend(terminal)
        terminal.send("fg" + ENTER)
        terminal.expect(shown)
        terminal.send("\x03")
        terminal.rest()
        terminal.send("echo ended with $?" + ENTER)
        terminal.expect("ended with 130")


def test_it_suspends_under_a_wrapper_and_outlasts_bg(demo):
    wrapped = shlex.join([*TRAILVIEW, str(demo)]) + "; true"
    with shell() as terminal:
        terminal.send(shlex.join(["sh", "-c", wrapped]) + ENTER)
        terminal.expect("(inferred)")
        suspend(terminal)
        terminal.send("bg; wait; echo $((7 * 8)) again" + ENTER)
        terminal.expect("56 again")
        assert "Candidates" not in terminal.text
        terminal.send("fg" + ENTER)
        terminal.expect("Candidates")
        terminal.send("s")
        terminal.expect("Story")


def test_without_a_shell_to_go_back_to_it_carries_on(demo):
    with Session(*TRAILVIEW, demo) as terminal:
        terminal.expect("(inferred)")
        terminal.send(CTRL_Z)
        terminal.rest()
        terminal.send("s")
        terminal.expect("Story")
