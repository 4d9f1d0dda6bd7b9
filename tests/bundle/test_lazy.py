import threading

import pytest

from trailview.bundle.lazy import Lazy
from trailview.errors import CancelledError, TrailviewError


def cancel(_share):
    raise CancelledError


class HeldBuild:
    """A build that reports its progress, and then waits until it is let go."""

    def __init__(self):
        self.started = threading.Event()
        self.let_go = threading.Event()
        self.runs = 0

    def __call__(self, progress):
        self.runs += 1
        progress(0.5)
        self.started.set()
        assert self.let_go.wait(30)
        progress(1)
        return "built"


def test_a_waiter_who_cancels_leaves_the_build_to_the_others():
    build = HeldBuild()
    lazy = Lazy(build, threading.Event())
    builder = threading.Thread(target=lazy.get)
    builder.start()
    assert build.started.wait(30)
    with pytest.raises(CancelledError):
        lazy.get(cancel)
    assert lazy.peek() is None
    build.let_go.set()
    builder.join()
    assert (lazy.peek(), lazy.get(cancel), build.runs) == ("built", "built", 1)


def test_the_build_is_kept_even_if_whoever_began_it_cancels():
    build = HeldBuild()
    build.let_go.set()
    lazy = Lazy(build, threading.Event())
    with pytest.raises(CancelledError):
        lazy.get(cancel)
    assert (lazy.get(), build.runs) == ("built", 1)


def test_an_abandoned_build_stops():
    abandoned = threading.Event()
    abandoned.set()
    lazy = Lazy(HeldBuild(), abandoned)
    with pytest.raises(CancelledError):
        lazy.get()
    assert lazy.peek() is None


def test_a_build_that_failed_is_tried_again():
    answers = iter([TrailviewError("not yet"), "built"])

    def build(_progress):
        answer = next(answers)
        if isinstance(answer, Exception):
            raise answer
        return answer

    lazy = Lazy(build, threading.Event())
    with pytest.raises(TrailviewError):
        lazy.get()
    assert lazy.get() == "built"
