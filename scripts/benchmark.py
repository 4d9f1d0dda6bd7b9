"""Times trailview beside its peers on a generated session: `python -m scripts.benchmark [--mib 50]`. Linux only."""

import argparse
import compileall
import gc
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, cached_property, partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import trailview
from scripts import long_replay
from tests.support.samples import COLD, LOG, START, cold_text, recorder
from tests.support.terminal import TRAILVIEW, Session
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.files.saving import save_folder
from trailview.formats.crumbtrail.demo import generate
from trailview.model.progress import no_progress
from trailview.render.page import page_lines

Timer = Callable[[], float]
"""Does something once, and returns the seconds that it took."""

PATIENCE = 90  # Seconds to wait for a text on screen.
MANY_SESSIONS = 10_000
SESSIONS_PER_DAY = 100
AROUND_FAILURE_MS = 5000
ROWS_ON_SCREEN = 40
CLEAR_INPUT = "\x15"  # Ctrl+U.
MISSPELT_QUERIES = {"tulloh": "morag.", "campervn": "campervan", "redem": "Redeem"}
PAGE_WIDTH = 76
STEPS = 250  # Enough to pass two snapshots.
STREAM_GROUPS = ("opening", "windows", "filters", "explain", "search", "privacy", "picker", "memory")
REPLAY_GROUP = "replay"

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""
PEAK_OF_CHILD = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
print(os.wait4(child.pid, 0)[2].ru_maxrss)
"""


# The inputs


def write_session(path, mib):
    """The demo with a longer stay on its timetable, so that the failure comes last. The plain log is kept apart."""
    sample_seconds = 1000
    bytes_per_second = len(cold_text(generate(browsing=sample_seconds))) / sample_seconds
    files = generate(browsing=int(mib * 2**20 / bytes_per_second))
    (path.parent / LOG).write_bytes(files.pop(LOG))
    save_folder(path, files)


def write_root(root, sessions):
    session = recorder()
    session.emit("err", {"msg": "Disk full"})
    files = session.files()
    for number in range(sessions):
        meta = {"id": f"ses_{number:05}", "app": "notes", "start": START + number}
        folder = root / f"acme/notes/day-{number // SESSIONS_PER_DAY:03}" / meta["id"]
        folder.mkdir(parents=True)
        (folder / "meta.json").write_text(json.dumps(meta))
        for name in ("index.json", "manifest.json", COLD):
            (folder / name).write_bytes(files[name])


# Ways to measure


def seconds_of(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def until_done(*words, **options) -> Timer:
    def run():
        ending = subprocess.run([str(word) for word in words], capture_output=True, **options)
        assert ending.returncode in (0, 1) and ending.stdout, ending.stderr

    return partial(seconds_of, run)


def until_shown(text, *words) -> Timer:
    def run():
        with Session(*words) as session:
            return session.expect(text, PATIENCE)

    return run


def peak_mib_so_far(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    kib = status.partition("VmHWM:")[2].split()[0]
    return int(kib) / 1024


def peak_mib_of(*words):
    """Through a small parent, since a child's peak starts at the size of the process that forks it."""
    kib = subprocess.check_output([sys.executable, "-c", PEAK_OF_CHILD, *map(str, words)])
    return int(kib) / 1024


class ExplorerFigures(NamedTuple):
    search_seconds: list[float]
    mib_with_stream: float
    mib_with_search: float


def measure_explorer(path):
    with Session(*TRAILVIEW, path) as session:
        session.expect("(inferred)", PATIENCE)
        mib_with_stream = peak_mib_so_far(session.process)
        session.send("/")
        search_seconds = []
        for query, hit in MISSPELT_QUERIES.items():
            assert hit not in session.text, f"{hit!r} is on the screen before it is sought:\n{session.text}"
            session.send(query)
            search_seconds.append(session.expect(hit, PATIENCE))
            session.send(CLEAR_INPUT)
            session.expect("typos are forgiven")
        return ExplorerFigures(search_seconds, mib_with_stream, peak_mib_so_far(session.process))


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


# The table


class Peer(NamedTuple):
    name: str
    timer: Timer
    programs: tuple[str, ...] = ()  # Those that must be installed.


def print_row(what, ours: Timer, peer: Peer, runs):
    """The runs alternate between trailview and its peer, so that both meet the same load."""
    missing = [program for program in peer.programs if not shutil.which(program)]
    our_times = []
    their_times = []
    for _ in range(runs):
        our_times.append(ours())
        if not missing:
            their_times.append(peer.timer())
    our_time = median(our_times)
    if missing:
        comparison = f"skipped: no {', '.join(missing)} | "
    else:
        their_time = median(their_times)
        comparison = f"{their_time * 1000:,.0f} ms | {our_time / their_time:.2g}×"
    decimals = 1 if our_time < 0.01 else 0
    print(f"| {what} | {our_time * 1000:,.{decimals}f} ms | {peer.name} | {comparison} |", flush=True)


def print_table_head(subject):
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{subject}; {machine}\n")
    print("| What | trailview | Peer | Peer's time | Ratio |\n|---|---|---|---|---|")


