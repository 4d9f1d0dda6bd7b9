"""The demo session, grown long."""

import json
import os
import sys
from functools import cached_property, partial
from itertools import count
from statistics import median
from typing import NamedTuple

from scripts.benchmark.measuring import (
    PATIENCE,
    Peer,
    Timer,
    peak_mib_of,
    peak_mib_so_far,
    print_row,
    print_table_head,
    seconds_of,
    until_done,
    until_shown,
)
from tests.support.samples import COLD, LOG, START, cold_text, recorder
from tests.support.terminal import TRAILVIEW, Session
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.files.saving import save_folder
from trailview.formats.crumbtrail.demo import generate

MANY_SESSIONS = 10_000
SESSIONS_PER_DAY = 100
AROUND_FAILURE_MS = 5000
ROWS_ON_SCREEN = 40
CLEAR_INPUT = "\x15"  # Ctrl+U.
MISSPELT_QUERIES = {"tulloh": "morag.", "campervn": "campervan", "redem": "Redeem"}
STREAM_GROUPS = ("opening", "windows", "filters", "explain", "search", "privacy", "picker", "memory")
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""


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
            session.rest()  # Until the rows are indexed, the progress moves.
        return ExplorerFigures(search_seconds, mib_with_stream, peak_mib_so_far(session.process))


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
        self.row("`search`", self.command("search", "tulloh"), fzf)
        self.row("First search in the explorer, as it opens", lambda: first, fzf)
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
