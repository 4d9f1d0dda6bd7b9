"""One bundle gets one answer to "did it fail?", whichever command is asked."""

from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.support.samples import COLD, LOG, demo_files, recorder, stream_of

NOTHING_READ = "nothing could be read"
RESULTS = {"fail": "failed", "pass": "no failure recorded", "unfinished": "unfinished", "unknown": NOTHING_READ}


class Case(NamedTuple):
    files: Callable[[], dict]
    recorder: str
    quick: str  # Of the commands that stand for agent tools.
    own: str  # Of those that have read the stream.

    def write(self, folder):
        """A stream without other files is opened bare: in a folder it would be a live session."""
        files = self.files()
        path = folder(files)
        if len(files) == 1:
            return path.joinpath(*files)
        return path


def session_with(kind, payload):
    session = recorder()
    session.click("save", "Save")
    session.emit(kind, payload, 20)
    return session


def without_index():
    return demo_files() | {"index.json": None}


def without_index_or_manifest():
    return without_index() | {"manifest.json": None}


def backend_crash():
    return stream_of((0, "backend.uncaught", {"source": "uncaughtException", "error": {"message": "boom"}}))


def native_crash():
    return session_with("native-crash", {"msg": "Fragment not attached", "fatal": True}).files()


def mobile_request(status):
    return session_with("net", {"method": "POST", "url": "/api/book", "status": status, "dur": 40}).files()


def live_failure():
    return session_with("err", {"msg": "Disk full"}).live_files()


def live_quiet():
    return session_with("mark", {"label": "saved"}).live_files()


def live_garbage():
    return live_quiet() | {LOG: b"hello\nworld\n"}


def crash_after_finalizing():
    session = session_with("mark", {"label": "saved"})
    files = session.files()
    session.emit("native-crash", {"msg": "Fragment not attached"}, 20)
    return files | {LOG: session.live_files()[LOG]}


def lost_crash():
    return native_crash() | {"index.json": None, COLD: None, LOG: live_quiet()[LOG].splitlines(keepends=True)[0]}


def failed_job():
    return session_with("backend.job.end", {"job": "reminders", "outcome": "failure"}).files()


def high_candidate():
    session = session_with("mark", {"label": "saved"})
    session.rank(session.events[-1], "stale_value_rendered", "A stale value was shown", "high")
    return session.files()


CASES = {
    "no index": Case(without_index, recorder="fail", quick="fail", own="fail"),
    "no index or manifest": Case(without_index_or_manifest, recorder="fail", quick="fail", own="fail"),
    "backend crash": Case(backend_crash, recorder="pass", quick="fail", own="fail"),
    "native crash": Case(native_crash, recorder="pass", quick="fail", own="fail"),
    "mobile 500": Case(lambda: mobile_request(500), recorder="pass", quick="fail", own="fail"),
    "mobile 200": Case(lambda: mobile_request(200), recorder="pass", quick="pass", own="pass"),
    "empty stream": Case(lambda: {LOG: b""}, recorder="unknown", quick="unknown", own="unknown"),
    "garbage for a log": Case(lambda: {LOG: b"not json\n"}, recorder="unknown", quick="unknown", own="unknown"),
    "unreadable stream": Case(lambda: {COLD: b"not zstd"}, recorder="unknown", quick="unknown", own="unknown"),
    "live failure": Case(live_failure, recorder="unfinished", quick="fail", own="fail"),
    "live and quiet": Case(live_quiet, recorder="unfinished", quick="unfinished", own="unfinished"),
    "live garbage": Case(live_garbage, recorder="unknown", quick="unknown", own="unknown"),
    "crash after finalizing": Case(crash_after_finalizing, recorder="pass", quick="fail", own="fail"),
    "crash whose event is lost": Case(lost_crash, recorder="pass", quick="fail", own="fail"),
    "failed job": Case(failed_job, recorder="pass", quick="fail", own="fail"),
    "high candidate": Case(high_candidate, recorder="fail", quick="fail", own="pass"),
}


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


@pytest.fixture
def path(case, folder):
    return case.write(folder)


def with_recorder(text, verdict, case):
    if verdict == case.recorder:
        return text
    return f"{text} (recorder: {case.recorder})"


def heading_pieces(out):
    return out.splitlines()[0].split(" · ")


def test_summary_gives_the_recorders_verdict_but_for_what_it_overlooks(cli, case, path):
    summary = cli.json("summary", path)
    assert (summary["verdict"], summary["recorderVerdict"]) == (case.quick, case.recorder)
    assert with_recorder(case.quick.upper(), case.quick, case) in heading_pieces(cli("summary", path).out)


def test_summary_gives_its_reason_where_it_overrules_the_recorder(cli, case, path):
    second_line = cli("summary", path).out.splitlines()[1]
    if case.quick == "fail" and case.recorder != "fail":
        (session,) = cli.json("list", path)["sessions"]
        assert second_line == f"Not in the recorder's verdict: {session['failure']}"
    else:
        assert "recorder" not in second_line


def test_list_and_latest_agree_with_summary(cli, case, path):
    has_failed = case.quick == "fail"
    (session,) = cli.json("list", path)["sessions"]
    assert (session["verdict"], session["failing"]) == (case.quick, has_failed)
    assert ("✖" in cli("list", path).out) == has_failed
    assert cli.json("list", path, "--failing")["sessions"] == ([session] if has_failed else [])
    if has_failed:
        assert cli.json("latest", path)["verdict"] == "fail"
    else:
        assert cli.json("latest", path, code=1)["id"] is None


@pytest.mark.parametrize("command", ["explain", "story"])
def test_what_has_read_the_stream_gives_its_own_verdict(cli, case, path, command):
    answer = cli.json(command, path)
    assert (answer["verdict"], answer["recorderVerdict"]) == (case.own, case.recorder)
    assert with_recorder(case.own.upper(), case.own, case) in heading_pieces(cli(command, path).out)


def test_the_verdict_is_a_fail_exactly_where_failures_are_listed(cli, case, path):
    report = cli("export", path, "--format=md").out
    assert f"- Result: {with_recorder(RESULTS[case.own], case.own, case)}" in report.splitlines()
    assert ("## Failures\n\n1. " in report) == (case.own == "fail")
    assert bool(cli.json("explain", path)["failures"]) == (case.own == "fail")


def test_diff_compares_trailviews_own_verdicts(cli, case, path, folder):
    passing = folder(demo_files(passing=True))
    texts = [difference["text"] for difference in cli.json("diff", path, passing, code=1)["differences"]]
    expected = [] if case.own == "pass" else [f"verdict: {case.own} in A, pass in B"]
    assert [text for text in texts if text.startswith("verdict:")] == expected


@pytest.mark.parametrize("command", [["summary"], ["list"], ["explain"], ["story"], ["export", "--format=md"]])
@pytest.mark.parametrize("name", ["empty stream", "unreadable stream"])
def test_what_could_not_be_read_is_never_called_free_of_failures(cli, folder, name, command):
    out = cli(*command, CASES[name].write(folder)).out.lower()
    assert NOTHING_READ in out
    assert not any(words in out for words in ("no failure", "none", "no actions"))
