import io

import pytest
from PIL import Image

from tests.support.drawing import saved, webm
from tests.support.extras import needs_media
from trailview.errors import CancelledError, TrailviewError
from trailview.media import reels
from trailview.media.reels import ImageReel, reel_of
from trailview.media.webm import SIGNATURE, is_cut_off
from trailview.model.progress import no_progress

SIDE = 32
SHADE = 20  # From one frame to the next.


@pytest.fixture(scope="module")
def video():
    return webm([Image.new("L", (SIDE, SIDE), number * SHADE).convert("RGB") for number in range(12)])


@pytest.fixture
def passes(monkeypatch):
    """One entry for each time that decoding begins. Four frames are kept."""
    begun = []
    frames_of = reels.sized_frames_of
    monkeypatch.setattr(reels, "_KEPT_PIXELS", 4 * SIDE * SIDE)
    monkeypatch.setattr(reels, "sized_frames_of", lambda file: begun.append(file) or frames_of(file))
    return begun


def pictured(shot):
    return round(shot.image.getpixel((9, 9))[0] / SHADE)


@needs_media
def test_only_a_long_way_back_begins_anew(video, passes):
    reel = reel_of(video)
    numbers = [0, 1, 2, 8, 7, 6, 9]
    assert [pictured(reel.frame(number, no_progress)) for number in numbers] == numbers
    assert len(passes) == 1
    assert pictured(reel.frame(2, no_progress)) == 2
    assert len(passes) == 2


@needs_media
@pytest.mark.parametrize(("ms", "number"), [(-5, 0), (499, 0), (500, 1), (2750, 5), (1e9, 11)])
def test_a_time_gives_the_frame_that_is_shown_then(video, ms, number):
    shot = reel_of(video).frame_at(ms, no_progress)
    assert (pictured(shot), shot.number, shot.ms) == (number, number, number * 500)
    assert shot.is_last == (number == 11) and not shot.damage


@needs_media
def test_decoding_goes_on_after_it_was_cancelled(video, passes):
    def cancel(_share):
        raise CancelledError

    reel = reel_of(video)
    with pytest.raises(CancelledError):
        reel.frame(9, cancel)
    assert pictured(reel.frame(9, no_progress)) == 9
    assert len(passes) == 1


@needs_media
def test_a_video_that_is_cut_off_says_so_at_its_last_frame(video):
    reel = reel_of(video[:-100])
    assert not reel.frame(0, no_progress).damage
    last = reel.frame(99, no_progress)
    assert last.number < 11 and "cut off" in last.damage


@needs_media
@pytest.mark.parametrize("data", [b"", b"#EXTM3U\n", SIGNATURE + bytes(50)])
def test_what_is_no_video_is_called_broken(data):
    with pytest.raises(TrailviewError, match="video is broken"):
        reel_of(data, is_named_as_video=True).frame(0, no_progress)


@needs_media
def test_sound_alone_is_called_that():
    import av

    file = io.BytesIO()
    with av.open(file, "w", format="webm") as container:
        stream = container.add_stream("libopus", rate=48_000, layout="mono")
        silence = av.AudioFrame(format="s16", layout="mono", samples=960)
        silence.sample_rate = 48_000
        silence.planes[0].update(bytes(silence.planes[0].buffer_size))
        container.mux([*stream.encode(silence), *stream.encode()])
    with pytest.raises(TrailviewError, match="sound only"):
        reel_of(file.getvalue()).frame(0, no_progress)


def test_the_content_counts_for_more_than_the_name():
    assert isinstance(reel_of(saved(Image.new("RGB", (2, 2))), is_named_as_video=True), ImageReel)


def test_a_live_recording_is_whole_although_its_outer_sizes_are_open():
    segment = b"\x18\x53\x80\x67\x01" + b"\xff" * 7
    cluster = b"\x1f\x43\xb6\x75\xff"
    live = SIGNATURE + b"\x80" + segment + cluster + b"\xa3\x83abc"
    assert not is_cut_off(live)
    assert all(is_cut_off(live[:-lost]) for lost in (1, 3, 4))
