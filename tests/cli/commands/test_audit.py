"""`trailview audit` as a gate over many bundles."""

import json

import pytest

from tests.support.samples import LOG, recorder, zipped


def session(id_, text):
    made = recorder(id=id_)
    made.log("log", text)
    return made.files()


@pytest.fixture
def root(folder, tmp_path):
    folder(session("a", "mail to ozenk@mailbox.org"), "root/leaky one")
    folder(session("b", "all well"), "root/quiet")
    folder({"packed.zip": zipped(session("c", "all well")), "package.json": "{}"}, "root/other")
    folder({"meta.json": "{", LOG: "{", "events.ndjson.zst": b"\x28\xb5\x2f\xfd"}, "root/torn")
    return tmp_path / "root"


def test_each_bundle_gets_its_verdict_and_a_damaged_one_stops_nothing(cli, root):
    reply = cli.json("audit", root, code=1)
    verdicts = {entry["path"].removeprefix(f"{root}/"): entry["verdict"] for entry in reply["bundles"]}
    assert verdicts == {
        "leaky one": "leaks",
        "other/packed.zip": "none-found",
        "quiet": "none-found",
        "torn": "unchecked",
    }
    assert reply["verdict"] == "leaks" and "ozenk" not in json.dumps(reply)
    assert "4 bundles: 1 with findings, 1 not fully checked" in cli("audit", root, code=1).out


def test_the_rules_reach_every_process(cli, root):
    reply = cli.json("audit", root, "--also", "all well", code=1)
    assert [entry["verdict"] for entry in reply["bundles"]].count("leaks") == 3


@pytest.mark.parametrize("below", ["", "leaky one"])
def test_sarif_places_each_value_and_holds_none(cli, root, monkeypatch, below):
    monkeypatch.chdir(root.parent)
    text = cli("audit", root / below, "--sarif", code=1).out
    result = json.loads(text)["runs"][0]["results"][0]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], result["level"], place["region"]) == ("email", "error", {"startLine": 1})
    assert place["artifactLocation"]["uri"].startswith("root/leaky%20one/") and "ozenk" not in text


def test_a_root_is_not_revealed(cli, root):
    assert "one bundle" in cli.refusal("audit", root, "--reveal")
