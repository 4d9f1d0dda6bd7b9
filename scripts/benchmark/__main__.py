"""Times trailview beside its peers on a generated session: `python -m scripts.benchmark [--mib 50]`. Linux only."""

import argparse
import compileall
import tempfile
from pathlib import Path

import trailview
from scripts.benchmark.hard_cases import VariedBenchmark, time_fleet, time_growth
from scripts.benchmark.replay import ReplayBenchmark
from scripts.benchmark.stream import STREAM_GROUPS, StreamBenchmark

OTHER_GROUPS = {
    "varied": lambda scratch, options: VariedBenchmark(scratch, options.mib, options.runs).run(),
    "growth": lambda scratch, _options: time_growth(scratch),
    "fleet": lambda scratch, options: time_fleet(scratch, options.runs),
    "replay": lambda scratch, options: ReplayBenchmark(scratch, options.runs).run(),
}


def run_groups(scratch, options):
    if options.only not in OTHER_GROUPS:
        groups = STREAM_GROUPS if options.only is None else [options.only]
        StreamBenchmark(scratch, options.mib, options.runs).run(groups)
    for name, run in OTHER_GROUPS.items():
        if options.only in (None, name):
            print()
            run(scratch, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=50, help="the size of the stream, decompressed")
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken of")
    parser.add_argument("--only", choices=(*STREAM_GROUPS, *OTHER_GROUPS), help="one group of rows, instead of all")
    options = parser.parse_args()
    compileall.compile_dir(Path(trailview.__file__).parent, quiet=1)  # As pip does on installing.
    with tempfile.TemporaryDirectory() as scratch:
        run_groups(Path(scratch), options)


if __name__ == "__main__":
    main()
