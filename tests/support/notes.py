"""Notes files, as a user's explorer or editor leaves them."""

import json

from trailview.bundle.bundle import Bundle
from trailview.events.marks import mark_on
from trailview.files.notes import notes_text


def write_notes(file, *marks):
    file.write_text(json.dumps({"version": 1, "marks": marks}))
    return file


def mark_events(file, path, remarks):
    """`remarks` are by event number."""
    bundle = Bundle.open(path)
    session = bundle.first_look().id or ""
    marks = [mark_on(bundle.events(), number, remark, session) for number, remark in remarks.items()]
    file.write_text(notes_text(marks))
    return file


def remarks_in(file):
    return [mark["remark"] for mark in json.loads(file.read_text())["marks"]]
