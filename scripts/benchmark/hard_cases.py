"""Text that never repeats, shapes that tempt quadratic work, and a folder of many sessions."""

import json

from scripts import shapes
from scripts.benchmark.measuring import (
    Peer,
    print_row,
    print_table_head,
    until_done,
)
from tests.support.samples import COLD, LOG, cold_text, lines, with_cold
from tests.support.terminal import TRAILVIEW
from trailview.files.saving import save_folder
from trailview.formats.crumbtrail.demo import generate

LOG_LINES_PER_MIB = 9500
ANSWERS_PER_MIB = 1100
LINKS_PER_MIB = 1900
SESSIONS_OF_A_FLEET = 1000
GROWTH = (
    ("explain", shapes.distinct_errors, 5000),
    ("explain", shapes.one_millisecond, 1000),
    ("explain", shapes.one_request_id, 2000),
    ("explain", shapes.unanswered_under_one_id, 1000),
    ("explain", shapes.slow_under_one_id, 1000),
    ("explain", shapes.deep_spans, 2000),
    ("explain", shapes.branching_spans, 500),
    ("story", shapes.rage_clicks, 2000),
    ("story", shapes.page_loop, 2000),
    ("story", shapes.socket_storm, 2000),
    ("story", shapes.many_alerts, 500),
    ("page", shapes.wide_page, 500),
    ("page", shapes.growing_list, 300),
    ("explain", shapes.har_in_one_millisecond, 1000),
    ("explain", shapes.long_test, 300),
    ("audit", shapes.like_addresses, 2000),
    ("audit", shapes.like_keys, 2000),
    ("audit", shapes.one_long_text, 1000),
    ("audit", shapes.har_of_cookies, 1000),
)


class VariedBenchmark:
    """The demo's failure, after a long stretch in which no line is like another."""

    def __init__(self, scratch, mib, runs):
        self.runs = runs
        self.scratch = scratch
        self.log_lines = self.session("log-lines", shapes.new_log_lines(mib * LOG_LINES_PER_MIB))
        self.answers = self.session("answers", shapes.new_answers(mib * ANSWERS_PER_MIB // 2))
        self.links = self.session("links", shapes.signed_links(mib * LINKS_PER_MIB // 2))

    def session(self, name, stretch):
        files = generate()
        events = map(json.loads, stretch[LOG].splitlines())
        rows = [
            {"type": "event", "t": each["t"], "k": each["k"], "text": str(each["d"].get("args"))} for each in events
        ]
        files["search.jsonl"] += lines(rows)
        files = with_cold(files, stretch[LOG] + cold_text(files))
        del files[LOG]
        save_folder(self.scratch / name, files)
        return self.scratch / name

    def beside_jq(self, what, path, name, *options, runs):
        by_hand = until_done("sh", "-c", f"zstd -dc {COLD} | jq -c 'select(.d.st >= 500)'", cwd=path)
        jq = Peer("`zstd -dc \\| jq`", by_hand, ("zstd", "jq"))
        print_row(what, until_done(*TRAILVIEW, name, path, *options), jq, runs)

    def run(self):
        print_table_head("Varied text")
        filtering = until_done("sh", "-c", "fzf --filter campervn < search.jsonl", cwd=self.log_lines)
        searching = until_done(*TRAILVIEW, "search", self.log_lines, "campervn")
        print_row("`search`, with a typo", searching, Peer("`fzf --filter`", filtering, ("fzf",)), self.runs)
        filters = {"a word": "priceVehicle", "status": "status:>=500", "level, with the whole index": "level:error"}
        for what, expression in filters.items():
            self.beside_jq(
                f"`window --filter` by {what}", self.log_lines, "window", "--filter", expression, runs=self.runs
            )
        self.beside_jq("`audit`", self.answers, "audit", runs=self.runs)
        self.beside_jq("`audit` of random tokens", self.links, "audit", runs=self.runs)
        self.beside_jq("`scrub`", self.answers, "scrub", "--out", self.scratch / "varied-copy", runs=1)


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def time_growth(scratch):
    print("| Command | Shape | Size | Seconds | At ten times the size | Ratio |\n|---|---|---|---|---|---|")
    for command, shape, size in GROWTH:
        seconds = []
        for count_ in (size, 10 * size):
            path = scratch / f"{shape.__name__}-{count_}"
            save_folder(path, {name: as_bytes(data) for name, data in shape(count_).items()})
            seconds.append(until_done(*TRAILVIEW, command, path)())
        small, large = seconds
        name = shape.__name__.replace("_", " ")
        print(f"| `{command}` | {name} | {size:,} | {small:.1f} | {large:.1f} | {large / small:.0f}× |", flush=True)


def time_fleet(scratch, runs):
    """Copies of the demo, each with its replay."""
    root = scratch / "fleet"
    root.mkdir()
    files = generate()
    for number in range(SESSIONS_OF_A_FLEET):
        save_folder(root / f"ses_{number:05}", files)
    by_hand = until_done("sh", "-c", "zstd -dc */*.zst | jq -c 'select(.d.st >= 500)'", cwd=root)
    jq = Peer("`zstd -dc \\| jq`", by_hand, ("zstd", "jq"))
    print_table_head(f"{SESSIONS_OF_A_FLEET:,} sessions")
    print_row("`issues`", until_done(*TRAILVIEW, "issues", root), jq, runs)
    print_row("`search`, for a word that none has", until_done(*TRAILVIEW, "search", root, "hovercraft"), jq, runs)
