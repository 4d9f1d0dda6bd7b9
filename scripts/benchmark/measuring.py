"""Timing a command or a screen, and printing it beside a peer."""

import os
import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.support.terminal import Session

Timer = Callable[[], float]
"""Does something once, and returns the seconds that it took."""

PATIENCE = 90  # Seconds to wait for a text on screen.
PEAK_OF_CHILD = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
print(os.wait4(child.pid, 0)[2].ru_maxrss)
"""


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
