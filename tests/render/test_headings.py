"""The verdict in the heading and in the headline."""

import pytest

from tests.support.samples import HOSTILE, START
from trailview.model.overview import Overview
from trailview.model.verdicts import Judgement, Opinion, Verdict
from trailview.render.failures import headline
from trailview.render.lines import layout
from trailview.render.overview import heading
from trailview.text.times import Clock
from trailview.triage.assessment import Assessment

OVERVIEW = Overview("crumbtrail", "ses_test", app="notes", start=START, end=START + 5000, event_count=12)


def judged(verdict, *, recorder):
    return Judgement(verdict, "", Opinion(recorder))


@pytest.mark.parametrize(
    ("judgement", "start"),
    [
        (None, "notes · ses_test · "),
        (judged(Verdict.FAIL, recorder=Verdict.FAIL), "notes · FAIL · ses_test · "),
        (judged(Verdict.FAIL, recorder=Verdict.PASS), "notes · FAIL (recorder: pass) · ses_test · "),
    ],
)
def test_the_heading_names_the_recorder_only_where_it_differs(judgement, start):
    assert heading(OVERVIEW, judgement, Clock()).text.startswith(start)


@pytest.mark.parametrize("app", ["notes", "a long name " * 9, "予約" * 30, HOSTILE])
def test_both_verdicts_survive_at_80_columns(app):
    judgement = judged(Verdict.FAIL, recorder=Verdict.UNFINISHED)
    (row,) = layout(heading(OVERVIEW._replace(app=app), judgement, Clock(), 80), 80)
    assert "FAIL (recorder: unfinished)" in "".join(text for text, _style in row)


@pytest.mark.parametrize(
    ("verdict", "recorder", "text"),
    [
        (Verdict.PASS, Verdict.PASS, "✔ No failure found"),
        (Verdict.PASS, Verdict.FAIL, "No failure found, though the recorder's verdict is fail"),
        (Verdict.UNFINISHED, Verdict.UNFINISHED, "No failure found so far"),
        (Verdict.UNKNOWN, Verdict.PASS, "Nothing could be read."),
    ],
)
def test_a_headline_without_failures_is_no_surer_than_the_verdict(verdict, recorder, text):
    judgement = judged(verdict, recorder=recorder)
    first, _second = headline(Assessment(None, (), judgement, tracer=None, parties=None, noise=(), suspicions=()))
    assert first.text == text
