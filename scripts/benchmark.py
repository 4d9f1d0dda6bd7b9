"""Times trailview beside its peers on a generated session: `python -m scripts.benchmark [--mib 50]`. Linux only."""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

import trailview
from tests.support.samples import COLD, LOG, START, cold_text, recorder
from tests.support.terminal import TRAILVIEW, Session
from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.events.folding import View
from trailview.files.saving import save_folder
from trailview.formats.crumbtrail.demo import generate

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(*words, **options):
    def run():
        ending = subprocess.run(list(map(str, words)), capture_output=True, **options)
        assert ending.returncode in (0, 1) and ending.stdout, ending.stderr

    return lambda: timed(run)


def peak_mib(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def until_shown(text, *words):
    def run():
        with Session(*words) as session:
            return session.expect(text, 600)

    return run


class Table:
    """Each row alternates trailview and its peer, so that both meet the same load."""

    def __init__(self, runs):
        self._runs = runs
        print("| What | trailview | Peer | Peer's time | Ratio |\n|---|---|---|---|---|")

    def row(self, what, ours, peer, runs=None):
        name, needs, theirs = peer
        missing = [program for program in needs if not shutil.which(program)]
        pairs = [(ours(), 0 if missing else theirs()) for _ in range(runs or self._runs)]
        mine, other = (median(side) for side in zip(*pairs, strict=True))
        verdict = f"skipped: no {', '.join(missing)} | " if missing else f"{other * 1000:,.0f} ms | {mine / other:.2g}×"
        print(f"| {what} | {mine * 1000:,.{int(mine < 0.01)}f} ms | {name} | {verdict} |", flush=True)


def write_session(path, mib):
    """The demo with a longer stay on its timetable, so that the failure comes last. The plain log is kept apart."""
    seconds = int(mib * 2**20 / (len(cold_text(generate(browsing=1000))) / 1000))
    files = generate(browsing=seconds)
    (path.parent / LOG).write_bytes(files.pop(LOG))
    save_folder(path, files)


def write_root(root, sessions):
    session = recorder()
    session.emit("err", {"msg": "Disk full"})
    files = session.files()
    for number in range(sessions):
        folder = root / f"acme/notes/day-{number // 100:03}/ses_{number:05}"
        folder.mkdir(parents=True)
        (folder / "meta.json").write_text(f'{{"id": "ses_{number:05}", "app": "notes", "start": {START + number}}}')
        for name in ("index.json", "manifest.json", COLD):
            (folder / name).write_bytes(files[name])


def explorer_figures(path):
    """Seconds for each of several misspelt searches, and peak memory before and with search."""
    with Session(*TRAILVIEW, path) as session:
        session.expect("(inferred)", 600)
        with_stream = peak_mib(session.process)
        session.send("/")
        waits = []
        for query, hit in (
            ("tulloh", "morag."),
            ("campervn", "Add a camp"),
            ("firefx", "en-GB"),
            ("redem", '"Redeem"'),
        ):
            session.send(query)
            waits.append(session.expect(f"{hit}", 600))
            session.send("\x15")
            session.expect("typos are forgiven")
        return waits, with_stream, peak_mib(session.process)


def peak_of(*words):
    """Through a small parent, since a child's peak starts at the size of the process that forks it."""
    script = (
        "import os, subprocess as s, sys; print(os.wait4(s.Popen(sys.argv[1:], stdout=s.DEVNULL).pid, 0)[2].ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *map(str, words)])) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=50, help="the size of the stream, decompressed")
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken of")
    options = parser.parse_args()
    compileall.compile_dir(Path(trailview.__file__).parent, quiet=1)  # As pip does on installing.
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_session(path := scratch / "session", options.mib)
        for sessions in (1, 10_000):
            write_root(scratch / f"root-{sessions}", sessions)
        measure(scratch, path, options.runs)


def measure(scratch, path, runs):
    core = Bundle.open(path)
    index, failure = core.events(), core.assessment().failures[0]
    t0, t1 = failure.t - 5000, failure.t + 5000
    print(f"{len(index):,} events; {os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    by_hand = f"zstd -dc {COLD} | jq -c 'select(.t >= {t0} and .t <= {t1})'"
    jq = "`zstd -dc \\| jq`", ("zstd", "jq"), command("sh", "-c", by_hand, cwd=path)
    empty = "an empty Textual app", (), until_shown("painted", sys.executable, "-c", EMPTY_APP)
    fzf = "`fzf --filter`", ("fzf",), command("sh", "-c", "fzf --filter tulloh < search.jsonl", cwd=path)
    lnav = (
        "`lnav -n`, filtering",
        ("lnav",),
        command(
            "lnav", "-n", "-c", ":filter-in backend.req.error", scratch / LOG, env=os.environ | {"HOME": str(scratch)}
        ),
    )
    one_session = "the picker with one", (), until_shown("Disk full", *TRAILVIEW, scratch / "root-1")
    view, places, copies = View.of(index, None, False), count(1000, 20_011), count()

    def later_window():
        rows = view.page(view.shown[next(places) % len(view.shown)]).rows
        return [index.fact(row.events[0]) for row in rows[:40]]

    table = Table(runs)
    table.row("First paint", until_shown("Backend HTTP", *TRAILVIEW, path), empty)
    table.row("The failure's stack on screen", until_shown("at priceVehicle", *TRAILVIEW, path), jq)
    table.row("First window, the whole stream indexed", until_shown(f" of {len(view.shown):,}", *TRAILVIEW, path), jq)
    table.row("A later window, folded", lambda: timed(later_window), jq)
    table.row("`window --t0 --t1`", command(*TRAILVIEW, "window", path, "--t0", t0, "--t1", t1, "--json"), jq)
    table.row("`window --filter`", command(*TRAILVIEW, "window", path, "--filter=kind:backend.req.error"), lnav)
    for term in ("kind:net.*", "level:error", f"request:{index.link(failure.event)}"):
        table.row(
            f"Filter on {term.partition(':')[0]}, stream open",
            lambda term=term: timed(lambda: View.of(index, Filter(term), False)),
            jq,
        )
    table.row("`explain`", command(*TRAILVIEW, "explain", path, "--json"), jq)
    waits, with_stream, with_search = explorer_figures(path)
    table.row("First search, with indexing", lambda: waits[0], fzf)
    table.row("A later search, last key to hit", lambda: median(waits[1:]), fzf)
    table.row("`audit`", command(*TRAILVIEW, "audit", path, "--json"), jq, min(runs, 3))
    table.row("`scrub`", lambda: command(*TRAILVIEW, "scrub", path, "--out", scratch / f"copy-{next(copies)}")(), jq, 1)
    table.row(
        "Picker's first rows, 10,000 sessions",
        until_shown("Disk full", *TRAILVIEW, scratch / "root-10000"),
        one_session,
    )
    print("\n| Peak memory | MiB |\n|---|---|")
    print(f"| Explorer, stream open | {with_stream:.0f} |\n| Explorer, search open too | {with_search:.0f} |")
    print(f"| `audit` | {peak_of(*TRAILVIEW, 'audit', path):.0f} |")
    print(f"| `scrub` | {peak_of(*TRAILVIEW, 'scrub', path, '--out', scratch / 'copy'):.0f} |")


if __name__ == "__main__":
    main()
