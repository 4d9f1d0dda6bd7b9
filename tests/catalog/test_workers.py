"""Working through bundles in other processes."""

import multiprocessing
import os
import subprocess
import time

import pytest

from tests.support.terminal import TRAILVIEW
from trailview.catalog.workers import Task, Trouble, in_order
from trailview.errors import CancelledError
from trailview.files.limits import Limits
from trailview.formats.locate import locate
from trailview.formats.walking import walk
from trailview.model.progress import no_progress


def name_or_trouble(found, _progress):
    if found.source.name == "s5":
        os._exit(1)
    if found.source.name == "s2":
        raise KeyError("evidence")
    return found.source.name


def never_ends(_found, _progress):
    time.sleep(600)


def run(root, work, progress=no_progress):
    tasks = [Task(found, work) for found in walk(locate(root, Limits()))]
    return [done.answer for done in in_order(tasks, len(tasks), 2, progress)]


def test_a_bundle_that_ends_its_process_or_meets_a_bug_stops_no_other(fleet):
    answers = run(fleet, name_or_trouble)
    assert [each for each in answers if not isinstance(each, Trouble)] == ["s7", "s6", "s4", "s3", "s1"]
    assert "was ended" in answers[2].cause
    assert "KeyError" in answers[5].cause and "evidence" not in answers[5].cause


def test_cancelling_ends_the_work_that_is_under_way(fleet):
    def cancel_once_they_work(_share):
        if len(multiprocessing.active_children()) == 2:
            raise CancelledError

    with pytest.raises(CancelledError):
        run(fleet, never_ends, cancel_once_they_work)
    assert multiprocessing.active_children() == []


def test_a_new_interpreter_imports_nothing_from_the_current_folder(fleet, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr("trailview.cores.can_fork", lambda: False)
    (fleet / "multiprocessing.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(fleet)
    assert run(fleet, name_or_trouble)[0] == "s7" and not (fleet / "ran").exists()


def test_all_cores_give_what_one_gives(cli, fleet):
    forked = subprocess.check_output([*TRAILVIEW, "issues", fleet, "--json"], text=True)
    assert forked == cli("issues", fleet, "--json").out
