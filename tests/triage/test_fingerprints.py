"""One name for one bug."""

import pytest

from tests.support.visits import Visit
from trailview.triage.fingerprints import gist

APP = "https://notes.test/notes.js"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("TypeError: Cannot read properties of null (reading 'city')", "null is not an object (evaluating 'e.a.city')"),
        ("Uncaught TypeError: t.sort is not a function", "Xr.sort is not a function"),
        ("no account for ada@example.org (Ada King)", "no account for [EMAIL-1] ([NAME-1])"),
        ("call to +44 20 7946 0958 failed", "call to [PHONE-2] failed"),
        ('near "Hara": syntax error', 'near "Brien": syntax error'),
        ("order 1041 is locked", "order 7 is locked"),
        ("cannot load http://localhost:3000/a-1f.js", "cannot load https://app.example/a-9c.js"),
    ],
)
def test_these_say_the_same(one, other):
    assert gist(one) == gist(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Request failed with status code 401", "Request failed with status code 503"),
        ("Cannot read properties of null (reading 'city')", "Cannot read properties of null (reading 'name')"),
        ('relation "fares" does not exist', 'relation "ports" does not exist'),
    ],
)
def test_these_do_not(one, other):
    assert gist(one) != gist(other)


def test_it_outlasts_a_build_but_tells_two_files_apart(assessed):
    def fingerprint(url):
        visit = Visit()
        visit.throw(1000, "x is null", url)
        return assessed(visit).failures[0].fingerprint

    built = fingerprint("https://notes.test/assets/index-Ab3dE9xZ.js")
    assert built == fingerprint("https://notes.test/assets/index-Zz81Qq0p.js")
    assert built != fingerprint(APP)


def test_it_outlasts_a_scrub(cli, visit, folder, tmp_path):
    visit.throw(1000, "bounced for ada.king@gmail.com from 81.2.69.142")
    visit.request(9000, "GET /api/people/ada.king@gmail.com/notes", 500)
    original = folder(visit.files())
    copy = tmp_path / "copy"
    cli("scrub", original, "--out", copy)
    before, after = (cli.json("explain", path)["failures"] for path in (original, copy))
    assert [failure["message"] for failure in before] != [failure["message"] for failure in after]
    assert [failure["fingerprint"] for failure in before] == [failure["fingerprint"] for failure in after]
