"""What Windows does differently, and how little stack and memory a machine may give."""

import ctypes
import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support import hars
from tests.support.replays import replay_of, session_with
from tests.support.samples import LOG, demo_files, error_line
from tests.support.terminal import TRAILVIEW
from trailview.cli import main, windows
from trailview.tui.clipboard import copy_locally

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs ulimit, or a stand-in for xclip")
DEEP = b"[" * 100_000 + b"]" * 100_000


def under(limit, *words):
    command = ["sh", "-c", f'ulimit {limit}; exec "$@"', "-", *TRAILVIEW, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


@on_linux
def test_a_line_of_millions_of_arrays_is_skipped_with_a_notice(folder):
    wide = b'{"t":1773480900001,"k":"con","d":{"args":[' + b"[]," * (28 * 2**20 // 3) + b"[]]}}\n"
    ending = under("-v 1048576", "explain", folder({LOG: wide + error_line(5, "Disk full")}))
    assert ending.returncode == 0 and "Disk full" in ending.stdout
    assert "line 1 skipped: more than the limit of 2,000,000 values" in ending.stderr


@pytest.mark.parametrize("name", ["meta.json", "candidates.jsonl", "visit.har"])
def test_other_files_with_too_many_values_name_the_limit(cli, folder, name):
    wide = b'"_wide":[' + b"1," * 2_000_000 + b"1],"
    files = demo_files()
    if name == "visit.har":
        har = hars.har_of(hars.at(0, "GET /a", 500), hars.at(1, "GET /b", 200))
        before, _, after = har.rpartition(b'"request"')
        files = {name: before + wide + b'"request"' + after}
    else:
        files[name] = files[name].replace(b"{", b"{" + wide, 1)
    path = folder(files)
    explained = cli.json("explain", path)
    assert explained["verdict"] == "fail"
    assert any(name in notice and "limit of 2,000,000 values" in notice for notice in explained["notices"])
    assert not any("limit of" in notice for notice in cli.json("explain", path, "--no-limits")["notices"])


def deep_files(name):
    event = b'{"t":1773480900001,"k":"con","d":' + DEEP + b"}\n"
    if name == "har":
        har = hars.har_of(hars.at(0, "GET /a", 500), hars.at(1, "GET /b", 200))
        before, _, after = har.rpartition(b'"request"')
        return {"visit.har": before + b'"_deep":' + DEEP + b',"request"' + after}
    if name == "css":
        return session_with(
            replay_of("<p>Hello</p>", ":not(" * 20_000 + "p" + ")" * 20_000 + "{}" + "@media all{" * 20_000)
        )
    if name == "pretty":
        event = event.replace(b'{"t"', b'{\n  "t"')
    return {LOG: event + error_line(5, "Disk full")}


@on_linux
@pytest.mark.parametrize("name", ["line", "pretty", "har", "css"])
def test_deep_nesting_does_not_overrun_a_stack_of_one_megabyte(folder, name):
    ending = under("-s 1024", "explain", folder(deep_files(name)), "--no-limits")
    assert ending.returncode == 0, ending.stderr


@pytest.mark.parametrize("is_old", [False, True])
def test_a_windows_console_is_told_to_handle_escapes(monkeypatch, is_old):
    modes = {}

    def get_mode(_handle, mode):
        mode.contents.value = 2
        return 1

    def set_mode(handle, mode):
        modes[handle.value] = mode
        return not is_old

    kernel = SimpleNamespace(GetStdHandle=lambda stream: -stream, GetConsoleMode=get_mode, SetConsoleMode=set_mode)
    monkeypatch.setattr(ctypes, "WinDLL", lambda _name: kernel, raising=False)
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    assert windows.handles_escapes.__wrapped__() is not is_old
    assert modes == {11: 7, 12: 7}


@pytest.mark.parametrize(("platform", "file", "code"), [("win32", None, 141), ("win32", "a?b", 2), ("linux", None, 2)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows(monkeypatch, platform, file, code):
    def write(_args):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr(main, "_invoke", write)
    monkeypatch.setattr(main, "_discard_output", lambda: None)
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform=platform, stdout=sys.stdout))
    assert main.run([]) == code


@on_linux
def test_a_clipboard_program_gets_the_text_and_its_errors_stay_off_the_screen(tmp_path, monkeypatch, capfd):
    xclip = tmp_path / "xclip"
    xclip.write_text(f'#!/bin/sh\ncat > "{tmp_path}/copied"\necho "Cannot open display" >&2\n')
    xclip.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    copy_locally("Zoë")
    assert (tmp_path / "copied").read_text("utf-8") == "Zoë"
    assert capfd.readouterr() == ("", "")
