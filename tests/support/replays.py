"""Page replays for the tests, made from HTML."""

import gzip
import json

from tests.support.samples import START, stream_of
from trailview.formats.crumbtrail.replay_recorder import ReplayRecorder
from trailview.page.words import plain_text

META = {"meta.json": json.dumps({"id": "ses_test", "start": START})}
OPENED = (0, "nav", {"to": "https://notes.test/", "tr": "init"})


def replay_of(body, css="", width=1200, start=START):
    html = f'<html><head id="head"><style id="css">{css} </style></head><body id="body">{body}</body></html>'
    return ReplayRecorder(start, html, width)


def session_with(replay, *events):
    """Events are (milliseconds from the start, kind, payload)."""
    return META | stream_of(OPENED, *events) | replay.files()


def chunk_name(seq):
    return f"replay-{seq:06}.json.gz"


def with_records(files, seq, change):
    """`change` is given the chunk as JSON."""
    chunk = json.loads(gzip.decompress(files[chunk_name(seq)]))
    change(chunk)
    return files | {chunk_name(seq): gzip.compress(json.dumps(chunk).encode())}


def words_at(bundle, at):
    """None where the page is not known."""
    root = bundle.page_at(START + at).root
    return None if root is None else " ".join(plain_text(root).split())
