import pytest

import trailview
from tests.support.samples import stream_of


def test_the_python_api(demo, tmp_path):
    bundle = trailview.open_bundle(demo)
    assert isinstance(bundle.summary(), trailview.Summary) and bundle.summary().verdict == "fail"
    assert [event.payload["st"] for event in bundle.events(where="kind:net.res status:>=400")] == [422, 500, 500]
    assert (bundle.failures()[0].frame, bundle.failures()[0].times, bundle.notices) == (
        "priceVehicle src/fares.ts:88",
        2,
        [],
    )
    with pytest.raises(trailview.TrailviewError):
        trailview.open_bundle(tmp_path / "missing")


@pytest.mark.parametrize("format_", ["crumbtrail", "mcec", "pikopod", "har", "playwright"])
def test_it_answers_as_the_commands_do(cli, tmp_path, format_):
    path = cli.json("demo", "--format", format_, "--out", tmp_path / "sample")["out"]
    bundle = trailview.open_bundle(path)
    assert bundle.verdict() == cli.json("explain", path)["verdict"]
    assert [step._asdict() for step in bundle.story()] == cli.json("story", path)["steps"]
    assert bundle.page().text == cli.json("page", path)["text"]
    audit = bundle.audit()
    told = cli.json("audit", path, code={"leaks": 1, "unchecked": 3, "none-found": 0}[audit.verdict])
    assert [finding._asdict() for finding in audit.findings] == told["findings"]
    assert [entry._asdict() for entry in audit.unchecked] == told["unchecked"]


def test_an_audit_takes_values_and_the_settings_file(folder, tmp_path):
    path = folder(stream_of((0, "mark", {"label": "ada@gmail.com and tom@gmail.com ordered Quillfern as CUS-12345"})))
    config = tmp_path / "trailview.toml"
    config.write_text("[privacy.patterns]\ncustomer = 'CUS-\\d+'\n")
    audit = trailview.open_bundle(path, config=config).audit(also="Quillfern", allow=["tom@gmail.com"], reveal=True)
    assert {finding.preview for finding in audit.findings} == {"ada@gmail.com", "Quillfern", "CUS-12345"}


def test_a_page_that_is_not_known_says_why(demo):
    page = trailview.open_bundle(demo).page(0)
    assert page.text is None and "the replay begins" in page.caveat
