"""The longest page replay that the recorder writes."""

import gc
import time
from functools import cache, partial
from statistics import median

from scripts import long_replay
from scripts.benchmark.measuring import (
    PATIENCE,
    Peer,
    print_row,
    print_table_head,
    until_done,
)
from tests.support.samples import START
from tests.support.terminal import TRAILVIEW, Session
from trailview.bundle.bundle import Bundle
from trailview.files.saving import save_folder
from trailview.model.progress import no_progress
from trailview.render.page import page_lines

PAGE_WIDTH = 76
STEPS = 250  # Enough to pass two snapshots.


def seconds_to_first_page(path):
    """From the start of the process, with `p` pressed at the first paint."""
    with Session(*TRAILVIEW, path) as session:
        began = session.began
        session.expect(long_replay.ERROR, PATIENCE)
        session.send("p")
        until_key = session.began - began
        return until_key + session.expect(long_replay.ON_EVERY_ROW, PATIENCE)


def seconds_of_steps(path, direction):
    """From the middle of the replay. As in the explorer, the stretches nearby are prepared between the keys."""
    bundle = Bundle.open(path)
    t = START + long_replay.DURATION_MS / 2
    page_lines(bundle.page_at(t, no_progress), PAGE_WIDTH)
    seconds = []
    for _ in range(STEPS):
        bundle.prepare_pages(t, no_progress)
        began = time.perf_counter()
        t = bundle.page_step(t, direction, no_progress)
        page = bundle.page_at(t, no_progress)
        page_lines(page, PAGE_WIDTH)
        seconds.append(time.perf_counter() - began)
        assert page.root is not None, page.caveat
    return seconds


class ReplayBenchmark:
    def __init__(self, scratch, runs):
        self.runs = runs
        self.path = scratch / "long-replay"
        save_folder(self.path, long_replay.generate())
        by_hand = until_done("sh", "-c", "zcat replay-*.json.gz | jq '.e | length'", cwd=self.path)
        self.jq = Peer("`zcat \\| jq` over all chunks", cache(by_hand), ("zcat", "jq"))  # Timed once: it is slow.

    def run(self):
        size = sum(chunk.stat().st_size for chunk in self.path.glob("replay-*"))
        print_table_head(f"A replay of {size / 2**20:.1f} MiB")
        print_row("First page shown", partial(seconds_to_first_page, self.path), self.jq, self.runs)
        self.time_steps("forth", direction=1)
        self.time_steps("back", direction=-1)
        print_row("`story`", until_done(*TRAILVIEW, "story", self.path), self.jq, runs=1)

    def time_steps(self, word, direction):
        gc.set_threshold(100_000, 20, 20)  # As the entry point does.
        seconds = seconds_of_steps(self.path, direction)
        print_row(f"A step {word}, median of {STEPS}", partial(median, seconds), self.jq, runs=1)
        print_row(f"A step {word}, worst", partial(max, seconds), self.jq, runs=1)
