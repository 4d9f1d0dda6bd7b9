"""Searching the text of pictures."""

from tests.support.picture_text import text_at
from trailview.model.attachments import Picture
from trailview.model.pictures import Box
from trailview.model.progress import no_progress
from trailview.search.pictures import PictureSearch, ReadFrame

SCREEN = text_at(
    ("Inbox", 0, 100),
    ("The disk that holds the", 200, 100),
    ("Drafts", 0, 120),
    ("folder is full.", 200, 120),
    ("Disk usage", 0, 400),
)


def hits(query, *names):
    frames = [ReadFrame(Picture(name, bytes, t=5), 0, SCREEN) for name in names or ["a.png"]]
    return PictureSearch(frames).search(query, 20, no_progress).hits


def test_a_wrapped_phrase_is_found_past_the_text_beside_it():
    (hit,) = hits("holds the folder")
    assert (hit.t, hit.text) == (5, "The disk that holds the folder is full.")
    assert hit.picture.outlines[0].box == Box(200, 100, 430, 138)


def test_each_line_is_one_hit_however_many_stretches_hold_it():
    assert [hit.text for hit in hits("disk")] == ["Disk usage", "The disk that holds the"]


def test_lines_far_apart_are_no_phrase():
    assert hits("drafts usage") == ()


def test_each_picture_has_its_own_hit():
    assert [hit.picture.name for hit in hits("inbox", "a.png", "b.png")] == ["a.png", "b.png"]
