from tests.support.drawing import LINE_HEIGHT, MARGIN, drawn
from trailview.media.changes import changes_in
from trailview.media.video import VideoFrame


def changes(*timed):
    return list(changes_in(VideoFrame(number, ms, drawn(lines).copy) for number, (ms, lines) in enumerate(timed)))


def test_what_stays_for_half_a_second_is_looked_at_and_so_is_the_end():
    found = changes((0, ["a"]), (100, ["b"]), (200, ["c"]), (900, ["c"]), (5000, ["c"]), (5010, ["d"]))
    assert [change.frame.number for change in found] == [0, 2, 5]


def test_only_the_rows_around_a_change_are_to_be_read():
    first, second = changes((0, ["one", "two", "three"]), (1000, ["one", "two", "four"]))
    assert (first.top, first.bottom) == (0, first.image.height)
    assert MARGIN + LINE_HEIGHT < second.top < MARGIN + 2 * LINE_HEIGHT < second.bottom < second.image.height
