"""Invented bundles for the tests, from the generators behind `trailview demo`."""

import io
import json
import tarfile
import zipfile
from functools import cache

import zstandard

from trailview.formats.crumbtrail.recorder import Recorder
from trailview.formats.registry import format_named

START = 1_773_480_900_000
COLD, LOG = "events.ndjson.zst", "events.ndjson"
HOSTILE = "[/x] user[password] [@click=app.quit]x[/] \x1b]0;title\x07 \x9b2J \u202e \ud83d"


@cache
def _demo_files(format_, passing):
    return format_named(format_).demo(passing=passing)


def demo_files(format_="crumbtrail", passing=False):
    return dict(_demo_files(format_, passing))


def recorder(**meta):
    return Recorder({"id": "ses_test", "app": "notes", "url": "https://notes.test/", "start": START} | meta)


def lines(events):
    return "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events).encode()


def stream_of(*events):
    """A session that is only a log. Events are (milliseconds from the start, kind, payload)."""
    return {LOG: lines({"t": START + at, "k": kind, "d": payload} for at, kind, payload in events)}


def is_chunk(name):
    """Whether a file is a part of a page replay."""
    return name.startswith("replay-")


def cold_text(files):
    return zstandard.decompress(files[COLD])


def with_cold(files, text):
    return files | {COLD: zstandard.compress(text), LOG: None}


def in_time_order(files):
    return sorted(map(json.loads, cold_text(files).splitlines()), key=lambda event: event["t"])


def zipped(files, prefix="", separator="/"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo()
            entry.filename, entry.compress_type = (prefix + name).replace("/", separator), zipfile.ZIP_DEFLATED
            archive.writestr(entry, data)
    return buffer.getvalue()


def tarred(files, prefix="", mode="w"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(prefix + name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def contents(path):
    return {str(file.relative_to(path)): file.read_bytes() for file in sorted(path.rglob("*")) if file.is_file()}


def error_line(at, message):
    return stream_of((at, "err", {"msg": message}))[LOG]


def append(path, data):
    """To the log in a session's folder."""
    with (path / LOG).open("ab") as log:
        log.write(data)