class StreamBenchmark:
    def __init__(self, scratch, mib, runs):
        self.scratch = scratch
        self.runs = runs
        self.path = scratch / "session"
        write_session(self.path, mib)
        bundle = Bundle.open(self.path)
        self.events = bundle.events()
        self.view = View.of(self.events, None, background=False)
        self.failure = bundle.assessment().failures[0]
        self.t0 = self.failure.t - AROUND_FAILURE_MS
        self.t1 = self.failure.t + AROUND_FAILURE_MS
        by_hand = f"zstd -dc {COLD} | jq -c 'select(.t >= {self.t0} and .t <= {self.t1})'"
        self.jq = Peer("`zstd -dc \\| jq`", until_done("sh", "-c", by_hand, cwd=self.path), ("zstd", "jq"))

    def run(self, groups):
        printers = {
            "opening": self.time_opening,
            "windows": self.time_windows,
            "filters": self.time_filters,
            "explain": self.time_explain,
            "search": self.time_search,
            "privacy": self.time_privacy,
            "picker": self.time_picker,
            "memory": self.print_memory,
        }
        print_table_head(f"{len(self.events):,} events")
        for group in groups:
            printers[group]()

    @cached_property
    def explorer_figures(self):
        return measure_explorer(self.path)

    def row(self, what, ours, peer):
        print_row(what, ours, peer, self.runs)

    def command(self, name, *options) -> Timer:
        return until_done(*TRAILVIEW, name, self.path, *options)

    def explorer(self, text) -> Timer:
        return until_shown(text, *TRAILVIEW, self.path)

    def time_opening(self):
        empty_app = Peer("an empty Textual app", until_shown("painted", sys.executable, "-c", EMPTY_APP))
        self.row("First paint", self.explorer("Backend HTTP"), empty_app)
        self.row("The failure's stack on screen", self.explorer("at priceVehicle"), self.jq)
        self.row("First window, the whole stream indexed", self.explorer(f" of {len(self.view.shown):,}"), self.jq)

    def time_windows(self):
        positions = count(1000, 20_011)  # Far apart, so that no run finds its events cached.

        def show_a_later_window():
            shown = self.view.shown
            window = self.view.rows_around(shown[next(positions) % len(shown)])
            for row in window.rows[:ROWS_ON_SCREEN]:
                self.events.fact(row.events[0])

        self.row("A later window, folded", partial(seconds_of, show_a_later_window), self.jq)
        self.row("`window --t0 --t1`", self.command("window", "--t0", self.t0, "--t1", self.t1, "--json"), self.jq)

    def time_filters(self):
        own_home = os.environ | {"HOME": str(self.scratch)}
        filtering = until_done("lnav", "-n", "-c", ":filter-in backend.req.error", self.scratch / LOG, env=own_home)
        lnav = Peer("`lnav -n`, filtering", filtering, ("lnav",))
        self.row("`window --filter`", self.command("window", "--filter=kind:backend.req.error"), lnav)

        def apply(expression):
            View.of(self.events, Filter(expression), background=False)

        terms = {"kind": "net.*", "level": "error", "request": self.events.link(self.failure.event)}
        for column, value in terms.items():
            work = partial(apply, f"{column}:{value}")
            self.row(f"Filter on {column}, stream open", partial(seconds_of, work), self.jq)

    def time_explain(self):
        self.row("`explain`", self.command("explain", "--json"), self.jq)

    def time_search(self):
        filtering = until_done("sh", "-c", "fzf --filter tulloh < search.jsonl", cwd=self.path)
        fzf = Peer("`fzf --filter`", filtering, ("fzf",))
        first, *later = self.explorer_figures.search_seconds
        self.row("First search, with indexing", lambda: first, fzf)
        self.row("A later search, last key to hit", lambda: median(later), fzf)

    def time_privacy(self):
        """With fewer runs, since these are slow."""
        print_row("`audit`", self.command("audit", "--json"), self.jq, runs=min(self.runs, 3))
        print_row("`scrub`", self.command("scrub", "--out", self.scratch / "timed-copy"), self.jq, runs=1)

    def time_picker(self):
        small_root = self.scratch / "small-root"
        large_root = self.scratch / "large-root"
        write_root(small_root, sessions=1)
        write_root(large_root, sessions=MANY_SESSIONS)
        with_one = Peer("the picker with one", until_shown("Disk full", *TRAILVIEW, small_root))
        with_many = until_shown("Disk full", *TRAILVIEW, large_root)
        self.row(f"Picker's first rows, {MANY_SESSIONS:,} sessions", with_many, with_one)

    def print_memory(self):
        peaks = {
            "Explorer, stream open": self.explorer_figures.mib_with_stream,
            "Explorer, search open too": self.explorer_figures.mib_with_search,
            "`audit`": peak_mib_of(*TRAILVIEW, "audit", self.path),
            "`scrub`": peak_mib_of(*TRAILVIEW, "scrub", self.path, "--out", self.scratch / "weighed-copy"),
        }
        print("\n| Peak memory | MiB |\n|---|---|")
        for what, mib in peaks.items():
            print(f"| {what} | {mib:.0f} |")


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


def run_groups(scratch, options):
    if options.only is None:
        StreamBenchmark(scratch, options.mib, options.runs).run(STREAM_GROUPS)
        print()
        ReplayBenchmark(scratch, options.runs).run()
    elif options.only == REPLAY_GROUP:
        ReplayBenchmark(scratch, options.runs).run()
    else:
        StreamBenchmark(scratch, options.mib, options.runs).run([options.only])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=50, help="the size of the stream, decompressed")
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken of")
    parser.add_argument("--only", choices=(*STREAM_GROUPS, REPLAY_GROUP), help="one group of rows, instead of all")
    options = parser.parse_args()
    compileall.compile_dir(Path(trailview.__file__).parent, quiet=1)  # As pip does on installing.
    with tempfile.TemporaryDirectory() as scratch:
        run_groups(Path(scratch), options)


if __name__ == "__main__":
    main()
