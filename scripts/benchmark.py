"""Times trailview beside its peers on a generated session: `python -m scripts.benchmark [--mib 50]`. Linux only."""

import argparse
import compileall
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import trailview
from tests.support.samples import COLD, LOG, START, cold_text, recorder
from tests.support.terminal import TRAILVIEW, Session
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.files.saving import save_folder
from trailview.formats.crumbtrail.demo import generate

Timer = Callable[[], float]
"""Does something once, and returns the seconds that it took."""

PATIENCE = 90  # Seconds to wait for a text on screen.
MANY_SESSIONS = 10_000
SESSIONS_PER_DAY = 100
AROUND_FAILURE_MS = 5000
ROWS_ON_SCREEN = 40
CLEAR_INPUT = "\x15"  # Ctrl+U.
MISSPELT_QUERIES = {"tulloh": "morag.", "campervn": "Add a camp", "redem": '"Redeem"'}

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
            session.send(query)
            search_seconds.append(session.expect(hit, PATIENCE))
            session.send(CLEAR_INPUT)
            session.expect("typos are forgiven")
        return ExplorerFigures(search_seconds, mib_with_stream, peak_mib_so_far(session.process))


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


class Benchmark:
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

    def run(self):
        machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
        print(f"{len(self.events):,} events; {machine}\n")
        print("| What | trailview | Peer | Peer's time | Ratio |\n|---|---|---|---|---|")
        self.time_opening()
        self.time_windows()
        self.time_filters()
        self.row("`explain`", self.command("explain", "--json"), self.jq)
        explorer = measure_explorer(self.path)
        self.time_search(explorer)
        self.time_privacy()
        self.time_picker()
        self.print_memory(explorer)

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

    def time_search(self, explorer):
        filtering = until_done("sh", "-c", "fzf --filter tulloh < search.jsonl", cwd=self.path)
        fzf = Peer("`fzf --filter`", filtering, ("fzf",))
        first, *later = explorer.search_seconds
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

    def print_memory(self, explorer):
        peaks = {
            "Explorer, stream open": explorer.mib_with_stream,
            "Explorer, search open too": explorer.mib_with_search,
            "`audit`": peak_mib_of(*TRAILVIEW, "audit", self.path),
            "`scrub`": peak_mib_of(*TRAILVIEW, "scrub", self.path, "--out", self.scratch / "weighed-copy"),
        }
        print("\n| Peak memory | MiB |\n|---|---|")
        for what, mib in peaks.items():
            print(f"| {what} | {mib:.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=50, help="the size of the stream, decompressed")
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken of")
    options = parser.parse_args()
    compileall.compile_dir(Path(trailview.__file__).parent, quiet=1)  # As pip does on installing.
    with tempfile.TemporaryDirectory() as scratch:
        Benchmark(Path(scratch), options.mib, options.runs).run()


if __name__ == "__main__":
    main()
