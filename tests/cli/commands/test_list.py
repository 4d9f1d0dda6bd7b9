from tests.support.samples import demo_files


def test_a_row_with_a_problem_and_a_failure_shows_the_failure(cli, folder):
    path = folder(demo_files() | {"meta.json": "{ cut off", "manifest.json": None})
    (session,) = cli.json("list", path)["sessions"]
    assert session["error"] and session["verdict"] == "fail"
    printed = cli("list", path)
    assert f"✖ {session['failure']}" in printed.out
    assert session["error"] in printed.err


def test_a_bundle_that_cannot_be_opened_has_an_unknown_verdict(cli, folder):
    root = folder({"cut.zip": b"PK\3\4 and no more"})
    (session,) = cli.json("list", root)["sessions"]
    assert (session["verdict"], session["failing"]) == ("unknown", False)
    assert "! unreadable: " in cli("list", root).out
