import io
import json
import sys

import pytest

from tests.support.mutations import FORMAT_NAMES, PACKINGS, is_one_document, retyped, small_files
from tests.support.samples import (
    COLD,
    demo_files,
    zipped,
)

MAIN_FILES = (COLD, "tool-calls.jsonl", "incident.json", "library.har", "test.trace")
EVENTS_IN_THE_MAIN_FILE = {"mcec": 14, "playwright": 14}


def reformatted(text, name):
    if is_one_document(name):
        return json.dumps(json.loads(text), indent=7, sort_keys=True).encode()
    return "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in text.splitlines()).encode()


RETYPINGS = {
    "BOM and CRLF": lambda text, _: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text, _: text.encode("utf-16"),
    "UTF-16 without a BOM": lambda text, _: text.encode("utf-16-be"),
    "blank lines": lambda text, _: ("\n" + text.replace("\n", "\n \n")).encode(),
    "reformatted": reformatted,
    "pretty-printed": lambda text, name: (
        text.encode()
        if is_one_document(name)
        else "\n".join(json.dumps(json.loads(row), indent=2) for row in text.splitlines()).encode()
    ),
    "made an array": lambda text, name: (
        text.encode()
        if is_one_document(name)
        else json.dumps(list(map(json.loads, text.splitlines())), indent=2).encode()
    ),
}


def answers(cli, path):
    summary = cli.json("summary", path)
    story = [step["event"] for step in cli.json("story", path)["steps"]]
    return [summary[key] for key in ("id", "verdict", "markers", "candidates")], cli.every_event(path), story


@pytest.mark.parametrize("format_", FORMAT_NAMES)
@pytest.mark.parametrize("change", RETYPINGS)
def test_other_encodings_read_the_same(cli, folder, format_, change):
    files = small_files(format_)
    assert answers(cli, folder(retyped(files, RETYPINGS[change]))) == answers(cli, folder(files))


@pytest.mark.parametrize("format_", FORMAT_NAMES)
@pytest.mark.parametrize("name", PACKINGS)
def test_archives_read_the_same(cli, folder, format_, name):
    files = small_files(format_)
    assert answers(cli, folder({name: PACKINGS[name](files)}) / name) == answers(cli, folder(files))


@pytest.mark.parametrize("format_", FORMAT_NAMES)
def test_standard_input(cli, folder, monkeypatch, format_):
    files = small_files(format_)
    bare = next(files[name] for name in MAIN_FILES if name in files)
    for data, events in ((zipped(files), None), (bare, EVENTS_IN_THE_MAIN_FILE.get(format_))):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert cli.json("window", "-")["count"] == (events or cli.json("window", folder(files))["count"])


def test_broken_hot_files_leave_the_rest_readable(cli, folder):
    files = demo_files()
    index = json.loads(files["index.json"]) | {"errs": "many", "navs": [{"t": "then"}]}
    summary = cli.json(
        "summary",
        folder(
            files
            | {
                "manifest.json": "{",
                "index.json": json.dumps(index),
                "candidates.jsonl": b"x\n" + files["candidates.jsonl"],
            }
        ),
    )
    assert len(summary["candidates"]) == 6
    assert sorted(notice.partition(":")[0] for notice in summary["notices"]) == [
        "candidates.jsonl",
        "index.json",
        "index.json",
        "manifest.json",
    ]
