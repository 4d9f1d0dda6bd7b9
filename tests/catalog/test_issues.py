"""Counting who is hit, and the rows for another engine."""

import json
import re
from pathlib import Path

import duckdb

from tests.support.samples import LOG, START, demo_files, zipped
from tests.support.sessions import session_files

HOUR = 3_600_000


def rows_of(text):
    return [json.loads(row) for row in text.splitlines()]


def test_one_bug_is_one_issue_whatever_its_values(cli, fleet):
    reply = cli.json("issues", fleet)
    orders, quota = reply["issues"]
    assert orders["fingerprint"] == cli.json("explain", orders["paths"][-1])["failures"][0]["fingerprint"]
    assert (orders["message"], orders["sessions"], orders["users"]) == ("Order 8 not found", 4, 2)
    assert (orders["first"], orders["last"]) == (START + 2 * HOUR + 1000, START + 6 * HOUR + 1000)
    assert (orders["releases"], quota["releases"]) == ({"2.14.10": 2, "2.14.1": 2}, {"2.14.0": 1})
    assert (reply["sessions"], reply["releases"]) == (7, {"2.14.10": 2, "2.14.1": 3, "2.14.0": 2})


def test_the_text_shows_where_it_began(cli, fleet):
    text = " ".join(cli("issues", fleet, "--limit", 1).out.split())
    assert re.search("2.14.10 2 of 2 100% ▇+ 2.14.1 2 of 3 67% ▇+ 2.14.0 0 of 2 0%", text)
    assert "4 sessions, 2 users, 4 times; 1 without a user" in text and "1 of 2 issues in 5 of 7 sessions" in text


def test_the_options_of_list_apply(cli, fleet):
    (issue,) = cli.json("issues", fleet, "--user", "u1")["issues"]
    assert (issue["sessions"], issue["users"]) == (2, 1)


def test_any_format_counts_and_damage_stops_nothing(cli, fleet, folder):
    cut = session_files("cut", 9, error="Quota exceeded")
    folder(cut | {"events.ndjson.zst": cut["events.ndjson.zst"][:20], LOG: None}, "fleet/cut")
    folder({"run.zip": zipped(demo_files("mcec")), "bad.zip": b"PK\3\4junk", **demo_files("pikopod")}, "fleet/other")
    reply = cli.json("issues", fleet)
    assert sorted(Path(each["path"]).name for each in reply["damaged"]) == ["bad.zip", "cut"]
    messages = " ".join(issue["message"] for issue in reply["issues"])
    assert reply["sessions"] == 11 and "Step print failed" in messages and "503" in messages
    assert "2 damaged" in cli("issues", fleet).out


def test_rows_are_masked_but_keep_their_fingerprint(cli, folder, tmp_path):
    folder(session_files("a", 0, error="No account for ines@mail.io", userId="ines@mail.io"), "root/ines@mail.io")
    folder(session_files("b", 1, error="No account for omar@mail.io", userId="u_7f3a9c01b2d4e5f6"), "root/b")
    folder(session_files("c", 2), "root/c")
    text = cli("export", tmp_path / "root", "--format", "jsonl").out
    quiet, second, first = rows_of(text)
    assert "@" not in text and first["message"] == second["message"] == "No account for [EMAIL]"
    assert first["fingerprint"] == second["fingerprint"] and second["user"] == "u_7f3a9c01b2d4e5f6"
    assert (quiet["session"], quiet["fingerprint"], quiet["count"]) == ("c", None, 0)
    assert "omar@mail.io" in cli("export", tmp_path / "root", "--format", "jsonl", "--reveal").out


def test_rows_are_never_written_into_a_bundle(cli, fleet):
    assert "inside the bundle" in cli.refusal("export", fleet, "--format", "jsonl", "--out", fleet / "2026-03-14/s1/x")


def test_the_manuals_query_runs_in_duckdb_over_two_hosts(cli, fleet, folder, tmp_path, monkeypatch):
    folder(session_files("t1", 9, error="Order 2 not found", release="2.14.1", userId="u9"), "elsewhere/t1")
    monkeypatch.chdir(tmp_path)
    cli("export", fleet, "--format", "jsonl", "--out", "rows-web1.jsonl")
    cli("export", "elsewhere", "--format", "jsonl", "--out", "rows-web2.jsonl")
    manual = (Path(__file__).parents[2] / "docs/many.md").read_text("utf-8")
    (query,) = re.findall(r"(?ms)^```sql\n(.*?)^```", manual)
    counts = [row[1:] for row in duckdb.sql(query).fetchall()]
    assert counts == [("2.14.1", 3, 2, 4), ("2.14.10", 2, 1, 2), ("2.14.0", 1, 1, 2)]


def test_another_apps_old_session_does_not_flatten_the_trend(cli, fleet, folder):
    def trends():
        return re.findall("│.*│", cli("issues", fleet).out)

    before = trends()
    folder(session_files("old", -5000, app="other"), "fleet/old")
    assert trends() == before and len(before) == 2
